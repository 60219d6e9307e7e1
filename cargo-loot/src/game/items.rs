//! The items that each table names, whether or not they can drop.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use loot_compiler::model::Gives;

use super::{Game, TableRef};

#[derive(Default)]
pub(super) struct Items {
    names: Vec<String>,
    numbers: HashMap<String, usize>,
    of_table: HashMap<TableRef, FixedBitSet>,
    none: FixedBitSet,
}

impl Game {
    /// The items of every table that has a handle.
    pub fn items(&self) -> &[String] {
        &self.item_index().names
    }

    /// The position of an item in [`items`](Self::items).
    pub fn item_number(&self, name: &str) -> Option<usize> {
        self.item_index().numbers.get(name).copied()
    }

    /// The numbers of the items that a table names at any depth, outside braces. A table that is
    /// lost to a fault has none.
    pub fn items_of(&self, id: TableRef) -> &FixedBitSet {
        let items = self.item_index();
        items.of_table.get(&id).unwrap_or(&items.none)
    }

    /// The names of the [`items_of`](Self::items_of) a table.
    pub fn item_names(&self, id: TableRef) -> impl Iterator<Item = &str> {
        self.items_of(id).ones().map(|item| self.items()[item].as_str())
    }

    /// Made at first use, since a command about one table has no need of it.
    fn item_index(&self) -> &Items {
        self.items.get_or_init(|| {
            let mut items = Items::default();
            for table in self.tables.iter().filter(|table| self.handle(table.id).is_some()) {
                items.add_table(self, table.id);
            }
            items
        })
    }
}

impl Items {
    fn add_table(&mut self, game: &Game, id: TableRef) -> &FixedBitSet {
        if !self.of_table.contains_key(&id) {
            let mut items = FixedBitSet::new();
            for row in &game.table(id).rows {
                match (&row.gives, game.sub_table(id, row)) {
                    (Gives::Item(_), _) => items.grow_and_insert(self.number(&row.name.text)),
                    (_, Some(inner)) => items.union_with(self.add_table(game, inner)),
                    (_, None) => {}
                }
            }
            self.of_table.insert(id, items);
        }
        &self.of_table[&id]
    }

    fn number(&mut self, name: &str) -> usize {
        *self.numbers.entry(name.into()).or_insert_with(|| {
            self.names.push(name.into());
            self.names.len() - 1
        })
    }
}
