//! Numbers as exact weights.

use core::fmt::{self, Write};

/// A number that can be a weight: any integer of up to 64 bits, `f32` or `f64`.
///
/// This trait is sealed.
///
/// ```
/// use loot_table::{LootRng, Weight, pick};
///
/// fn slot<W: Weight>(rng: &mut LootRng, weights: &[W]) -> Option<usize> {
///     pick(rng, 0..weights.len(), |&at| weights[at]).ok()?
/// }
///
/// let rng = &mut LootRng::new(1);
/// assert_eq!((slot(rng, &[0, 7]), slot(rng, &[0.25, 0.0])), (Some(1), Some(0)));
/// ```
pub trait Weight: Copy + sealed::Exact {}

mod sealed {
    use super::{Binary, Decimal, WeightError};

    pub trait Exact {
        fn binary(self) -> Result<Binary, WeightError>;
        fn decimal(self) -> Result<Decimal, WeightError>;
    }
}

/// A weight as `mantissa * 2^shift`, in units of the smallest `f64`.
#[derive(Clone, Copy, Debug)]
pub struct Binary {
    pub(super) mantissa: u64,
    pub(super) shift: usize,
}

impl Binary {
    /// The shift of the number 1.
    const ONE: usize = 1074;
}

/// A weight as a table would spell it: `digits / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decimal {
    pub(crate) digits: u64,
    pub(crate) places: u8,
}

/// It is saved as text, since many formats would round a number.
#[cfg(feature = "serde")]
mod save {
    use core::fmt;

    use serde::de::{Error, Unexpected, Visitor};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Decimal, shortest_decimal};

    impl Serialize for Decimal {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let (digits, places) = (self.digits, usize::from(self.places));
            let one = 10u64.checked_pow(self.places.into());
            match one.map_or((0, digits), |one| (digits / one, digits % one)) {
                (whole, _) if places == 0 => serializer.collect_str(&whole),
                (whole, part) => serializer.collect_str(&format_args!("{whole}.{part:0places$}")),
            }
        }
    }

    impl<'de> Deserialize<'de> for Decimal {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            deserializer.deserialize_str(DecimalVisitor)
        }
    }

    struct DecimalVisitor;

    impl Visitor<'_> for DecimalVisitor {
        type Value = Decimal;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a weight as text, like \"2.5\"")
        }

        fn visit_str<E: Error>(self, text: &str) -> Result<Decimal, E> {
            let is_digits =
                |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_digit());
            let read = shortest_decimal(&text).ok().filter(|_| text.splitn(2, '.').all(is_digits));
            read.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
        }
    }
}

macro_rules! integer_weights {
    ($($integer:ty),*) => {$(
        impl Weight for $integer {}

        impl sealed::Exact for $integer {
            fn binary(self) -> Result<Binary, WeightError> {
                Ok(Binary { mantissa: self.decimal()?.digits, shift: Binary::ONE })
            }

            fn decimal(self) -> Result<Decimal, WeightError> {
                let digits = u64::try_from(i128::try_from(self).unwrap_or(-1));
                Ok(Decimal { digits: digits.map_err(|_| Refusal::Negative)?, places: 0 })
            }
        }
    )*};
}
integer_weights!(i8, i16, i32, i64, isize, u8, u16, u32, u64, usize);

macro_rules! float_weights {
    ($($float:ty),*) => {$(
        impl Weight for $float {}

        impl sealed::Exact for $float {
            fn binary(self) -> Result<Binary, WeightError> {
                float_bits(self.into())
            }

            fn decimal(self) -> Result<Decimal, WeightError> {
                if self.binary()?.mantissa == 0 {
                    return Ok(Decimal { digits: 0, places: 0 });
                }
                shortest_decimal(&self)
            }
        }
    )*};
}
float_weights!(f32, f64);

fn float_bits(weight: f64) -> Result<Binary, WeightError> {
    if !weight.is_finite() {
        return Err(Refusal::NotFinite.into());
    }
    if weight < 0.0 {
        return Err(Refusal::Negative.into());
    }
    let bits = weight.to_bits();
    let (exponent, fraction) = ((bits >> 52 & 0x7ff) as usize, bits & ((1 << 52) - 1));
    Ok(match exponent {
        0 => Binary { mantissa: fraction, shift: 0 },
        _ => Binary { mantissa: fraction | 1 << 52, shift: exponent - 1 },
    })
}

