//! Rust's numbers, ranges and strings as the values of a definition.

use std::ops::{Range, RangeInclusive};

use super::Node;
use crate::float::{Float, shorter_fraction};

/// A value in a [`Definition`](super::Definition): a number, a range of whole numbers, a `bool`, or
/// a string that holds an expression, like `"2d6 + level"`. A constant may also be a list of numbers.
///
/// A float means its shortest decimal, so `0.1f32` is exactly a tenth. Only this crate implements it.
#[diagnostic::on_unimplemented(
    note = "give a number, a range like `1..=5`, or a string like \"2d6\""
)]
pub trait Formula {
    #[doc(hidden)]
    fn node(&self) -> Node;
}

/// A chance in a [`Definition`](super::Definition): a float from 0 to 1, or a string like `"1/128"`
/// or `"(2 + luck)%"`.
///
/// A float means its shortest decimal, or a shorter fraction that rounds to it. So `0.3` is exactly
/// 3/10, and `1.0 / 3.0` is exactly 1/3. Only this crate implements it.
#[diagnostic::on_unimplemented(
    note = "give a float from 0 to 1, or a string like \"30%\" or \"1/128\""
)]
pub trait Chance {
    #[doc(hidden)]
    fn odds(&self) -> Node;
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Formula for $integer {
            fn node(&self) -> Node {
                Node::Number(self.to_string())
            }
        }

        impl Formula for RangeInclusive<$integer> {
            fn node(&self) -> Node {
                Node::Text(format!("{}..={}", self.start(), self.end()))
            }
        }

        impl Formula for Range<$integer> {
            fn node(&self) -> Node {
                match self.is_empty() {
                    true => Node::Fault(format!("the range `{self:?}` is empty: to include its end, write `..=`")),
                    false => (self.start..=self.end - 1).node(),
                }
            }
        }
    )*};
}
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! floats {
    ($($float:ty)*) => {$(
        impl Formula for $float {
            fn node(&self) -> Node {
                match self.is_finite() {
                    // Adding zero takes the sign off `-0.0`.
                    true => Node::Number((self + 0.0).to_string()),
                    false => Node::Fault(format!("`{self}` is not a number: give a finite one")),
                }
            }
        }

        impl Chance for $float {
            fn odds(&self) -> Node {
                match (0.0..=1.0).contains(self) {
                    true => Node::Text(exact_chance(self + 0.0)),
                    false => Node::Fault(format!(
                        "a chance is a number from 0 to 1, and `{self}` is not: for 30%, give `0.3`"
                    )),
                }
            }
        }
    )*};
}
floats!(f32 f64);

/// The chance that a float from 0 to 1 stands for, as the grammar spells it.
fn exact_chance(chance: impl Float) -> String {
    if let Some((hits, tries)) = shorter_fraction(chance) {
        return format!("{hits}/{tries}");
    }
    // Multiplying by 100 would round, so the decimal point is moved in the text.
    let decimal = chance.to_string();
    let Some(places) = decimal.strip_prefix("0.") else {
        return if decimal == "1" { "100%" } else { "0%" }.into();
    };
    let places = format!("{places:0<2}");
    let (whole, rest) = places.split_at(2);
    let point = if rest.is_empty() { "" } else { "." };
    format!("{}{point}{rest}%", whole.strip_prefix('0').unwrap_or(whole))
}

macro_rules! strings {
    ($($string:ty)*) => {$(
        impl Formula for $string {
            fn node(&self) -> Node {
                Node::text(self)
            }
        }

        impl Chance for $string {
            fn odds(&self) -> Node {
                Node::text(self)
            }
        }
    )*};
}
strings!(str String);

impl Formula for bool {
    fn node(&self) -> Node {
        Node::Bool(*self)
    }
}

impl<T: Formula> Formula for [T] {
    fn node(&self) -> Node {
        Node::List(self.iter().map(T::node).collect())
    }
}

impl<T: Formula, const N: usize> Formula for [T; N] {
    fn node(&self) -> Node {
        self[..].node()
    }
}

impl<T: Formula> Formula for Vec<T> {
    fn node(&self) -> Node {
        self[..].node()
    }
}

impl<T: Formula + ?Sized> Formula for &T {
    fn node(&self) -> Node {
        T::node(self)
    }
}

impl<T: Chance + ?Sized> Chance for &T {
    fn odds(&self) -> Node {
        T::odds(self)
    }
}
