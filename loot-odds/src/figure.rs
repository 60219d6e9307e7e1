use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::{self, Alignment};

use crate::numbers::Fraction;
use crate::text;

/// A chance or a mean: an exact fraction, or where that takes too much work, a float good to 1e-9.
///
/// It prints as a short decimal, after a `~` if it is not exact. Precision, width and alignment
/// work as for a float, so `{:.2}` prints a third as `0.33`.
///
/// Figures are ordered by value. An approximate figure never equals an exact one, and comes just
/// after the exact one of the same value.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Gem: 1, Rock: 2 }
///
/// let chance = Odds::of(Loot::table()).rate("Gem")?.chance;
/// assert_eq!(chance.fraction().unwrap(), "1/3");
/// assert_eq!(chance.percent(), "33.33%");
/// assert_eq!(format!("{chance:.2}"), "0.33");
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure(Form);

#[derive(Clone, Debug)]
enum Form {
    Exact(Fraction),
    Approximate(f64),
}

impl Figure {
    pub(crate) fn new(fraction: Fraction, exact: bool) -> Self {
        if exact || fraction.is_zero() {
            Self(Form::Exact(fraction))
        } else {
            Self::approximate(fraction.to_f64())
        }
    }

    pub(crate) fn approximate(value: f64) -> Self {
        Self(Form::Approximate(value))
    }

    pub(crate) fn exact(&self) -> Option<&Fraction> {
        if let Form::Exact(fraction) = &self.0 { Some(fraction) } else { None }
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Form::Exact(fraction) => fraction.to_f64(),
            Form::Approximate(value) => *value,
        }
    }

    /// Whether the figure is known as an exact fraction.
    pub fn is_exact(&self) -> bool {
        self.exact().is_some()
    }

    /// The exact fraction in lowest terms, like `37/64` or `1/1`. It can have thousands of digits.
    pub fn fraction(&self) -> Option<String> {
        self.exact().map(Fraction::to_string)
    }

    /// A chance as a short percentage, like `57.81%`, after a `~` if it is not exact.
    pub fn percent(&self) -> String {
        format!("{}{}", self.mark(), text::percent(self.to_f64()))
    }

    fn mark(&self) -> &'static str {
        if self.is_exact() { "" } else { "~" }
    }

    /// The very number that is held.
    fn value(&self) -> Cow<'_, Fraction> {
        match &self.0 {
            Form::Exact(fraction) => Cow::Borrowed(fraction),
            Form::Approximate(value) => Cow::Owned(Fraction::of_float(*value)),
        }
    }
}

/// The fraction of a figure that is exact.
pub fn exact_fraction(figure: &Figure) -> Option<&Fraction> {
    figure.exact()
}

/// [`Figure::fraction`], if it has at most `width` characters. It is quick where that is slow.
pub fn short_fraction(figure: &Figure, width: usize) -> Option<String> {
    figure.exact()?.text_within(width)
}

impl Ord for Figure {
    fn cmp(&self, other: &Self) -> Ordering {
        self.value().cmp(&other.value()).then(other.is_exact().cmp(&self.is_exact()))
    }
}

impl PartialOrd for Figure {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Figure {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Figure {}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = match f.precision() {
            Some(places) => format!("{:.places$}", self.to_f64()),
            None => text::number(self.to_f64()),
        };
        let lead = format!("{}{}", self.mark(), if f.sign_plus() { "+" } else { "" });
        let padding = f.width().unwrap_or(0).saturating_sub(lead.len() + digits.len());
        if f.sign_aware_zero_pad() {
            return write!(f, "{lead}{}{digits}", "0".repeat(padding));
        }
        // `Formatter::pad` would cut the text to the precision.
        let before = match f.align() {
            Some(Alignment::Left) => 0,
            Some(Alignment::Center) => padding / 2,
            Some(Alignment::Right) | None => padding,
        };
        let fill = f.fill().to_string();
        write!(f, "{}{lead}{digits}{}", fill.repeat(before), fill.repeat(padding - before))
    }
}
