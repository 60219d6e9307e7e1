//! Whether Cargo rebuilds when a file is added to a folder.
//!
//! A macro can make it watch files, but only a build script can make it watch a folder.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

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
    let advice = match Script::read(root, &script) {
        None => format!("beside `Cargo.toml`, write a `build.rs` with `fn main() {{ {line} }}`"),
        Some(code) if code.watches(&folder) => return None,
        Some(_) => format!("add `{line}` to `main` in {}", quoted(&script)),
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

/// What the strings of a build script say. Comments are not among its tokens.
#[derive(Default)]
struct Script {
    /// The paths that it tells Cargo to watch, in so many words.
    watched: Vec<PathBuf>,
    /// Whether it also has Cargo watch a path that it works out.
    computes_path: bool,
    /// Its other strings, and the text around each `{}`, as paths.
    named: Vec<PathBuf>,
    modules: Vec<String>,
}

impl Script {
    /// Reads the file `name` of the package at `root`, and the modules that it declares.
    fn read(root: &Path, name: &str) -> Option<Self> {
        let tokens = |path| Some(fs::read_to_string(path).ok()?.parse().unwrap_or_default());
        let (mut script, path) = (Self::default(), root.join(name));
        script.add(root, tokens(path.clone())?, false);
        for module in std::mem::take(&mut script.modules) {
            let files = [".rs", "/mod.rs"].map(|end| path.with_file_name(module.clone() + end));
            files.into_iter().filter_map(tokens).for_each(|code| script.add(root, code, false));
        }
        Some(script)
    }

    /// A path that is worked out is taken to be any that the script names.
    fn watches(&self, folder: &Path) -> bool {
        let computed = self.named.iter().filter(|_| self.computes_path);
        self.watched.iter().chain(computed).any(|watched| is_inside(folder, watched))
    }

    /// `is_joined` tells that `code` is the argument of a `join`.
    fn add(&mut self, root: &Path, code: TokenStream, is_joined: bool) {
        let mut word = String::new();
        for tree in code {
            let before = std::mem::take(&mut word);
            match tree {
                TokenTree::Group(group) => self.add(root, group.stream(), before == "join"),
                TokenTree::Literal(literal) => {
                    let syn::Lit::Str(text) = syn::Lit::new(literal) else { continue };
                    text.value().lines().for_each(|line| self.add_line(root, line, is_joined));
                }
                TokenTree::Ident(ident) => {
                    word = ident.to_string();
                    // As the crates that print directives call it.
                    self.computes_path |= word.contains("rerun_if_changed");
                    self.modules.extend((before == "mod").then(|| word.clone()));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn add_line(&mut self, root: &Path, line: &str, is_joined: bool) {
        let mut text = line;
        if let Some((_, path)) = line.split_once("rerun-if-changed") {
            text = path.trim_start_matches('=').trim();
            if !text.is_empty() && !text.replace("{{", "").contains('{') {
                return self.watched.push(root.join(text.replace("{{", "{").replace("}}", "}")));
            }
            self.computes_path = true;
        }
        if let Some(above) = self.named.last_mut().filter(|it| is_joined && it.join(text).exists())
        {
            return above.push(text);
        }
        // `Path::new(dir).join("assets")` and `"{dir}/assets"` start at the package.
        let pieces = text.split(['{', '}']).step_by(2).map(|piece| piece.trim_matches('/'));
        self.named.extend(pieces.filter(|piece| !piece.is_empty()).map(|piece| root.join(piece)));
    }
}

/// Cargo searches a watched folder in depth, and follows links.
fn is_inside(folder: &Path, watched: &Path) -> bool {
    let Ok(watched) = watched.canonicalize() else { return false };
    let is_watched = |path: &Path| path.canonicalize().is_ok_and(|real| real.starts_with(&watched));
    // What stands before a `..` is not above the folder.
    let mut above = folder.ancestors().take_while(|path| path.file_name().is_some());
    is_watched(folder) || above.any(is_watched)
}
