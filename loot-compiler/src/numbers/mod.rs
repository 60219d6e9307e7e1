//! Exact numbers, and how they read.

mod decimal;
mod fraction;
mod shares;
pub mod text;

pub use decimal::Decimal;
pub(crate) use fraction::{Fraction, lcm};
pub(crate) use shares::{Shares, common_denominator, denominator_limit};
