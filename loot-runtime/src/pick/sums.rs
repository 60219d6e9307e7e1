//! A pick by weight that starts from the plan's running sums, and reads only the rows that differ
//! from them: those whose weight varies, and those that are taken out.

use rand_core::Rng;

use super::{Amend, Pick};
use crate::plan::{List, Record};
use crate::sample::below;

/// With more rows that differ, the sums save little.
const MOST_CHANGES: usize = 16;

/// [`TableDef::sums`](crate::plan::TableDef::sums), in place.
#[derive(Clone, Copy)]
struct Sums<'a>(&'a [u8]);

impl Sums<'_> {
    #[inline(always)]
    fn before(self, position: usize) -> u64 {
        u32::read(&self.0[position * u32::SIZE..][..u32::SIZE]).into()
    }

    #[inline(always)]
    fn weight(self, position: usize) -> u64 {
        self.before(position + 1) - self.before(position)
    }

    /// The row that takes the sum past `point`, by a bisection with no branch to mispredict.
    #[inline(always)]
    fn first_past(self, point: u64, mut rows: usize) -> usize {
        let mut first = 0;
        while rows > 1 {
            let half = rows / 2;
            first += half * usize::from(self.before(first + half) <= point);
            rows -= half;
        }
        first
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
pub(super) struct Unsummed;

impl<A: Amend> Pick<'_, A> {
    /// The same pick as [`by_weight`](crate::sample::by_weight).
    #[inline(always)]
    pub(super) fn by_sums<R: Rng + ?Sized>(&self, rng: &mut R) -> Result<Option<usize>, Unsummed> {
        let (first, out) = self.table.sums().zip(self.amend.takes_out()).ok_or(Unsummed)?;
        let rows = self.table.rows().len();
        let sums = Sums(self.plan.bytes_of(List::new(first, rows as u32 + 1)));
        let changed = self.table.varying() | out;

        let (mut weights, mut total) = ([0u32; MOST_CHANGES], sums.before(rows));
        for (change, position) in positions(changed).enumerate() {
            let weight = weights.get_mut(change).ok_or(Unsummed)?;
            if out >> position & 1 == 1 {
                total -= sums.weight(position);
            } else {
                *weight = self.written_weight(self.row(position)).try_into().or(Err(Unsummed))?;
                total += u64::from(*weight);
            }
        }
        if total == 0 {
            return Ok(None);
        }

        // Each change that the point has passed moves it to where it would lie without that change.
        let mut point = below(rng, total.into()) as u64;
        for (position, &weight) in positions(changed).zip(&weights) {
            let (start, weight) = (sums.before(position), u64::from(weight));
            if point.wrapping_sub(start) < weight {
                return Ok(Some(position));
            }
            let summed = if A::CHANGES { sums.weight(position) } else { 0 };
            let moved = summed.wrapping_sub(weight) * u64::from(point >= start);
            point = point.wrapping_add(moved);
        }
        Ok(Some(sums.first_past(point, rows)))
    }
}
