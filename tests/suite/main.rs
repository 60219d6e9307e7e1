//! The tests of behaviour, in one program so that they link once.

mod reference;
mod support;

mod advice;
mod columns;
mod decks;
mod die_tables;
mod exactness;
mod file_forms;
mod files;
mod golden;
mod handles;
mod language;
mod large;
mod legality;
mod limits;
mod mangled;
mod manual;
mod manual_warnings;
mod odds;
mod odds_types;
mod odds_warnings;
mod ordinary;
mod parameters;
mod pity;
mod pity_odds;
mod projects;
mod properties;
mod saves;
mod sheets;
mod shipped_games;
mod stack;
mod stated_odds;
mod typed;
mod warnings;
mod weights;
