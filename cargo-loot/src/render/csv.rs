//! CSV. Users' text stays text in a spreadsheet.

use std::io;

use csv::WriterBuilder;
use loot_compiler::printable;

use crate::error::Result;
use crate::output::Output;

pub fn print_csv(rows: impl IntoIterator<Item = Vec<String>>, out: &mut Output) -> Result {
    let mut writer = WriterBuilder::new().flexible(true).from_writer(Vec::new());
    rows.into_iter().try_for_each(|row| writer.write_record(row)).map_err(io::Error::from)?;
    writer.flush()?;
    out.data(writer.get_ref())
}

/// Puts a `'` before text that a spreadsheet would run as a formula.
///
/// Where `;` separates, a cell starts after each one: quotes do not help, as they count only at
/// the start of a cell. A tab is spelt out.
pub fn as_text(text: &str) -> String {
    let guarded = |cell: &str| {
        let is_formula = cell
            .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    printable(text).split_inclusive(';').map(guarded).collect()
}
