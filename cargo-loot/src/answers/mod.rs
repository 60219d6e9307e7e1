//! The answers to questions about a game, as plain data. Nothing here prints.
//!
//! A question is a method of [`Calculator`], and its answer is a struct in the same file. The
//! terminal, JSON, the server and the report all render those structs.

mod calculator;
mod export;
mod list;
mod properties;
mod rolls;
mod rules;
mod solve;
mod sources;
mod sweep;
mod table;
mod total;
mod waits;
pub mod words;
mod worth;

pub use self::calculator::{Calculator, Call};
pub use self::export::TableExport;
pub use self::list::TableSummary;
pub use self::properties::{braced, conditions_of};
pub use self::rolls::{Dropped, Simulated, Stack, random_seed};
pub use self::rules::{RowRule, Rulebook, Rules};
pub use self::solve::{Solution, can_solve, read_chance};
pub use self::sources::{Source, Sources, SourcesQuestion};
pub use self::sweep::Sweep;
pub use self::table::{ItemOdds, PityOdds, TableOdds, TableQuestion, base_chance};
pub use self::total::Total;
pub use self::waits::{Collection, MILESTONES, WaitSummary};
pub use self::worth::{Worth, read_prices};
