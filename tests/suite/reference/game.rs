//! Tables as plain data.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub struct Game {
    /// Table `n` is named `Tn`, and rolls only earlier ones.
    pub tables: Vec<Named>,
    /// Whether its invocations declare `type Item`.
    pub has_item_type: bool,
}

#[derive(Clone, Debug)]
pub struct Named {
    /// Which `loot_table!` declares it, counted from 0. A file holds the tables of them all.
    pub invocation: usize,
    /// Whether it takes the three of [`Args`].
    pub has_params: bool,
    pub table: Table,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Args {
    pub luck: i32,
    pub deep: bool,
    pub biome: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub kind: Kind,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    OneOf,
    AllOf,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub odds: Odds,
    pub guard: Option<Guard>,
    pub gives: Gives,
    pub pity: Option<Pity>,
}

/// `base + per_luck * luck`
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Linear {
    pub base: i64,
    pub per_luck: i64,
}

/// A quantity, or a number of rolls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Amount {
    Range { low: Linear, high: Linear },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Odds {
    Always,
    Rest,
    /// In tenths.
    Weight(u64),
    WeightOf(Linear),
    Chance(u64, u64),
    ChanceOf(Linear, Linear),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Deep,
    LuckAbove(i32),
    WetAndShallow,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gives {
    Nothing,
    Item(Item),
    Table(Target, Option<Rolls>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Item {
    pub quantity: Option<Amount>,
    /// The `n` of `#[item(Treasure::Special(n))]`.
    pub special: Option<u8>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Inline(Table),
    Named { index: usize, more_luck: i32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rolls {
    pub count: Amount,
    pub unique: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pity {
    pub counter: String,
    pub by: Option<u32>,
    pub ramps: Vec<Ramp>,
    pub steady: bool,
    pub reset_by: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    pub from: u32,
    pub step_percent: u32,
}

/// The counters that are not zero.
pub type Counters = BTreeMap<String, u32>;
pub type Stacks = Vec<(String, u32)>;

impl Game {
    pub fn root(&self) -> &Table {
        &self.tables.last().unwrap().table
    }

    pub fn root_name(&self) -> String {
        format!("T{}", self.tables.len() - 1)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        let tables = self.tables.iter().flat_map(|named| named.table.with_inline_tables());
        tables.flat_map(|table| &table.rows)
    }

    pub fn items(&self) -> BTreeSet<String> {
        self.rows().filter_map(Row::item).collect()
    }

    pub fn target<'a>(&'a self, target: &'a Target) -> &'a Table {
        match target {
            Target::Inline(table) => table,
            Target::Named { index, .. } => &self.tables[*index].table,
        }
    }

    /// A sub-table, and the arguments that it gets.
    pub fn enter<'a>(&'a self, target: &'a Target, args: Args) -> (&'a Table, Args) {
        let luck = match target {
            Target::Inline(_) => args.luck,
            Target::Named { more_luck, .. } => args.luck.saturating_add(*more_luck),
        };
        (self.target(target), Args { luck, ..args })
    }

    pub fn reaches_pity(&self, table: &Table) -> bool {
        let leads_to_pity = |row: &Row| match &row.gives {
            Gives::Table(target, _) => self.reaches_pity(self.target(target)),
            Gives::Nothing | Gives::Item(_) => false,
        };
        table.has_pity() || table.rows.iter().any(leads_to_pity)
    }

    /// The game as a file holds it: with no `#[item]`, so that every item is its name.
    pub fn with_named_items(&self) -> Game {
        let mut game = self.clone();
        for named in &mut game.tables {
            named.table.edit_rows(&mut |row| {
                if let Gives::Item(item) = &mut row.gives {
                    item.special = None;
                }
            });
        }
        game
    }
}

impl Table {
    /// This table, and those written inside it at any depth.
    pub fn with_inline_tables(&self) -> Vec<&Table> {
        let inner = self.rows.iter().flat_map(|row| match &row.gives {
            Gives::Table(Target::Inline(inner), _) => inner.with_inline_tables(),
            _ => Vec::new(),
        });
        std::iter::once(self).chain(inner).collect()
    }

    /// Edits its rows, and those written inside it at any depth.
    pub fn edit_rows(&mut self, edit: &mut impl FnMut(&mut Row)) {
        for row in &mut self.rows {
            edit(row);
            if let Gives::Table(Target::Inline(inner), _) = &mut row.gives {
                inner.edit_rows(edit);
            }
        }
    }

    pub fn has_fixed_odds(&self) -> bool {
        self.rows.iter().all(|row| row.guard.is_none() && !row.odds.varies())
    }

    pub fn has_pity(&self) -> bool {
        self.rows.iter().any(|row| row.pity.is_some())
    }
}

impl Row {
    pub fn new(name: impl Into<String>, odds: Odds, gives: Gives) -> Self {
        Self { name: name.into(), odds, guard: None, gives, pity: None }
    }

    /// What a filter and `items()` see of this row, as text.
    pub fn item(&self) -> Option<String> {
        let Gives::Item(item) = self.gives else { return None };
        Some(item.special.map_or_else(|| self.name.clone(), |n| format!("Special({n})")))
    }
}

impl Odds {
    pub fn varies(self) -> bool {
        matches!(self, Odds::WeightOf(_) | Odds::ChanceOf(..))
    }
}

impl Linear {
    pub fn constant(base: i64) -> Self {
        Self { base, per_luck: 0 }
    }

    pub fn at(self, args: Args) -> i64 {
        self.base + self.per_luck * i64::from(args.luck)
    }

    /// The nearest value that a `u32` holds.
    pub fn clamped(self, args: Args) -> u32 {
        self.at(args).clamp(0, u32::MAX.into()) as u32
    }
}

impl Amount {
    pub fn between(low: i64, high: i64) -> Self {
        Self::Range { low: Linear::constant(low), high: Linear::constant(high) }
    }

    /// Its values, if it is a range with constant ends.
    pub fn constant_range(self) -> Option<std::ops::RangeInclusive<i64>> {
        let Self::Range { low, high } = self;
        (low.per_luck == 0 && high.per_luck == 0).then_some(low.base..=high.base)
    }
}
