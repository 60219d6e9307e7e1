//! Small edits that an author could make by mistake. Some leave the game legal.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::tables::Maker;
use crate::reference::game::{Amount, Game, Gives, Guard, Linear, Odds, Rolls, Row, Table, Target};

impl Maker {
    pub fn game_with_slip(&mut self) -> Game {
        let mut game = if self.one_in(4) { self.linked_game() } else { self.game() };
        // Only rustc sees the pity of another invocation, so the slip is in the last one.
        let last = game.tables.last().unwrap().invocation;
        let first = game.tables.iter().position(|named| named.invocation == last).unwrap();
        let index = self.rng.random_range(first..game.tables.len());
        let named = &mut game.tables[index];
        if !self.one_in(4) {
            self.slip(&mut named.table, named.has_params);
        }
        game
    }

    fn slip(&mut self, table: &mut Table, has_params: bool) {
        let names: Vec<_> = table.rows.iter().map(|row| row.name.clone()).collect();
        let at = self.rng.random_range(0..table.rows.len());
        let row = &mut table.rows[at];
        match (self.rng.random_range(0..8), &mut row.gives) {
            (_, Gives::Table(Target::Inline(inner), _)) if self.one_in(2) => {
                self.slip(inner, has_params);
            }
            (0..=2, Gives::Table(_, rolls))
                if names.iter().filter(|n| **n == row.name).count() == 1 =>
            {
                let most = self.rng.random_range(1..=4);
                *rolls = Some(Rolls { count: Amount::between(1, most), unique: true });
            }
            (0, Gives::Item(item)) => {
                item.quantity =
                    item.quantity.xor(Some(Amount::between(2, self.rng.random_range(1..4))));
            }
            (1, Gives::Item(_) | Gives::Nothing) => {
                let copy = Row { pity: None, ..row.clone() };
                table.rows.push(copy);
            }
            (2 | 3, _) => {
                let counter = self.rng.random_range(0..4);
                row.pity = Some(self.pity(counter, &[&names[..], &["Absent".into()]].concat()));
            }
            (4, _) if has_params => row.guard = Some(Guard::Deep),
            (5, _) if has_params => row.odds = Odds::WeightOf(Linear { base: 1, per_luck: 1 }),
            _ => {
                let chances = [0, 1, 2, 3].map(|halves| Odds::Chance(halves, 2));
                let others =
                    [Odds::Always, Odds::Rest, Odds::Rest, Odds::Weight(0), Odds::Weight(10)];
                row.odds = *[&chances[..], &others].concat().choose(&mut self.rng).unwrap();
            }
        }
    }
}
