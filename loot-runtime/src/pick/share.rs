//! A row's odds for one roll.

use crate::plan::{Odds, Plan, RowView, linear};
use crate::sample::{Ratio, scale_up};

/// A row's odds for one pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// The row has left the table.
    Out,
    /// A weight, scaled like the table's others.
    Weight(u128),
    /// A chance, not yet cut to what is left.
    Chance(Ratio),
    /// What is left when no weight takes it.
    Rest,
}

impl Share {
    /// A chance of 100%, [as a weight](Self::chance_as_weight).
    pub(crate) const CERTAIN_WEIGHT: u128 = 1 << 126;

    #[inline(always)]
    pub(crate) fn weight(self) -> u128 {
        if let Self::Weight(weight) = self { weight } else { 0 }
    }

    pub(crate) fn chance_units(self) -> u128 {
        if let Self::Chance(chance) = self { chance.units() } else { 0 }
    }

    /// A chance as a weight. It is finer than 2^-64, since scaling up magnifies the rounding.
    pub(crate) fn chance_as_weight(self) -> u128 {
        let Self::Chance(chance) = self else { return 0 };
        scale_up(Self::CERTAIN_WEIGHT, chance.numerator, chance.denominator)
    }

    /// Whether it takes what the chances leave.
    pub fn takes_remainder(self) -> bool {
        self == Self::Rest || self.weight() != 0
    }

    /// Whether the row can be drawn once the others are out of its way.
    #[inline(always)]
    pub fn is_possible(self) -> bool {
        match self {
            Self::Out => false,
            Self::Weight(weight) => weight != 0,
            Self::Chance(chance) => chance.numerator != 0,
            Self::Rest => true,
        }
    }
}

/// A weight that depends on parameters, times the power of ten that scales its table.
#[inline(always)]
pub fn scaled_weight(weight: i64, scale: u64) -> u128 {
    u128::from(weight.max(0) as u64) * u128::from(scale)
}

impl Plan<'_> {
    /// Whether a row's guard holds.
    #[inline(always)]
    pub fn is_present(&self, row: RowView<'_>, args: &[i64]) -> bool {
        match row.guard() {
            Some(guard) => self.evaluate(guard, args) != 0,
            None => true,
        }
    }

    /// A row's odds as written, for these arguments, where weights have `places` decimal places.
    #[inline]
    pub fn share(&self, places: u8, row: RowView<'_>, args: &[i64]) -> Share {
        if self.is_present(row, args) { self.odds(places, row, args) } else { Share::Out }
    }

    /// The same, whatever its guard says.
    #[inline(always)]
    pub(crate) fn odds(&self, places: u8, row: RowView<'_>, args: &[i64]) -> Share {
        match row.odds() {
            Odds::LinearWeight(index, factor, offset) => {
                Share::Weight(scaled_weight(linear(args, index, factor, offset), 1))
            }
            Odds::WideWeight(weight) => Share::Weight(self.get(weight)),
            Odds::WeightOf(weight, own_places) => {
                let scale = 10u64.pow((places - own_places).into());
                Share::Weight(scaled_weight(self.evaluate(weight, args), scale))
            }
            Odds::PlainChance(numerator, denominator) => {
                Share::Chance(Ratio::of(numerator, denominator))
            }
            Odds::Chance(chance) => Share::Chance(self.get(chance)),
            Odds::ChanceOf(numerator, denominator) => Share::Chance(Ratio::clamped(
                self.evaluate(numerator, args),
                self.evaluate(denominator, args),
            )),
            Odds::Rest => Share::Rest,
        }
    }
}

/// Changes rows' written shares: a filter, a removal or a new weight.
pub(crate) trait Adjustment: Copy {
    /// False if every row keeps its written odds, which is when the alias table applies.
    const CHANGES: bool = true;

    fn apply(self, row: RowView<'_>, written: Share) -> Share;

    /// Whether chances may grow into the share of a row that it takes out.
    #[inline(always)]
    fn rescales(self) -> bool {
        false
    }

    /// Whether the row is sure to keep its written share. It saves asking.
    #[inline(always)]
    fn leaves_as_written(self, _: RowView<'_>) -> bool {
        !Self::CHANGES
    }

    /// A bit for each of the first rows that it takes out, if it does nothing else to those.
    #[inline(always)]
    fn removed_rows(self) -> Option<u64> {
        (!Self::CHANGES).then_some(0)
    }
}

/// No change.
#[derive(Clone, Copy)]
pub(crate) struct AsWritten;

impl Adjustment for AsWritten {
    const CHANGES: bool = false;

    #[inline(always)]
    fn apply(self, _: RowView<'_>, written: Share) -> Share {
        written
    }
}

/// Any change, behind a call so that its users are compiled once.
pub(crate) type AnyAdjustment<'a> = &'a dyn Fn(RowView<'_>, Share) -> Share;

impl Adjustment for AnyAdjustment<'_> {
    fn apply(self, row: RowView<'_>, written: Share) -> Share {
        self(row, written)
    }
}
