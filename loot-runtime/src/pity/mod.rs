//! Pity: chances that grow with every miss.

pub(crate) mod claim;
mod counters;
mod rules;
#[cfg(feature = "serde")]
pub mod save;
mod state;

#[cfg(feature = "alloc")]
mod map;

#[cfg(feature = "alloc")]
pub use map::PityMap;
pub use rules::Gates;
pub use state::{DeclaredPity, PityState};

pub(crate) use counters::{ByName, Counters, Store};
