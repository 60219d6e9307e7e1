//! Quantities and numbers of rolls.

use rand_core::Rng;

use super::record::record;
use super::{Expr, Plan, Ref};
use crate::sample::{Ends, between, clamped, clamped_range};

record! {
    /// A quantity, or a number of rolls.
    enum Amount {
        /// Uniform between two constants, of which `low` is not the greater.
        Range(low: u32, high: u32),
        /// Uniform between two ends that depend on parameters.
        RangeOf(low: Ref<Expr>, high: Ref<Expr>),
        /// An expression with random terms, clamped to `u32` last.
        Formula(value: Ref<Expr>),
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
            Self::RangeOf(..) | Self::Formula(_) => None,
        }
    }
}

impl Plan<'_> {
    /// Draws an amount.
    #[inline(always)]
    pub fn draw<R: Rng + ?Sized>(&self, rng: &mut R, amount: Amount, args: &[i64]) -> u32 {
        match amount {
            Amount::Range(low, high) => between(rng, Ends { low, high }),
            Amount::RangeOf(low, high) => self.draw_between(rng, low, high, args),
            Amount::Formula(value) => clamped(self.draw_compound(rng, value, args)),
        }
    }

    #[inline(never)]
    fn draw_between<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        low: Ref<Expr>,
        high: Ref<Expr>,
        args: &[i64],
    ) -> u32 {
        between(rng, self.ends(low, high, args))
    }

    /// The least and the greatest value of an [`Amount::RangeOf`].
    #[inline]
    pub fn ends(&self, low: Ref<Expr>, high: Ref<Expr>, args: &[i64]) -> Ends {
        clamped_range(self.evaluate(low, args), self.evaluate(high, args))
    }
}
