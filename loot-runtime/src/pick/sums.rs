//! A pick by weight that starts from the plan's running sums, and reads only the rows that differ
//! from them: those whose weight varies, and those that are taken out.

use rand_core::Rng;

use super::{Adjustment, Pick};
use crate::plan::{MASK_ROWS, MOST_CHANGES, Odds, Plan, Record, SUM_LANES, TableDef};
use crate::sample::below;

/// What a plan's writer puts in [`TableDef::sums`] and [`TableDef::varying`].
pub struct NewSums {
    room: [i32; MASK_ROWS + 1],
    len: usize,
    /// A bit for each row that the sums leave out.
    pub varying: u64,
}

impl NewSums {
    /// The sums, in order.
    pub fn sums(&self) -> &[i32] {
        &self.room[..self.len]
    }
}

impl Plan<'_> {
    /// The sums of a table whose rows are written, if it can have any.
    pub fn running_sums(&self, table: &TableDef) -> Option<NewSums> {
        if !table.kind.shares_odds() || table.rows.len() > MASK_ROWS {
            return None;
        }
        let (mut room, mut varying, rows) = ([0i32; MASK_ROWS + 1], 0u64, table.rows.len());
        for (at, row) in self.views(table.rows).enumerate() {
            let weight = match row.odds() {
                Odds::LinearWeight(_, 0, weight) if row.guard().is_none() => weight.max(0),
                Odds::LinearWeight(..) | Odds::WeightOf(..) => {
                    varying |= 1 << at;
                    0
                }
                Odds::WideWeight(_) => return None,
                Odds::Chance(_) | Odds::PlainChance(..) | Odds::ChanceOf(..) | Odds::Rest => 0,
            };
            room[at + 1] = room[at].checked_add(weight)?;
        }
        let (total, len) = (room[rows], 1 + rows.next_multiple_of(SUM_LANES));
        room[rows..len].fill(total);
        (varying.count_ones() as usize <= MOST_CHANGES).then_some(NewSums { room, len, varying })
    }
}

/// [`TableDef::sums`], in place.
#[derive(Clone, Copy)]
struct Sums<'a>(&'a [u8]);

impl Sums<'_> {
    /// The sums before a row and after it.
    #[inline(always)]
    fn around(self, position: usize) -> (u64, u64) {
        let pair = u64::read(&self.0[position * u32::SIZE..position * u32::SIZE + u64::SIZE]);
        (pair & u64::from(u32::MAX), pair >> 32)
    }

    /// The row that takes the sum past `point`. Counting in lanes compiles to vector instructions,
    /// where a bisection would be mispredicted.
    #[inline(always)]
    fn first_past(self, point: i32) -> usize {
        let mut passed = [0u32; SUM_LANES];
        for group in self.0[u32::SIZE..].chunks_exact(SUM_LANES * u32::SIZE) {
            for (lane, passed) in passed.iter_mut().enumerate() {
                *passed += u32::from(i32::read(&group[lane * u32::SIZE..]) <= point);
            }
        }
        passed.iter().sum::<u32>() as usize
    }
}

/// The positions of a mask's bits, from the lowest.
#[inline(always)]
pub(crate) fn positions(mut mask: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(position)
    })
}

/// The sums do not serve this pick. Nothing was drawn.
pub(super) struct SumsDoNotApply;

impl<A: Adjustment> Pick<'_, A> {
    /// The same pick as [`by_weight`](crate::sample::by_weight).
    #[inline(always)]
    pub(super) fn by_sums<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
    ) -> Result<Option<usize>, SumsDoNotApply> {
        let out = self.adjustment.removed_rows().ok_or(SumsDoNotApply)?;
        let sums = Sums(self.plan.bytes_of(self.table.sums()));
        let mut total = u64::from(u32::from_le_bytes(*sums.0.last_chunk().ok_or(SumsDoNotApply)?));
        let (changed, mut weights) = (self.table.varying() | out, [0u32; MOST_CHANGES]);
        for (change, position) in positions(changed).enumerate() {
            let weight = weights.get_mut(change).ok_or(SumsDoNotApply)?;
            if out >> position & 1 == 1 {
                let (start, end) = sums.around(position);
                total -= end - start;
            } else {
                *weight =
                    self.written_weight(self.row(position)).try_into().or(Err(SumsDoNotApply))?;
                total += u64::from(*weight);
            }
        }
        if total == 0 {
            return Ok(None);
        }

        // Each change that the point has passed moves it to where it would lie without that change.
        let mut point = below(rng, total.into()) as u64;
        for (position, &weight) in positions(changed).zip(&weights) {
            let ((start, end), weight) = (sums.around(position), u64::from(weight));
            if point.wrapping_sub(start) < weight {
                return Ok(Some(position));
            }
            let summed = if A::CHANGES { end - start } else { 0 };
            let moved = summed.wrapping_sub(weight) * u64::from(point >= start);
            point = point.wrapping_add(moved);
        }
        Ok(Some(sums.first_past(point as i32)))
    }
}
