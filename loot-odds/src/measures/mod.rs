//! What is worked out by folding the graph.
//!
//! | Module | Measures |
//! |---|---|
//! | `figures` | The chance and the means of each item. Among weights, `race` serves its unique picks. `capped` follows the rows under its outermost cap. |
//! | `support` | Which items can drop |
//! | `bounds` | The most stacks in a roll |
//! | `digest` | Whether two tables roll alike |
//! | `ordered` | Anything that adds up over events, with the order of stacks, which a cap needs |
//!
//! `ordered` has three uses: `hits` gives the figures under a cap, `totals` the joint odds of
//! several totals, and `summary` deviations and ranges.

mod bounds;
mod capped;
mod digest;
mod float_race;
mod hits;
mod lists;
mod race;
mod support;

pub(crate) mod figures;
pub(crate) mod ordered;
pub(crate) mod subsets;
#[cfg(feature = "questions")]
pub(crate) mod summary;
pub(crate) mod totals;

pub(crate) use bounds::Bounds;
pub(crate) use digest::Digest;
pub use digest::Selectable;
pub(crate) use figures::Figures;
pub(crate) use lists::Joint;
pub(crate) use support::CanDrop;
pub use support::Support;
