//! A table's kind in words. No other answer looks at a kind.

use loot_compiler::model::{Kind, Table};

use crate::output::counted;

/// How JSON and CSV spell a kind, and what a roll of it does.
fn spellings(table: &Table) -> (&'static str, &'static str) {
    match table.kind {
        Kind::One => ("one", "picks one entry"),
        Kind::All => ("all", "rolls every entry"),
        Kind::First => ("first", "takes the first entry that passes"),
    }
}

/// A table's kind, as JSON and CSV spell it.
pub fn kind(table: &Table) -> &'static str {
    spellings(table).0
}

/// What a roll does, like `rolls every entry, for at most 3 stacks`.
pub fn action(table: &Table) -> String {
    let cap = table.cap.map(|cap| format!(", for at most {}", counted(cap as usize, "stack")));
    format!("{}{}", spellings(table).1, cap.unwrap_or_default())
}

/// Whether a reader takes the rows of such an inline table the right way without being told.
pub fn is_plain_pick(table: &Table) -> bool {
    table.kind == Kind::One
}
