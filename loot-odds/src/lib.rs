//! The exact odds of `loot-table`, worked out from a plan so that they describe what is rolled.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! compiler and `cargo loot`, and may change in any release.

mod amount;
mod analysis;
mod budget;
mod caps;
mod distribution;
mod error;
mod expected;
mod figure;
mod graph;
mod item_figures;
mod matcher;
mod measure;
mod ordered;
mod pity;
mod properties;
#[cfg(test)]
mod tests;
mod unfold;
mod unique;

pub mod limits;
pub mod numbers;
pub mod target;
pub mod text;

// First, since rustdoc lists the methods of `Odds` in the order of their modules.
#[cfg(feature = "questions")]
mod query;

#[cfg(feature = "questions")]
mod by_item;
#[cfg(feature = "questions")]
mod collect;
#[cfg(feature = "questions")]
mod display;
#[cfg(feature = "questions")]
pub mod layout;
#[cfg(feature = "questions")]
mod pity_entries;
#[cfg(feature = "questions")]
mod rates;
#[cfg(feature = "questions")]
mod simulation;
#[cfg(feature = "questions")]
mod sources;
#[cfg(feature = "questions")]
mod totals;
#[cfg(feature = "questions")]
mod wait;
#[cfg(feature = "questions")]
mod whole_roll;
#[cfg(feature = "questions")]
mod worth;

pub use analysis::Analysis;
pub use error::{OddsError, OddsErrorKind};
pub use expected::{Expected, Unanswered};
pub use figure::{Figure, short_fraction};
pub use graph::NodeId;
pub use measure::Measure;
#[cfg(feature = "questions")]
pub use {
    pity_entries::{PityEntries, PityEntry},
    query::Odds,
    rates::{Rate, Rates},
    simulation::{Simulation, Tally},
    sources::{roots, sources},
    wait::Wait,
    worth::{ItemWorth, Worth},
};

/// What to find the odds of. A `&str` converts to [`Name`](Self::Name).
///
/// An entry with a sub-table counts when that table is rolled, and its means are those of all
/// the items in it.
///
/// ```
/// use loot_table::odds::{Odds, Target};
///
/// loot_table::loot_table! { Sword: 1, Rare: 1 => table!<Sword: 1, Nothing: 1> }
///
/// let mut odds = Odds::of(Loot::table());
/// assert_eq!(odds.rate("Sword")?.chance.to_f64(), 0.75);
/// assert_eq!(odds.rate(Target::Path(&["Rare", "Sword"]))?.chance.to_f64(), 0.25);
/// assert_eq!(odds.rate(Target::SubTable(&["Rare"]))?.chance.to_f64(), 0.5);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// Every entry of this name, at any depth. If an item has the name, only the items.
    ///
    /// Text that is no entry's name is read as an assertion's target is: `Rare.Sword`, `_`, or
    /// `Sword { Flaming, Damage >= 8 }` for the stacks whose properties meet those conditions.
    Name(&'a str),
    /// The entry reached by these names, from the table's own entries down. If an item and an
    /// entry with a sub-table are both there, the item.
    Path(&'a [&'a str]),
    /// The entry with a sub-table at this path, even where an item beside it has its name.
    SubTable(&'a [&'a str]),
    /// Any item at all.
    AnyItem,
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}
