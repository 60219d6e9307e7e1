//! Works out which rows a filter leaves with something to give.
//!
//! It looks ahead without drawing, so no branch is ever begun and abandoned. A row whose
//! [witness](crate::plan::Row::witness) is kept needs no further look, and that is nearly every row.

use super::verdicts::Verdicts;
use super::{Scope, Source};
use crate::pick::{Adjustment, Pick, Share, positions};
use crate::plan::{ALWAYS_KEPT, Gives, MASK_ROWS, RowView};
use crate::sample::CERTAIN;

/// The user's test of items.
pub(super) trait Keep<I> {
    /// Whether the item `witness` is known to be kept.
    fn keeps_witness(&self, source: &Source<'_, I>, witness: u32) -> bool;

    /// A bit for each row whose witness is not known to be kept, among those of a table from `first` on.
    fn unconfirmed(&self, source: &Source<'_, I>, table: u32, first: usize) -> u64 {
        ask_each(self, source, table, first)
    }
}

#[inline(always)]
pub(super) fn ask_each<I>(
    keep: &(impl Keep<I> + ?Sized),
    source: &Source<'_, I>,
    table: u32,
    first: usize,
) -> u64 {
    let (source, mut unconfirmed, mut bit) = (*source, 0, 1);
    for row in source.plan.views(source.plan.table_view(table).rows().part(first, MASK_ROWS)) {
        if !keep.keeps_witness(&source, row.witness()) {
            unconfirmed |= bit;
        }
        bit <<= 1;
    }
    unconfirmed
}

impl<I, F: Fn(&I) -> bool> Keep<I> for F {
    #[inline(always)]
    fn keeps_witness(&self, source: &Source<'_, I>, witness: u32) -> bool {
        match source.plan.names.get(witness as usize) {
            Some(_) => self(&source.make(witness)),
            None => witness == ALWAYS_KEPT,
        }
    }
}

/// Keeps what two tests both keep.
pub(super) struct Both<'a, I>(pub(super) &'a dyn Keep<I>, pub(super) &'a dyn Keep<I>);

impl<I> Keep<I> for Both<'_, I> {
    fn keeps_witness(&self, source: &Source<'_, I>, witness: u32) -> bool {
        self.0.keeps_witness(source, witness) && self.1.keeps_witness(source, witness)
    }
}

pub(super) struct Filter<'a, I> {
    pub(super) keep: &'a dyn Keep<I>,
    pub(super) with_pity: bool,
    pub(super) rescales: bool,
    pub(super) verdicts: &'a Verdicts<'a>,
}

/// The rows of one pick that a filter takes out.
pub(super) struct Refusals<'a, I> {
    /// Those among the first rows. Later rows are asked about whenever they are needed.
    mask: u64,
    /// Whether the chances that are left count as weights, so that they fill the table.
    as_weights: bool,
    filter: &'a Filter<'a, I>,
    scope: &'a Scope<'a, I>,
}

impl<I> Clone for Refusals<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Refusals<'_, I> {}

impl<I> Adjustment for Refusals<'_, I> {
    #[inline(always)]
    fn apply(self, row: RowView<'_>, written: Share) -> Share {
        let share = match self.mask.checked_shr(row.index().into()) {
            Some(mask) if mask & 1 == 1 => Share::Out,
            Some(_) => written,
            None => self.filter.adjust(self.scope, row, written),
        };
        match share {
            Share::Chance(_) if self.as_weights => Share::Weight(share.chance_as_weight()),
            _ => share,
        }
    }

    #[inline(always)]
    fn rescales(self) -> bool {
        self.filter.rescales
    }

    #[inline(always)]
    fn leaves_as_written(self, row: RowView<'_>) -> bool {
        !self.as_weights
            && self.mask.checked_shr(row.index().into()).is_some_and(|mask| mask & 1 == 0)
    }

    #[inline(always)]
    fn removed_rows(self) -> Option<u64> {
        (!self.as_weights).then_some(self.mask)
    }
}

