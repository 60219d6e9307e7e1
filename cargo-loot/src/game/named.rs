//! The list of a game's named tables.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::PathBuf;

use loot_compiler::{printable, quoted};

use super::{Game, TableRef};
use crate::project::Unit;
use crate::project::paths::shown;

pub struct NamedTable {
    pub id: TableRef,
    /// As it is written.
    pub name: String,
    /// Its name, and its file too if another table that was asked for has that name.
    pub label: String,
    pub file: PathBuf,
    /// The name of the Rust module that it is in, as far as one file tells.
    pub module: String,
    pub docs: Option<String>,
    /// False if it lies outside the inputs, and is only rolled from them.
    pub is_asked_for: bool,
    /// The named tables that it rolls, itself or from the tables written inside it.
    pub rolls: Vec<TableRef>,
    /// The tables that were asked for and that roll it.
    pub rolled_by: Vec<TableRef>,
}

impl NamedTable {
    /// A message about this table.
    pub fn about(&self, words: impl Display) -> String {
        printable(&format!("table {}: {words}", quoted(&self.label)))
    }
}

/// For a table of a unit with errors, its copy in the sound part of that unit.
type Salvaged = HashMap<TableRef, TableRef>;

/// Makes a unit of each sound part.
pub(super) fn salvage(units: &mut Vec<Unit>) -> Salvaged {
    let mut salvaged = Salvaged::new();
    for unit in 0..units.len() {
        let Some(part) = units[unit].sound_part.take() else { continue };
        let copies: HashMap<_, _> = part.listed().map(|(at, table)| (&table.name, at)).collect();
        salvaged.extend(units[unit].listed().filter_map(|(index, table)| {
            let copy = TableRef { unit: units.len(), index: *copies.get(&table.name)? };
            Some((TableRef { unit, index }, copy))
        }));
        units.push(*part);
    }
    salvaged
}

impl Game {
    /// The named tables that were asked for.
    pub fn tables(&self) -> &[NamedTable] {
        &self.tables[..self.tables.partition_point(|table| table.is_asked_for)]
    }

    /// The named tables that were asked for, and then those outside that they roll at any depth.
    pub fn all_tables(&self) -> &[NamedTable] {
        &self.tables
    }

    pub(super) fn list_tables(&mut self, salvaged: &Salvaged) {
        let best = |id| salvaged.get(&id).copied().unwrap_or(id);
        let (mut ids, mut uses) = (Vec::new(), HashMap::<&str, usize>::new());
        for (unit, asked) in self.asked_units().iter().enumerate() {
            for (index, table) in asked.listed() {
                ids.push(best(TableRef { unit, index }));
                *uses.entry(&table.name).or_default() += 1;
            }
        }
        let asked_for = ids.len();
        let mut positions: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
        let mut tables = Vec::new();
        while let Some(&id) = ids.get(tables.len()) {
            let mut seen = HashSet::new();
            let rolls = self.rolls(id).into_iter().map(best).filter(|&inner| seen.insert(inner));
            let rolls: Vec<_> = rolls.collect();
            for &inner in &rolls {
                positions.entry(inner).or_insert_with(|| {
                    ids.push(inner);
                    ids.len() - 1
                });
            }
            let (unit, name) = (self.unit(id), self.name(id));
            let declaration = &unit.declarations[id.index];
            tables.push(NamedTable {
                id,
                name: name.into(),
                label: match uses.get(name) {
                    Some(2..) => format!("{name} ({})", shown(&declaration.file)),
                    _ => name.into(),
                },
                file: declaration.file.clone(),
                module: unit.source.as_ref().map(|rust| rust.module.clone()).unwrap_or_default(),
                docs: declaration.docs.clone(),
                is_asked_for: tables.len() < asked_for,
                rolls,
                rolled_by: Vec::new(),
            });
        }
        for outer in 0..asked_for {
            for inner in tables[outer].rolls.clone() {
                tables[positions[&inner]].rolled_by.push(ids[outer]);
            }
        }
        self.tables = tables;
    }

    fn rolls(&self, id: TableRef) -> Vec<TableRef> {
        let mut rolled = Vec::new();
        for inner in self.table(id).rows.iter().flat_map(|row| self.beneath(id, row)) {
            if self.is_named(inner) {
                rolled.push(inner);
            } else {
                rolled.extend(self.rolls(inner));
            }
        }
        rolled
    }
}
