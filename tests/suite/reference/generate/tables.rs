//! Random tables. Most are legal.

use std::ops::Range;

use loot_table::LootRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Size;
use crate::reference::game::{
    Amount, Game, Gives, Guard, Item, Kind, Linear, Named, Odds, Pity, Ramp, Rolls, Row, Table,
    Target,
};

const ITEMS: [&str; 5] = ["A", "B", "C", "D", "E"];

pub struct Maker {
    pub rng: LootRng,
    size: Size,
    /// The game so far.
    pub game: Game,
    /// The invocation that new tables go into.
    pub invocation: usize,
    pub has_pity: bool,
    nests: u32,
}

/// Where a table is written.
#[derive(Clone, Copy)]
struct Place {
    has_params: bool,
    /// How many tables are around it.
    depth: u32,
}

impl Maker {
    pub fn new(seed: u64, size: Size) -> Self {
        let game = Game { tables: Vec::new(), has_item_type: false };
        Self { rng: LootRng::new(seed), size, game, invocation: 0, has_pity: false, nests: 0 }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    fn is_wide(&self) -> bool {
        self.size != Size::Small
    }

    /// Adds the last invocation, and starts the next game.
    pub fn game(&mut self) -> Game {
        self.has_pity = self.one_in(2);
        let count = match self.size {
            Size::Deep | Size::Tangled => 3..=5,
            Size::Small | Size::Wide | Size::Long => 1..=3,
        };
        for _ in 0..self.rng.random_range(count) {
            let has_params = self.size == Size::Tangled || self.one_in(2);
            self.add_table(has_params);
        }
        self.invocation = 0;
        std::mem::replace(&mut self.game, Game { tables: Vec::new(), has_item_type: false })
    }

    pub fn add_table(&mut self, has_params: bool) {
        let table = self.table(Place { has_params, depth: 0 });
        self.game.tables.push(Named { invocation: self.invocation, has_params, table });
    }

    fn linear(&mut self, base: Range<i64>) -> Linear {
        let per_luck = *[-2, -1, 1, 3].choose(&mut self.rng).unwrap();
        Linear { base: self.rng.random_range(base), per_luck }
    }

    fn table(&mut self, place: Place) -> Table {
        let kind = if self.one_in(3) { Kind::AllOf } else { Kind::OneOf };
        let varies = place.has_params && self.one_in(2);
        let count = self.rng.random_range(match self.size {
            Size::Small | Size::Deep | Size::Tangled => 1..=4,
            Size::Wide | Size::Long => 1..=7,
        });
        let rows = (0..count).map(|_| self.row(kind, varies, place)).collect();
        let mut table = Table { kind, rows };
        if self.size == Size::Tangled && place.depth == 0 {
            self.tangle(&mut table);
        }
        if self.one_in(6) {
            self.repeat_a_name(&mut table, varies);
        }
        if self.size == Size::Long && place.depth == 0 && self.one_in(2) {
            self.lengthen(&mut table, place);
        } else if kind == Kind::OneOf && self.one_in(2) {
            self.use_only_chances(&mut table.rows);
        }
        if self.has_pity {
            self.add_pity(&mut table.rows);
        }
        if self.game.has_item_type {
            self.add_special_items(&mut table.rows);
        }
        table
    }

    fn row(&mut self, kind: Kind, varies: bool, place: Place) -> Row {
        let guards =
            [Guard::Deep, Guard::LuckAbove(self.rng.random_range(0..2)), Guard::WetAndShallow];
        let guard = guards.choose(&mut self.rng).filter(|_| varies && self.one_in(3)).copied();
        let odds = self.odds(kind, varies);
        let row = match self.rng.random_range(0..10) {
            0 => Some(Row::new("Nothing", odds, Gives::Nothing)),
            1..=4 => self.nest(odds, place),
            _ => None,
        };
        Row { guard, ..row.unwrap_or_else(|| self.leaf(odds, place)) }
    }

    fn odds(&mut self, kind: Kind, varies: bool) -> Odds {
        match (self.rng.random_range(0..8), kind) {
            (0, _) if varies => Odds::ChanceOf(self.linear(0..5), self.linear(1..12)),
            (1, Kind::OneOf) if varies => Odds::WeightOf(self.linear(0..5)),
            (2, _) if self.is_wide() && self.one_in(4) => {
                let whole = self.number_of_any_size().max(3);
                Odds::Chance(self.rng.random_range(0..whole / 3), whole)
            }
            (2, _) => Odds::Chance(self.rng.random_range(0..40), 100),
            (3 | 4, Kind::AllOf) => Odds::Always,
            (_, Kind::AllOf) => {
                Odds::Chance(self.rng.random_range(1..4), self.rng.random_range(3..8))
            }
            (3, Kind::OneOf) => Odds::Weight(self.rng.random_range(0..40)),
            (4, Kind::OneOf) if self.is_wide() => Odds::Weight(self.number_of_any_size()),
            (_, Kind::OneOf) => Odds::Weight(10 * self.rng.random_range(0..6)),
        }
    }

    fn number_of_any_size(&mut self) -> u64 {
        self.rng.random::<u64>() >> self.rng.random_range(0..64)
    }

    /// The first two items never have a quantity, so rows that share a name share a payload.
    fn leaf(&mut self, odds: Odds, place: Place) -> Row {
        let number = self.rng.random_range(0..ITEMS.len());
        let quantity = (number >= 2).then(|| self.quantity(place));
        Row::new(ITEMS[number], odds, Gives::Item(Item { quantity, special: None }))
    }

    fn quantity(&mut self, place: Place) -> Amount {
        let low = self.rng.random_range(0..3);
        if place.has_params && self.one_in(4) {
            let high = Linear { base: low, per_luck: if self.is_wide() { 3 } else { 1 } };
            return Amount::Range { low: Linear::constant(low), high };
        }
        let spreads: &[i64] = if self.is_wide() { &[2, 2, 30, 64, 4_000_000_000] } else { &[2] };
        let spread = *spreads.choose(&mut self.rng).unwrap();
        Amount::between(low, low + self.rng.random_range(0..spread))
    }

    fn nest(&mut self, odds: Odds, place: Place) -> Option<Row> {
        let index = self.rng.random_range(0..=self.game.tables.len());
        let named = self.game.tables.get(index);
        let is_linked = named.is_some_and(|named| named.invocation != self.invocation);
        let most_depth = if self.size == Size::Deep { 3 } else { 2 };
        let target = match named.map(|named| named.has_params) {
            Some(false) => Target::Named { index, more_luck: 0 },
            Some(true) if place.has_params => {
                Target::Named { index, more_luck: self.rng.random_range(0..2) }
            }
            _ if place.depth < most_depth && !self.one_in(3) => {
                Target::Inline(self.table(Place { depth: place.depth + 1, ..place }))
            }
            _ => return None,
        };
        let inner = self.game.target(&target);
        let may_be_unique =
            inner.kind == Kind::OneOf && !inner.has_pity() && inner.rows.len() > 1 && !is_linked;
        let high = self.rng.random_range(1..=3);
        let count = Amount::between(self.rng.random_range(0..=high), high);
        let rolls = Rolls { count, unique: may_be_unique && !self.one_in(3) };
        self.nests += 1;
        let gives = Gives::Table(target, self.one_in(2).then_some(rolls));
        Some(Row::new(format!("N{}", self.nests), odds, gives))
    }

    /// Adds an item that needs luck, or rolls an earlier table at two amounts of luck.
    fn tangle(&mut self, table: &mut Table) {
        if self.game.tables.is_empty() || self.one_in(4) {
            let row = Row::new("Lucky", self.odds(table.kind, false), Gives::Item(Item::default()));
            let guard = Some(Guard::LuckAbove(self.rng.random_range(0..4)));
            return table.rows.push(Row { guard, ..row });
        }
        let index = self.rng.random_range(0..self.game.tables.len());
        for (name, more_luck) in [("Near", 0), ("Far", self.rng.random_range(1..5))] {
            let gives = Gives::Table(Target::Named { index, more_luck }, None);
            table.rows.push(Row::new(name, self.odds(table.kind, false), gives));
        }
    }

    /// Repeats a row with other odds, unless it holds a table, which would be a second type.
    fn repeat_a_name(&mut self, table: &mut Table, varies: bool) {
        let row = table.rows.choose(&mut self.rng).unwrap().clone();
        if !matches!(row.gives, Gives::Table(Target::Inline(_), _)) {
            table.rows.push(Row { odds: self.odds(table.kind, varies), ..row });
        }
    }

    /// Adds items with names of their own, whose weights are of one size or of many.
    fn lengthen(&mut self, table: &mut Table, place: Place) {
        let (least_shift, has_quantities) = (self.rng.random_range(0..60), self.one_in(2));
        let most_shift = if self.one_in(2) { least_shift } else { 63 };
        for number in 0..self.rng.random_range(10..=140) {
            let odds = if table.kind == Kind::AllOf || self.one_in(30) {
                Odds::Chance(1, self.rng.random_range(20..200))
            } else {
                let shift = self.rng.random_range(least_shift..=most_shift);
                Odds::Weight(self.rng.random::<u64>() >> shift)
            };
            let quantity = has_quantities.then(|| self.quantity(place));
            let gives = Gives::Item(Item { quantity, special: None });
            let at = self.rng.random_range(0..=table.rows.len());
            table.rows.insert(at, Row::new(format!("Item{number}"), odds, gives));
        }
    }

    /// Leaves no constant weight, and makes the table total with `rest` or with chances of 100%.
    fn use_only_chances(&mut self, rows: &mut [Row]) {
        let (last, others) = rows.split_last_mut().unwrap();
        let mut left = 60;
        for row in others.iter_mut().filter(|row| !row.odds.varies()) {
            let slots = self.rng.random_range(0..=left / 2);
            row.odds = Odds::Chance(slots, 60);
            left -= if row.guard.is_none() { slots } else { 0 };
        }
        last.odds = if self.one_in(2) { Odds::Rest } else { Odds::Chance(left, 60) };
        last.guard = None;
    }

    fn add_pity(&mut self, rows: &mut [Row]) {
        let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        let first_counter = self.rng.random_range(0..4);
        let mut counters = (first_counter..first_counter + 4).map(|number| number % 4);
        for row in rows {
            if matches!(row.odds, Odds::Weight(_) | Odds::Chance(..))
                && self.one_in(3.max(names.len() as u32 / 3))
            {
                row.pity = counters.next().map(|counter| self.pity(counter, &names));
            }
        }
    }

    pub fn pity(&mut self, counter: u32, siblings: &[String]) -> Pity {
        let steady = self.one_in(6);
        let ramps = if steady { 0 } else { self.rng.random_range(0..=2) };
        Pity {
            counter: format!("C{counter}"),
            by: (!steady && (ramps == 0 || self.one_in(2))).then(|| self.rng.random_range(2..6)),
            ramps: [1, 3][..ramps]
                .iter()
                .map(|&from| Ramp { from, step_percent: self.rng.random_range(10..45) })
                .collect(),
            steady,
            reset_by: siblings.choose(&mut self.rng).filter(|_| self.one_in(3)).cloned(),
        }
    }

    /// Gives one name an `#[item]`. In another table that name can stand for another item.
    fn add_special_items(&mut self, rows: &mut [Row]) {
        let name = rows.choose(&mut self.rng).unwrap().name.clone();
        let special = self.rng.random_range(0..3);
        for row in rows.iter_mut().filter(|row| row.name == name) {
            if let Gives::Item(item) = &mut row.gives {
                item.special = Some(special);
            }
        }
    }
}
