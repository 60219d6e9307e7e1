//! Seeded random games that use every feature of the language.

use std::path::Path;

use loot_compiler::rust::Invocation;
use loot_table::LootRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::game::{Args, Game, Gives, Guard, Linear, Named, Odds, Pity, Rolls, Row, Table, Target};

const ITEMS: [&str; 5] = ["A", "B", "C", "D", "E"];

/// How large the games of a run are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// Small enough to list every outcome.
    Small,
    /// Ranges and odds too large to list.
    Wide,
    /// Wide, with more tables, nested more deeply.
    Deep,
    /// Wide, with over 64 rows in some tables.
    Long,
}

/// An endless run of games that compile. `wide` ones have ranges too large to enumerate.
pub fn games(seed: u64, wide: bool) -> impl Iterator<Item = Game> {
    games_of_size(seed, if wide { Size::Wide } else { Size::Small })
}

pub fn games_of_size(seed: u64, size: Size) -> impl Iterator<Item = Game> {
    let (rng, wide) = (LootRng::new(seed), size != Size::Small);
    let mut maker = Maker { rng, size, wide, named: Vec::new(), nests: 0, has_pity: false };
    std::iter::repeat_with(move || {
        let compiles = |game: &Game| {
            Invocation::compile(game.inline().parse().unwrap(), Path::new(""))
                .diagnostics
                .is_empty()
        };
        std::iter::repeat_with(|| maker.game())
            .take(200)
            .find(compiles)
            .expect("some games are legal")
    })
}

pub fn args(rng: &mut LootRng) -> Args {
    let biome = ["Plains", "Swamp", "Ocean"].choose(rng).unwrap();
    Args { luck: rng.random_range(-2..4), deep: rng.random(), biome }
}

struct Maker {
    rng: LootRng,
    size: Size,
    wide: bool,
    named: Vec<Named>,
    nests: u32,
    has_pity: bool,
}

impl Maker {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    fn game(&mut self) -> Game {
        self.has_pity = self.one_in(2);
        for _ in 0..self.rng.random_range(if self.size == Size::Deep { 3..=5 } else { 1..=3 }) {
            let has_params = self.one_in(2);
            let table = self.table(has_params, 0);
            self.named.push(Named { has_params, table });
        }
        Game(std::mem::take(&mut self.named))
    }

    fn linear(&mut self, base: std::ops::Range<i64>) -> Linear {
        Linear(self.rng.random_range(base), *[-2, -1, 1, 3].choose(&mut self.rng).unwrap())
    }

    fn table(&mut self, has_params: bool, depth: u32) -> Table {
        let (all, varies) = (self.one_in(3), has_params && self.one_in(2));
        let is_long = self.size == Size::Long && depth == 0 && self.one_in(2);
        let count = self.rng.random_range(match self.size {
            Size::Long if is_long => 10..=140,
            Size::Small | Size::Deep => 1..=4,
            Size::Wide | Size::Long => 1..=7,
        });
        let mut rows: Vec<_> =
            (0..count.min(7)).map(|_| self.row(all, varies, has_params, depth)).collect();
        if is_long {
            self.lengthen(&mut rows, count, all, has_params);
        } else if !all && self.one_in(2) {
            self.use_only_chances(&mut rows);
        }
        let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        for row in &mut rows {
            if self.has_pity
                && matches!(row.odds, Odds::Weight(_) | Odds::Chance(..))
                && self.one_in(if is_long { count / 2 } else { 3 })
            {
                row.pity = Some(self.pity(&names));
            }
        }
        Table { all, rows }
    }

    /// Adds items with names of their own, whose weights are of one size or of many.
    fn lengthen(&mut self, rows: &mut Vec<Row>, count: u32, all: bool, has_params: bool) {
        let (least_shift, has_quantities) = (self.rng.random_range(0..60), self.one_in(2));
        let most_shift = if self.one_in(2) { least_shift } else { 63 };
        for number in rows.len() as u32..count {
            let odds = if all || self.one_in(30) {
                Odds::Chance(1, self.rng.random_range(20..200))
            } else {
                let shift = self.rng.random_range(least_shift..=most_shift);
                Odds::Weight(self.rng.random::<u64>() >> shift)
            };
            let gives = if has_quantities { self.leaf(has_params).1 } else { Gives::Item(None) };
            let row = Row { name: format!("Item{number}"), odds, guard: None, gives, pity: None };
            rows.insert(self.rng.random_range(0..=rows.len()), row);
        }
    }

