//! One pick from a table of a plan, whatever its odds depend on.

mod first;
mod share;
mod sums;
mod unique;

use rand_core::Rng;

pub use share::{Share, scaled_weight};
pub use sums::NewSums;

pub(crate) use share::{Adjustment, AnyAdjustment, AsWritten};
pub(crate) use sums::positions;
pub(crate) use unique::After;

use crate::pity::Counters;
use crate::plan::{Gives, Odds, Plan, Ref, Row, RowView, TableView, Views, linear};
use crate::sample::{RowOdds, by_each_weight, select};

/// The weights of a table of up to this many rows are worked out once in a pick, not twice.
const SHORT_TABLE: usize = 24;

/// A table about to be rolled.
#[derive(Clone, Copy)]
pub(crate) struct Pick<'a, A = AsWritten> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) table: TableView<'a>,
    pub(crate) args: &'a [i64],
    adjustment: A,
}

impl<'a> Pick<'a> {
    #[inline(always)]
    pub(crate) fn new(plan: &'a Plan<'a>, index: u32, args: &'a [i64]) -> Self {
        Self { plan, table: plan.table_view(index), args, adjustment: AsWritten }
    }
}

impl<'a, A: Adjustment> Pick<'a, A> {
    /// The same table with `adjustment` in place of any earlier change.
    #[inline(always)]
    pub(crate) fn adjusted<B: Adjustment>(&self, adjustment: B) -> Pick<'a, B> {
        Pick { plan: self.plan, table: self.table, args: self.args, adjustment }
    }

    #[inline(always)]
    pub(crate) fn place(&self, position: usize) -> Ref<Row> {
        self.table.rows().at(position)
    }

    #[inline(always)]
    pub(crate) fn row(&self, position: usize) -> RowView<'a> {
        self.plan.view(self.place(position))
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> Views<'a, Row> {
        self.plan.views(self.table.rows())
    }

    pub(crate) fn written(&self, row: RowView<'_>) -> Share {
        self.plan.share(self.table.places(), row, self.args)
    }

    pub(crate) fn share(&self, row: RowView<'_>) -> Share {
        self.adjustment.apply(row, self.written(row))
    }

    #[inline(always)]
    fn written_weight(&self, row: RowView<'_>) -> u128 {
        match row.odds() {
            // Nearly every row, and far quicker than a jump by the kind of its odds.
            Odds::LinearWeight(index, factor, offset) => {
                let weight = scaled_weight(linear(self.args, index, factor, offset), 1);
                if self.plan.is_present(row, self.args) { weight } else { 0 }
            }
            _ => self.adjusted(AsWritten).weight(row),
        }
    }

    #[inline(never)]
    fn weight(&self, row: RowView<'_>) -> u128 {
        self.share(row).weight()
    }

    #[inline(never)]
    fn by_each_weight<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<usize> {
        by_each_weight::<R, SHORT_TABLE>(rng, self)
    }

    /// Picks a row, or `None` if no weight or `rest` is left to take the share of an absent row.
    #[inline(always)]
    pub(crate) fn roll<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<Ref<Row>> {
        match self.table.pity() {
            Some(pity) if counters.enabled() => self.roll_with_pity(rng, pity, counters),
            _ => self.roll_without_pity(rng),
        }
    }

    #[inline(always)]
    pub(crate) fn roll_without_pity<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Ref<Row>> {
        match self.table.alias() {
            Some(alias) if !A::CHANGES => Some(self.plan.sample(rng, alias)),
            _ => self.walk(rng),
        }
    }

    #[inline(never)]
    pub(crate) fn walk<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<Ref<Row>> {
        let position = select::<R, SHORT_TABLE>(rng, self)?;
        Some(self.place(position))
    }

    /// Follows a row into the inline picks that an alias table would have flattened.
    pub(crate) fn leaf<R: Rng + ?Sized>(&self, rng: &mut R, mut row: Ref<Row>) -> Option<Ref<Row>> {
        while let Gives::Flattened(table) = self.plan.view(row).gives() {
            row = Pick::new(self.plan, table, self.args).walk(rng)?;
        }
        Some(row)
    }
}

impl<A: Adjustment> RowOdds for Pick<'_, A> {
    #[inline(always)]
    fn chances(&self) -> Option<impl Iterator<Item = u128> + Clone> {
        self.table.has_chances().then(|| self.rows().map(|row| self.share(row).chance_units()))
    }

    #[inline(always)]
    fn each_weight(&self, mut each: impl FnMut(u128)) {
        let pick = *self;
        for row in self.rows() {
            each(if pick.adjustment.leaves_as_written(row) {
                pick.written_weight(row)
            } else {
                self.weight(row)
            });
        }
    }

    #[inline(always)]
    fn by_weight<R: Rng + ?Sized, const SHORT: usize>(&self, rng: &mut R) -> Option<usize> {
        self.by_sums(rng).unwrap_or_else(|sums::SumsDoNotApply| self.by_each_weight(rng))
    }

    fn rest(&self) -> Option<usize> {
        self.rows().position(|row| self.share(row) == Share::Rest)
    }
}
