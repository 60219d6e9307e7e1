//! Paths without the folders that only this machine has.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path};

use crate::discover::{identity, shown};

pub struct Paths {
    /// What to strike out, longest first.
    prefixes: Vec<String>,
}

impl Paths {
    pub fn new<'p>(read: impl Iterator<Item = &'p Path>) -> Self {
        let here = identity(Path::new(""));
        let leaves = |path: &&Path| path.is_absolute() || path.starts_with(Component::ParentDir);
        let read: BTreeSet<_> = read.filter(leaves).collect();
        let mut folders = BTreeSet::from([here.clone()]);
        for path in read.iter().filter(|path| !path.starts_with(&here) || here.parent().is_none()) {
            let top = path.ancestors().filter(|own| read.contains(own)).last().unwrap_or(path);
            let folder = if top.is_dir() { top } else { top.parent().unwrap_or(top) };
            folders.extend([folder.into(), identity(folder)]);
        }
        let folders = folders.iter().filter(|folder| folder.parent().is_some());
        let prefix =
            |folder: String| format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR));
        let mut prefixes: Vec<_> = folders.map(|folder| prefix(shown(folder))).collect();
        prefixes.sort_by_key(|prefix| Reverse(prefix.len()));
        Self { prefixes }
    }

    /// The text, with each path in it made relative.
    pub fn relative(&self, text: &str) -> String {
        self.prefixes.iter().fold(text.into(), |text: String, prefix| text.replace(prefix, ""))
    }
}
