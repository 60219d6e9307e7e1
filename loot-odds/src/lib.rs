//! The exact odds of `loot-table`, worked out from a plan so that they describe what is rolled.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! compiler and `cargo loot`, and may change in any release.

mod amount;
mod analysis;
mod budget;
mod conditions;
mod distribution;
mod error;
mod expected;
mod figure;
mod fold;
mod graph;
mod item_figures;
mod matcher;
mod measures;
mod memory;
mod pity;
mod pool;
#[cfg(feature = "questions")]
mod questions;
mod statistic;
#[cfg(test)]
mod tests;

#[cfg(feature = "questions")]
pub mod layout;
pub mod limits;
pub mod numbers;
pub mod target;
#[cfg(feature = "questions")]
pub mod target_text;
pub mod text;

pub use analysis::Analysis;
#[cfg(feature = "questions")]
pub use budget::steps_taken;
pub use error::{OddsError, OddsErrorKind};
pub use expected::{Expected, Unanswered};
pub use figure::{Figure, exact_fraction, short_fraction};
pub use graph::{NodeId, Origin};
pub use measures::{Selectable, Support};
#[cfg(feature = "questions")]
pub use pity::counters;
#[cfg(feature = "questions")]
pub use questions::{
    Count, ItemWorth, Odds, PityEntries, PityEntry, Rate, Rates, Sample, Simulation, Tally, Total,
    Wait, Worth, histogram, roots, sources, written_rates_with,
};
pub use statistic::Statistic;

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
    /// With `|` between several of those, it is [any of them](Self::AnyOf).
    Name(&'a str),
    /// The entry reached by these names, from the table's own entries down. If an item and an
    /// entry with a sub-table are both there, the item.
    Path(&'a [&'a str]),
    /// The entry with a sub-table at this path, even where an item beside it has its name.
    SubTable(&'a [&'a str]),
    /// Any item at all.
    AnyItem,
    /// Whatever meets at least one of these. A stack that meets several counts once.
    AnyOf(&'a [Target<'a>]),
}

impl<'a> From<&'a str> for Target<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}
