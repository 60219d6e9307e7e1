//! What generated types are made of.

mod capped;
mod deck;
mod drops;
mod facts;
mod fields;
mod fill;
pub mod glue;
mod items;
pub mod links;
mod stacks;
pub mod traits;
pub mod unique_items;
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

pub use capped::{Kept, capped, modified};
pub use deck::Deck;
pub use drops::Drops;
pub use facts::{Facts, MemberDef};
pub use fields::{MOST_LEAVES, debug_fields, hash_fields, visit_leaves};
pub use fill::fill;
pub use items::{Items, items};
pub use stacks::{OwnedStack, Stacks};
pub use visit::{
    ItemType, Maker, Parts, Visitor, source, visit_held, visit_names, visit_part, visit_stack,
};
pub use weights::{Dimensions, Tunable, Weights, weights};

use crate::handle::{Source, Table};
use crate::plan::Plan;
pub use crate::plan::Size;

/// The room that a result has for stacks.
pub trait Slots: Copy {
    /// The [`Facts`] of a generated type.
    const FACTS: &'static [u8] = &[];
    /// Any value: it fills the unused part of a [`Drops`].
    const BLANK: Self;
    /// The most that it can hold.
    const SIZE: Size = Facts::read(Self::FACTS).size;
}

impl<T: Slots> Slots for Option<T> {
    const BLANK: Self = None;
    const SIZE: Size = T::SIZE;
}

/// A type that stands for one invocation.
pub trait Home {
    /// Its plan.
    const PLAN: &'static Plan<'static>;
}

/// A type that stands for the tables of one invocation whose items are `I`.
pub trait Origin<I: 'static> {
    /// Their source.
    const SOURCE: Source<'static, I>;
}

/// A named table.
pub trait Handle<I: 'static>: Slots {
    /// Where it comes from.
    type Origin: Origin<I>;

    /// The table as a value.
    const HANDLE: Table<'static, I> = Self::Origin::SOURCE.table(Facts::read(Self::FACTS).table);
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

#[diagnostic::do_not_recommend]
impl<T: Tunable> Roller for T {
    #[inline(always)]
    fn rolled<R: Rng + ?Sized>(rng: &mut R) -> Self {
        T::picked(rng)
    }
}
