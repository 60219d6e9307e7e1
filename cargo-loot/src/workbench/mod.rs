//! The designer's page, and the answers to its questions.

pub mod api;
pub mod page;
pub mod report;
pub mod serve;
