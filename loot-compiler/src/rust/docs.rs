//! The odds that rustdoc shows.

use crate::model::Model;
use crate::numbers::text::grouped;
use crate::syntax::Spelling;

pub use crate::present::describe::markdown as escaped;
use crate::present::describe::{self, Style};

/// A longer table on a type would cost build time and be read by no one.
const MOST_LISTED: usize = 100;

/// The Markdown for one table.
#[derive(Debug)]
pub struct Docs {
    /// For the type: a table of its rows.
    pub table: String,
    /// A sentence for each row.
    pub rows: Vec<String>,
}

/// The docs of every table of a model that has no errors.
pub fn of(model: &Model) -> Vec<Docs> {
    let described = model.tables.iter().zip(describe::rows(model, Style::Markdown));
    let docs = described.map(|(table, rows)| {
        let verb = Spelling::of(table.kind).verb;
        let cap = table.cap.map_or_else(String::new, |cap| {
            format!(", and stops after {} stack{}", grouped(cap), if cap == 1 { "" } else { "s" })
        });
        let mut listing = format!(
            "A roll {verb} these entries{cap}.\n\n| Entry | Odds | Gives |\n|---|---|---|\n"
        );
        for (row, text) in table.rows.iter().zip(&rows).take(MOST_LISTED) {
            let [odds, gives] = [&text.odds, &text.gives].map(|cell| cell.replace("||", "\\|\\|"));
            listing += &format!("| {} | {odds} | {gives} |\n", escaped(&row.name.text));
        }
        if let Some(more @ 1..) = rows.len().checked_sub(MOST_LISTED) {
            listing +=
                &format!("\nAnd {} more, each with its odds in its own docs.\n", grouped(more));
        }
        let sentence = |text: &describe::RowText| match text.gives.as_str() {
            "" => format!("Odds: {}.", text.odds),
            gives => format!("Odds: {}. Gives {gives}.", text.odds),
        };
        Docs { table: listing, rows: rows.iter().map(sentence).collect() }
    });
    docs.collect()
}
