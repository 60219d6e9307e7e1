//! The random terms of an amount. The generator comes last, so that a term's operands can be
//! drawn from it in the same call.

use rand_core::Rng;

use super::{Ends, Ratio, below, between};

/// Dice share a draw while their outcomes number at most this, which keeps a second word rare.
const GROUP_OUTCOMES: u64 = 1 << 24;

/// `low..=high`. Unless `high` is the greater, it is `low` and draws nothing.
#[inline(always)]
pub fn uniform<R: Rng + ?Sized>(low: i64, high: i64, rng: &mut R) -> i64 {
    if high <= low {
        return low;
    }
    low.wrapping_add_unsigned(below(rng, u128::from(high.abs_diff(low)) + 1) as u64)
}

/// The sum of `count` dice, or 0 if there is no die or a die has no side.
#[inline(always)]
pub fn dice<R: Rng + ?Sized>(count: i64, sides: i64, rng: &mut R) -> i64 {
    if count < 1 || sides < 1 {
        return 0;
    }
    // Every die shows at least 1.
    let (mut sum, mut left, sides) = (count, count, sides as u64);
    while left > 0 && sides > 1 {
        if sides > GROUP_OUTCOMES {
            (sum, left) = (sum.saturating_add_unsigned(below(rng, sides.into()) as u64), left - 1);
            continue;
        }
        // 32 bits hold a group, and divide faster.
        let (sides, mut outcomes, mut group) = (sides as u32, sides as u32, 1);
        while group < left && u64::from(outcomes) * u64::from(sides) <= GROUP_OUTCOMES {
            (outcomes, group) = (outcomes * sides, group + 1);
        }
        let (mut digits, mut pips) = (between(rng, Ends { low: 0, high: outcomes - 1 }), 0);
        for _ in 1..group {
            (digits, pips) = (digits / sides, pips + digits % sides);
        }
        (sum, left) = (sum.saturating_add((pips + digits).into()), left - group);
    }
    sum
}

/// The hits in `tries` independent tries.
#[inline(always)]
pub fn binomial<R: Rng + ?Sized>(tries: i64, chance: Ratio, rng: &mut R) -> i64 {
    let mut hits = 0;
    for _ in 0..tries {
        hits += i64::from(chance.happens(rng));
    }
    hits
}
