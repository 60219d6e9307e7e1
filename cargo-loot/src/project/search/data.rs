//! What becomes of the data files that a search found.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use loot_files::{File, Layer, NameKind, Outline};

use super::{Inputs, Project, mods};
use crate::output::Log;
use crate::project::groups::{self, DataFile, Namesakes};
use crate::project::paths::{identity, or_dot, shown};

/// The data files that are not compiled yet.
#[derive(Default)]
pub struct Data {
    /// The named folders that hold no package. Each must be a game that the loader accepts.
    pub games: Vec<Layer>,
    /// The folders of packages, which can hold several games, and mods.
    pub packages: Vec<Layer>,
    pub named: Vec<File>,
    /// The file or folder of each `include_tables!`.
    pub baked: Vec<Layer>,
    /// The data files that plainly hold no tables.
    pub skipped: Vec<PathBuf>,
}

fn data_file(file: File, folder: Option<PathBuf>) -> DataFile {
    let (path, outline) = (identity(file.name.as_ref()), Outline::of(&file));
    DataFile { file, outline, path, folder, is_in_package: false, is_listed: true }
}

fn data_files(Layer { name, files, .. }: Layer) -> impl Iterator<Item = DataFile> {
    files.into_iter().map(move |file| data_file(file, Some(name.clone().into())))
}

impl Project {
    /// Adds the units of `data`.
    pub(super) fn add_data(&mut self, mut data: Data, patches: &[Layer], inputs: &Inputs) {
        // An included file may use the tables around its `include`, so it is only listed there.
        let mut listed: HashSet<_> =
            self.units.iter().flat_map(|unit| &unit.files).map(|file| identity(file)).collect();
        // A folder comes before a file of it that is also baked by itself.
        data.baked.sort_by_key(|layer| std::cmp::Reverse(layer.files.len()));
        if patches.is_empty() {
            for layer in std::mem::take(&mut data.baked) {
                let mut files = Vec::from_iter(data_files(layer));
                files.iter_mut().for_each(|file| file.is_listed = listed.insert(file.path.clone()));
                self.add_units(&files, &[], Namesakes::Refused, inputs);
            }
        }

        let folders = Vec::from_iter(data.games.iter().map(|layer| PathBuf::from(&layer.name)));
        let mut seen = HashSet::new();
        let mut files = Vec::from_iter(data.games.drain(..).flat_map(data_files));
        files.retain(|file| seen.insert(file.path.clone()));
        let in_games = files.len();
        let of_patches = patches.iter().flat_map(|layer| &layer.files);
        seen.extend(of_patches.map(|file| identity(file.name.as_ref())));
        let skipped = std::mem::take(&mut data.skipped);
        files.extend(self.loose_files(data, &listed, &mut seen));
        files.iter_mut().for_each(|file| file.is_listed = !listed.contains(&file.path));
        for path in skipped {
            if !listed.contains(&identity(&path)) && seen.insert(identity(&path)) {
                self.notes.push(format!("{}: skipped, as it holds no tables", shown(&path)));
            }
        }
        self.require_a_table(&files[..in_games], &files);

        if !patches.is_empty() {
            // Mods change one game, which then has every file.
            let patches = if inputs.are_patches_off { &[] } else { patches };
            let namesakes = if in_games > 0 { Namesakes::Refused } else { Namesakes::Private };
            return self.add_units(&files, patches, namesakes, inputs);
        }
        for folder in folders {
            // Its own files go first, so that a name leads to another's only if none of them has it.
            let is_own =
                |file: &DataFile| !file.is_in_package && file.folder.as_ref() == Some(&folder);
            files.sort_by_key(|file| !is_own(file));
            for file in &mut files {
                file.is_listed = is_own(file) && listed.insert(file.path.clone());
            }
            self.add_units(&files, &[], Namesakes::Refused, inputs);
        }
        files.iter_mut().for_each(|file| file.is_listed = !listed.contains(&file.path));
        self.add_units(&files, &[], Namesakes::Private, inputs);
    }

    fn add_units(
        &mut self,
        files: &[DataFile],
        patches: &[Layer],
        namesakes: Namesakes,
        inputs: &Inputs,
    ) {
        if !patches.is_empty() || files.iter().any(|file| file.is_listed) {
            let grouped = groups::compile(files, patches, namesakes, inputs.salvages);
            self.notes.extend(grouped.notes);
            self.units.extend(grouped.units);
        }
    }

    /// The files that are not `seen` in a game's folder or a patch, and are no mods.
    fn loose_files(
        &mut self,
        data: Data,
        listed: &HashSet<PathBuf>,
        seen: &mut HashSet<PathBuf>,
    ) -> Vec<DataFile> {
        let mut found = Vec::new();
        for file in data.packages.into_iter().flat_map(data_files) {
            let below = file
                .folder
                .as_ref()
                .and_then(|top| Path::new(&file.file.name).strip_prefix(top).ok());
            let mut folders = below.into_iter().flatten();
            let is_in_mods = folders.any(|folder| folder.eq_ignore_ascii_case("mods"));
            let folder = file.path.parent().map(Into::into);
            found.push((DataFile { folder, is_in_package: true, ..file }, is_in_mods));
        }
        let named = data.named.into_iter().map(|file| data_file(file, None));
        // What is baked is left only for a game that takes mods, and so loads these same files.
        let baked = data.baked.into_iter().flat_map(data_files);
        found.extend(named.chain(baked).map(|file| (file, false)));
        found.retain(|(file, _)| seen.insert(file.path.clone()));
        let (mut files, in_mods): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        files.iter_mut().for_each(|file| file.is_listed = !listed.contains(&file.path));
        self.without_mods(files, &in_mods)
    }

    /// Refuses folders that hold only constants, as the loader does.
    fn require_a_table(&mut self, in_games: &[DataFile], all: &[DataFile]) {
        let may_have_table = |file: &DataFile| {
            !file.outline.is_whole
                || file.outline.mentions.iter().any(|it| it.kind == NameKind::Table)
        };
        if let Some(folder) = in_games.first().and_then(|file| file.folder.as_deref())
            && self.units.is_empty()
            && !all.iter().any(may_have_table)
        {
            let message = format!("{}: {}", shown(or_dot(folder)), loot_files::NO_TABLES);
            self.messages.error(&message);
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
