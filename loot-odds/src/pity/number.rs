//! The arithmetic of a chain, which is in fractions where that is cheap and in floats where not.

use super::step::Reward;
use crate::budget::Budget;
use crate::numbers::Fraction;

/// Its default is zero.
pub(super) trait Number: Clone + Default {
    fn of(fraction: &Fraction) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    /// The same number in lowest terms.
    fn shortened(&self) -> Self;
    /// The chance of at least one hit from these draws, given that of one draw of each reward.
    fn any_hit(draws: &[Reward], chances: &[Self]) -> Self;
    /// The steps that a product and a sum with this number cost.
    fn cost(&self) -> u64;
}

impl Number for f64 {
    fn of(fraction: &Fraction) -> Self {
        fraction.to_f64()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other.max(f64::MIN_POSITIVE)
    }

    fn shortened(&self) -> Self {
        *self
    }

    fn any_hit(draws: &[Reward], chances: &[Self]) -> Self {
        draws.iter().fold(0.0, |hit, &reward| hit + (1.0 - hit) * chances[reward])
    }

    fn cost(&self) -> u64 {
        Budget::OVERHEAD
    }
}

impl Number for Fraction {
    fn of(fraction: &Fraction) -> Self {
        fraction.clone()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self.checked_div(other).unwrap_or_default()
    }

    fn shortened(&self) -> Self {
        self.reduced()
    }

    fn any_hit(draws: &[Reward], chances: &[Self]) -> Self {
        let all_miss = draws.chunk_by(|a, b| a == b).fold(Self::one(), |so_far, same| {
            let (miss, count) = (chances[same[0]].complement(), same.len() as u32);
            &so_far * &Self::new(miss.part.pow(count), miss.whole.pow(count))
        });
        all_miss.complement()
    }

    fn cost(&self) -> u64 {
        10 * Budget::OVERHEAD + 4 * (self.whole.bits() / 64 + 1).pow(2)
    }
}
