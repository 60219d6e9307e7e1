//! CSV. Users' text stays text in a spreadsheet.

use std::io;

use csv::{QuoteStyle, WriterBuilder};
use loot_compiler::printable;

use crate::error::Result;
use crate::output::Output;

pub fn print_csv(rows: impl IntoIterator<Item = Vec<String>>, out: &mut Output) -> Result {
    let mut bytes = Vec::new();
    for row in rows {
        // Some spreadsheets split at a `;` outside quotes, and would run what follows it.
        let can_split = row.iter().any(|cell| cell.contains(';'));
        let style = if can_split { QuoteStyle::NonNumeric } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).from_writer(&mut bytes);
        writer.write_record(row).map_err(io::Error::from)?;
        writer.flush()?;
    }
    out.data(&bytes)
}

/// Puts a `'` before text that a spreadsheet would run as a formula.
///
/// Where `;` separates, a strict reader sees quotes only at the start of a line, and begins a cell
/// after any other `;`. A tab is spelt out.
pub fn as_text(text: &str) -> String {
    let guarded = |(at, cell): (usize, &str)| {
        let is_formula = cell
            .trim_start_matches(|c: char| at == 0 && c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    printable(text).split_inclusive(';').enumerate().map(guarded).collect()
}
