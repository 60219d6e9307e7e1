//! Exact odds, worked out from a plan so that they describe what is really rolled.

mod amount;
mod analysis;
mod assertions;
mod budget;
mod caps;
mod distribution;
mod error;
mod figure;
mod graph;
mod item_figures;
mod matcher;
mod measure;
mod ordered;
mod pity;
mod probe;
mod properties;
#[cfg(test)]
mod tests;
mod unfold;
mod unique;

// First, since rustdoc lists the methods of `Odds` in the order of their modules.
#[cfg(feature = "odds")]
mod query;

#[cfg(feature = "odds")]
mod by_item;
#[cfg(feature = "odds")]
mod collect;
#[cfg(feature = "odds")]
mod pity_entries;
#[cfg(feature = "odds")]
mod rates;
#[cfg(feature = "odds")]
mod simulation;
#[cfg(feature = "odds")]
mod sources;
#[cfg(feature = "odds")]
mod totals;
#[cfg(feature = "odds")]
mod wait;
#[cfg(feature = "odds")]
mod whole_roll;
#[cfg(feature = "odds")]
mod worth;

pub use error::{OddsError, OddsErrorKind};
pub use figure::{Figure, short_fraction};
#[cfg(feature = "odds")]
pub use {
    pity_entries::{PityEntries, PityEntry},
    query::Odds,
    rates::{Rate, Rates},
    simulation::{Simulation, Tally},
    sources::{roots, sources},
    wait::Wait,
    worth::{ItemWorth, Worth},
};

pub(crate) use assertions::judge;
pub(crate) use probe::{PityEffect, Probe, Question};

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
