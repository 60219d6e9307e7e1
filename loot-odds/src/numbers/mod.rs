//! Exact numbers.

mod fraction;
mod shares;

pub use fraction::Fraction;
pub(crate) use fraction::lcm;
pub use shares::{Shares, common_denominator, denominator_limit};
