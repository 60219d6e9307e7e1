//! Every table of a game, for the commands that are about all of them. A fault loses only the
//! tables that it touches.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use loot_compiler::printable;
use loot_table::Table;

use crate::discover::{Inputs, shown};
use crate::library::{Library, Place, Store};
use crate::log::Log;
use crate::models::Models;
use crate::output::{Done, Failure, Output};
use crate::showing::Showing;

/// A named table.
pub struct Listed<'a> {
    pub place: Place,
    pub name: &'a str,
    /// Its name, and its file too if another table has that name.
    pub label: String,
    pub file: String,
    /// `None` if a fault keeps it from being rolled.
    pub handle: Option<Table<'a>>,
    /// The positions of the tables that roll it.
    pub rolled_by: BTreeSet<usize>,
}

pub struct Catalog<'a> {
    pub library: Library<'a>,
    pub tables: Vec<Listed<'a>>,
    pub models: Rc<Models<'a>>,
}

impl<'a> Catalog<'a> {
    /// Tells of every fault, which makes the exit status 1. With the catalog comes what chooses
    /// arguments for its tables.
    pub fn open(inputs: &Inputs, store: &'a Store, out: &mut Output) -> Done<(Self, Showing<'a>)> {
        let mut library = Library::open(inputs, store, out)?;
        _ = library.require_plans(out);
        let named = library.tables();
        let mut uses: HashMap<&str, usize> = HashMap::new();
        named.iter().for_each(|(_, name)| *uses.entry(name).or_default() += 1);
        let (mut tables, mut lost_sets) = (Vec::new(), BTreeSet::new());
        for (place, name) in named {
            let is_lost = lost_sets.contains(&place.set);
            let handle = match (!is_lost).then(|| library.table(place, out)).transpose() {
                Ok(handle) => handle,
                Err(failure) => {
                    if let Failure::Fault(message) = failure {
                        out.error(&message);
                    }
                    lost_sets.insert(place.set);
                    None
                }
            };
            let file = shown(library.set(place.set).file_of(place.id));
            let label = if uses[name] > 1 { format!("{name} ({file})") } else { name.into() };
            tables.push(Listed { place, name, label, file, handle, rolled_by: BTreeSet::new() });
        }
        let showing = Showing::new(&mut library);
        let models = showing.models();
        let at: HashMap<_, usize> = tables.iter().map(|table| table.place).zip(0..).collect();
        for outer in 0..tables.len() {
            for inner in models.rolled(tables[outer].place).iter().filter_map(|own| at.get(own)) {
                tables[*inner].rolled_by.insert(outer);
            }
        }
        Ok((Self { library, tables, models }, showing))
    }

    pub fn handles(&self) -> impl Iterator<Item = Table<'a>> {
        self.tables.iter().filter_map(|table| table.handle)
    }

    /// A table and those that it rolls at any depth, outside braces.
    pub fn beneath(&self, top: Place) -> BTreeSet<Place> {
        let (mut reached, mut waiting) = (BTreeSet::new(), vec![top]);
        while let Some(place) = waiting.pop() {
            if reached.insert(place) {
                let rows =
                    self.models.table(place).rows.iter().filter(|row| row.properties.is_none());
                waiting.extend(rows.filter_map(|row| self.models.beneath(place, row)));
            }
        }
        reached
    }
}

impl Listed<'_> {
    /// A message about this table.
    pub fn about(&self, words: impl std::fmt::Display) -> String {
        printable(&format!("table {}: {words}", loot_compiler::quoted(&self.label)))
    }
}
