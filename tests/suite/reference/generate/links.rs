//! Games whose last invocation rolls the tables of earlier ones.

use rand::RngExt;

use super::tables::Maker;
use crate::reference::game::{Game, Gives, Kind, Named, Odds, Params, Row, Table, Target};

impl Maker {
    pub fn linked_game(&mut self) -> Game {
        self.game.has_item_type = self.one_in(2);
        for _ in 0..self.rng.random_range(0..=2) {
            self.choose_features();
            self.uses.pity = false;
            let first = self.game.tables.len();
            for _ in 0..self.rng.random_range(1..=2) {
                let params = if self.one_in(2) { Params::Narrow } else { Params::None };
                self.add_table(params);
            }
            self.invocation += 1;
            if self.one_in(2) {
                self.add_twin(first);
            }
        }
        self.game()
    }

    /// Copies the invocation that starts at table `first` with other names for its items, and adds
    /// a table that rolls both.
    fn add_twin(&mut self, first: usize) {
        let count = self.game.tables.len() - first;
        for original in first..first + count {
            let mut named = self.game.tables[original].clone();
            named.table.edit_rows(&mut |row| match &mut row.gives {
                Gives::Item(item) => {
                    row.name += "Twin";
                    item.special = item.special.map(|special| special + 10);
                }
                Gives::Table(Target::Named { index, .. }, _) if *index >= first => *index += count,
                Gives::Table(..) | Gives::Nothing => {}
            });
            self.game.tables.push(Named { invocation: self.invocation, ..named });
        }
        self.invocation += 1;
        let row = |(name, index)| {
            let gives = Gives::Table(Target::Named { index, more_luck: 0 }, None);
            Row::new(name, Odds::Chance(1, 2), gives)
        };
        let rows = [("Elder", first + count - 1), ("Younger", first + 2 * count - 1)].map(row);
        let kind = if self.one_in(2) { Kind::OneOf } else { Kind::AllOf };
        let table = Table::new(kind, rows.into());
        let params = self.game.tables.last().unwrap().params;
        self.game.tables.push(Named { invocation: self.invocation, params, table });
    }
}
