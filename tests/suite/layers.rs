//! Imports run one way.

use std::fs;
use std::path::PathBuf;

use proc_macro2::{TokenStream, TokenTree};

use crate::libraries::root;

/// In each list, a module may name only itself and those before it. After a module's name come the
/// items of it that the crate's root re-exports.
const COMPILER: &[&str] = &[
    "limits",
    "intern",
    "sort",
    "diagnostic Context Diagnostic Lint Notation OtherEnd Report Reported Span did_you_mean \
     nearest printable quoted",
    "numbers grouped",
    "syntax",
    "model",
    "check",
    "plan Emitted",
    "analysis",
    "arguments",
    "present",
    "lint plan_and_judge",
    "rust",
];
const TOOL: &[&str] = &[
    "error",
    "output",
    "project",
    "game",
    "arguments",
    "answers",
    "diff",
    "cli",
    "render",
    "workbench",
    "commands",
];

/// What paths name in the crate's root, from a module `depth` levels below it.
fn named_in_root(code: TokenStream, depth: usize) -> Vec<String> {
    let trees: Vec<_> = code.into_iter().collect();
    let words: Vec<_> = trees
        .iter()
        .map(|tree| match tree {
            TokenTree::Group(_) => String::new(),
            other => other.to_string(),
        })
        .collect();
    let mut names = Vec::new();
    for (at, tree) in trees.iter().enumerate() {
        let before = &words[..at];
        let follows = |start: &[&str]| {
            before.len().checked_sub(start.len()).is_some_and(|from| before[from..] == *start)
        };
        let is_in_root =
            follows(&["crate", ":", ":"]) || follows(&["super", ":", ":"].repeat(depth));
        match tree {
            TokenTree::Group(list) if is_in_root => {
                let mut is_first = true;
                for part in list.stream().into_iter().map(|part| part.to_string()) {
                    if std::mem::replace(&mut is_first, part == ",") {
                        names.push(part);
                    }
                }
            }
            TokenTree::Group(group) => {
                let is_module = at >= 2 && words[at - 2] == "mod";
                names.extend(named_in_root(group.stream(), depth + usize::from(is_module)));
            }
            _ if is_in_root => names.push(words[at].clone()),
            _ => {}
        }
    }
    names
}

fn files(path: PathBuf) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files(entry.unwrap().path())).collect()
}

fn assert_one_way(folder: &str, layers: &[&str]) {
    let layer = |name: &str| {
        let found = layers.iter().position(|layer| layer.split(' ').any(|word| word == name));
        found.unwrap_or_else(|| panic!("give `{name}` a place among the layers"))
    };
    let (root, mut faults) = (root().join(folder), Vec::new());
    for file in files(root.clone()) {
        let module = file.strip_prefix(&root).unwrap().with_extension("");
        let path = module.iter().map(|part| part.to_str().unwrap());
        let path = Vec::from_iter(path.filter(|&part| part != "mod"));
        if file.extension().unwrap() != "rs" || matches!(path[..], ["lib" | "main"]) {
            continue;
        }
        let code = fs::read_to_string(&file).unwrap().parse().unwrap();
        for name in named_in_root(code, path.len()) {
            if layer(&name) > layer(path[0]) {
                faults.push(format!("{} names `{name}`", path.join("::")));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn no_module_of_the_compiler_names_a_later_one() {
    assert_one_way("loot-compiler/src", COMPILER);
}

#[test]
fn no_module_of_the_tool_names_a_later_one() {
    assert_one_way("cargo-loot/src", TOOL);
}

#[test]
fn every_spelling_of_a_path_is_seen() {
    let code = "use crate::{a::{x, y}, b}; use super::z; pub(crate) fn f() { super::super::c::g(crate::d::H) }";
    assert_eq!(named_in_root(code.parse().unwrap(), 2), ["a", "b", "c", "d"]);
}
