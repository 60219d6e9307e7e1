//! Tables and their odds as people read them.

mod cap;
pub mod describe;
pub(crate) mod lint;
mod pity;
mod stated;
