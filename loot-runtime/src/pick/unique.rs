//! Picks without replacement.

use rand_core::Rng;

use super::{Adjustment, Pick, Share};
use crate::bits::{Bits, with_bits};
use crate::plan::{Gives, Ref, Row, RowView};
use crate::sample::{by_weight, scale_up};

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
            let absorbs = |row: RowView<'_>| {
                let share = self.written(row);
                is_left(row) && (share == Share::Rest || share.weight() != 0)
            };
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

    /// Picks among the chances that are left as if they were weights. A row that a filter took
    /// out keeps its share and yields nothing, because a filter never makes a chance grow.
    fn scaled_up_chance<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        is_left: &dyn Fn(RowView<'_>) -> bool,
    ) -> Option<Ref<Row>> {
        // Finer than 2^-64, since scaling up magnifies the rounding.
        const WHOLE: u128 = 1 << 126;
        let position = by_weight(rng, &|each| {
            let mut remaining = WHOLE;
            for row in self.rows() {
                let taken = match self.written(row) {
                    Share::Chance(chance) if is_left(row) => {
                        scale_up(WHOLE, chance.numerator, chance.denominator).min(remaining)
                    }
                    _ => 0,
                };
                remaining -= taken;
                each(taken);
            }
        })?;
        (self.share(self.row(position)) != Share::Out).then(|| self.place(position))
    }
}
