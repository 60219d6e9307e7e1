//! Quantities and numbers of rolls.

use rand_core::Rng;

use super::record::record;
use super::{Expr, Plan, Ref};
use crate::sample::{Ends, between, clamped_range};

record! {
    /// A quantity, or a number of rolls.
    enum Amount {
        /// Uniform between two constants, of which `low` is not the greater.
        Range(low: u32, high: u32),
        /// Uniform between two ends that depend on parameters.
        RangeOf(low: Ref<Expr>, high: Ref<Expr>),
    }
}

impl Amount {
    /// The amount of a row that gives none.
    pub const ONE: Self = Self::exactly(1);

    /// The amount that is always `value`.
    pub const fn exactly(value: u32) -> Self {
        Self::Range(value, value)
    }

    /// Its value, if that needs no draw and no argument.
    #[inline(always)]
    pub fn constant(self) -> Option<u32> {
        match self {
            Self::Range(low, high) => (low == high).then_some(low),
            Self::RangeOf(..) => None,
        }
    }
}

impl Plan<'_> {
    /// Draws an amount.
    #[inline(always)]
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R, amount: Amount, args: &[i64]) -> u32 {
        between(rng, self.ends(amount, args))
    }

    /// The least and the greatest value of an amount, for these arguments.
    #[inline(always)]
    pub fn ends(&self, amount: Amount, args: &[i64]) -> Ends {
        match amount {
            Amount::Range(low, high) => Ends { low, high },
            Amount::RangeOf(low, high) => self.evaluate_ends(low, high, args),
        }
    }

    fn evaluate_ends(&self, low: Ref<Expr>, high: Ref<Expr>, args: &[i64]) -> Ends {
        clamped_range(self.evaluate(low, args), self.evaluate(high, args))
    }
}
