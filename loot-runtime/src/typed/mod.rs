//! What generated types are made of.

mod drops;
mod fill;
mod glue;
mod items;
mod variants;
mod weights;

#[cfg(feature = "serde")]
pub mod save;

use rand_core::Rng;

pub use drops::Drops;
pub use fill::fill;
pub use glue::*;
pub use items::{Contents, Items, Seek, Stack};
pub use variants::*;
pub use weights::{Adjustable, Setting, Weights};

/// The result of a roll.
pub trait Outcome: Copy {
    /// Any value: it fills the unused part of a [`Drops`].
    const BLANK: Self;
    /// The most stacks that it can hold.
    const SLOTS: u32;
    /// How many tables deep it is.
    const DEPTH: u32;
}

impl<T: Outcome> Outcome for Option<T> {
    const BLANK: Self = None;
    const SLOTS: u32 = T::SLOTS;
    const DEPTH: u32 = T::DEPTH;
}

/// A named table without parameters or pity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be nested in another `loot_table!`",
    label = "expected a table with no parameters and no pity",
    note = "to pass arguments or pity, declare both tables in one `loot_table!`"
)]
pub trait Plain: Outcome {
    /// Rolls it.
    fn roll<R: Rng + ?Sized>(rng: &mut R) -> Self;
}
