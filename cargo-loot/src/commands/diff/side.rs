//! One version of the tables.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use loot_compiler::model::Model;
use loot_table::Table;

use super::matching::Version;
use crate::error::Result;
use crate::game::{Game, TableRef};
use crate::output::{Log, Output};
use crate::project::{Inputs, paths};

/// A named table.
pub struct Named {
    pub place: TableRef,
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
pub struct Side {
    pub tables: Vec<Named>,
    /// Every file that was read: its identity, and its path as found.
    pub files: BTreeMap<PathBuf, PathBuf>,
    /// The pair of each named table, once the versions are paired.
    pub pair_of: HashMap<TableRef, usize>,
    pub models: &'static Game,
}

impl Default for Side {
    fn default() -> Self {
        Self::of(Box::leak(Box::default()), &[])
    }
}

impl Side {
    pub fn open(version: Version, inputs: &Inputs, out: &mut Output) -> Result<Self> {
        // Edits and effects borrow from both versions until the command ends.
        let game: &Game = Box::leak(Box::new(Game::open(inputs)?));
        game.require_tables(out)?;
        game.require_plans(out)?;
        // The warnings of the old version are either repeated in the new one or mended.
        if version == Version::New {
            out.first_warnings(&game.warnings());
        }
        // The edits can still be listed when a link cannot be followed.
        out.messages(&game.link_problems());
        Ok(Self::of(game, &inputs.paths))
    }

    fn of(game: &'static Game, paths: &[PathBuf]) -> Self {
        let mut uses: HashMap<&str, usize> = HashMap::new();
        let tables = game.all_tables().iter().map(|table| {
            let name = table.name.as_str();
            let count = uses.entry(name).or_default();
            *count += 1;
            let file = paths.iter().find_map(|path| table.file.strip_prefix(path).ok());
            Named {
                place: table.id,
                name,
                label: if *count == 1 { name.into() } else { format!("{name} #{count}") },
                file: file.filter(|_| paths.len() == 1).unwrap_or(&table.file).into(),
                module: table.module.clone(),
                handle: game.handle(table.id),
                is_outside: !table.is_asked_for,
            }
        });
        let files = game.files().map(|path| (paths::identity(path), path.into())).collect();
        Self { tables: tables.collect(), files, pair_of: HashMap::new(), models: game }
    }

    fn used_models(&self) -> impl Iterator<Item = &'static Model> {
        let units: BTreeMap<_, _> =
            self.tables.iter().map(|it| (it.place.unit, it.place)).collect();
        units.into_values().map(|id| self.models.model(id))
    }

    pub fn has_properties(&self) -> bool {
        let tables = self.used_models().flat_map(|model| &model.tables);
        tables.flat_map(|table| &table.rows).any(|row| row.properties.is_some())
    }

    pub fn has_counter(&self, counter: &str) -> bool {
        let has = |model: &Model| model.counters.binary_search_by(|own| (**own).cmp(counter));
        self.used_models().any(|model| has(model).is_ok())
    }
}
