//! What the commands and the workbench both say of a table.

use loot_compiler::model::{Kind, Table};

use crate::output::counted;

/// The shares of players for whom a wait is given.
pub const MILESTONES: [f64; 3] = [0.5, 0.9, 0.99];

/// As JSON and CSV spell it.
pub fn kind(kind: Kind) -> &'static str {
    match kind {
        Kind::One => "one",
        Kind::All => "all",
        Kind::First => "first",
    }
}

/// What a roll does.
pub fn does(table: &Table) -> String {
    let does = match table.kind {
        Kind::One => "picks one entry",
        Kind::All => "rolls every entry",
        Kind::First => "takes the first entry that passes",
    };
    let cap = table.cap.map(|cap| format!(", for at most {}", counted(cap as usize, "stack")));
    format!("{does}{}", cap.unwrap_or_default())
}
