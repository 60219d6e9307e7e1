//! One pick from a table of a plan, whatever its odds depend on.

use core::cell::Cell;

use rand_core::Rng;

use crate::bits::with_bits;
use crate::pity::Counters;
use crate::plan::{Gives, Odds, Plan, Row, TableDef};
use crate::sample::{Ratio, by_chance, by_weight, scale_up};

/// A row's odds for one pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// The row has left the table.
    Out,
    /// A weight, scaled like the table's others.
    Weight(u128),
    /// A chance, not yet cut to what is left.
    Chance(Ratio),
    /// What is left when no weight takes it.
    Rest,
}

impl Share {
    pub(crate) fn weight(self) -> u128 {
        if let Self::Weight(weight) = self { weight } else { 0 }
    }

    pub(crate) fn chance_units(self) -> u128 {
        if let Self::Chance(chance) = self { chance.units() } else { 0 }
    }

    /// Whether the row can be drawn once the others are out of its way.
    pub(crate) fn is_possible(self) -> bool {
        match self {
            Self::Out => false,
            Self::Weight(weight) => weight != 0,
            Self::Chance(chance) => chance.numerator != 0,
            Self::Rest => true,
        }
    }
}

/// A weight that depends on parameters, times the power of ten that scales its table.
#[inline(always)]
pub fn scaled_weight(weight: i64, scale: u128) -> u128 {
    u128::from(weight.max(0) as u64) * scale
}

impl Plan<'_> {
    /// A row's odds as written, for these arguments.
    #[inline]
    pub fn share(&self, table: &TableDef, row: &Row, args: &[i64]) -> Share {
        if row.guard.is_some_and(|guard| self.evaluate(guard, args) == 0) {
            return Share::Out;
        }
        match row.odds {
            Odds::Weight(weight) => Share::Weight(self.get(weight)),
            Odds::WeightOf(weight) => {
                let scale = 10u128.pow(table.places.into());
                Share::Weight(scaled_weight(self.evaluate(weight, args), scale))
            }
            Odds::Chance(chance) => Share::Chance(self.get(chance)),
            Odds::ChanceOf(numerator, denominator) => Share::Chance(Ratio::clamped(
                self.evaluate(numerator, args),
                self.evaluate(denominator, args),
            )),
            Odds::Rest => Share::Rest,
        }
    }
}

/// Changes a row's written share: a filter, a removal or a new weight.
pub(crate) type Amend<'a> = &'a dyn Fn(&Row, Share) -> Share;

/// A table about to be rolled.
#[derive(Clone, Copy)]
pub(crate) struct Pick<'a> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) table: TableDef,
    pub(crate) args: &'a [i64],
    /// `None` if every row keeps its written odds, which is when the alias table applies.
    pub(crate) amend: Option<Amend<'a>>,
}

impl<'a> Pick<'a> {
    #[inline(always)]
    pub(crate) fn new(plan: &'a Plan<'a>, table: u32, args: &'a [i64]) -> Self {
        Self { plan, table: plan.table(table), args, amend: None }
    }

    #[inline(always)]
    pub(crate) fn row(&self, position: usize) -> Row {
        self.plan.get(self.table.rows.at(position))
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = Row> + Clone + use<'a> {
        self.plan.iter(self.table.rows)
    }

    pub(crate) fn written(&self, row: &Row) -> Share {
        self.plan.share(&self.table, row, self.args)
    }

    pub(crate) fn share(&self, row: &Row) -> Share {
        let written = self.written(row);
        self.amend.map_or(written, |amend| amend(row, written))
    }

    /// Picks a row, or `None` if the share of an absent row found no taker.
    #[inline(always)]
    pub(crate) fn roll<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<Row> {
        match self.table.pity {
            Some(pity) if counters.enabled() => self.roll_with_pity(rng, pity, counters),
            _ => self.roll_without_pity(rng),
        }
    }

    #[inline(always)]
    pub(crate) fn roll_without_pity<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Row> {
        match self.table.alias {
            Some(alias) if self.amend.is_none() => Some(self.plan.sample(rng, alias)),
            _ => self.walk(rng),
        }
    }

    #[inline(never)]
    fn walk<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Row> {
        match by_chance(rng, self.rows().map(|row| self.share(&row).chance_units())) {
            Some(position) => Some(self.row(position)),
            None => self.weight_or_rest(rng, |_| true),
        }
    }

    /// Gives what the chances left to the eligible weights, or else to `rest`.
    pub(crate) fn weight_or_rest<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        eligible: impl Fn(&Row) -> bool,
    ) -> Option<Row> {
        let weight = |row| if eligible(&row) { self.share(&row).weight() } else { 0 };
        match by_weight(rng, self.rows().map(weight)) {
            Some(position) => Some(self.row(position)),
            None => self.rows().find(|row| self.share(row) == Share::Rest),
        }
    }

    /// Follows a row into the inline picks that an alias table would have flattened.
    pub(crate) fn leaf<R: Rng + ?Sized>(&self, rng: &mut R, mut row: Row) -> Option<Row> {
        while let Gives::Flattened(table) = row.gives {
            row = Pick::new(self.plan, table, self.args).walk(rng)?;
        }
        Some(row)
    }

    /// Makes `count` picks, removing the variant of each but `Nothing`, and hands them to `each`.
    pub(crate) fn unique<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        count: u32,
        each: &mut dyn FnMut(&mut R, Row),
    ) {
        with_bits(self.table.rows.len(), &mut |removed| {
            let is_left = |row: &Row| !removed.contains(row.entry.into());
            let amend = |row: &Row, _| if is_left(row) { self.share(row) } else { Share::Out };
            let reduced = Pick { amend: Some(&amend), ..*self };
            let absorbs = |row: Row| {
                let share = self.written(&row);
                is_left(&row) && (share == Share::Rest || share.weight() != 0)
            };
            let nothing = self.rows().find(|row| row.gives == Gives::Nothing).map(|row| row.entry);
            let mut any_removed = false;
            for _ in 0..count {
                let picked = if !any_removed {
                    self.roll_without_pity(rng)
                } else if self.rows().any(absorbs) {
                    reduced.walk(rng)
                } else {
                    self.scaled_up_chance(rng, &is_left)
                };
                let Some(row) = picked else { continue };
                if Some(row.entry) != nothing {
                    removed.insert(row.entry.into());
                    any_removed = true;
                }
                each(rng, row);
            }
        });
    }

    /// Picks among the chances that are left as if they were weights. A row that a filter took
    /// out keeps its share and yields nothing, because a filter never makes a chance grow.
    fn scaled_up_chance<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        is_left: &dyn Fn(&Row) -> bool,
    ) -> Option<Row> {
        // Finer than 2^-64, since scaling up magnifies the rounding.
        const WHOLE: u128 = 1 << 126;
        let room = Cell::new(WHOLE);
        let weight = |row: Row| {
            if row.index == 0 {
                room.set(WHOLE);
            }
            let Share::Chance(chance) = self.written(&row) else { return 0 };
            let wanted = scale_up(WHOLE, chance.numerator, chance.denominator);
            let taken = if is_left(&row) { wanted.min(room.get()) } else { 0 };
            room.set(room.get() - taken);
            taken
        };
        let row = self.row(by_weight(rng, self.rows().map(weight))?);
        (self.share(&row) != Share::Out).then_some(row)
    }
}
