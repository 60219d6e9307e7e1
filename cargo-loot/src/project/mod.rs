//! Finds the tables of files, folders and packages, and compiles them. No fault in them is
//! printed here.
//!
//! [`search`] reads the files, [`groups`] sorts data files into the [`Unit`]s that are compiled
//! together, and [`links`] follows the paths from one `loot_table!` to another.

mod cargo;
mod graph;
mod groups;
mod links;
mod packages;
pub mod paths;
mod resolve;
mod search;
mod unit;

pub use self::cargo::Cargo;
pub use self::graph::reachable;
pub use self::links::{Links, Loss};
pub use self::packages::{Chosen, Packages, Selection};
pub use self::search::{Inputs, Project, git, is_built, may_hold_tables};
pub use self::unit::{TableRef, Unit};
