//! Each example of a warning in the manual gets that warning, and the other examples get none.

use std::fs;
use std::path::Path;

use loot_compiler::{Diagnostic, Lint};
use loot_files::{File, Format};
use proc_macro2::{TokenStream, TokenTree};

const HOME: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn in_rust(code: TokenStream) -> Vec<Diagnostic> {
    let trees: Vec<_> = code.into_iter().collect();
    let in_tree = |(at, tree): (usize, &TokenTree)| match (&trees[..at], tree) {
        ([.., TokenTree::Ident(name), TokenTree::Punct(_)], TokenTree::Group(tables))
            if name == "loot_table" =>
        {
            loot_files::include::compile(tables.stream(), HOME.as_ref()).diagnostics
        }
        (_, TokenTree::Group(group)) => in_rust(group.stream()),
        _ => Vec::new(),
    };
    trees.iter().enumerate().flat_map(in_tree).collect()
}

fn in_text(language: &str, text: &str) -> Vec<Diagnostic> {
    let format = match language {
        "rust" | "rust,compile_fail" | "rs" => return in_rust(text.parse().unwrap()),
        "json" if text.contains("\"tables\"") => Format::Json,
        "csv" if text.contains("table,") => Format::Sheet,
        _ => return Vec::new(),
    };
    loot_files::compile(&File::new(String::new(), format, text.as_bytes()).into()).diagnostics
}

fn in_page(page: &str) -> Vec<Diagnostic> {
    let blocks = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.flat_map(|(language, text)| in_text(language, text)).collect()
}

#[test]
fn each_warning_has_an_example_that_gets_it() {
    let mut sections = include_str!("../../docs/warnings.md").split("\n## `");
    assert_eq!(in_page(sections.next().unwrap()), []);
    let mut described = Vec::new();
    for section in sections {
        let lint = Lint::named(section.split('`').next().unwrap()).unwrap();
        let found = in_page(section);
        let is_shown = !found.is_empty() && found.iter().all(|found| found.lint == Some(lint));
        // No one block is both a game and its patch.
        let is_excused = lint == Lint::NothingToRemove;
        assert!(is_shown || is_excused, "{lint:?}: {found:?}");
        described.push(lint);
    }
    described.sort();
    assert_eq!(described, Lint::ALL);
}

#[test]
fn the_examples_and_the_other_pages_get_none() {
    let folders =
        ["", "docs", "examples", "examples/assets", "examples/bevy/src", "examples/terminal"];
    let entries =
        folders.iter().flat_map(|folder| fs::read_dir(Path::new(HOME).join(folder)).unwrap());
    let mut warned = Vec::new();
    for path in
        entries.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("warnings.md"))
    {
        let text = || fs::read_to_string(&path).unwrap();
        let found = match path.extension().and_then(|extension| extension.to_str()) {
            Some("md") => in_page(&text()),
            Some(language @ ("rs" | "json" | "csv")) => in_text(language, &text()),
            _ => continue,
        };
        let warnings = found.into_iter().filter(|diagnostic| diagnostic.lint.is_some());
        warned.extend(warnings.map(|warning| format!("{}: {}", path.display(), warning.message)));
    }
    assert!(warned.is_empty(), "{warned:#?}");
}
