//! Drop tables that the compiler checks: the odds you write are exactly the odds you ship.
//!
//! ```
//! use loot_table::{LootRng, loot_table};
//!
//! loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, Nothing: 5 }
//!
//! let mut rng = LootRng::new(42); // or any rand 0.10 generator
//! match Loot::roll(&mut rng) {
//!     Loot::Rare(LootRare::Sword) => println!("a sword!"),
//!     other => println!("{other:?}"),
//! }
//! ```
//!
//! A roll never allocates or fails, and a seed gives the same drops on every platform and in
//! every release.
//!
//! The manual is in [`guide`]. Start with its [tutorial](guide::tutorial).
//!
//! | To | Use |
//! |---|---|
//! | Write tables, with quantities, parameters, pity and assertions | [`loot_table!`] |
//! | Seed, key and save a generator | [`LootRng`] |
//! | Roll with another version of rand, or any other generator | [`from_fn`] |
//! | Pass a table around, or filter its items | [`Table`] |
//! | Read a drop's properties, its tier, or whether pity gave it | [`Stack`] |
//! | Keep a table with its arguments in a component | `BoundTable` |
//! | Change weights during play | [`Weights`] |
//! | Draw without putting back, as from a shuffle bag | [`Deck`] |
//! | Draw from a list that exists only at run time | [`pick`], `Weighted` |
//! | Keep tables in a `.loot` file, JSON or a spreadsheet | [`include_tables!`], [`Tables`] |
//! | Make tables from the game's own data, such as RON | `Definition` |
//! | Let mods patch the tables | `TablesBuilder` |
//! | Write code that is generic over tables | [`traits`] |
//! | Show exact rates in the game | `odds::Odds` |
//!
//! # Features
//!
//! With none, the crate is `no_std` and needs no allocator. No feature changes a drop.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | `BoundTable`, `Weighted`, `PityMap`, `Filtered` and `Tables::with_items` |
//! | `std` | `alloc`, and the standard library for the features that need it |
//! | `serde` | Saves of [`LootRng`], pity states, [`Weights`], [`Deck`], entries and [`Drops`]; a `Definition` inside an asset |
//! | `odds` | Exact odds and simulations at run time; needs `std` |
//! | `files` | `include "..";` and [`include_tables!`] |
//! | `load` | `Tables::load`, `Tables::builder` and `Definition`, for a game's own data, hot reloading and mods; needs `std` |
//! | `workbooks` | `.xlsx` files, wherever `files` or `load` reads a file; needs Rust 1.89 |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod distribution;
mod from_fn;
#[cfg(feature = "load")]
mod load;
mod macros;
mod rng;
mod tables;
#[cfg(feature = "alloc")]
mod with_items;

#[doc(hidden)]
pub mod __private;

pub use distribution::TableDistribution;
pub use from_fn::{FromFn, from_fn};
pub use loot_runtime::UnknownName;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use loot_runtime::handle::BoundTable;
pub use loot_runtime::handle::{Arg, PossibleItems, Roll, RollError, RollErrorKind, Stack, Table};
pub use loot_runtime::lists::{Weight, WeightError, WeightErrorKind, pick};
pub use loot_runtime::pity::PityState;
pub use loot_runtime::properties::Property;
pub use loot_runtime::typed::{Deck, Drops, Items, OwnedStack, Stacks, Weights};
#[cfg(feature = "alloc")]
pub use loot_runtime::{handle::Filtered, lists::Weighted, pity::PityMap};
pub use rng::LootRng;
pub use tables::{Tables, TablesIter};
#[cfg(feature = "alloc")]
pub use with_items::UnknownItems;

#[cfg(feature = "load")]
pub use load::TablesBuilder;
#[cfg(feature = "load")]
pub use loot_files::{Definition, Entry, LoadError, Pity, Problem, ProblemKind, Skipped};

/// Traits for code that is generic over tables, which generated types implement by themselves, and
/// for the values of a definition.
///
/// ```
/// use loot_table::traits::{Contents, Plain};
/// use loot_table::{LootRng, loot_table};
///
/// loot_table! {
///     enum Purse { Coin(2): 9, Gem(2): 1 }
///     struct Hoard { Purses[3] => Purse }
/// }
///
/// fn count<T: Plain + Contents>(rng: &mut LootRng) -> u32 {
///     T::roll(rng).items().map(|(_, quantity)| quantity).sum()
/// }
///
/// let rng = &mut LootRng::new(1);
/// assert_eq!((count::<Purse>(rng), count::<Hoard>(rng)), (2, 6));
/// ```
pub mod traits {
    #[cfg(feature = "load")]
    pub use loot_files::{Chance, Formula};
    pub use loot_runtime::typed::traits::{Adjustable, Contents, Generator, Named, Outcome, Plain};
}

/// Exact odds at run time, for a rates screen or a legal disclosure (feature `odds`).
///
/// ```
/// use loot_table::odds::Odds;
///
/// loot_table::loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, Nothing: 5 }
///
/// let mut odds = Odds::of(Loot::table());
/// assert_eq!(odds.rate("Sword")?.chance.fraction().unwrap(), "1/10");
/// assert_eq!(odds.wait("Sword")?.rolls_for(0.9), Some(22));
/// println!("{}", odds.items()?);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[cfg(feature = "odds")]
pub mod odds {
    pub use loot_odds::{
        Count, Figure, ItemWorth, Odds, OddsError, OddsErrorKind, Rate, Rates, Sample, Simulation,
        Tally, Target, Total, Wait, Worth, roots, sources,
    };
}

#[cfg(doc)]
pub mod guide;
