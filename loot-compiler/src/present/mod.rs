//! Tables and their odds as people read them.

mod cap;
pub mod describe;
#[cfg(feature = "odds")]
pub mod layout;
pub(crate) mod lint;
mod pity;
mod stated;
#[cfg(feature = "odds")]
mod tables;
