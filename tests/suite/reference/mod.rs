//! A second, plain implementation of the language. It shares no code with the product.
//!
//! A feature of the language is data in `game` or `formula`, made by `generate`, spelt by `print`
//! and allowed by `legality`. Its odds are in `naive` and its words in `sequence`, and what those
//! two share is in `shares`, `setup` and `haul`.

pub mod formula;
pub mod game;
pub mod generate;
pub mod haul;
pub mod legality;
pub mod naive;
mod print;
pub mod sequence;
pub mod setup;
mod shares;
mod sizes;

use num_rational::BigRational;

pub type Q = BigRational;

pub fn q(numerator: impl Into<i128>, denominator: impl Into<i128>) -> Q {
    Q::new(numerator.into().into(), denominator.into().into())
}
