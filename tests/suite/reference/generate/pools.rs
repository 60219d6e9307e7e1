//! Games of unique picks among groups and sub-tables that share their items. Most are legal.

use loot_table::LootRng;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Size;
use crate::reference::formula::Amount;
use crate::reference::game::{
    Game, Gives, Guard, Item, Kind, Named, Odds, Params, Rolls, Row, Table, Target, Unique,
};

const ITEMS: [&str; 7] = ["A", "B", "C", "D", "E", "F", "G"];

pub struct Pools {
    rng: LootRng,
    is_small: bool,
    /// The game so far.
    game: Game,
    /// The group of each of [`ITEMS`].
    groups: [Option<&'static str>; 7],
    params: Params,
    has_inline_tables: bool,
}

impl Pools {
    pub fn new(seed: u64, size: Size) -> Self {
        Self {
            rng: LootRng::new(!seed),
            is_small: size == Size::Small,
            game: Game { tables: Vec::new(), has_item_type: false },
            groups: [None; 7],
            params: Params::None,
            has_inline_tables: false,
        }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.random_ratio(1, count)
    }

    pub fn game(&mut self) -> Game {
        let choices = [None, None, None, Some("Fire"), Some("Ice")];
        self.groups = ITEMS.map(|_| *choices.choose(&mut self.rng).unwrap());
        self.params = if self.one_in(3) { Params::All } else { Params::None };
        self.has_inline_tables = self.one_in(2);
        for _ in 0..self.rng.random_range(1..=3) {
            let table = self.pool(0);
            self.add(table);
        }
        let index = self.game.tables.len() - 1;
        let groups = self.game.sure_groups(self.game.root());
        let most = if self.is_small { 3 } else { 6 };
        let most = if groups.contains(&None) { most } else { most.min(groups.len() as i64) };
        let most =
            if self.one_in(10) && !groups.contains(&None) { self.beyond_all() } else { most };
        let least = if self.one_in(3) { 0 } else { most };
        let unique = Some(if self.one_in(4) { Unique::Entries } else { Unique::Items });
        let rolls = Rolls { count: Amount::between(least, most), unique };
        let gives = Gives::Table(Target::Named { index, more_luck: 0 }, Some(rolls));
        let mut root = Table::new(Kind::AllOf, vec![Row::new("Picks", Odds::Always, gives)]);
        if self.one_in(5) {
            let gives = Gives::Item(Item { properties: Some(root), ..Item::default() });
            root = Table::new(Kind::AllOf, vec![Row::new("Holder", Odds::Always, gives)]);
        } else if self.one_in(5) {
            root.cap = Some(2);
        }
        self.add(root);
        Game { tables: std::mem::take(&mut self.game.tables), has_item_type: false }
    }

    /// More picks than there are groups, unless a `Nothing` may make up for them.
    fn beyond_all(&self) -> i64 {
        let has_nothing = self.game.rows().any(|row| row.gives == Gives::Nothing);
        if has_nothing { 1 } else { ITEMS.len() as i64 + 2 }
    }

    fn add(&mut self, table: Table) {
        self.game.tables.push(Named { invocation: 0, params: self.params, table });
    }

    fn pool(&mut self, depth: u32) -> Table {
        let count = self.rng.random_range(if self.is_small { 1..=3 } else { 2..=5 });
        let items: Vec<_> =
            Vec::from_iter(0..ITEMS.len()).sample(&mut self.rng, count).copied().collect();
        let mut rows: Vec<_> = items.into_iter().map(|item| self.row(item, depth)).collect();
        if self.one_in(8) {
            rows.insert(0, Row::new("Nothing", Odds::Weight(10), Gives::Nothing));
        }
        let (style, mut left) = (self.rng.random_range(0..6), 12);
        let (last, others) = rows.split_last_mut().unwrap();
        for row in others {
            if style >= 2 && (style != 2 || self.one_in(2)) {
                let slots = self.rng.random_range(0..=left / 2);
                row.odds = Odds::Chance(slots, 12);
                left -= slots;
            }
            if self.params == Params::All && style != 4 && self.one_in(3) {
                row.guard = Some(if self.one_in(2) { Guard::Deep } else { Guard::LuckAbove(1) });
            }
        }
        last.odds = match style {
            3 => Odds::Rest,
            4 => Odds::Chance(left, 12),
            // The earlier chances cut it, until they are taken out.
            5 => Odds::Chance(1, 1),
            _ => last.odds,
        };
        if style == 5 && self.one_in(2) {
            rows.reverse();
        }
        Table::new(Kind::OneOf, rows)
    }

    fn row(&mut self, item: usize, depth: u32) -> Row {
        let odds = Odds::Weight(10 * self.rng.random_range(1..4));
        let target = match self.rng.random_range(0..5) {
            0 | 1 if !self.game.tables.is_empty() => {
                let index = self.rng.random_range(0..self.game.tables.len());
                let more_luck = i32::from(self.params == Params::All && self.one_in(2));
                Target::Named { index, more_luck }
            }
            2 if self.has_inline_tables && depth < 2 => Target::Inline(self.pool(depth + 1)),
            _ => {
                let quantity = (item == 0).then(|| Amount::between(0, 1));
                let group = if self.one_in(60) { Some("Stray") } else { self.groups[item] };
                let row =
                    Row::new(ITEMS[item], odds, Gives::Item(Item { quantity, ..Item::default() }));
                return Row { group: group.map(Into::into), ..row };
            }
        };
        let count = if self.one_in(4) { 2 } else { 1 };
        let rolls =
            self.one_in(5).then(|| Rolls { count: Amount::between(count, count), unique: None });
        let group = self.one_in(20).then(|| "Fire".into());
        Row { group, ..Row::new(format!("N{item}"), odds, Gives::Table(target, rolls)) }
    }
}
