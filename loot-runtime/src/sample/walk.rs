//! Picks among odds that are only known at run time.

use rand_core::Rng;

use super::{CERTAIN, below};

/// The position of the first amount that takes the running sum past `point`, or the number of
/// amounts if none does. It counts instead of searching, so there is no branch to mispredict.
#[inline(always)]
pub(crate) fn first_past(amounts: impl Iterator<Item = u128>, point: u128) -> usize {
    let (mut sum, mut passed) = (0, 0);
    for amount in amounts {
        sum += amount;
        passed += usize::from(sum <= point);
    }
    passed
}

/// The position of the chance that happens, if any. Chances are in units of 2^-64, and each is
/// cut to what those before it leave.
#[inline(always)]
pub fn by_chance<R: Rng + ?Sized>(
    rng: &mut R,
    chances: impl ExactSizeIterator<Item = u128> + Clone,
) -> Option<usize> {
    if chances.clone().all(|chance| chance == 0) {
        return None;
    }
    let len = chances.len();
    Some(first_past(chances, below(rng, CERTAIN))).filter(|&position| position < len)
}

/// The position of a weight drawn in exact proportion, or `None` if all are zero. Their total
/// is below 2^127.
#[inline(always)]
pub fn by_weight<R: Rng + ?Sized>(
    rng: &mut R,
    weights: impl ExactSizeIterator<Item = u128> + Clone,
) -> Option<usize> {
    let total: u128 = weights.clone().sum();
    if total == 0 {
        return None;
    }
    let len = weights.len();
    // A filter that changes its answer between the two passes must not lead out of the table.
    Some(first_past(weights, below(rng, total))).filter(|&position| position < len)
}

/// The same pick from a short list. It sums in 64 bits where the weights allow, which the
/// optimiser can often tell from the parameters' types.
#[inline(always)]
pub fn by_listed_weight<R: Rng + ?Sized, const LEN: usize>(
    rng: &mut R,
    weights: [u128; LEN],
) -> Option<usize> {
    if weights.iter().any(|&weight| weight > u128::from(u64::MAX / LEN as u64)) {
        return by_weight(rng, weights.iter().copied());
    }
    let (mut sums, mut total) = ([0; LEN], 0);
    for (sum, weight) in sums.iter_mut().zip(weights) {
        total += weight as u64;
        *sum = total;
    }
    if total == 0 {
        return None;
    }
    let point = below(rng, total.into()) as u64;
    // First the group of four, then the place in it: two steps, where bisecting would wait on more.
    let is_passed = |at: usize| usize::from(sums[at.min(LEN - 1)] <= point);
    let group = 4 * (1..LEN.div_ceil(4)).map(|group| is_passed(4 * group - 1)).sum::<usize>();
    Some(group + is_passed(group) + is_passed(group + 1) + is_passed(group + 2))
}
