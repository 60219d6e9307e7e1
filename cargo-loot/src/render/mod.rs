//! Answers as text, Markdown, CSV and JSON. Nothing here works out a figure.
//!
//! `document`, `csv` and `json` are the formats. Each other module prints one kind of answer.

pub mod csv;
pub mod diff;
pub mod document;
pub mod export;
pub mod json;
pub mod list;
pub mod rolls;
pub mod solve;
pub mod sources;
pub mod sweep;
pub mod table;
pub mod total;
pub mod waits;
pub mod worth;
