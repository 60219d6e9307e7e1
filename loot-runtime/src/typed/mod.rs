//! What generated types are made of.

mod capped;
mod deck;
mod drops;
mod fill;
pub mod glue;
mod items;
pub mod links;
mod size;
mod stacks;
pub mod traits;
pub mod variants;
mod visit;
mod weights;

#[cfg(feature = "serde")]
mod capped_save;
#[cfg(feature = "serde")]
pub mod save;
#[cfg(feature = "serde")]
mod save_weights;

use rand_core::Rng;

pub use capped::{Kept, capped};
pub use deck::Deck;
pub use drops::Drops;
pub use fill::fill;
pub use items::Items;
pub use size::Size;
pub use stacks::{OwnedStack, Stacks};
pub use visit::{ItemType, Maker, Parts, Visitor, source, visit_names, visit_stack};
pub use weights::{Setting, Tunable, Weights};

use crate::handle::Table;

/// The room that a result has for stacks.
pub trait Slots: Copy {
    /// Any value: it fills the unused part of a [`Drops`].
    const BLANK: Self;
    /// The most that it can hold.
    const SIZE: Size;
}

impl<T: Slots> Slots for Option<T> {
    const BLANK: Self = None;
    const SIZE: Size = T::SIZE;
}

/// A named table.
pub trait Handle<I: 'static> {
    /// The table as a value.
    const HANDLE: Table<'static, I>;
}

/// A named table without parameters or pity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be nested like this in another `loot_table!`",
    label = "expected a table with no parameters and no pity",
    note = "pass its arguments, as in `gear::Gear(level)`; for pity, declare both tables in one `loot_table!`"
)]
pub trait Roller: Slots {
    /// Rolls it.
    fn rolled<R: Rng + ?Sized>(rng: &mut R) -> Self;
}
