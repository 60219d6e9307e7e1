//! A review of two versions.

pub mod json;
pub mod text;
