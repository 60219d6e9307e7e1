//! The parts of the manual that are no doctests.

use loot_table::Tables;

fn block<'a>(page: &'a str, language: &str) -> &'a str {
    page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0
}

#[test]
fn the_sample_files_load() {
    let page = include_str!("../../docs/data-files.md");
    assert_eq!(Tables::from_json(block(page, "json")).unwrap().iter().len(), 3);
    let page = include_str!("../../docs/sheets.md");
    assert_eq!(Tables::from_csv(block(page, "csv")).unwrap().iter().len(), 2);
}

#[test]
fn the_readme_shows_a_real_error() {
    let shown =
        block(include_str!("../../README.md"), "text").replace("src/main.rs", "fail/readme.rs");
    assert_eq!(shown, include_str!("../ui/fail/readme.stderr"));
}
