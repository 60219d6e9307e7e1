//! A table's kind in words. Nothing else in the tool looks at a kind.

use loot_compiler::model::{Kind, Table};

use crate::output::counted;

struct Words {
    key: &'static str,
    action: &'static str,
    effect_of_order: &'static str,
}

fn words(table: &Table) -> Words {
    match table.kind {
        Kind::One => Words {
            key: "one",
            action: "picks one entry",
            effect_of_order: "a seed can give other drops, and chances that pass 100% are cut in \
                              this order",
        },
        Kind::All => Words {
            key: "all",
            action: "rolls every entry",
            effect_of_order: "a seed can give other drops, or the same in another order",
        },
        Kind::First => Words {
            key: "first",
            action: "takes the first entry that passes",
            effect_of_order: "entries are tried in this order, so the earlier takes from the later",
        },
    }
}

/// A table's kind, as JSON and CSV spell it.
pub fn kind(table: &Table) -> &'static str {
    words(table).key
}

/// What a roll does, like `rolls every entry, for at most 3 stacks`.
pub fn action(table: &Table) -> String {
    let cap = table.cap.map(|cap| format!(", for at most {}", counted(cap as usize, "stack")));
    format!("{}{}", words(table).action, cap.unwrap_or_default())
}

/// What it does to move a row.
pub fn effect_of_order(table: &Table) -> &'static str {
    words(table).effect_of_order
}

/// Whether a reader takes the rows of such an inline table the right way without being told.
pub fn is_plain_pick(table: &Table) -> bool {
    table.kind == Kind::One
}
