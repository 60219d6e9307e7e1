//! Picks among odds that are only known at run time.

use rand_core::Rng;

use super::{CERTAIN, below};

/// The odds of the rows of one pick.
pub(crate) trait RowOdds: Sized {
    /// Each row's chance in units of 2^-64, unless no row has a chance.
    fn chances(&self) -> Option<impl Iterator<Item = u128> + Clone>;

    /// Calls `each` with every row's weight. Their total is below 2^127.
    fn each_weight(&self, each: impl FnMut(u128));

    /// The position of a weight drawn in exact proportion, or `None` if all are zero.
    #[inline(always)]
    fn by_weight<R: Rng + ?Sized, const SHORT: usize>(&self, rng: &mut R) -> Option<usize> {
        by_each_weight::<R, SHORT>(rng, self)
    }

    /// The position of the first `rest` that is in the table.
    fn rest(&self) -> Option<usize>;
}

/// The position of the row that a pick gives: a chance, or else a weight, or else `rest`.
#[inline(always)]
pub(crate) fn select<R: Rng + ?Sized, const SHORT: usize>(
    rng: &mut R,
    odds: &impl RowOdds,
) -> Option<usize> {
    if let Some(chances) = odds.chances() {
        if let Some(position) = by_chance(rng, chances) {
            return Some(position);
        }
    }
    odds.by_weight::<R, SHORT>(rng).or_else(|| odds.rest())
}

/// The same pick as [`by_weight`]. Up to `SHORT` weights, at most 64, are worked out only once.
#[inline(always)]
pub(crate) fn by_each_weight<R: Rng + ?Sized, const SHORT: usize>(
    rng: &mut R,
    odds: &impl RowOdds,
) -> Option<usize> {
    const { assert!(SHORT <= 64) };
    let mut sums = RunningSums { sums: &mut [u64::MAX; SHORT], len: 0, total: 0, all_bits: 0 };
    odds.each_weight(
        #[inline(always)]
        |weight| sums.push(weight),
    );
    if sums.fit() { sums.pick(rng) } else { by_weight(rng, &|each| odds.each_weight(each)) }
}

/// Finds the first amount that takes the running sum past a point. It counts instead of
/// stopping there, so there is no branch to mispredict.
struct Search {
    point: u128,
    sum: u128,
    passed: usize,
}

impl Search {
    #[inline(always)]
    fn new(point: u128) -> Self {
        Self { point, sum: 0, passed: 0 }
    }

    #[inline(always)]
    fn pass(&mut self, amount: u128) {
        self.sum += amount;
        self.passed += usize::from(self.sum <= self.point);
    }

    #[inline(always)]
    fn found(&self) -> Option<usize> {
        (self.sum > self.point).then_some(self.passed)
    }
}

/// The position of the first amount that takes the running sum past `point`, if any does.
#[inline(always)]
pub(crate) fn first_past(amounts: impl Iterator<Item = u128>, point: u128) -> Option<usize> {
    let mut search = Search::new(point);
    for amount in amounts {
        search.pass(amount);
    }
    search.found()
}

/// The position of the chance that happens, if any. Each is cut to what those before it leave.
#[inline(always)]
fn by_chance<R: Rng + ?Sized>(
    rng: &mut R,
    chances: impl Iterator<Item = u128> + Clone,
) -> Option<usize> {
    if chances.clone().all(|chance| chance == 0) {
        return None;
    }
    first_past(chances, below(rng, CERTAIN))
}

/// Calls its argument with each weight. Their total is below 2^127.
type EachWeight<'a> = &'a dyn Fn(&mut dyn FnMut(u128));

/// The position of a weight drawn in exact proportion, or `None` if all are zero.
#[inline]
pub(crate) fn by_weight<R: Rng + ?Sized>(rng: &mut R, weights: EachWeight<'_>) -> Option<usize> {
    let mut total = 0;
    weights(&mut |weight| total += weight);
    if total == 0 {
        return None;
    }
    let mut search = Search::new(below(rng, total));
    weights(&mut |weight| search.pass(weight));
    // A filter that changes its answer between the two passes must not lead out of the table.
    search.found()
}

/// The running sums of a short list of weights, in 64 bits.
struct RunningSums<'a, const CAPACITY: usize> {
    /// Past `len`, they are beyond any point. The array lies apart so that the other fields can
    /// stay in registers.
    sums: &'a mut [u64; CAPACITY],
    len: usize,
    total: u64,
    all_bits: u128,
}

impl<const CAPACITY: usize> RunningSums<'_, CAPACITY> {
    #[inline(always)]
    fn push(&mut self, weight: u128) {
        self.all_bits |= weight;
        self.total = self.total.wrapping_add(weight as u64);
        if let Some(sum) = self.sums.get_mut(self.len) {
            *sum = self.total;
        }
        self.len += 1;
    }

    /// Whether the weights were few and small enough. The optimiser can often tell that from the
    /// types of the parameters.
    #[inline(always)]
    fn fit(&self) -> bool {
        self.len <= CAPACITY && self.all_bits < 1 << 58
    }

    /// The same pick as [`by_weight`].
    #[inline(always)]
    fn pick<R: Rng + ?Sized>(&self, rng: &mut R) -> Option<usize> {
        if self.total == 0 {
            return None;
        }
        let point = below(rng, self.total.into()) as u64;
        if CAPACITY <= 8 {
            // The last sum is the total, which is never passed.
            return Some(
                self.sums[..CAPACITY.max(1) - 1].iter().filter(|&&sum| sum <= point).count(),
            );
        }
        // First the group of four, then the place in it: two steps, where bisecting would wait on more.
        let is_passed = |at: usize| usize::from(self.sums[at.min(CAPACITY - 1)] <= point);
        let groups = 1..CAPACITY.div_ceil(4);
        let group = 4 * groups.map(|group| is_passed(4 * group - 1)).sum::<usize>();
        Some(group + is_passed(group) + is_passed(group + 1) + is_passed(group + 2))
    }
}
