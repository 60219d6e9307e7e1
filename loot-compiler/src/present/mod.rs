//! Tables and their odds as people read them.

pub mod describe;
#[cfg(feature = "odds")]
pub mod layout;
pub mod lint;
#[cfg(feature = "odds")]
mod tables;
