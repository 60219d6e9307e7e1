//! Tables as plain data.

use std::collections::{BTreeMap, BTreeSet};

use num_traits::{One, Zero};

use super::{Q, q};

/// Table `n` is named `Tn`, and rolls only earlier ones.
#[derive(Clone, Debug)]
pub struct Game(pub Vec<Named>);

#[derive(Clone, Debug)]
pub struct Named {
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

#[derive(Clone, Debug)]
pub struct Table {
    pub all: bool,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub name: String,
    pub odds: Odds,
    pub guard: Option<Guard>,
    pub gives: Gives,
    pub pity: Option<Pity>,
}

/// `.0 + .1 * luck`
#[derive(Clone, Copy, Debug)]
pub struct Linear(pub i64, pub i64);

#[derive(Clone, Copy, Debug)]
pub enum Odds {
    Always,
    Rest,
    /// In tenths.
    Weight(u64),
    WeightOf(Linear),
    Chance(u64, u64),
    ChanceOf(Linear, Linear),
}

#[derive(Clone, Copy, Debug)]
pub enum Guard {
    Deep,
    LuckAbove(i32),
    WetAndShallow,
}

#[derive(Clone, Debug)]
pub enum Gives {
    Nothing,
    Item(Option<(Linear, Linear)>),
    Table(Target, Option<Rolls>),
}

#[derive(Clone, Debug)]
pub enum Target {
    Inline(Table),
    /// With what it adds to `luck`.
    Named(usize, i32),
}

#[derive(Clone, Copy, Debug)]
pub struct Rolls {
    pub low: u32,
    pub high: u32,
    pub unique: bool,
}

#[derive(Clone, Debug)]
pub struct Pity {
    pub counter: String,
    pub by: Option<u32>,
    /// The first roll of each ramp, and its step in percent.
    pub ramps: Vec<(u32, u32)>,
    pub steady: bool,
    pub reset_by: Option<String>,
}

/// The counters that are not zero.
pub type Counters = BTreeMap<String, u32>;
pub type Stacks = Vec<(String, u32)>;

/// A row's odds for given arguments.
#[derive(Clone, Debug, PartialEq)]
pub enum Share {
    Out,
    Weight(Q),
    Chance(Q),
    Rest,
}

impl Linear {
    pub fn at(self, args: Args) -> i64 {
        self.0 + self.1 * i64::from(args.luck)
    }
}

impl Game {
    pub fn root(&self) -> &Table {
        &self.0.last().unwrap().table
    }

    pub fn root_name(&self) -> String {
        format!("T{}", self.0.len() - 1)
    }

    /// The names of all its items.
    pub fn items(&self) -> BTreeSet<&str> {
        let tables = self.0.iter().flat_map(|named| named.table.with_inline_tables());
        let rows = tables.flat_map(|table| &table.rows);
        rows.filter(|row| matches!(row.gives, Gives::Item(_))).map(|row| &*row.name).collect()
    }

