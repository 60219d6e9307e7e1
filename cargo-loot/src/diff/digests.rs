//! What a save can have moved, told from the models alone.

use std::collections::{HashMap, HashSet};

use loot_compiler::model::{Amount, Gives, Row, Target};

use super::digest;
use crate::game::{Game, TableRef};

/// Digests that two readings share only where they drop alike.
pub struct Digests<'a> {
    game: &'a Game,
    known: HashMap<TableRef, u64>,
}

impl<'a> Digests<'a> {
    pub fn new(game: &'a Game) -> Self {
        Self { game, known: HashMap::new() }
    }

    pub fn table(&mut self, id: TableRef) -> u64 {
        if let Some(&known) = self.known.get(&id) {
            return known;
        }
        let rows = self.game.table(id).rows.iter().map(|row| {
            let beneath = self.game.beneath(id, row).map(|inner| self.table(inner));
            (row_digest(row), beneath.collect::<Vec<_>>())
        });
        let rows: Vec<_> = rows.collect();
        let hash = digest((self.head(id), rows));
        *self.known.entry(id).or_insert(hash)
    }

    fn head(&self, id: TableRef) -> u64 {
        let params: Vec<_> = self.game.params(id).iter().map(|param| &param.name.text).collect();
        let table = self.game.table(id);
        digest((table.kind as u8, table.cap, params))
    }

    /// For each item in a table, a digest of all that bears on it there.
    fn items(&self, game: &Game, id: TableRef, above: u64, found: &mut HashMap<String, u64>) {
        let table = self.game.table(id);
        let siblings: Vec<_> = match table.cap {
            _ if table.kind.is_exclusive() => table.rows.iter().map(selection).collect(),
            Some(_) => table.rows.iter().map(row_digest).collect(),
            None => Vec::new(),
        };
        let above = digest((above, self.head(id), siblings));
        for row in &table.rows {
            let hash = digest((above, row_digest(row)));
            let mut add = |name: &str, hash: u64| {
                let total = found.entry(name.into()).or_default();
                *total = total.wrapping_add(hash);
            };
            match (&row.gives, self.game.sub_table(id, row)) {
                (Gives::Item(_), _) => add(&row.name.text, hash),
                (_, Some(inner)) if self.game.is_named(inner) => {
                    let hash = digest((hash, &self.game.table(inner).name.text));
                    let items = game.items_of(inner);
                    items.ones().for_each(|item| add(&game.items()[item], hash));
                }
                (_, Some(inner)) => self.items(game, inner, hash, found),
                (_, None) => {}
            }
        }
    }
}

/// The items on which the edits to one table's own rows bear.
pub fn moved_items(old: (&Game, TableRef), new: (&Game, TableRef)) -> HashSet<String> {
    fn digests((game, id): (&Game, TableRef)) -> HashMap<String, u64> {
        let mut found = HashMap::new();
        Digests::new(game).items(game, id, 0, &mut found);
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
    digest((&row.odds, &row.guard, pity, row.group.as_ref().map(|group| &group.text)))
}

/// A row, apart from the tables beneath it.
fn row_digest(row: &Row) -> u64 {
    let gives = match &row.gives {
        Gives::Nothing | Gives::Broken => 0,
        Gives::Item(_) => 1,
        Gives::Nested(nest) => {
            let args = match &nest.target {
                Target::Inline(_) => 0,
                Target::Named(_, args) => digest(args),
                Target::Linked(_, args) => digest(args),
            };
            digest((args, nest.rolls.as_ref().map(|rolls| (rolls.count.form(), rolls.unique))))
        }
    };
    digest((&row.name.text, selection(row), row.quantity().map(Amount::form), gives))
}