impl<I> Refusals<'_, I> {
    /// Whether the rows that are left can all miss.
    #[inline(never)]
    fn leave_a_gap(self, index: u32) -> bool {
        let pick = self.scope.pick(index).adjusted(self);
        let shares = pick.rows().map(|row| pick.share(row));
        !shares.clone().any(Share::takes_remainder)
            && shares.map(Share::chance_units).sum::<u128>() < CERTAIN
    }
}

impl<'a, I> Filter<'a, I> {
    /// What the filter does to a pick, or `None` if it keeps every row, flattened ones included.
    #[inline(always)]
    pub(super) fn refusals(
        &'a self,
        scope: &'a Scope<'a, I>,
        index: u32,
    ) -> Option<Refusals<'a, I>> {
        let unconfirmed = self.keep.unconfirmed(scope.source, index, 0);
        if unconfirmed == 0 && scope.source.plan.table_view(index).rows().len() <= MASK_ROWS {
            return None;
        }
        let mask = self.refused(scope, index, unconfirmed)?;
        let refusals = Refusals { mask, as_weights: false, filter: self, scope };
        Some(Refusals { as_weights: self.rescales && refusals.leave_a_gap(index), ..refusals })
    }

    /// [`Refusals::mask`], from the unconfirmed ones among the first rows.
    #[inline(never)]
    fn refused(&self, scope: &Scope<'_, I>, index: u32, mut unconfirmed: u64) -> Option<u64> {
        let (pick, mut mask, mut is_whole) = (scope.pick(index), 0, true);
        let mut first = 0;
        loop {
            for row in positions(unconfirmed).map(|position| pick.row(first + position)) {
                if !self.is_drawable(&pick, row) {
                    continue;
                }
                let is_kept = match row.gives() {
                    Gives::Item(_) => false,
                    Gives::Flattened(inner) if self.refusals(scope, inner).is_none() => continue,
                    Gives::Flattened(_) => {
                        is_whole = false;
                        self.keeps_contents(scope, row)
                    }
                    _ => self.keeps_contents(scope, row),
                };
                is_whole &= is_kept;
                mask |= u64::from(!is_kept).checked_shl(row.index().into()).unwrap_or(0);
            }
            first += MASK_ROWS;
            if !is_whole || first >= pick.table.rows().len() {
                return (!is_whole).then_some(mask);
            }
            unconfirmed = self.keep.unconfirmed(scope.source, index, first);
        }
    }

    /// The row's share, or `Out` if the filter leaves it nothing to give.
    #[inline(never)]
    pub(super) fn adjust(&self, scope: &Scope<'_, I>, row: RowView<'_>, share: Share) -> Share {
        if self.in_play(row, share) && !self.keeps(scope, row) { Share::Out } else { share }
    }

    #[inline(always)]
    fn is_drawable(&self, pick: &Pick<'_>, row: RowView<'_>) -> bool {
        row.is_sure() || self.in_play(row, pick.written(row))
    }

    fn in_play(&self, row: RowView<'_>, share: Share) -> bool {
        share.is_possible() || self.with_pity && row.pity() && share != Share::Out
    }

    /// Whether a row has something left to give.
    #[inline(always)]
    pub(super) fn keeps(&self, scope: &Scope<'_, I>, row: RowView<'_>) -> bool {
        self.keep.keeps_witness(scope.source, row.witness()) || self.keeps_contents(scope, row)
    }

    #[inline(never)]
    fn keeps_contents(&self, scope: &Scope<'_, I>, row: RowView<'_>) -> bool {
        match row.gives() {
            Gives::Nothing => true,
            Gives::Item(_) => false,
            Gives::Flattened(index) => self.keeps_table(scope, index),
            Gives::Nested(nest) => {
                let target = scope.source.plan.get(nest).target;
                scope.enter(target, |scope, index| self.keeps_table(scope, index))
            }
        }
    }

    fn keeps_table(&self, scope: &Scope<'_, I>, index: u32) -> bool {
        let pick = scope.pick(index);
        let judge = || {
            let mut rows = pick.rows().filter(|&row| self.is_drawable(&pick, row)).peekable();
            // A roll-all table that its own guards emptied was not emptied by the filter.
            rows.peek().is_none() || rows.any(|row| self.keeps(scope, row))
        };
        self.verdicts.of(pick.plan.id(), index, &scope.args[..pick.table.params().len()], &judge)
    }
}
