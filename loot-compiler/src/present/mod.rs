//! Tables and their odds as people read them.

pub mod canonical;
pub(crate) mod cap;
pub mod describe;
pub(crate) mod pity;
pub(crate) mod stated;
