//! The commands that print text. Each opens the game, asks a question and renders the answer.

pub mod check;
pub mod diff;
pub mod game;
pub mod table;
