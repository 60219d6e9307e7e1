//! Exact fractions that are reduced only to be shown, since a gcd costs more than it saves.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul};

use loot_runtime::sample::Ratio;
use num_bigint::BigUint;
use num_integer::Integer;

use crate::memory;

/// A fraction that is not negative.
#[derive(Clone, Debug)]
pub struct Fraction {
    /// The numerator.
    pub part: BigUint,
    /// The denominator.
    pub whole: BigUint,
}

/// Euclid's algorithm, which ends in a step or two when one number nearly divides the other.
pub(crate) fn gcd(left: &BigUint, right: &BigUint) -> BigUint {
    large_gcd(left, right, 0).expect("any number has 0 bits or more")
}

/// Gives up as soon as the divisor is known to have fewer than `bits`.
fn large_gcd(left: &BigUint, right: &BigUint, bits: u64) -> Option<BigUint> {
    if right.bits() == 0 {
        return Some(left.clone());
    }
    let (mut left, mut right) = (right.clone(), left % right);
    while right.bits() != 0 {
        if right.bits() < bits {
            return None;
        }
        if let Some((times, small)) = leading_steps(&left, &right) {
            let combine = |[of_left, of_right]: [u64; 2], left_leads: bool| {
                let (left, right) = (&left * of_left, &right * of_right);
                if left_leads { left - right } else { right - left }
            };
            (left, right) = (combine(times[0], small), combine(times[1], !small));
        } else {
            (right, left) = (&left % &right, right);
        }
    }
    Some(left)
}

/// Lehmer's shortcut: many of Euclid's steps at once, from the leading bits alone. Gives the sizes
/// of the cofactors, whose signs alternate, and whether the number of steps is even.
fn leading_steps(left: &BigUint, right: &BigUint) -> Option<([[u64; 2]; 2], bool)> {
    let shift = left.bits().checked_sub(120)?;
    let top = |number: &BigUint| i128::try_from(number >> shift).ok();
    let (mut x, mut y) = (top(left)?, top(right)?);
    let [mut a, mut b, mut c, mut d] = [1, 0, 0, 1];
    let mut steps = 0;
    while y + c > 0 && y + d > 0 {
        let quotient = (x + a) / (y + c);
        if quotient != (x + b) / (y + d) || quotient > 1 << 60 || (b - quotient * d).abs() > 1 << 60
        {
            break;
        }
        [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
        (x, y) = (y, x - quotient * y);
        steps += 1;
    }
    (steps > 0)
        .then(|| ([[a, b], [c, d]].map(|row| row.map(|n| n.unsigned_abs() as u64)), steps % 2 == 0))
}

pub(crate) fn lcm(left: &BigUint, right: &BigUint) -> BigUint {
    if left == right { left.clone() } else { left * (right / gcd(left, right)) }
}

/// The float that is nearest to `part / whole`.
pub(crate) fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    // A float holds such numbers exactly, and its division rounds to the nearest.
    if let (Ok(part @ ..0x20_0000_0000_0000), Ok(whole @ ..0x20_0000_0000_0000)) =
        (u64::try_from(part), u64::try_from(whole))
    {
        return part as f64 / whole as f64;
    }
    let shift = 100 + whole.bits() as i64 - part.bits() as i64;
    let (quotient, remainder) = match shift {
        0.. => (part << shift).div_rem(whole),
        _ => part.div_rem(&(whole << -shift)),
    };
    let sticky = u128::try_from(quotient).unwrap_or(0) | u128::from(remainder.bits() != 0);
    let half = 2f64.powi((-shift / 2).clamp(-1000, 1000) as i32);
    sticky as f64 * half * half * 2f64.powi((-shift % 2) as i32)
}

impl Fraction {
    /// About how much memory its digits take.
    pub(crate) fn bytes(&self) -> usize {
        memory::of_number(&self.part) + memory::of_number(&self.whole)
    }

    /// `whole` is not zero.
    pub fn new(part: impl Into<BigUint>, whole: impl Into<BigUint>) -> Self {
        Self { part: part.into(), whole: whole.into() }
    }

    /// The size of a finite float, which is its digits times a power of two.
    pub(crate) fn of_float(value: f64) -> Self {
        let bits = value.abs().to_bits();
        let (exponent, digits) = (bits >> 52, bits & ((1 << 52) - 1));
        let digits = BigUint::from(digits | u64::from(exponent != 0) << 52);
        Self::new(digits << exponent.max(1), BigUint::from(1u8) << 1_075)
    }

    /// 0/1.
    pub fn zero() -> Self {
        Self::new(0u8, 1u8)
    }

    /// 1/1.
    pub fn one() -> Self {
        Self::new(1u8, 1u8)
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        self.part.bits() == 0
    }