/// Reads a positive float as the decimal that it prints as, so that `0.1` is the table's `0.1`.
fn shortest_decimal(weight: &dyn fmt::Display) -> Result<Decimal, WeightError> {
    struct Reader {
        decimal: Decimal,
        past_point: bool,
    }
    impl Write for Reader {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let Decimal { digits, places } = &mut self.decimal;
            for character in text.chars() {
                let Some(digit) = character.to_digit(10) else {
                    self.past_point = true;
                    continue;
                };
                let shifted = digits.checked_mul(10).ok_or(fmt::Error)?;
                *digits = shifted.checked_add(digit.into()).ok_or(fmt::Error)?;
                *places = places.checked_add(self.past_point.into()).ok_or(fmt::Error)?;
            }
            Ok(())
        }
    }
    let mut reader = Reader { decimal: Decimal { digits: 0, places: 0 }, past_point: false };
    write!(reader, "{weight}").map_err(|_| Refusal::OutOfReach)?;
    Ok(reader.decimal)
}

/// Why a weight was refused, or weights make no deck.
///
/// ```
/// use loot_table::{LootRng, pick};
///
/// let error = pick(&mut LootRng::new(1), [3, -1], |&weight| weight).unwrap_err();
/// assert_eq!(error.position(), Some(1));
/// assert_eq!(error.to_string(), "item 1: a weight cannot be negative: use 0 for never");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeightError {
    refusal: Refusal,
    position: Option<usize>,
    entry: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Negative,
    NotFinite,
    OutOfReach,
    NotAWeight,
    SeveralRows,
    TakesRest,
    NoCards,
    PartOfACard,
    TooManyCards,
    #[cfg(feature = "alloc")]
    TooMany,
}

/// What kind of [`WeightError`] something is.
///
/// ```
/// use loot_table::{WeightErrorKind, loot_table};
///
/// loot_table! { enum Chest { Coin: 9, Gem: 1% } }
///
/// let refusal = |entry, weight: f64| Chest::weights().set(entry, weight).unwrap_err().kind();
/// assert_eq!(refusal(ChestEntry::Coin, f64::NAN), WeightErrorKind::Invalid);
/// assert_eq!(refusal(ChestEntry::Gem, 2.0), WeightErrorKind::UnfitEntry); // it has a chance
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WeightErrorKind {
    /// The weight is negative, NaN or infinite.
    Invalid,
    /// The weight is too large or too fine, or the list or the deck too long.
    Limit,
    /// The entry does not have exactly one weight, or its weight would take all of `rest`. For a
    /// deck, it does not have whole weights.
    UnfitEntry,
}

impl WeightError {
    /// What went wrong.
    pub fn kind(&self) -> WeightErrorKind {
        match self.refusal {
            Refusal::Negative | Refusal::NotFinite => WeightErrorKind::Invalid,
            Refusal::OutOfReach | Refusal::TooManyCards => WeightErrorKind::Limit,
            #[cfg(feature = "alloc")]
            Refusal::TooMany => WeightErrorKind::Limit,
            Refusal::NotAWeight
            | Refusal::SeveralRows
            | Refusal::TakesRest
            | Refusal::NoCards
            | Refusal::PartOfACard => WeightErrorKind::UnfitEntry,
        }
    }

    /// The position in the list of the item whose weight was refused, where there is a list.
    pub fn position(&self) -> Option<usize> {
        self.position
    }

    pub(crate) fn of(self, entry: &'static str) -> Self {
        Self { entry: Some(entry), ..self }
    }

    pub(super) fn at(self, position: usize) -> Self {
        Self { position: Some(position), ..self }
    }
}

#[doc(hidden)]
impl From<Refusal> for WeightError {
    fn from(refusal: Refusal) -> Self {
        Self { refusal, position: None, entry: None }
    }
}

impl fmt::Display for WeightError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(position) = self.position {
            write!(f, "item {position}: ")?;
        }
        if let Some(entry) = self.entry {
            write!(f, "`{entry}`: ")?;
        }
        f.write_str(match self.refusal {
            Refusal::Negative => "a weight cannot be negative: use 0 for never",
            Refusal::NotFinite => "a weight cannot be NaN or infinite",
            Refusal::OutOfReach => {
                "this weight is too large or too fine to stay exact beside the table's others: \
                 keep it below 2^64, and round it to fewer decimal places"
            }
            Refusal::NotAWeight => {
                "this entry has a chance or `rest`, not a weight: it can only be excluded"
            }
            Refusal::TakesRest => {
                "any weight above 0 would take all that `rest` gets: give that entry a weight in place of `rest`, or `exclude` it first"
            }
            Refusal::SeveralRows => {
                "this entry has several rows, so one weight is ambiguous: nest them in one \
                 `table!<..>`, or exclude the entry"
            }
            Refusal::NoCards => {
                "a chance or `rest` is no number of cards: give this entry a whole weight in the \
                 table, or exclude it"
            }
            Refusal::PartOfACard => {
                "a deck holds whole cards, and this weight is not a whole number: scale the \
                 weights up, or exclude the entry"
            }
            Refusal::TooManyCards => "a deck holds at most 4,294,967,295 cards: lower the weights",
            #[cfg(feature = "alloc")]
            Refusal::TooMany => "a list holds at most 2^30 items",
        })
    }
}

impl core::error::Error for WeightError {}