    pub fn enter<'a>(&'a self, target: &'a Target, args: Args) -> (&'a Table, Args) {
        match target {
            Target::Inline(table) => (table, args),
            Target::Named(index, more) => {
                (&self.0[*index].table, Args { luck: args.luck.saturating_add(*more), ..args })
            }
        }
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

    pub fn has_fixed_odds(&self) -> bool {
        let varies = |row: &Row| matches!(row.odds, Odds::WeightOf(_) | Odds::ChanceOf(..));
        self.rows.iter().all(|row| row.guard.is_none() && !varies(row))
    }

    pub fn has_pity(&self) -> bool {
        self.rows.iter().any(|row| row.pity.is_some())
    }

    pub fn shares(&self, args: Args) -> Vec<Share> {
        self.rows.iter().map(|row| row.share(args)).collect()
    }

    /// The rows with pity, in the order in which a pick serves them.
    pub fn served(&self, args: Args) -> Vec<usize> {
        let chances = chances(&self.shares(args));
        let mut served: Vec<_> =
            (0..self.rows.len()).filter(|&at| self.rows[at].pity.is_some()).collect();
        served.sort_by_key(|&at| match self.rows[at].odds {
            Odds::Weight(weight) if !self.has_fixed_odds() => q(weight, 1),
            Odds::Chance(part, whole) => q(part, whole),
            _ => chances[at].clone(),
        });
        served
    }

    /// Moves the counters of the rows that are in the table, given which rows were `hit`.
    pub fn record(&self, shares: &[Share], hit: &[usize], counters: &mut Counters) {
        for (at, row) in self.rows.iter().enumerate().filter(|(at, _)| shares[*at] != Share::Out) {
            let Some(pity) = &row.pity else { continue };
            let resets = |&hit: &usize| Some(&self.rows[hit].name) == pity.reset_by.as_ref();
            if hit.contains(&at) || hit.iter().any(resets) {
                counters.remove(&pity.counter);
            } else {
                *counters.entry(pity.counter.clone()).or_default() += 1;
            }
        }
    }
}

impl Row {
    pub fn share(&self, args: Args) -> Share {
        let holds = self.guard.is_none_or(|guard| match guard {
            Guard::Deep => args.deep,
            Guard::LuckAbove(bound) => args.luck > bound,
            Guard::WetAndShallow => ["Swamp", "Ocean"].contains(&args.biome) && !args.deep,
        });
        match self.odds {
            _ if !holds => Share::Out,
            Odds::Always => Share::Chance(Q::one()),
            Odds::Rest => Share::Rest,
            Odds::Weight(tenths) => Share::Weight(q(tenths, 10)),
            Odds::WeightOf(weight) => Share::Weight(q(weight.at(args).max(0), 1)),
            Odds::Chance(part, whole) => Share::Chance(q(part, whole)),
            Odds::ChanceOf(part, whole) => {
                Share::Chance(q(part.at(args).max(0), whole.at(args).max(1)).min(Q::one()))
            }
        }
    }

    pub fn bounds(&self, args: Args) -> (u32, u32) {
        let Gives::Item(Some((low, high))) = self.gives else { return (1, 1) };
        let [low, high] = [low, high].map(|end| end.at(args).clamp(0, u32::MAX.into()) as u32);
        (low, high.max(low))
    }
}

impl Pity {
    pub fn roll(&self, counters: &Counters) -> u32 {
        counters.get(&self.counter).unwrap_or(&0) + 1
    }

    /// The step, in percent, of each roll up to `roll` that gains one.
    pub fn steps(&self, roll: u32) -> impl Iterator<Item = u32> {
        (1..=roll).filter_map(|roll| Some(self.ramps.iter().rfind(|ramp| ramp.0 <= roll)?.1))
    }
}

/// Each row's chance in a pick. They total less than 1 if no row takes what is left.
pub fn chances(shares: &[Share]) -> Vec<Q> {
    let mut chances = vec![Q::zero(); shares.len()];
    let (mut left, mut weights) = (Q::one(), Q::zero());
    for (share, chance) in shares.iter().zip(&mut chances) {
        match share {
            Share::Chance(wanted) => {
                *chance = wanted.clone().min(left.clone());
                left -= &*chance;
            }
            Share::Weight(weight) => weights += weight,
            Share::Out | Share::Rest => {}
        }
    }
    for (share, chance) in shares.iter().zip(&mut chances) {
        match share {
            Share::Weight(weight) if !weights.is_zero() => *chance = &left * weight / &weights,
            Share::Rest if weights.is_zero() => *chance = std::mem::take(&mut left),
            _ => {}
        }
    }
    chances
}

impl Share {
    /// Whether it takes what the chances leave.
    pub fn absorbs(&self) -> bool {
        matches!(self, Share::Weight(weight) if !weight.is_zero()) || *self == Share::Rest
    }
}
