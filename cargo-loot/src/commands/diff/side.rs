//! One version of the tables.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use loot_compiler::model::Model;
use loot_table::Table;

use super::matching::Version;
use crate::discover::{self, Inputs};
use crate::library::{Library, Place, Store};
use crate::log::Log;
use crate::models::Models;
use crate::output::{Done, Failure, Output};

/// A named table.
pub struct Named {
    pub place: Place,
    pub name: &'static str,
    /// Its name, numbered in source order if several invocations use it.
    pub label: String,
    /// Its file, from the file or folder that was asked for.
    pub file: PathBuf,
    pub module: String,
    /// `None` if a table that it rolls cannot be found.
    pub handle: Option<Table<'static>>,
    /// Whether it lies outside what was asked for, and is only rolled from there.
    pub is_outside: bool,
}

/// It is read in full when it is opened, so its files need not last.
#[derive(Default)]
pub struct Side {
    pub tables: Vec<Named>,
    /// Every file that was read: its identity, and its path as found.
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// The pair of each named table, once the versions are paired.
    pub pair_of: HashMap<Place, usize>,
    pub models: Models<'static>,
}

impl Side {
    pub fn open(version: Version, inputs: &Inputs, out: &mut Output) -> Done<Self> {
        // Edits and effects borrow from both versions until the command ends.
        let store: &Store = Box::leak(Box::default());
        let (mut library, paths) = (Library::open(inputs, store, out)?, &inputs.paths);
        match version {
            // Its warnings are either repeated in the new version or mended.
            Version::Old => library.tell_errors(out).then_some(()).ok_or(Failure::Reported)?,
            Version::New => library.require_plans(out)?,
        }
        let mut side = Self::default();
        let mut places: Vec<Place> = library.tables().into_iter().map(|(place, _)| place).collect();
        let asked_for = places.len();
        let mut seen: HashSet<Place> = places.iter().copied().collect();
        let mut unlinked_sets = HashSet::new();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        while let Some(&place) = places.get(side.tables.len()) {
            let set = library.set(place.set);
            if !side.models.has(place.set) {
                let files = set.files();
                side.files.extend(files.map(|path| (discover::identity(path), path.into())));
                // The edits can still be listed when a link cannot be followed.
                match library.table(place, out) {
                    Ok(_) => {}
                    Err(Failure::Fault(message)) => {
                        out.error(&message);
                        unlinked_sets.insert(place.set);
                    }
                    Err(failure) => return Err(failure),
                }
                side.models.add(&mut library, place.set, out);
            }
            places
                .extend(side.models.rolled(place).into_iter().filter(|&inner| seen.insert(inner)));

            let (name, whole_path) = (set.name(place.id), set.file_of(place.id));
            let count = uses.entry(name).or_default();
            *count += 1;
            let file = paths.iter().find_map(|path| whole_path.strip_prefix(path).ok());
            let is_linked = !unlinked_sets.contains(&place.set);
            side.tables.push(Named {
                place,
                name,
                label: if *count == 1 { name.into() } else { format!("{name} #{count}") },
                file: file.filter(|_| paths.len() == 1).unwrap_or(whole_path).into(),
                module: set.module.clone(),
                handle: is_linked.then(|| library.table(place, out)).transpose()?,
                is_outside: side.tables.len() >= asked_for,
            });
        }
        Ok(side)
    }

    pub fn has_properties(&self) -> bool {
        let tables = self.models.iter().flat_map(|model| &model.tables);
        tables.flat_map(|table| &table.rows).any(|row| row.properties.is_some())
    }

    pub fn has_counter(&self, counter: &str) -> bool {
        let has = |model: &Model| model.counters.binary_search_by(|own| (**own).cmp(counter));
        self.models.iter().any(|model| has(model).is_ok())
    }
}
