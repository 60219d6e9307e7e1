//! The arithmetic of a chain, which is in fractions where that is cheap and in floats where not.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::step::Reward;
use crate::Figure;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::memory::ALLOCATION;
use crate::numbers::Fraction;

/// Whatever a float goes into is a float. Nothing is subtracted and nothing is rounded to zero, so
/// floats keep their precision, and still tell what can happen from what cannot.
#[derive(Clone, Debug, Default)]
pub(super) enum Number {
    #[default]
    Zero,
    One,
    Exact(Box<Fraction>),
    Float(f64),
}

impl Number {
    pub(super) fn of(fraction: Fraction) -> Self {
        match fraction {
            _ if fraction.is_zero() => Self::Zero,
            _ if fraction.part == fraction.whole => Self::One,
            _ => Self::Exact(Box::new(fraction)),
        }
    }

    /// The chance that some weight of a distribution stands for.
    pub(super) fn share(weight: BigUint, of: &Distribution) -> Self {
        Self::of(Fraction::new(weight, of.whole()))
    }

    /// For a value that is known to be above zero.
    pub(super) fn float(value: f64) -> Self {
        Self::Float(value.max(f64::MIN_POSITIVE))
    }

    pub(super) fn is_zero(&self) -> bool {
        matches!(self, Self::Zero)
    }

    fn exact(&self) -> Option<Cow<'_, Fraction>> {
        match self {
            Self::Zero => Some(Cow::Owned(Fraction::zero())),
            Self::One => Some(Cow::Owned(Fraction::one())),
            Self::Exact(fraction) => Some(Cow::Borrowed(fraction)),
            Self::Float(_) => None,
        }
    }

    pub(super) fn to_f64(&self) -> f64 {
        match self {
            Self::Zero => 0.0,
            Self::One => 1.0,
            Self::Exact(fraction) => fraction.to_f64(),
            Self::Float(value) => *value,
        }
    }

    /// It is exact only if `exact` holds too.
    pub(super) fn figure(&self, exact: bool) -> Figure {
        match self.exact().filter(|_| exact) {
            Some(fraction) => Figure::new(fraction.into_owned(), true),
            None => Figure::approximate(self.to_f64()),
        }
    }

    /// The same number if `exact` holds, and otherwise a float.
    pub(super) fn rounded_unless(&self, exact: bool) -> Self {
        if exact || self.is_zero() { self.clone() } else { Self::float(self.to_f64()) }
    }

    fn with(
        &self,
        other: &Self,
        in_fractions: fn(&Fraction, &Fraction) -> Fraction,
        in_floats: fn(f64, f64) -> f64,
    ) -> Self {
        if let (Self::Float(left), Self::Float(right)) = (self, other) {
            return Self::float(in_floats(*left, *right));
        }
        match (self.exact(), other.exact()) {
            (Some(left), Some(right)) => Self::of(in_fractions(&left, &right)),
            _ => Self::float(in_floats(self.to_f64(), other.to_f64())),
        }
    }

    pub(super) fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Zero, sum) | (sum, Self::Zero) => sum.clone(),
            _ => self.with(other, |left, right| left + right, |left, right| left + right),
        }
    }

    pub(super) fn times(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Zero, _) | (_, Self::Zero) => Self::Zero,
            (Self::One, product) | (product, Self::One) => product.clone(),
            _ => self.with(other, |left, right| left * right, |left, right| left * right),
        }
    }

    /// Zero if either is.
    pub(super) fn over(&self, other: &Self) -> Self {
        if self.is_zero() || other.is_zero() {
            return Self::Zero;
        }
        let quotient = |left: &Fraction, right: &_| left.checked_div(right).unwrap_or_default();
        self.with(other, quotient, |left, right| left / right)
    }

    pub(super) fn add_product(&mut self, left: &Self, right: &Self) {
        *self = self.plus(&left.times(right));
    }

    /// The chance of either of two independent events.
    pub(super) fn or(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Zero, either) | (either, Self::Zero) => either.clone(),
            (Self::One, _) | (_, Self::One) => Self::One,
            _ => self.with(
                other,
                |left, right| (&left.complement() * &right.complement()).complement(),
                |left, right| left + (1.0 - left) * right,
            ),
        }
    }

    /// The chance of at least one hit from these draws, given that of one draw of each reward.
    pub(super) fn any_hit(draws: &[Reward], chances: &[Self]) -> Self {
        draws.iter().fold(Self::Zero, |hit, &reward| hit.or(&chances[reward]))
    }

    /// The same number in lowest terms.
    pub(super) fn shortened(&self) -> Self {
        if let Self::Exact(fraction) = self { Self::of(fraction.reduced()) } else { self.clone() }
    }

    /// The length of its denominator, if it has one to keep.
    pub(super) fn bits(&self) -> u64 {
        if let Self::Exact(fraction) = self { fraction.whole.bits() } else { 0 }
    }

    /// The steps that a product and a sum with this number cost.
    pub(super) fn cost(&self) -> u64 {
        match self {
            Self::Zero | Self::Float(_) => Budget::OVERHEAD,
            Self::One | Self::Exact(_) => 10 * Budget::OVERHEAD + 4 * (self.bits() / 64 + 1).pow(2),
        }
    }

    /// About how much memory it points to.
    pub(super) fn bytes(&self) -> usize {
        if let Self::Exact(fraction) = self { 2 * ALLOCATION + fraction.bytes() } else { 0 }
    }
}
