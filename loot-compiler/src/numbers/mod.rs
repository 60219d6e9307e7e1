//! Numbers as they are written.

mod decimal;

pub use decimal::Decimal;
pub(crate) use loot_odds::numbers::{Fraction, Shares, common_denominator, denominator_limit};
pub use loot_odds::text;
