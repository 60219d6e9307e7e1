//! Picks without replacement.

use rand_core::Rng;

use super::{Adjustment, Pick, Share};
use crate::bits::{Bits, with_bits};
use crate::plan::{Ref, Row, RowView};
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

/// What a pick has drawn so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum After {
    Nothing,
    /// An ordinary pick came to a row that is spent. Only the rows that gain its share can take its
    /// place, since the others have had their chance.
    SpentRow,
}

impl<A: Adjustment> Pick<'_, A> {
    /// Makes `count` picks, removing the group of each, and hands them to `each` for as long as it
    /// returns true.
    pub(crate) fn unique<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        count: u32,
        each: &mut dyn FnMut(&mut R, Ref<Row>) -> bool,
    ) {
        with_bits(self.table.rows().len(), &mut |removed| {
            let (removed, mut any_removed) = (removed.bits(), false);
            for later in (0..count).rev() {
                let picked = match any_removed {
                    true => self.without(rng, removed),
                    false => self.roll_without_pity(rng),
                };
                let Some(row) = picked else { continue };
                if !each(rng, row) || later == 0 {
                    return;
                }
                any_removed |= self.remove(self.plan.view(row), removed);
            }
        });
    }

    /// Removes the group of a row, or of the one that it is flattened into. False if it stays.
    #[inline]
    fn remove(&self, picked: RowView<'_>, removed: Bits<'_>) -> bool {
        let group = self.plan.with_parents(picked).last().and_then(RowView::group);
        for row in self.rows().filter(|row| group.is_some() && row.group() == group) {
            removed.insert(row.index().into());
        }
        group.is_some()
    }

    /// Picks among the rows that are left, which take the share of the `removed` ones.
    #[inline(always)]
    fn without<R: Rng + ?Sized>(&self, rng: &mut R, removed: Bits<'_>) -> Option<Ref<Row>> {
        let is_left = |row: RowView<'_>| !removed.contains(row.index().into());
        if !self.table.has_chances() || self.has_remainder_taker(&is_left) {
            self.adjusted(Without { adjustment: self.adjustment, removed }).walk(rng)
        } else {
            self.scaled_up_chance(rng, &is_left)
        }
    }

    #[inline(always)]
    fn has_remainder_taker(&self, is_left: &impl Fn(RowView<'_>) -> bool) -> bool {
        self.rows().any(|row| is_left(row) && self.claim(row).takes_remainder())
    }

    /// A walk without the rows that are spent.
    pub(crate) fn without_spent<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        is_spent: &impl Fn(RowView<'_>) -> bool,
        after: After,
    ) -> Option<Ref<Row>> {
        let mut picked = None;
        with_bits(self.table.rows().len(), &mut |removed| {
            let (removed, mut any_removed) = (removed.bits(), false);
            for row in self.rows().filter(|&row| is_spent(row)) {
                any_removed |= removed.insert(row.index().into());
            }
            let is_left = |row: RowView<'_>| !removed.contains(row.index().into());
            if after == After::SpentRow
                && self.table.has_chances()
                && self.has_remainder_taker(&is_left)
            {
                for row in self.rows().filter(|&row| matches!(self.share(row), Share::Chance(_))) {
                    removed.insert(row.index().into());
                }
            }
            picked = if any_removed { self.without(rng, removed) } else { self.walk(rng) };
        });
        picked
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
