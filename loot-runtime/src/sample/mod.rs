//! Turning raw words into choices. Everything here is part of the frozen sequence.

pub mod alias;
mod ratio;
mod uniform;
mod walk;
pub(crate) mod wide;

pub use ratio::{CERTAIN, Ratio};
pub use uniform::{below, between, quantity_bounds};
pub use walk::{by_chance, by_listed_weight, by_weight};

pub(crate) use ratio::scale_up;
pub(crate) use walk::first_past;
