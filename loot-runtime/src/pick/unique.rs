//! Picks without replacement.

use rand_core::Rng;

use super::{Adjustment, Pick, Share};
use crate::bits::{Bits, with_bits};
use crate::plan::{Gives, Ref, Row, RowView};
use crate::sample::by_weight;

/// A change, and the rows that earlier picks removed.
#[derive(Clone, Copy)]
struct Without<'a, A> {
    adjustment: A,
    removed: Bits<'a>,
}

impl<A: Adjustment> Adjustment for Without<'_, A> {
    #[inline(always)]
    fn apply(self, row: RowView<'_>, written: Share) -> Share {
        let is_removed = self.removed.contains(row.index().into());
        if is_removed { Share::Out } else { self.adjustment.apply(row, written) }
    }

    #[inline(always)]
    fn removed_rows(self) -> Option<u64> {
        Some(self.adjustment.removed_rows()? | self.removed.first_word())
    }
}

impl<A: Adjustment> Pick<'_, A> {
    /// Makes `count` picks, removing the variant of each but `Nothing`, and hands them to `each`
    /// for as long as it returns true.
    pub(crate) fn unique<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        count: u32,
        each: &mut dyn FnMut(&mut R, Ref<Row>) -> bool,
    ) {
        with_bits(self.table.rows().len(), &mut |removed| {
            let removed = removed.bits();
            let is_left = |row: RowView<'_>| !removed.contains(row.index().into());
            let absorbs = |row: RowView<'_>| is_left(row) && self.claim(row).takes_remainder();
            let mut any_removed = false;
            for later in (0..count).rev() {
                let picked = if !any_removed {
                    self.roll_without_pity(rng)
                } else if !self.table.has_chances() || self.rows().any(absorbs) {
                    self.adjusted(Without { adjustment: self.adjustment, removed }).walk(rng)
                } else {
                    self.scaled_up_chance(rng, &is_left)
                };
                let Some(row) = picked else { continue };
                if !each(rng, row) || later == 0 {
                    return;
                }
                any_removed |= self.remove(self.plan.view(row).entry(), removed);
            }
        });
    }

    /// Removes the rows of a variant, unless it is `Nothing`. False if it stays.
    #[inline]
    fn remove(&self, entry: u16, removed: Bits<'_>) -> bool {
        let rows = self.rows().filter(|row| row.entry() == entry);
        if rows.clone().any(|row| matches!(row.gives(), Gives::Nothing)) {
            return false;
        }
        rows.for_each(|row| _ = removed.insert(row.index().into()));
        true
    }

    /// The share that a row keeps from the chances. A row that a filter took out keeps its own,
    /// because a filter makes no chance grow unless it rescales.
    fn claim(&self, row: RowView<'_>) -> Share {
        match self.adjustment.rescales() {
            true => self.share(row),
            false if row.is_refused() => self.plan.odds(self.table.places(), row, self.args),
            false => self.written(row),
        }
    }

    /// Picks among the chances that are left as if they were weights. A row that is out of the
    /// table and has a [claim](Self::claim) yields nothing.
    fn scaled_up_chance<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        is_left: &dyn Fn(RowView<'_>) -> bool,
    ) -> Option<Ref<Row>> {
        let position = by_weight(rng, &|each| {
            let mut remaining = Share::CERTAIN_WEIGHT;
            for row in self.rows() {
                let wanted = if is_left(row) { self.claim(row).chance_as_weight() } else { 0 };
                each(wanted.min(remaining));
                remaining = remaining.saturating_sub(wanted);
            }
        })?;
        (self.share(self.row(position)) != Share::Out).then(|| self.place(position))
    }
}
