//! The commands that print text.

pub mod check;
pub mod collect;
mod data;
pub mod diff;
pub mod list;
pub mod odds;
mod page;
pub mod roll;
pub mod simulate;
pub mod sources;
mod subject;
pub mod values;
