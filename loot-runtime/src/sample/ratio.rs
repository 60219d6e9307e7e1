//! Chances as exact fractions, and as multiples of 2^-64.

use rand_core::Rng;

use super::below;
use crate::plan::record::record;

/// 100% in units of 2^-64.
pub const CERTAIN: u128 = 1 << 64;

record! {
    /// A chance from 0 to 1.
    struct Ratio {
        /// At most the denominator.
        numerator: u128,
        /// Positive, and below 2^127.
        denominator: u128,
    }
}

impl Ratio {
    /// The chance of a row that always drops.
    pub const ALWAYS: Self = Self { numerator: 1, denominator: 1 };

    /// The chance of a row that never drops.
    pub const NEVER: Self = Self { numerator: 0, denominator: 1 };

    /// A chance of small numbers, for which the optimiser leaves out the wide draws.
    #[inline(always)]
    pub(crate) fn of(numerator: u32, denominator: u32) -> Self {
        Self { numerator: numerator.into(), denominator: denominator.max(1).into() }
    }

    /// The chance that two expressions spell, clamped to 0% and 100%.
    #[inline]
    pub fn clamped(numerator: i64, denominator: i64) -> Self {
        if numerator <= 0 {
            Self::NEVER
        } else if numerator >= denominator {
            Self::ALWAYS
        } else {
            Self { numerator: numerator as u128, denominator: denominator as u128 }
        }
    }

    /// The chance in units of 2^-64, rounded up.
    #[inline]
    pub fn units(self) -> u128 {
        scale_up(CERTAIN, self.numerator, self.denominator)
    }

    /// Whether an event of exactly this chance happens. 0% and 100% draw nothing.
    #[inline(always)]
    pub fn happens<R: Rng + ?Sized>(self, rng: &mut R) -> bool {
        self.numerator == self.denominator
            || self.numerator != 0 && below(rng, self.denominator) < self.numerator
    }
}

/// `amount * part / whole`, rounded up, where `part <= whole < 2^127`.
#[inline]
pub(crate) fn scale_up(amount: u128, part: u128, whole: u128) -> u128 {
    match amount.checked_mul(part) {
        Some(product) => product.div_ceil(whole),
        None => scale_up_bitwise(amount, part, whole),
    }
}

fn scale_up_bitwise(amount: u128, part: u128, whole: u128) -> u128 {
    let (mut quotient, mut remainder) = (0, 0);
    for bit in (0..128).rev() {
        quotient *= 2;
        for addend in [remainder, part * (amount >> bit & 1)] {
            remainder += addend;
            if remainder >= whole {
                remainder -= whole;
                quotient += 1;
            }
        }
    }
    quotient + u128::from(remainder != 0)
}
