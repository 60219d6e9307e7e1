//! The data files of `loot-table`. JSON, sheets, `.loot` files and definitions become the same syntax tree as
//! inline tables, and patches change that tree before it is checked.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! macros and `cargo loot`, and may change in any release.

mod cells;
mod compile;
mod definition;
mod error;
mod file;
mod float;
mod folder;
mod foreign;
mod game;
#[cfg(feature = "rust")]
pub mod include;
mod json;
mod lex;
pub mod limits;
mod loot;
mod mentions;
mod patch;
mod position;
mod prices;
mod problem;
mod read;
mod sheet;
mod text;
mod tree;
mod values;
#[cfg_attr(not(feature = "workbooks"), path = "workbook/absent.rs")]
mod workbook;

pub use compile::{compile, compile_renamed, compile_sound_part, load};
pub use definition::{Chance, Definition, Definitions, Entry, Formula, Pity};
pub use error::{LoadError, in_patch, refusal};
pub use file::{File, Format, too_large};
pub use folder::{Opener, is_passed_over, read_to_limit};
pub use game::{Compiled, Game, Layer, NO_TABLES, Skipped};
pub use loot_compiler::Emitted;
pub use mentions::{Mention, NameKind, Outline, Renamer, Role};
pub use prices::Prices;
pub use problem::{Problem, ProblemKind};
pub use sheet::UnreadColumn;
