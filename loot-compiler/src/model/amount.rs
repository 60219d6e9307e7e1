//! Quantities and numbers of rolls.

use super::Expr;
use crate::numbers::text::grouped;

/// A quantity or a number of rolls: a whole number that may be random.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amount(AmountForm);

/// How an amount is drawn. Only code that writes out the draw should look at it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AmountForm {
    /// Uniform between two constants.
    Range(Bounds),
    /// Uniform between two ends, of which at least one depends on parameters.
    RangeOf(Expr, Expr),
    /// An expression with random terms, clamped to `u32` last.
    Formula(Expr),
}

/// What no draw of an amount lies outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// No draw is smaller.
    pub least: u32,
    /// No draw is greater.
    pub most: u32,
}

impl Amount {
    /// Always 1, which is what a row without an amount gives.
    pub const ONE: Self = Self::range(1, 1);

    /// `low..=high`, where `low` is at most `high`.
    pub(crate) const fn range(low: u32, high: u32) -> Self {
        Self(AmountForm::Range(Bounds { least: low, most: high }))
    }

    pub(crate) fn range_of(low: Expr, high: Expr) -> Self {
        Self(AmountForm::RangeOf(low, high))
    }

    /// Its bounds, whatever the arguments. They say nothing of the odds in between.
    pub fn bounds(&self) -> Bounds {
        match self.0 {
            AmountForm::Range(bounds) => bounds,
            AmountForm::RangeOf(..) => Bounds { least: 0, most: u32::MAX },
            AmountForm::Formula(_) => todo!(),
        }
    }

    /// Its value, if it has only one.
    pub fn constant(&self) -> Option<u32> {
        let Bounds { least, most } = self.bounds();
        (least == most).then_some(least)
    }

    /// Like `10 to 50`, with each expression set by `show`.
    pub fn text(&self, show: impl Fn(&Expr) -> String) -> String {
        let (low, high) = match &self.0 {
            AmountForm::Range(bounds) => (grouped(bounds.least), grouped(bounds.most)),
            AmountForm::RangeOf(low, high) => (show(low), show(high)),
            &AmountForm::Formula(_) => todo!(),
        };
        if low == high { low } else { format!("{low} to {high}") }
    }

    /// How it is drawn.
    pub fn form(&self) -> &AmountForm {
        &self.0
    }
}
