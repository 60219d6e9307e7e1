//! What generated types are made of.

mod drops;
mod fill;
mod glue;
mod items;
mod weights;

#[cfg(feature = "serde")]
pub mod save;

use rand_core::Rng;

pub use drops::Drops;
pub use fill::fill;
pub use glue::*;
pub use items::{Contents, Items, Stack, leaf, within};
pub use weights::{Adjustable, Setting, Weights};

use crate::UnknownName;
use crate::handle::Table;

/// The result of a roll.
pub trait Outcome: Copy {
    /// Any value: it fills the unused part of a [`Drops`].
    const BLANK: Self;
    /// The most stacks that it can hold.
    const SLOTS: u32;
    /// How many tables deep it is.
    const DEPTH: u32;
}

/// A named table without parameters or pity.
pub trait Plain: Outcome {
    /// Rolls it.
    fn roll<R: Rng + ?Sized>(rng: &mut R) -> Self;
}

/// A table that another invocation, whose items are `I`, can nest.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be nested in this table",
    label = "expected a `loot_table!` table with no parameters, no pity and items of type `{I}`",
    note = "to pass arguments or pity, declare both tables in one `loot_table!`"
)]
pub trait Link<I: 'static>: Plain + Contents<I> {
    /// Its handle.
    const TABLE: Table<'static, I>;
}

/// The fieldless companion of a named enum.
pub trait Entry: Copy + 'static {
    /// The name of the table.
    const TABLE: &'static str;
    /// Every entry, in source order.
    const EVERY: &'static [Self];

    /// Its position in [`EVERY`](Self::EVERY).
    fn position(self) -> usize;

    /// Its name as written.
    fn written(self) -> &'static str;

    /// The entry with this name.
    fn parse(name: &str) -> Result<Self, UnknownName> {
        let found = Self::EVERY.iter().find(|entry| entry.written() == name);
        found.copied().ok_or(UnknownName::entry(Self::TABLE))
    }
}