    /// The quotient, unless `divisor` is 0.
    pub fn checked_div(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero())
            .then(|| Self::new(&self.part * &divisor.whole, &self.whole * &divisor.part))
    }

    /// The difference, or zero if `other` is the larger.
    pub(crate) fn saturating_sub(&self, other: &Self) -> Self {
        let (left, right, whole) = self.over_one_whole(other);
        if left > right { Self::new(left - right, whole) } else { Self::zero() }
    }

    /// The chance that something with this chance does not happen.
    pub fn complement(&self) -> Self {
        if self.part >= self.whole {
            return Self::zero();
        }
        Self::new(&self.whole - &self.part, self.whole.clone())
    }

    fn over_one_whole(&self, other: &Self) -> (BigUint, BigUint, BigUint) {
        if self.whole == other.whole {
            return (self.part.clone(), other.part.clone(), self.whole.clone());
        }
        let whole = lcm(&self.whole, &other.whole);
        (&self.part * (&whole / &self.whole), &other.part * (&whole / &other.whole), whole)
    }

    /// In lowest terms.
    pub fn reduced(&self) -> Self {
        let divisor = gcd(&self.part, &self.whole);
        Self::new(&self.part / &divisor, &self.whole / &divisor)
    }

    /// As it is displayed, if that takes at most `width` characters. A long fraction is not reduced.
    pub(crate) fn text_within(&self, width: usize) -> Option<String> {
        // A digit holds less than four bits.
        let to_cancel = self.whole.bits().saturating_sub(4 * width as u64);
        let divisor = large_gcd(&self.part, &self.whole, to_cancel)?;
        let text = format!("{}/{}", &self.part / &divisor, &self.whole / &divisor);
        (text.len() <= width).then_some(text)
    }

    /// A chance in units of 2^-64, rounded up.
    pub fn units(&self) -> u128 {
        u128::try_from((&self.part << 64u8).div_ceil(&self.whole)).unwrap_or(u128::MAX)
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        ratio(&self.part, &self.whole)
    }

    /// The chance as a percentage, to four significant digits.
    pub fn percent(&self) -> String {
        crate::text::percent(self.to_f64())
    }

    /// The chance as a percentage that, however near it is to a whole number, does not read as one.
    pub fn percent_in_full(&self) -> String {
        let hundredfold = &self.part * 100u8;
        let (units, mut remainder) = hundredfold.div_rem(&self.whole);
        let mut digits = String::new();
        let is_telling = |digits: &str| {
            digits.len() >= 6 && digits.contains(|c| c != '0') && digits.contains(|c| c != '9')
        };
        while remainder.bits() != 0 && !is_telling(&digits) && digits.len() < 60 {
            let digit;
            (digit, remainder) = (remainder * 10u8).div_rem(&self.whole);
            digits += &digit.to_string();
        }
        let point = if digits.is_empty() { "" } else { "." };
        let about = if remainder.bits() == 0 { "" } else { "about " };
        format!("{about}{units}{point}{digits}%")
    }
}

impl Default for Fraction {
    fn default() -> Self {
        Self::zero()
    }
}

impl From<Ratio> for Fraction {
    fn from(ratio: Ratio) -> Self {
        Self::new(ratio.numerator, ratio.denominator)
    }
}

impl Add for &Fraction {
    type Output = Fraction;

    fn add(self, other: Self) -> Fraction {
        if self.is_zero() || other.is_zero() {
            return if self.is_zero() { other.clone() } else { self.clone() };
        }
        let (left, right, whole) = self.over_one_whole(other);
        Fraction::new(left + right, whole)
    }
}

impl Mul for &Fraction {
    type Output = Fraction;

    fn mul(self, other: Self) -> Fraction {
        if self.is_zero() || other.is_zero() {
            return Fraction::zero();
        }
        Fraction::new(&self.part * &other.part, &self.whole * &other.whole)
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.whole == other.whole {
            return self.part.cmp(&other.part);
        }
        (&self.part * &other.whole).cmp(&(&other.part * &self.whole))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fraction {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fraction {}

/// In lowest terms, always with a denominator.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { part, whole } = self.reduced();
        write!(f, "{part}/{whole}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gcd_agrees_with_the_binary_algorithm() {
        let mut number = BigUint::from(0x9e37_79b9_7f4a_7c15_u64);
        let mut next = |bits: u64| {
            number = (&number * &number + 12_345u32) % ((BigUint::from(1u8) << 900u32) - 173u8);
            &number >> number.bits().saturating_sub(bits)
        };
        for round in 0..400 {
            let common = next(round % 7 * 60 + 1);
            let (left, right) = (next(round * 2) * &common, next(800 - round * 13 % 800) * &common);
            assert_eq!(gcd(&left, &right), left.gcd(&right));
        }
    }

    #[test]
    fn a_short_fraction_is_found_under_any_common_factor() {
        let common = BigUint::from(7u8).pow(900);
        for (part, whole) in [(0u64, 5u64), (37, 64), (1, 999_999_999), (514_229, 832_040)] {
            let fraction = Fraction::new(&common * part, &common * whole);
            let text = fraction.to_string();
            assert_eq!(fraction.text_within(text.len() - 1), None);
            assert_eq!(fraction.text_within(text.len()), Some(text));
        }
        assert_eq!(Fraction::new(BigUint::from(3u8).pow(900), common).text_within(25), None);
    }

    #[test]
    fn converts_to_the_nearest_float() {
        assert_eq!(Fraction::new(37u8, 64u8).to_f64(), 0.578125);
        assert_eq!(Fraction::new(1u8, 3u8).to_f64(), 1.0 / 3.0);
        assert_eq!(Fraction::new(u128::MAX, 1u8).to_f64(), u128::MAX as f64);
        assert_eq!(Fraction::zero().to_f64(), 0.0);
    }

    #[test]
    fn a_near_miss_of_100_percent_shows() {
        assert_eq!(Fraction::new(127u8, 128u8).percent_in_full(), "99.21875%");
        assert_eq!(
            Fraction::new(9_999_999_999u64, 10_000_000_000u64).percent_in_full(),
            "99.99999999%"
        );
        assert_eq!(Fraction::new(2u8, 3u8).percent_in_full(), "about 66.666666%");
    }
}
