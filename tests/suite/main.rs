//! The tests of behaviour, in one program so that they link once.

mod reference;
mod support;

mod exactness;
mod handles;
mod language;
mod large;
mod odds;
mod parameters;
mod pity;
mod properties;
mod saves;
mod shipped_games;
mod weights;
