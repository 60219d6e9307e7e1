use std::fmt;

use crate::numbers::Fraction;
use crate::numbers::text;

/// A chance or a mean: an exact fraction, or where that takes too much work, a float good to 1e-9.
///
/// It prints as a short decimal, after a `~` if it is not exact.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Exact(Fraction),
    Approximate(f64),
}

impl Figure {
    pub(super) fn new(fraction: Fraction, exact: bool) -> Self {
        if exact || fraction.is_zero() {
            Self(Form::Exact(fraction))
        } else {
            Self::approximate(fraction.to_f64())
        }
    }

    pub(super) fn approximate(value: f64) -> Self {
        Self(Form::Approximate(value))
    }

    pub(super) fn exact(&self) -> Option<&Fraction> {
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
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.mark(), text::number(self.to_f64())))
    }
}
