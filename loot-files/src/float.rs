//! The number that a float stands for: its shortest decimal, or a shorter fraction that rounds to it.

use std::fmt;

/// A number that has been rounded, and prints as its shortest decimal.
pub(crate) trait Float: Copy + fmt::Display {
    /// The nearest to `number`.
    fn nearest(number: f64) -> Self;
}

impl Float for f32 {
    fn nearest(number: f64) -> Self {
        number as f32
    }
}

impl Float for f64 {
    fn nearest(number: f64) -> Self {
        number
    }
}

/// A number in the 15 digits that a spreadsheet works to. Any more are noise, as in
/// 0.30000000000000004.
#[derive(Clone, Copy)]
pub(crate) struct InCell(f64);

impl Float for InCell {
    fn nearest(number: f64) -> Self {
        Self(format!("{number:.14e}").parse().unwrap_or(number))
    }
}

impl fmt::Display for InCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A numerator and a denominator, in lowest terms.
pub(crate) type Fraction = (u64, u64);

/// The fraction that `number` stands for, if it stands for no decimal. So `1.0 / 3.0` gives a third.
/// `0.3` gives `None`, as do NaN, the infinities and negative numbers.
pub(crate) fn shorter_fraction(number: impl Float) -> Option<Fraction> {
    let (hits, tries) = simplest_fraction(number)?;
    let (digits, scale) = decimal(&number.to_string())?;
    let is_shorter = format!("{hits}{tries}").len() < digits.to_string().len();
    let is_exact = digits.checked_mul(tries.into()) == scale.checked_mul(hits.into());
    (is_shorter && !is_exact).then_some((hits, tries))
}

/// The first convergent of the continued fraction of `number` that rounds to it.
pub(crate) fn simplest_fraction<F: Float>(number: F) -> Option<Fraction> {
    let text = number.to_string();
    let (mut dividend, mut divisor) = decimal(&text)?;
    let (mut earlier, mut last): (Fraction, Fraction) = ((0, 1), (1, 0));
    loop {
        let term = u64::try_from(dividend.checked_div(divisor)?).ok()?;
        (dividend, divisor) = (divisor, dividend % divisor);
        let next = |last: u64, earlier: u64| term.checked_mul(last)?.checked_add(earlier);
        (earlier, last) = (last, (next(last.0, earlier.0)?, next(last.1, earlier.1)?));
        if F::nearest(last.0 as f64 / last.1 as f64).to_string() == text {
            return Some(last);
        }
    }
}

/// The digits of a decimal, and the power of ten that they are divided by.
fn decimal(text: &str) -> Option<(u128, u128)> {
    let (whole, places) = text.split_once('.').unwrap_or((text, ""));
    Some((format!("{whole}{places}").parse().ok()?, 10u128.checked_pow(places.len() as u32)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quotient_comes_back_at_each_precision() {
        for tries in (3..300u64).filter(|tries| 10u64.pow(9) % tries != 0).chain([423, 3_000]) {
            for hits in (1..tries.min(40)).filter(|&hits| num_integer::gcd(hits, tries) == 1) {
                let (quotient, fraction) = (hits as f64 / tries as f64, Some((hits, tries)));
                assert_eq!(shorter_fraction(quotient), fraction);
                assert_eq!(shorter_fraction(InCell::nearest(quotient)), fraction);
                assert_eq!(simplest_fraction(hits as f32 / tries as f32), fraction);
            }
        }
        assert_eq!(shorter_fraction(1f32 / 3.0), Some((1, 3)));
        assert_eq!(shorter_fraction(1f32 / 65_536.0), Some((1, 65_536)));
    }

    #[test]
    fn a_decimal_stays_one() {
        for number in [0.0, 0.3, 0.333, 0.0078125, 0.0001234, 1.0, 1e-30, 1e300, -0.5, f64::NAN] {
            assert_eq!(shorter_fraction(number), None, "{number}");
            assert_eq!(shorter_fraction(number as f32), None, "{number}");
        }
    }
}
