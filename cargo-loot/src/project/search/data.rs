//! What becomes of the data files that a search found.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use loot_files::{File, Layer, Outline, Sniff};

use super::{Inputs, Project, mods};
use crate::output::Log;
use crate::project::groups::{self, DataFile, Namesakes};
use crate::project::paths::{identity, shown};

/// A data file that is not compiled yet.
pub struct Candidate {
    pub sniff: Sniff,
    pub file: File<'static>,
    /// The folder whose search found it, unless it was named.
    pub found_in: Option<Searched>,
}

#[derive(Clone)]
pub struct Searched {
    pub folder: PathBuf,
    pub is_package: bool,
}

impl Candidate {
    fn path(&self) -> &Path {
        Path::new(&self.file.name)
    }

    fn is_in_mods(&self) -> bool {
        self.found_in.as_ref().is_some_and(|searched| {
            let below = self.path().strip_prefix(&searched.folder).unwrap_or(self.path());
            below.iter().any(|folder| folder.eq_ignore_ascii_case("mods"))
        })
    }

    fn into_data_file(self, is_listed: impl FnOnce(&Path) -> bool) -> DataFile {
        let path = identity(self.path());
        let is_listed = is_listed(&path);
        let is_in_package = self.found_in.as_ref().is_some_and(|searched| searched.is_package);
        let folder = match is_in_package {
            true => path.parent().map(Into::into),
            false => self.found_in.map(|searched| searched.folder),
        };
        let outline = Outline::of(&self.file);
        DataFile { file: self.file, outline, path, folder, is_in_package, is_listed }
    }
}

fn candidates(layer: Layer) -> impl Iterator<Item = Candidate> {
    let found_in = Some(Searched { folder: layer.name.into(), is_package: false });
    let files = layer.files.into_iter();
    files.map(move |file| Candidate { sniff: Sniff::Tables, file, found_in: found_in.clone() })
}

impl Project {
    /// Adds the units of what was `found`, and of what `include_tables!` has `baked`.
    pub(super) fn add_data(
        &mut self,
        mut found: Vec<Candidate>,
        mut baked: Vec<Layer>,
        patches: &[Layer],
        inputs: &Inputs,
    ) {
        // An included file may use the tables around its `include`, so it is only listed there.
        let mut listed: HashSet<_> =
            self.units.iter().flat_map(|unit| &unit.files).map(|file| identity(file)).collect();
        // A folder comes before a file of it that is also baked by itself.
        baked.sort_by_key(|layer| std::cmp::Reverse(layer.files.len()));
        for layer in baked {
            if patches.is_empty() {
                let data = |file: Candidate| file.into_data_file(|path| listed.insert(path.into()));
                let data_files: Vec<_> = candidates(layer).map(data).collect();
                self.units.extend(
                    groups::compile(&data_files, &[], Namesakes::Refused, inputs.salvages).units,
                );
            } else {
                // A game that takes mods loads these same files.
                found.extend(candidates(layer));
            }
        }

        let of_patches = patches.iter().flat_map(|layer| &layer.files);
        let mut seen: HashSet<_> = of_patches.map(|file| identity(file.name.as_ref())).collect();
        // A file that is named holds tables, whatever a search made of it.
        found.sort_by_key(|file| (file.sniff != Sniff::Tables, file.sniff == Sniff::Other));
        found.retain(|file| seen.insert(identity(file.path())));
        let is_listed = |file: &Candidate| !listed.contains(&identity(file.path()));
        let (others, found): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|file| file.sniff == Sniff::Other);
        for other in others.iter().filter(|other| is_listed(other)) {
            self.notes.push(format!("{}: skipped, as it holds no tables", shown(other.path())));
        }
        if patches.is_empty() && !found.iter().any(is_listed) {
            return;
        }

        let is_near: HashMap<PathBuf, _> = found
            .iter()
            .map(|file| (file.path().into(), file.sniff == Sniff::NearlyTables))
            .collect();
        let in_mods: Vec<_> = found.iter().map(Candidate::is_in_mods).collect();
        let data_files =
            found.into_iter().map(|file| file.into_data_file(|path| !listed.contains(path)));
        let data_files = self.without_mods(data_files.collect(), &in_mods);
        let patches = if inputs.are_patches_off { &[] } else { patches };
        let grouped = groups::compile(&data_files, patches, Namesakes::Private, inputs.salvages);
        self.notes.extend(grouped.notes);
        for unit in grouped.units {
            let is_near_miss = unit.emitted.is_none()
                && unit.files.iter().all(|path| is_near.get(path).is_some_and(|&is_near| is_near));
            if is_near_miss { &mut self.near_misses } else { &mut self.units }.push(unit);
        }
    }

    fn without_mods(&mut self, data_files: Vec<DataFile>, in_mods: &[bool]) -> Vec<DataFile> {
        let is_mod = mods::find(&data_files, in_mods);
        let mut kept = Vec::new();
        for (data, is_mod) in data_files.into_iter().zip(is_mod) {
            let path = shown(data.file.name.as_ref());
            match data.folder {
                _ if !is_mod => kept.push(data),
                _ if !data.is_listed => {}
                Some(_) => self.notes.push(format!(
                    "{path}: skipped, as it is a mod: to check it against the game, give it or its folder to `--patch`"
                )),
                None => self.messages.error(&format!(
                    "{path}: this is a mod: name the game that it changes, as in `cargo loot check GAME --patch {path}`"
                )),
            }
        }
        kept
    }
}
