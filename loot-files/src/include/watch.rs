//! Whether Cargo rebuilds when a file is added to a folder.
//!
//! A macro can make it watch files, but only a build script can make it watch a folder.

use std::fs;
use std::ops::Range;
use std::path::Path;

use loot_compiler::model::Name;
use loot_compiler::{Lint, quoted};
use proc_macro2::{TokenStream, TokenTree};

/// The warning for the path `name` in the package at `root`, if it is a folder that nothing
/// watches. Any of its files, which have the `numbers`, may allow that.
pub fn unwatched_folder(
    root: &Path,
    name: &str,
    numbers: Range<u32>,
    allowed: &[Name],
) -> Option<String> {
    let allows = |allowed: &Name| {
        Lint::named(&allowed.text) == Some(Lint::UnwatchedFolder)
            && allowed.span.file().is_some_and(|file| numbers.contains(&file))
    };
    let folder = root.join(name);
    if !folder.is_dir() || allowed.iter().any(allows) {
        return None;
    }
    let directive =
        format!("cargo::rerun-if-changed={}", name.replace('{', "{{").replace('}', "}}"));
    let line = format!("println!({directive:?});");
    let script = build_script(root);
    let advice = match fs::read_to_string(root.join(&script)) {
        Err(_) => format!("beside `Cargo.toml`, write a `build.rs` with `fn main() {{ {line} }}`"),
        Ok(code) => {
            let paths = watched_paths(code.parse().unwrap_or_default());
            if paths.iter().any(|watched| is_inside(&folder, &root.join(watched))) {
                return None;
            }
            format!("add `{line}` to `main` in {}", quoted(&script))
        }
    };
    Some(format!(
        "Cargo does not watch this folder, so a file added to it would be left out of the build: {advice}"
    ))
}

/// The script's path, which the manifest may give as `build = ".."`.
fn build_script(root: &Path) -> String {
    let manifest = fs::read_to_string(root.join("Cargo.toml")).unwrap_or_default();
    let package = manifest.lines().map(str::trim).skip_while(|line| !line.starts_with("[package]"));
    let named = package.skip(1).take_while(|line| !line.starts_with('[')).find_map(|line| {
        let value = line.strip_prefix("build")?.trim_start().strip_prefix('=')?;
        value.split(['"', '\'']).nth(1)
    });
    named.unwrap_or("build.rs").into()
}

/// The paths that a script's strings tell Cargo to watch. Comments are not among its tokens.
fn watched_paths(code: TokenStream) -> Vec<String> {
    let in_tree = |tree| match tree {
        TokenTree::Group(group) => watched_paths(group.stream()),
        TokenTree::Literal(literal) => {
            let syn::Lit::Str(text) = syn::Lit::new(literal) else { return Vec::new() };
            let path = |line: &str| {
                let directive = line.strip_prefix("cargo:")?.trim_start_matches(':');
                let path = directive.strip_prefix("rerun-if-changed=")?.trim();
                (!path.is_empty()).then(|| path.replace("{{", "{").replace("}}", "}"))
            };
            text.value().lines().filter_map(path).collect()
        }
        TokenTree::Ident(_) | TokenTree::Punct(_) => Vec::new(),
    };
    code.into_iter().flat_map(in_tree).collect()
}

/// Cargo searches a watched folder in depth, and follows links.
fn is_inside(folder: &Path, watched: &Path) -> bool {
    let Ok(watched) = watched.canonicalize() else { return false };
    let is_watched = |path: &Path| path.canonicalize().is_ok_and(|real| real.starts_with(&watched));
    // What stands before a `..` is not above the folder.
    let mut above = folder.ancestors().take_while(|path| path.file_name().is_some());
    is_watched(folder) || above.any(is_watched)
}
