//! Number literals, read exactly from their text.

use std::fmt;

use crate::diagnostic::quoted;
use crate::limits::DECIMAL_PLACES;

/// A number that is not negative: `digits / 10^places`, with no trailing zero after the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Decimal {
    /// The number without its point.
    pub digits: u128,
    /// How many of the digits follow the point.
    pub places: u32,
}

impl Decimal {
    /// A whole number.
    pub const fn whole(value: u64) -> Self {
        Self { digits: value as u128, places: 0 }
    }

    /// `digits / 10^places`.
    pub fn new(mut digits: u128, mut places: u32) -> Self {
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        Self { digits, places }
    }

    /// Reads `60`, `0.25`, `1_000` or `2.5e-3`. The error is a message.
    pub(crate) fn parse(written: &str) -> Result<Self, String> {
        let shown = || quoted(written);
        if ["0x", "0o", "0b"].iter().any(|radix| written.starts_with(radix)) {
            return Err(format!("{} is not a decimal number: write it in base ten", shown()));
        }
        let (whole, rest) = split_digits(written);
        let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), split_digits);
        let (exponent, suffix) = split_exponent(rest);
        if !suffix.is_empty() {
            let number = &written[..written.len() - suffix.len()];
            let is_type = suffix
                .strip_prefix(['i', 'u', 'f'])
                .is_some_and(|width| ["8", "16", "32", "64", "128", "size"].contains(&width));
            let advice = match suffix {
                "unique" | "if" => quoted(&format!("{number} {suffix}")),
                _ if is_type => quoted(number.trim_end_matches('_')),
                // Without its letters, `10k` would be another number.
                _ => format!("what {} stands for in digits alone", shown()),
            };
            return Err(format!("a number takes no suffix: write {advice}"));
        }

        let digit_count = |text: &str| text.bytes().filter(u8::is_ascii_digit).count() as i64;
        let all = whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit);
        let zeros = all.clone().rev().take_while(|&digit| digit == b'0').count();
        let significant = all.clone().take(all.count() - zeros).skip_while(|&digit| digit == b'0');
        let length = significant.clone().count() as i64;
        if length == 0 {
            return Ok(Self::whole(0));
        }
        let shift = exponent + zeros as i64 - digit_count(fraction);
        let too_large = || format!("{} is too large: the limit for a number is 2^64 - 1", shown());
        if length + shift > 20 {
            return Err(too_large());
        }
        if -shift > DECIMAL_PLACES.into() || length > 36 {
            return Err(format!(
                "{} is too fine: the limit is {DECIMAL_PLACES} decimal places and 36 digits",
                shown()
            ));
        }
        let digits =
            significant.fold(0, |value: u128, digit| value * 10 + u128::from(digit - b'0'));
        let number = Self {
            digits: digits * 10u128.pow(shift.max(0) as u32),
            places: (-shift).max(0) as u32,
        };
        if number.digits / number.scale() > u64::MAX.into() { Err(too_large()) } else { Ok(number) }
    }

    /// The power of ten that `digits` is divided by.
    pub fn scale(self) -> u128 {
        10u128.pow(self.places)
    }

    /// The number times `10^places`, if that fits. `places` is at least its own.
    pub fn scaled(self, places: u32) -> Option<u128> {
        self.digits.checked_mul(10u128.pow(places - self.places))
    }

    /// The chances that a bare number may stand for, the likeliest first.
    pub(crate) fn as_chances(self) -> String {
        if self.digits == 0 {
            "`0%`".into()
        } else if self.digits <= self.scale() {
            let places = self.places.saturating_sub(2);
            let digits = self.digits * 10u128.pow(2 + places - self.places);
            format!("`{}%` if `{self}` is a share of 1, or else `{self}%`", Self { digits, places })
        } else if self.digits <= 100 * self.scale() {
            format!("`{self}%`, or `1/{self}` for one in {self}")
        } else {
            format!("`1/{self}` for one in {self}, or `{self}` over the total that it is out of")
        }
    }

    pub(crate) fn to_i64(self) -> Option<i64> {
        i64::try_from(self.digits).ok().filter(|_| self.places == 0)
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '_').unwrap_or(text.len()))
}

/// The exponent is cut far beyond any limit, so `1e999999999` costs nothing.
fn split_exponent(text: &str) -> (i64, &str) {
    let Some(signed) = text.strip_prefix(['e', 'E']) else { return (0, text) };
    let (digits, suffix) = split_digits(signed.strip_prefix(['+', '-']).unwrap_or(signed));
    if !digits.bytes().any(|byte| byte.is_ascii_digit()) {
        return (0, text);
    }
    let push = |value: i64, digit: u8| (value * 10 + i64::from(digit - b'0')).min(1 << 40);
    let size = digits.bytes().filter(u8::is_ascii_digit).fold(0, push);
    (if signed.starts_with('-') { -size } else { size }, suffix)
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.digits / self.scale())?;
        match self.places as usize {
            0 => Ok(()),
            places => write!(f, ".{:0places$}", self.digits % self.scale()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Decimal;

    #[test]
    fn reads_every_spelling_exactly() {
        for (written, value) in [
            ("1_000", "1000"),
            ("0.250", "0.25"),
            ("007", "7"),
            ("5.", "5"),
            ("2.5e-3", "0.0025"),
            ("1E+3", "1000"),
            ("0e999999999999999999999", "0"),
            ("18446744073709551615", "18446744073709551615"),
        ] {
            assert_eq!(Decimal::parse(written).unwrap().to_string(), value);
        }
    }

    #[test]
    fn refuses_what_it_cannot_hold() {
        for (written, complaint) in [
            ("18446744073709551616", "too large"),
            ("1e999999999", "too large"),
            ("1e-999999999", "too fine"),
            ("3unique", "`3 unique`"),
            ("60_u32", "`60`"),
            ("5e", "suffix"),
            ("0x10", "base ten"),
        ] {
            assert!(Decimal::parse(written).unwrap_err().contains(complaint), "{written}");
        }
    }
}
