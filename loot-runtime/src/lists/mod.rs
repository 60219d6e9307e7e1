//! Draws from lists that exist only at run time.

mod single_pass;
mod weight;
#[cfg(feature = "alloc")]
mod weighted;

pub use single_pass::pick;
pub use weight::{Weight, WeightError, WeightErrorKind};
#[cfg(feature = "alloc")]
pub use weighted::Weighted;

pub(crate) use weight::{Decimal, Refusal};
