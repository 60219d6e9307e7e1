//! Exact numbers.

mod fraction;
mod shares;

pub use fraction::Fraction;
pub(crate) use fraction::{gcd, lcm, ratio};
pub use shares::{Shares, common_denominator, denominator_limit};
