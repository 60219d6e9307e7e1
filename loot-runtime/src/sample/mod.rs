//! Turning raw words into choices. Everything here is part of the frozen sequence.

pub mod alias;
mod guided;
mod ratio;
mod terms;
mod uniform;
mod walk;
pub(crate) mod wide;

pub use ratio::{CERTAIN, Ratio};
pub use terms::{binomial, dice, uniform};
pub use uniform::{Ends, below, between, clamped, clamped_range};

pub(crate) use ratio::scale_up;
pub(crate) use walk::{RowOdds, by_each_weight, by_weight, first_past, select};
