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
pub use items::{Contents, Items, Seek, Stack};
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

/// A named table whose items are `I`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table whose items are `{I}`",
    label = "a nested table needs the same `type Item` as this `loot_table!`"
)]
pub trait Named<I: 'static> {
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
