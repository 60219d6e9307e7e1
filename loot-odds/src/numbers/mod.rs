//! Exact numbers.

mod fraction;
mod shares;

pub use fraction::Fraction;
#[cfg(feature = "questions")]
pub(crate) use fraction::ratio;
pub(crate) use fraction::{gcd, lcm};
pub use shares::{Shares, common_denominator, denominator_limit};
