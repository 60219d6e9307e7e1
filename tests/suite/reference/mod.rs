//! A second, plain implementation of the language. It shares no code with the product.

pub mod game;
pub mod generate;
pub mod naive;
mod print;
pub mod sequence;
pub mod setup;

use num_rational::BigRational;

pub type Q = BigRational;

pub fn q(numerator: impl Into<i128>, denominator: impl Into<i128>) -> Q {
    Q::new(numerator.into().into(), denominator.into().into())
}
