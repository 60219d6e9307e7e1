//! What differs between two versions of a game.

pub mod digests;
