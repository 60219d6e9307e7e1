//! Picks without replacement.

use rand_core::Rng;

use super::{Amend, AnyAmend, Pick, Share};
use crate::bits::with_bits;
use crate::plan::{Gives, Ref, Row, RowView};
use crate::sample::{by_weight, scale_up};

impl<A: Amend> Pick<'_, A> {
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
            let is_left = |row: RowView<'_>| !removed.contains(row.entry().into());
            let amend: AnyAmend<'_> = &|row, written| {
                if is_left(row) { self.amend.apply(row, written) } else { Share::Out }
            };
            let absorbs = |row: RowView<'_>| {
                let share = self.written(row);
                is_left(row) && (share == Share::Rest || share.weight() != 0)
            };
            let nothing =
                self.rows().find(|row| row.gives() == Gives::Nothing).map(|row| row.entry());
            let mut any_removed = false;
            for _ in 0..count {
                let picked = if !any_removed {
                    self.roll_without_pity(rng)
                } else if self.rows().any(absorbs) {
                    self.amended(amend).walk(rng)
                } else {
                    self.scaled_up_chance(rng, &is_left)
                };
                let Some(row) = picked else { continue };
                let entry = self.plan.view(row).entry();
                if Some(entry) != nothing {
                    removed.insert(entry.into());
                    any_removed = true;
                }
                if !each(rng, row) {
                    return;
                }
            }
        });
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
            let mut room = WHOLE;
            for row in self.rows() {
                let taken = match self.written(row) {
                    Share::Chance(chance) if is_left(row) => {
                        scale_up(WHOLE, chance.numerator, chance.denominator).min(room)
                    }
                    _ => 0,
                };
                room -= taken;
                each(taken);
            }
        })?;
        (self.share(self.row(position)) != Share::Out).then(|| self.place(position))
    }
}
