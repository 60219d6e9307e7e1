//! The parts of the manual that are no doctests.

use std::fs;
use std::path::{Path, PathBuf};

use loot_table::odds::Odds;
use loot_table::{LootRng, PityMap, Tables};

use crate::libraries::root;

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

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> impl Iterator<Item = PathBuf> {
    files_in(&root().join("docs")).filter(|path| path.extension() == Some("md".as_ref()))
}

/// The lines of a page that are outside its code blocks.
fn prose(page: &str) -> impl Iterator<Item = &str> {
    page.split("```").step_by(2).flat_map(str::lines)
}

/// The anchors of a page's headings, which git hosts and rustdoc spell alike.
fn anchors(page: &str) -> impl Iterator<Item = String> {
    prose(page).filter(|line| line.starts_with('#')).map(|line| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|&letter| letter.is_alphanumeric() || "-_".contains(letter)).collect()
    })
}

#[test]
fn no_link_or_anchor_is_broken() {
    let folders = files_in(root()).chain([root().to_owned()]);
    let readmes = folders.map(|folder| folder.join("README.md")).filter(|path| path.exists());
    let (mut links, mut broken) = (0, Vec::new());
    for page in pages().chain(readmes).chain([root().join("CHANGELOG.md")]) {
        for link in prose(&read(&page)).flat_map(|line| line.split("](").skip(1)) {
            let Some((target, _)) = link.split_once(')') else { continue };
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_found = file.exists()
                && (anchor.is_empty() || anchors(&read(&file)).any(|found| found == anchor));
            if !is_found && !target.contains("://") {
                broken.push(format!("{}: {target}", page.display()));
            }
            links += 1;
        }
    }
    assert!(links > 100, "only {links} links were found");
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn every_page_is_in_rustdoc() {
    for page in pages() {
        let name = page.file_stem().unwrap().to_str().unwrap();
        let line = format!("{}: \"{name}.md\",", name.replace('-', "_"));
        assert!(include_str!("../../src/guide.rs").contains(&line), "src/guide.rs lacks `{line}`");
    }
}

/// A package cannot hold a file from outside its folder, so the tool has a copy.
#[test]
fn the_tools_readme_shows_the_manuals_picture() {
    let picture = |folder: &str| fs::read(root().join(folder).join("workbench.png")).unwrap();
    assert!(picture("cargo-loot") == picture("docs"), "copy docs/workbench.png to cargo-loot");
}

/// The snippets that load these files cannot run as doctests, since the reader writes the files.
#[test]
fn the_tutorials_files_give_the_drops_that_it_shows() {
    let page = include_str!("../../docs/tutorial.md");
    let (game, modding) = page.split_once("## A mod").unwrap();
    let game = Tables::builder().text("crypt.loot", block(game, "loot"));

    let (tables, mut luck, mut shown) = (game.build().unwrap(), PityMap::new(), String::new());
    let mut lich = tables.get("Lich").unwrap().arg("level", 10).pity(&mut luck);
    lich.roll_stacks(&mut LootRng::new(1), |stack| {
        shown += &format!("{} {}\n", stack.quantity(), stack.item());
        for property in stack.properties() {
            shown += &format!("    {} {}\n", property.item(), property.quantity());
        }
    })
    .unwrap();
    assert_eq!(shown, block(page.split_once("## A data file").unwrap().1, "text"));

    let modded = game.patch_text("frost.loot", block(modding, "loot")).build().unwrap();
    let icicle = Odds::of(modded.get("Chest").unwrap()).rate("Icicle").unwrap();
    assert_eq!(icicle.chance.percent(), "65%");
}
