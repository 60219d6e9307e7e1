//! Finding tables in files, folders and packages.

mod bounds;
mod calls;
mod data;
mod files;
mod mods;

use std::collections::BTreeSet;
use std::path::PathBuf;

use self::bounds::Bounds;
pub use self::bounds::{git, is_built};
use self::files::Search;
pub use self::files::may_hold_tables;
use super::cargo::Cargo;
use super::packages::Packages;
use super::paths::or_dot;
use super::unit::Unit;
use crate::error::{Error, Result};
use crate::output::{Level, Message};

/// What to read.
#[derive(Clone, Default)]
pub struct Inputs {
    /// Files and folders, or none for the selected packages.
    pub paths: Vec<PathBuf>,
    pub packages: Packages,
    /// The mods to apply, in turn.
    pub patches: Vec<PathBuf>,
    /// Whether the mods are only kept out of the search, which gives the game without them.
    pub are_patches_off: bool,
    /// Whether a data file with an error still gives the tables that the error does not touch.
    pub salvages: bool,
}

/// What a search turned up, compiled.
#[derive(Default)]
pub struct Project {
    /// The files and folders that were named.
    pub paths: Vec<PathBuf>,
    pub units: Vec<Unit>,
    /// The faults that belong to no unit, such as a file that cannot be read.
    pub messages: Vec<Message>,
    /// The folders that were searched and the files that were opened, or could not be.
    pub read_from: BTreeSet<PathBuf>,
    /// What was passed over, and why.
    pub notes: Vec<String>,
    /// A warning for each invocation that a `macro_rules!` fills in.
    pub templates: Vec<Message>,
    pub(super) cargo: Cargo,
}

impl Project {
    /// How a command ends when its search found no tables.
    pub fn nothing_found(&self) -> Error {
        let has_error = self.messages.iter().any(|message| message.level == Level::Error);
        let message =
            "found no `loot_table!` and no data file with tables: name a file that has some";
        match has_error {
            true => Error::Reported,
            false => Error::Misuse(message.into()),
        }
    }

    /// Reads and compiles the inputs. It fails only for misuse.
    pub fn read(inputs: &Inputs) -> Result<Self> {
        let Inputs { paths, patches, .. } = inputs;
        let mut search = Search::default();
        if paths.is_empty() {
            let chosen = inputs.packages.choose(&mut search.project.cargo)?;
            search.project.notes.extend(chosen.note);
            for folder in chosen.folders {
                let bounds = Bounds::of_package(&folder, chosen.target_directory.clone());
                search.folder(&folder, Some(bounds));
            }
        } else if !inputs.packages.is_default() {
            let message = "paths and the flags that choose packages do not mix: leave one out";
            return Err(Error::Misuse(message.into()));
        }
        for path in paths.iter().map(|path| or_dot(path)) {
            if path.is_dir() {
                let bounds = Bounds::of_named(path, &mut search.project.cargo);
                search.folder(path, bounds);
            } else {
                search.named(path)?;
            }
        }
        let patches = search.patches(patches)?;
        let Search { mut project, data, .. } = search;
        project.paths.clone_from(paths);
        project.add_data(data, &patches, inputs);
        // A file can be included with its folder, where another may turn up.
        let of_rust =
            project.units.iter().filter(|unit| unit.source.is_some()).flat_map(|unit| &unit.files);
        project.read_from.extend(of_rust.flat_map(|file| file.ancestors().take(2)).map(Into::into));
        Ok(project)
    }
}
