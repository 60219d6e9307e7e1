//! The plan types of `loot-table`, and the only code that rolls them.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves
//! generated code and the compiler, and may change in any release.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod handle;
pub mod lists;
pub mod pick;
pub mod pity;
pub mod plan;
pub mod properties;
pub mod sample;
#[cfg(feature = "serde")]
pub mod save;
pub mod typed;

mod bits;
mod unknown_name;

pub use unknown_name::UnknownName;
