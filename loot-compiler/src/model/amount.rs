//! Quantities and numbers of rolls.

use loot_runtime::sample::clamped;

use super::{Expr, Param, Region};
use crate::numbers::text::grouped;

/// A quantity or a number of rolls: a whole number that may be random.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amount {
    form: AmountForm,
    bounds: Bounds,
    dice: u64,
}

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
        let bounds = Bounds { least: low, most: high };
        Self { form: AmountForm::Range(bounds), bounds, dice: 0 }
    }

    /// `low..=high`, where neither end is random, and constant ends are in order.
    pub(crate) fn between(low: Expr, high: Expr, params: &[Param]) -> Self {
        if let (&Expr::Number(low), &Expr::Number(high)) = (&low, &high) {
            return Self::range(clamped(low), clamped(high));
        }
        let (lows, highs) = (low.interval(params), high.interval(params));
        let bounds =
            Bounds { least: clamped(lows.least), most: clamped(lows.most.max(highs.most)) };
        Self { form: AmountForm::RangeOf(low, high), bounds, dice: 0 }
    }

    /// An expression with random terms.
    pub(crate) fn formula(value: Expr, params: &[Param]) -> Self {
        let region = Region::of_amounts(params);
        let values = region.bounds(&value);
        let bounds = Bounds { least: clamped(values.least), most: clamped(values.most) };
        Self { dice: region.most_dice(&value), bounds, form: AmountForm::Formula(value) }
    }

    /// Its bounds, for any arguments of the parameters' types. They say nothing of the odds in
    /// between, and a draw may never reach them.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The most dice and tries in one draw.
    pub fn most_dice(&self) -> u32 {
        self.dice.try_into().unwrap_or(u32::MAX)
    }

    /// Whether two draws at the same arguments may differ.
    pub(crate) fn is_random(&self) -> bool {
        match &self.form {
            AmountForm::RangeOf(low, high) => low != high,
            AmountForm::Range(_) | AmountForm::Formula(_) => self.bounds.least != self.bounds.most,
        }
    }

    /// Its value, if that needs no draw and no argument. `min(1d6, 1)` has none: its die is drawn.
    pub fn constant(&self) -> Option<u32> {
        match self.form {
            AmountForm::Range(Bounds { least, most }) => (least == most).then_some(least),
            AmountForm::RangeOf(..) | AmountForm::Formula(_) => None,
        }
    }

    /// Like `10 to 50` or `3d6 * 10`, with each expression set by `show`.
    pub fn text(&self, show: impl Fn(&Expr) -> String) -> String {
        let (low, high) = match &self.form {
            AmountForm::Range(bounds) => (grouped(bounds.least), grouped(bounds.most)),
            AmountForm::RangeOf(low, high) => (show(low), show(high)),
            AmountForm::Formula(value) => return show(value),
        };
        if low == high { low } else { format!("{low} to {high}") }
    }

    /// How it is drawn.
    pub fn form(&self) -> &AmountForm {
        &self.form
    }
}
