//! Small edits that an author could make by mistake. Some leave the game legal.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::tables::Maker;
use crate::reference::formula::{Amount, Linear, Number, Op, Term};
use crate::reference::game::{
    Game, Gives, Guard, Item, Kind, Modifier, Odds, Params, Pity, Rolls, Row, Table, Target, Unique,
};

const LUCK: Linear = Linear { base: 1, per_luck: 1 };

impl Maker {
    pub fn game_with_slip(&mut self) -> Game {
        let mut game = if self.one_in(4) { self.linked_game() } else { self.game() };
        // Only rustc sees the pity of another invocation, so the slip is in the last one.
        let last = game.tables.last().unwrap().invocation;
        let first = game.tables.iter().position(|named| named.invocation == last).unwrap();
        let picked = game.rows().find_map(|row| match row.gives {
            Gives::Table(Target::Named { index, .. }, Some(Rolls { unique: Some(_), .. })) => {
                Some(index)
            }
            _ => None,
        });
        if let Some(index) = picked.filter(|_| self.one_in(4)) {
            game.tables[index].table.cap = Some(2);
            return game;
        }
        let index = self.rng.random_range(first..game.tables.len());
        let named = &mut game.tables[index];
        match self.rng.random_range(0..16) {
            0..=2 => {}
            3 => named.table.cap = [0, 1, 2, 4_096, 4_097].choose(&mut self.rng).copied(),
            4 => self.pass_a_limit(&mut named.table, named.params),
            _ => self.slip(&mut named.table, named.params != Params::None),
        }
        game
    }

    fn pass_a_limit(&mut self, table: &mut Table, params: Params) {
        let many =
            Term::Linear(if params == Params::All { LUCK } else { Linear::constant(2_000_000) });
        let dust = |count| {
            let dust = Row::new("Dust", Odds::Always, Gives::Item(Item::default()));
            Gives::Table(
                Target::Inline(Table::new(Kind::AllOf, vec![dust])),
                Some(Rolls { count, unique: None }),
            )
        };
        let gives = match self.rng.random_range(0..3) {
            0 => dust(Amount::Formula(Op::Dice.of(Term::constant(1), many))),
            1 => {
                let quantity = Some(Amount::Formula(Op::Dice.of(many, Term::constant(6))));
                Gives::Item(Item { quantity, ..Item::default() })
            }
            _ => {
                let row = Row::new("Wear", Odds::Always, dust(Amount::between(0, 100)));
                let properties = Some(Table::new(Kind::AllOf, vec![row]));
                Gives::Item(Item { properties, ..Item::default() })
            }
        };
        table.rows[0] = Row {
            name: "Excess".into(),
            gives,
            modifier: Modifier::default(),
            ..table.rows[0].clone()
        };
    }

    fn slip(&mut self, table: &mut Table, has_params: bool) {
        let names: Vec<_> = table.rows.iter().map(|row| row.name.clone()).collect();
        let at = self.rng.random_range(0..table.rows.len());
        let row = &mut table.rows[at];
        match (self.rng.random_range(0..10), &mut row.gives) {
            (
                _,
                Gives::Table(Target::Inline(inner), _)
                | Gives::Item(Item { properties: Some(inner), .. }),
            ) if self.one_in(2) => {
                self.slip(inner, has_params);
            }
            (0..=2, Gives::Table(_, rolls))
                if names.iter().filter(|n| **n == row.name).count() == 1 =>
            {
                let most = self.rng.random_range(1..=4);
                *rolls =
                    Some(Rolls { count: Amount::between(1, most), unique: Some(Unique::Entries) });
            }
            (0, Gives::Item(item)) => {
                item.quantity =
                    item.quantity.take().xor(Some(Amount::between(2, self.rng.random_range(1..4))));
            }
            (1, Gives::Item(Item { properties: None, .. }) | Gives::Nothing) => {
                let copy = Row { pity: None, ..row.clone() };
                table.rows.push(copy);
            }
            (2 | 3, _) => {
                let counter = self.rng.random_range(0..4);
                row.pity = Some(self.pity(counter, &[&names[..], &["Absent".into()]].concat()));
            }
            (4, _) if has_params => row.guard = Some(Guard::Deep),
            (5, _) if has_params => row.odds = Odds::WeightOf(Number::Whole(LUCK)),
            (6 | 7, _) => {
                let (steady, or_better) = (self.one_in(2), names.choose(&mut self.rng).cloned());
                let (by, ramps) = ((!steady).then_some(4), Vec::new());
                row.pity = Some(Pity {
                    counter: "C4".into(),
                    by,
                    ramps,
                    steady,
                    reset_by: None,
                    or_better,
                });
            }
            _ => {
                let chances = [0, 1, 2, 3].map(|halves| Odds::Chance(halves, 2));
                let others =
                    [Odds::Always, Odds::Rest, Odds::Rest, Odds::Weight(0), Odds::Weight(10)];
                row.odds = *[&chances[..], &others].concat().choose(&mut self.rng).unwrap();
            }
        }
    }
}
