//! The rows that are skipped: titles above the header, and comments. Neither may hide an entry.

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, quoted};

use super::phrases::{Names, spaced};
use super::row::Row;

pub(crate) const ABOVE_HEADER: &str = "this row stands above the header, as after sorting a sheet with its header: move the header to the top, or start the row with `#` if it is a title";

/// Refuses a row above the header that would have been read below it.
pub(super) fn check_title(row: &Row<'_>, names: &Names, report: &mut Report) -> Parsed<()> {
    let Some(table) = row.raw("table") else { return Ok(()) };
    let odds = row.raw("weight").or(row.raw("chance")).or(row.roll());
    let odds = odds.or_else(|| row.at(row.spare_chance()?));
    let has_name = row.raw("name").is_some();
    // With no column `table`, a name alone can be an entry of an `all_of`.
    let may_be_bare = row.header.only_table.is_some() && row.header.place("kind").is_some();
    let is_read = names.tables.contains(&spaced(table.text)) && row.filled_cells() > 1
        || has_name
            && (may_be_bare || odds.is_some_and(|odds| odds.text.contains(char::is_numeric)))
        || row.declares();
    if is_read { Err(report.error(row.span(), ABOVE_HEADER)) } else { Ok(()) }
}

/// Refuses an entry whose first cell, at `at`, may be a value like `#FFD700` and no comment.
pub(super) fn check_comment(row: &Row<'_>, at: usize, report: &mut Report) -> Parsed<()> {
    let cell = row.record.cell(at);
    let word = &cell[1..];
    let is_colour =
        matches!(word.len(), 6 | 8) && word.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_value = word.starts_with(char::is_alphanumeric)
        && (is_colour || row.header.known_places().all(|known| known != at));
    if !is_value || row.raw("table").and(row.raw("name")).is_none() {
        return Ok(());
    }
    let message = format!(
        "{} could be a value, or leave its row out: to keep the row, put another column first; to leave it out, put a space after the `#`",
        quoted(cell)
    );
    Err(report.error(row.cell_span(at), message))
}
