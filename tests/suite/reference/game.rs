//! Tables as plain data.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::{Amount, Number};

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
    pub params: Params,
    pub table: Table,
}

/// Which of [`Args`] a table takes.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Params {
    None,
    /// `luck` as an `i8`, and `deep`. Another invocation can give it these.
    Narrow,
    All,
}

pub const BIOMES: [&str; 3] = ["Plains", "Swamp", "Ocean"];

#[derive(Clone, Copy, Debug, Default)]
pub struct Args {
    pub luck: i32,
    pub deep: bool,
    pub biome: &'static str,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub kind: Kind,
    /// Only a named table has one.
    pub cap: Option<u32>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    OneOf,
    AllOf,
    First,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub name: String,
    pub odds: Odds,
    pub guard: Option<Guard>,
    pub gives: Gives,
    pub pity: Option<Pity>,
    /// All the rows of one name in a table have the same.
    pub group: Option<String>,
    /// Only a row with a table has anything here.
    pub modifier: Modifier,
}

/// What a row does to each stack from its table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Modifier {
    pub quantity: Option<Amount>,
    pub properties: Option<Table>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Odds {
    Always,
    Rest,
    /// In tenths.
    Weight(u64),
    WeightOf(Number),
    Chance(u64, u64),
    ChanceOf(Number, Number),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guard {
    Deep,
    LuckAbove(i32),
    LuckIn(i32, i32),
    WetAndShallow,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Gives {
    Nothing,
    Item(Item),
    Table(Target, Option<Rolls>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Item {
    pub quantity: Option<Amount>,
    /// The `n` of `#[item(Treasure::Special(n))]`.
    pub special: Option<u8>,
    /// The entries in its braces, as a struct.
    pub properties: Option<Table>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Inline(Table),
    Named { index: usize, more_luck: i32 },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rolls {
    pub count: Amount,
    pub unique: Option<Unique>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unique {
    Entries,
    Items,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pity {
    pub counter: String,
    pub by: Option<u32>,
    pub ramps: Vec<Ramp>,
    pub steady: bool,
    pub reset_by: Option<String>,
    pub or_better: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    pub from: u32,
    pub step_percent: u32,
}

/// The counters that are not zero.
pub type Counters = BTreeMap<String, u32>;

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

    pub fn has_steady(&self) -> bool {
        self.rows().flat_map(|row| &row.pity).any(|pity| pity.steady)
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
        let args = match *target {
            Target::Inline(_) => args,
            Target::Named { index, more_luck } => self.tables[index]
                .params
                .fit(Args { luck: args.luck.saturating_add(more_luck), ..args }),
        };
        (self.target(target), args)
    }

    /// Whether its own invocation rolls table `index`, and only for properties.
    pub fn yields_names(&self, index: usize) -> bool {
        fn names(table: &Table, index: usize, in_braces: bool) -> bool {
            let mut added = table.rows.iter().flat_map(|row| &row.modifier.properties);
            in_braces && added.any(|braces| names(braces, index, true))
                || table.rows.iter().any(|row| match &row.gives {
                    Gives::Table(Target::Named { index: named, .. }, _) => *named == index,
                    Gives::Item(_) if !in_braces => false,
                    _ => row.inner().is_some_and(|inner| names(inner, index, in_braces)),
                })
        }
        let mut users = (index + 1..self.tables.len())
            .filter(|&user| self.tables[user].invocation == self.tables[index].invocation)
            .filter(|&user| names(&self.tables[user].table, index, true))
            .peekable();
        users.peek().is_some()
            && users.all(|user| {
                !names(&self.tables[user].table, index, false) || self.yields_names(user)
            })
    }

    /// The rows in and beneath a table, outside braces, that are reached through rows that `count`.
    pub fn rows_beneath<'a>(
        &'a self,
        table: &'a Table,
        counts: &dyn Fn(&Row) -> bool,
    ) -> Vec<&'a Row> {
        let mut rows = Vec::new();
        for row in table.rows.iter().filter(|row| counts(row)) {
            rows.push(row);
            if let Gives::Table(target, _) = &row.gives {
                rows.extend(self.rows_beneath(self.target(target), counts));
            }
        }
        rows
    }

    /// The groups of the items, and `None` for `Nothing`, that a table has at constant odds above 0.
    pub fn sure_groups(&self, table: &Table) -> BTreeSet<Option<String>> {
        let is_sure = |row: &Row| {
            row.guard.is_none()
                && matches!(row.odds, Odds::Weight(1..) | Odds::Chance(1.., _) | Odds::Rest)
        };
        let rows = self.rows_beneath(table, &is_sure).into_iter();
        rows.filter(|row| !matches!(row.gives, Gives::Table(..))).map(Row::group).collect()
    }

    pub fn reaches_pity(&self, table: &Table) -> bool {
        let leads_to_pity = |row: &Row| match &row.gives {
            Gives::Table(target, _) => self.reaches_pity(self.target(target)),
            Gives::Nothing | Gives::Item(_) => {
                row.inner().is_some_and(|inner| self.reaches_pity(inner))
            }
        };
        let mut added = table.rows.iter().flat_map(|row| &row.modifier.properties);
        table.has_pity()
            || table.rows.iter().any(leads_to_pity)
            || added.any(|braces| self.reaches_pity(braces))
    }

    /// The game as a file holds it: with no `#[item]`, so that every item is its name.
    pub fn with_named_items(&self) -> Game {
        let mut game = self.clone();
        game.tables.iter_mut().for_each(|named| named.table.name_items());
        game
    }
}

impl Params {
    /// The nearest arguments that their types hold.
    pub fn fit(self, args: Args) -> Args {
        if self == Self::Narrow { Args { luck: args.luck.clamp(-128, 127), ..args } } else { args }
    }
}

impl Table {
    pub fn new(kind: Kind, rows: Vec<Row>) -> Self {
        Self { kind, cap: None, rows }
    }

    /// This table, and those written inside it at any depth.
    pub fn with_inline_tables(&self) -> Vec<&Table> {
        let inner = self
            .rows
            .iter()
            .flat_map(|row| row.inner().into_iter().chain(&row.modifier.properties));
        let inner = inner.flat_map(Table::with_inline_tables);
        std::iter::once(self).chain(inner).collect()
    }

    /// Edits its rows, and those written inside it at any depth.
    pub fn edit_rows(&mut self, edit: &mut impl FnMut(&mut Row)) {
        for row in &mut self.rows {
            edit(row);
            if let Some(inner) = row.inner_mut() {
                inner.edit_rows(edit);
            }
            row.modifier.properties.iter_mut().for_each(|braces| braces.edit_rows(edit));
        }
    }

    /// Takes away every `#[item]`.
    pub fn name_items(&mut self) {
        self.edit_rows(&mut |row| {
            if let Gives::Item(item) = &mut row.gives {
                item.special = None;
            }
        });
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
        Self {
            name: name.into(),
            odds,
            guard: None,
            gives,
            pity: None,
            group: None,
            modifier: Modifier::default(),
        }
    }

    pub fn has_modifier(&self) -> bool {
        self.modifier != Modifier::default()
    }

    /// The entries in its braces, whatever it gives.
    pub fn braces(&self) -> Option<&Table> {
        match &self.gives {
            Gives::Item(item) => item.properties.as_ref(),
            Gives::Table(..) | Gives::Nothing => self.modifier.properties.as_ref(),
        }
    }

    /// Whether it passes a draw of its own whatever the arguments are.
    pub fn is_certain(&self) -> bool {
        let is_full = matches!(self.odds, Odds::Chance(part, whole) if part == whole);
        self.guard.is_none() && (self.odds == Odds::Always || is_full)
    }

    /// The table that is written in it: after its arrow, or in its item's braces.
    pub fn inner(&self) -> Option<&Table> {
        match &self.gives {
            Gives::Table(Target::Inline(inner), _) => Some(inner),
            Gives::Item(item) => item.properties.as_ref(),
            Gives::Table(..) | Gives::Nothing => None,
        }
    }

    pub fn inner_mut(&mut self) -> Option<&mut Table> {
        match &mut self.gives {
            Gives::Table(Target::Inline(inner), _) => Some(inner),
            Gives::Item(item) => item.properties.as_mut(),
            Gives::Table(..) | Gives::Nothing => None,
        }
    }

    /// What a unique pick of this row takes out, unless it stays.
    pub fn group(&self) -> Option<String> {
        let group = self.group.as_ref().map(|group| format!("#{group}"));
        (self.gives != Gives::Nothing).then(|| group.unwrap_or_else(|| self.name.clone()))
    }

    /// What a filter and `items()` see of this row, as text.
    pub fn item(&self) -> Option<String> {
        let Gives::Item(item) = &self.gives else { return None };
        Some(item.special.map_or_else(|| self.name.clone(), |n| format!("Special({n})")))
    }
}

impl Odds {
    pub fn varies(self) -> bool {
        matches!(self, Odds::WeightOf(_) | Odds::ChanceOf(..))
    }
}
