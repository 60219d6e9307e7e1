//! What generated types are made of.

mod deck;
mod drops;
mod fill;
pub mod glue;
mod items;
pub mod traits;
pub mod variants;
mod weights;

#[cfg(feature = "serde")]
pub mod save;
#[cfg(feature = "serde")]
mod save_weights;

use rand_core::Rng;

pub use deck::Deck;
pub use drops::Drops;
pub use fill::fill;
pub use items::{Items, Parts, Visitor};
pub use weights::{Setting, Tunable, Weights};

use crate::handle::Table;

/// The room that a result has for stacks.
pub trait Slots: Copy {
    /// Any value: it fills the unused part of a [`Drops`].
    const BLANK: Self;
    /// The most stacks that it can hold.
    const SLOTS: u32;
    /// How many tables deep it is.
    const DEPTH: u32;
}

impl<T: Slots> Slots for Option<T> {
    const BLANK: Self = None;
    const SLOTS: u32 = T::SLOTS;
    const DEPTH: u32 = T::DEPTH;
}

/// A named table.
pub trait Handle<I: 'static> {
    /// The table as a value.
    const HANDLE: Table<'static, I>;
}

/// A named table without parameters or pity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be nested in another `loot_table!`",
    label = "expected a table with no parameters and no pity",
    note = "to pass arguments or pity, declare both tables in one `loot_table!`"
)]
pub trait Roller: Slots {
    /// Rolls it.
    fn rolled<R: Rng + ?Sized>(rng: &mut R) -> Self;
}