    /// Leaves no constant weight, and makes the table total with `rest` or with chances of 100%.
    fn use_only_chances(&mut self, rows: &mut [Row]) {
        let (last, others) = rows.split_last_mut().unwrap();
        let mut left = 60;
        for row in
            others.iter_mut().filter(|row| matches!(row.odds, Odds::Weight(_) | Odds::Chance(..)))
        {
            let slots = self.rng.random_range(0..=left / 2);
            row.odds = Odds::Chance(slots, 60);
            left -= if row.guard.is_none() { slots } else { 0 };
        }
        (last.odds, last.guard) =
            (if self.one_in(2) { Odds::Rest } else { Odds::Chance(left, 60) }, None);
    }

    fn pity(&mut self, siblings: &[String]) -> Pity {
        let steady = self.one_in(6);
        let ramps = if steady { 0 } else { self.rng.random_range(0..=2) };
        Pity {
            counter: format!("C{}", self.rng.random_range(0..4)),
            by: (!steady && (ramps == 0 || self.one_in(2))).then(|| self.rng.random_range(2..6)),
            ramps: [1, 3][..ramps]
                .iter()
                .map(|&from| (from, self.rng.random_range(10..45)))
                .collect(),
            steady,
            reset_by: siblings.choose(&mut self.rng).filter(|_| self.one_in(3)).cloned(),
        }
    }

    fn row(&mut self, all: bool, varies: bool, has_params: bool, depth: u32) -> Row {
        let odds = match (self.rng.random_range(0..8), all) {
            (0, _) if varies => Odds::ChanceOf(self.linear(0..5), self.linear(1..12)),
            (1, false) if varies => Odds::WeightOf(self.linear(0..5)),
            (2, _) if self.wide && self.one_in(4) => {
                let whole = (self.rng.random::<u64>() >> self.rng.random_range(0..60)).max(3);
                Odds::Chance(self.rng.random_range(0..whole / 3), whole)
            }
            (2, _) => Odds::Chance(self.rng.random_range(0..40), 100),
            (3 | 4, true) => Odds::Always,
            (_, true) => Odds::Chance(self.rng.random_range(1..4), self.rng.random_range(3..8)),
            (3, false) => Odds::Weight(self.rng.random_range(0..40)),
            (4, false) if self.wide => {
                Odds::Weight(self.rng.random::<u64>() >> self.rng.random_range(0..64))
            }
            (_, false) => Odds::Weight(10 * self.rng.random_range(0..6)),
        };
        let guards =
            [Guard::Deep, Guard::LuckAbove(self.rng.random_range(0..2)), Guard::WetAndShallow];
        let guard = guards.choose(&mut self.rng).filter(|_| varies && self.one_in(3)).copied();
        let (name, gives) = match self.rng.random_range(0..10) {
            0 => ("Nothing".into(), Gives::Nothing),
            1..=4 => self.nest(has_params, depth).unwrap_or_else(|| self.leaf(has_params)),
            _ => self.leaf(has_params),
        };
        Row { name, odds, guard, gives, pity: None }
    }

    /// The first two items never have a quantity, so rows that share a name share a payload.
    fn leaf(&mut self, has_params: bool) -> (String, Gives) {
        let item = self.rng.random_range(0..ITEMS.len());
        let low = self.rng.random_range(0..3);
        let spread = *[2, 2, 30, 4_000_000_000][..if self.wide { 4 } else { 1 }]
            .choose(&mut self.rng)
            .unwrap();
        let high = match has_params && self.one_in(4) {
            true => Linear(low, if self.wide { 3 } else { 1 }),
            false => Linear(low + self.rng.random_range(0..spread), 0),
        };
        (ITEMS[item].into(), Gives::Item((item >= 2).then_some((Linear(low, 0), high))))
    }

    fn nest(&mut self, has_params: bool, depth: u32) -> Option<(String, Gives)> {
        let index = self.rng.random_range(0..=self.named.len());
        let target = match self.named.get(index).map(|named| named.has_params) {
            Some(false) => Target::Named(index, 0),
            Some(true) if has_params => Target::Named(index, self.rng.random_range(0..2)),
            _ if depth < if self.size == Size::Deep { 3 } else { 2 } && !self.one_in(3) => {
                Target::Inline(self.table(has_params, depth + 1))
            }
            _ => return None,
        };
        let inner = match &target {
            Target::Inline(inner) => inner,
            Target::Named(index, _) => &self.named[*index].table,
        };
        let unique = !inner.all && !inner.has_pity() && inner.rows.len() > 1;
        let high = self.rng.random_range(1..=3);
        let rolls =
            Rolls { low: self.rng.random_range(0..=high), high, unique: unique && !self.one_in(3) };
        self.nests += 1;
        Some((format!("N{}", self.nests), Gives::Table(target, self.one_in(2).then_some(rolls))))
    }
}
