//! The data files and folders that an invocation includes.

mod watch;

use std::mem::take;
use std::ops::Range;
use std::path::Path;

use loot_compiler::rust::{Included, IncludedFile, Invocation};
use loot_compiler::syntax::ast::{Include, Name, Source};
use loot_compiler::{Diagnostic, Lint, Report, Span};
use proc_macro2::TokenStream;
pub use watch::unwatched_folder;

use crate::error::LoadError;
use crate::file::File;
use crate::folder::Opener;
use crate::tree::Tree;

/// Compiles the inside of a `loot_table! { .. }`, whose included paths start at `root`.
pub fn compile(input: TokenStream, root: &Path) -> Invocation {
    Invocation::compile_with(input, &|source, report| read(root, source, report), false)
}

/// Reads what `source` includes into it. Paths start at `root`.
pub fn read(root: &Path, source: &mut Source, report: &mut Report) -> Vec<Included> {
    let mut opener = Opener::default();
    // Each path that could be opened, with the numbers of its files.
    let mut opened: Vec<(Name, Range<u32>)> = Vec::new();
    let mut spans = Vec::new();
    for Include { path: name, allowed } in take(&mut source.includes) {
        let path = root.join(&name.text);
        if let Some((first, _)) = opened.iter().find(|(first, _)| root.join(&first.text) == path) {
            let kind = if path.is_dir() { "folder" } else { "file" };
            let message = format!("this {kind} is included twice: remove one");
            report.conflict(name.span, message, first.span, "it is first included here");
            continue;
        }
        let outcome = opener.path(&path, &name.text);
        let numbers = spans.len() as u32..opener.file_count() as u32;
        spans.resize(opener.file_count(), name.span);
        for name in allowed {
            if Lint::named(&name.text).is_none() {
                source.allowed.push(name);
                continue;
            }
            let whole = |file| Name { span: Span::whole_file(file), ..name.clone() };
            source.allowed.extend(numbers.clone().map(whole));
        }
        match outcome {
            Ok(()) => opened.push((name, numbers)),
            Err(error) => {
                report.error(name.span, in_package(&path, &error));
                source.incomplete = true;
            }
        }
    }
    let files = opener.layer("").files;
    let mut tree = Tree { source: take(source), report: take(report), ..Tree::default() };
    tree.read_all(&files, 0);
    (*source, *report) = (tree.source, tree.report);
    for (name, numbers) in opened {
        if let Some(message) = unwatched_folder(root, &name.text, numbers, &source.allowed) {
            report.warning(Lint::UnwatchedFolder, name.span, message);
        }
    }
    let included = files.into_iter().zip(spans);
    included
        .map(|(file, span)| Included { path: root.join(&file.name), span, file: Box::new(file) })
        .collect()
}

impl IncludedFile for File {
    fn describe(&self, diagnostic: &Diagnostic) -> String {
        self.locate(diagnostic).to_string()
    }
}

/// Why a file or folder that Rust source names could not be opened.
pub fn in_package(path: &Path, error: &LoadError) -> String {
    let hint = "; paths start at the folder with the package's `Cargo.toml`";
    format!("{error}{}", if path.exists() { "" } else { hint })
}
