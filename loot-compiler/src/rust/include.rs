//! The data files and folders that an invocation includes.

use std::ops::Range;
use std::path::Path;

use super::{Included, unwatched_folder};
use crate::files::{self, Opener};
use crate::syntax::ast::{Include, Name, Source};
use crate::{Lint, Report, Span};

/// Reads what `source` includes into it. Paths start at `root`.
pub(super) fn read(root: &Path, source: &mut Source, report: &mut Report) -> Vec<Included> {
    let mut opener = Opener::default();
    // Each path that could be opened, with the numbers of its files.
    let mut opened: Vec<(Name, Range<u32>)> = Vec::new();
    let mut spans = Vec::new();
    for Include { path: name, allowed } in std::mem::take(&mut source.includes) {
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
            let whole = |file| Name {
                span: Span::File { file, line: 0, column: 0, is_loot: false },
                ..name.clone()
            };
            source.allowed.extend(numbers.clone().map(whole));
        }
        match outcome {
            Ok(()) => opened.push((name, numbers)),
            Err(error) => {
                report.error(name.span, files::in_package(&path, &error));
                source.incomplete = true;
            }
        }
    }
    let files = opener.layer("").files;
    files::read_all(&files, 0, source, report);
    for (name, numbers) in opened {
        if let Some(message) = unwatched_folder(root, &name.text, numbers, &source.allowed) {
            report.warning(Lint::UnwatchedFolder, name.span, message);
        }
    }
    let included = files.into_iter().zip(spans);
    included.map(|(file, span)| Included { path: root.join(&file.name), span, file }).collect()
}
