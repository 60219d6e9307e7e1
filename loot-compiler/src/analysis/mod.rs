//! The questions that assertions and lints put to the exact odds.

mod assertions;
mod probe;

pub use assertions::judge;
pub(crate) use probe::{Probe, Question};
