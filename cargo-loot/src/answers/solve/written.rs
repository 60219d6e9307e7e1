//! The odds that are tried, as people would write them.

use std::fmt;

use loot_compiler::model::{Chance, Decimal, Odds, Row};
use loot_compiler::{Notation, printable};
use loot_odds::target::spelled;

/// Numbers are counted in units of this many decimal places.
const PLACES: u32 = 20;
const ONE: u128 = 10u128.pow(PLACES);
/// A number that needs more digits is not worth writing.
const MOST_DIGITS: u32 = 8;

/// A weight or a chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    Weight(u128),
    Percent(u128),
    Fraction(u128, u128),
}

impl Written {
    /// `None` unless they are constant, and their number has a meaning of its own.
    pub fn of(odds: &Odds) -> Option<Self> {
        match *odds {
            Odds::Weight(weight) => weight.scaled(PLACES).map(Self::Weight),
            Odds::Chance(Chance { ratio, .. }) => {
                Some(Self::Fraction(ratio.numerator, ratio.denominator))
            }
            Odds::Always => Some(Self::Percent(100 * ONE)),
            Odds::Rest | Odds::WeightOf(..) | Odds::ChanceOf(..) => None,
        }
    }

    pub fn odds(self) -> Odds {
        match self {
            Self::Weight(units) => Odds::Weight(Decimal::new(units, PLACES)),
            Self::Percent(units) => Odds::Chance(Chance::of(units, 100 * ONE)),
            Self::Fraction(hits, tries) => Odds::Chance(Chance::of(hits, tries)),
        }
    }

    /// A row's name with these odds, in the notation of the file that has its odds now.
    pub fn line(self, row: &Row) -> String {
        let name = &row.name.text;
        let named = || format!(r#""name": {}"#, serde_json::json!(name));
        match (row.odds_span.notation(), self) {
            (Notation::Loot, _) => format!("{}: {self}", printable(&spelled(name))),
            // A spreadsheet would make a date of a fraction.
            (Notation::Sheet, Self::Fraction(hits, tries)) => format!("{hits} in {tries}"),
            (Notation::Sheet, _) => self.to_string(),
            (_, Self::Weight(_)) => format!(r#"{}, "weight": {self}"#, named()),
            _ => format!(r#"{}, "chance": "{self}""#, named()),
        }
    }

    fn units(self) -> u128 {
        match self {
            Self::Weight(units) | Self::Percent(units) => units,
            Self::Fraction(hits, tries) => {
                (hits as f64 / tries as f64 * 100.0 * ONE as f64) as u128
            }
        }
    }

    /// A weight stays a weight, and a chance a chance.
    fn with_units(self, units: u128) -> Self {
        if let Self::Weight(_) = self { Self::Weight(units) } else { Self::Percent(units) }
    }

    /// The spans between 0 and the powers of ten that odds of its kind can be, nearest first.
    pub fn spans(self) -> Vec<[Self; 2]> {
        let greatest = PLACES + if let Self::Weight(_) = self { 15 } else { 2 };
        let powers = (MOST_DIGITS..=greatest).map(|power| 10u128.pow(power));
        let ends = Vec::from_iter([0].into_iter().chain(powers).map(|end| self.with_units(end)));
        let current = ends.partition_point(|end| end.units() <= self.units()) - 1;
        let mut spans = Vec::from_iter(ends.windows(2).map(|span| [span[0], span[1]]).enumerate());
        spans.sort_by_key(|(at, _)| at.abs_diff(current));
        spans.into_iter().map(|(_, span)| span).collect()
    }

    /// The middle one of the shortest numbers between two.
    pub fn between(self, other: Self) -> Option<Self> {
        let (low, high) = (self.units().min(other.units()), self.units().max(other.units()));
        (0..=high.ilog10()).rev().take(MOST_DIGITS as usize).find_map(|power| {
            let step = 10u128.pow(power);
            let (first, last) = (low / step + 1, (high - 1) / step);
            (first <= last).then(|| self.with_units((first + last) / 2 * step))
        })
    }

    /// The chances like `1/600` that are near a percentage and have no more digits, shortest first.
    pub fn fractions_near(self) -> Vec<Self> {
        let Self::Percent(units @ 1..) = self else { return Vec::new() };
        let tries = (100 * ONE + units / 2) / units;
        let steps = (0..=tries.ilog10()).rev().map(|power| 10u128.pow(power));
        let rounded = steps.take(self.digits()).map(|step| (tries + step / 2) / step * step);
        rounded.map(|tries| Self::Fraction(1, tries)).collect()
    }

    /// How many significant digits it has.
    pub fn digits(self) -> usize {
        let number = if let Self::Fraction(_, tries) = self { tries } else { self.units() };
        number.to_string().trim_end_matches('0').len()
    }
}

impl fmt::Display for Written {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Weight(units) => Decimal::new(units, PLACES).fmt(f),
            Self::Percent(units) => write!(f, "{}%", Decimal::new(units, PLACES)),
            Self::Fraction(hits, tries) => write!(f, "{hits}/{tries}"),
        }
    }
}
