//! What a save can have moved, told from the models alone.

use std::collections::{HashMap, HashSet};

use loot_compiler::model::{Amount, Gives, Kind, Row, Target};

use crate::formula::digest;
use crate::game::{Game, TableRef};

/// Digests that two readings share only where they drop alike.
pub struct Digests<'a> {
    models: &'a Game,
    known: HashMap<TableRef, u64>,
}

impl<'a> Digests<'a> {
    pub fn new(models: &'a Game) -> Self {
        Self { models, known: HashMap::new() }
    }

    pub fn table(&mut self, place: TableRef) -> u64 {
        if let Some(&known) = self.known.get(&place) {
            return known;
        }
        let rows = self.models.table(place).rows.iter().map(|row| {
            (own_row(row), self.models.beneath(place, row).map(|inner| self.table(inner)))
        });
        let rows: Vec<_> = rows.collect();
        let own = digest((self.head(place), rows));
        *self.known.entry(place).or_insert(own)
    }

    fn head(&self, place: TableRef) -> u64 {
        let params: Vec<_> = self.models.params(place).iter().map(|own| &own.name.text).collect();
        let table = self.models.table(place);
        digest((table.kind as u8, table.cap, params))
    }

    /// For each item in a table, a digest of all that bears on it there.
    fn items(&self, game: &Game, place: TableRef, above: u64, found: &mut HashMap<String, u64>) {
        let table = self.models.table(place);
        let rivals: Vec<_> = match table.kind {
            Kind::One | Kind::First => table.rows.iter().map(selection).collect(),
            Kind::All if table.cap.is_some() => table.rows.iter().map(own_row).collect(),
            Kind::All => Vec::new(),
        };
        let above = digest((above, self.head(place), rivals));
        for row in &table.rows {
            let own = digest((above, own_row(row)));
            let mut add = |name: &str, own: u64| {
                let total = found.entry(name.into()).or_default();
                *total = total.wrapping_add(own);
            };
            match (&row.gives, self.models.beneath(place, row)) {
                (Gives::Item(_), _) => add(&row.name.text, own),
                (_, Some(inner)) if self.models.is_named(inner) => {
                    let own = digest((own, &self.models.table(inner).name.text));
                    let items = game.items_of(inner);
                    items.ones().for_each(|item| add(&game.items()[item], own));
                }
                (_, Some(inner)) => self.items(game, inner, own, found),
                (_, None) => {}
            }
        }
    }
}

/// The items on which the edits to one table's own rows bear.
pub fn moved_items(old: (&Game, TableRef), new: (&Game, TableRef)) -> HashSet<String> {
    fn digests((game, place): (&Game, TableRef)) -> HashMap<String, u64> {
        let mut found = HashMap::new();
        Digests::new(game).items(game, place, 0, &mut found);
        found
    }
    let (old, new) = (digests(old), digests(new));
    old.keys().chain(new.keys()).filter(|&item| old.get(item) != new.get(item)).cloned().collect()
}

/// What settles whether a row is selected.
fn selection(row: &Row) -> u64 {
    let pity = row.pity.as_ref().map(|pity| {
        let siblings = [&pity.reset_by, &pity.or_better]
            .map(|names| names.iter().map(|name| &name.text).collect::<Vec<_>>());
        digest((&pity.counter, pity.by, &pity.ramps, pity.steady, siblings))
    });
    digest((&row.odds, &row.guard, pity))
}

/// A row, apart from the table beneath it.
fn own_row(row: &Row) -> u64 {
    let gives = match &row.gives {
        Gives::Nothing | Gives::Broken => 0,
        Gives::Item(quantity) => digest(quantity.as_ref().map(Amount::form)),
        Gives::Nested(nest) => {
            let args = match &nest.target {
                Target::Inline(_) => 0,
                Target::Named(_, args) => digest(args),
                Target::Linked(_, args) => digest(args),
            };
            digest((args, nest.rolls.as_ref().map(|rolls| (rolls.count.form(), rolls.unique))))
        }
    };
    digest((&row.name.text, selection(row), gives))
}
