//! The commands that print text.

pub mod check;
pub mod diff;
pub mod odds;
pub mod roll;
pub mod simulate;
