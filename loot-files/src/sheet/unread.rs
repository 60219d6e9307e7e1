//! The columns that are not read. Each must be marked as notes, or only number the rows.

use std::collections::BTreeMap;
use std::fmt;

use loot_compiler::{Lint, Report, quoted};

use super::header::Header;
use super::row::Row;
use super::table::kind_and_cap;
use crate::cells::{Sheet, letters};

const NOTES: [&str; 5] = ["note", "notes", "comment", "comments", "description"];

/// A column of a sheet that is filled and not read. It prints like ``E (`notes`)``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadColumn {
    /// Its place, from 1.
    column: u32,
    /// Its heading as typed, which may be empty.
    heading: String,
    /// The tab that it is on, in a workbook.
    tab: Option<String>,
}

impl fmt::Display for UnreadColumn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heading.as_str() {
            "" => write!(f, "{} (no heading)", letters(self.column)),
            heading => write!(f, "{} ({})", letters(self.column), quoted(heading)),
        }?;
        self.tab.iter().try_for_each(|tab| write!(f, " of the tab {}", quoted(tab)))
    }
}

/// The filled cells that have not been read so far.
#[derive(Default)]
pub(super) struct Unread {
    /// By place.
    columns: BTreeMap<usize, Column>,
    /// The places of the columns that are read on some rows only.
    partly_read: Vec<usize>,
    entries: usize,
}

struct Column {
    /// The row and the text of its first cell.
    first: (u32, String),
    /// Whether that row is an entry with no odds.
    lacks_odds: bool,
    /// The row and the number of its last cell, while they count the rows.
    count: Option<(u32, u32)>,
    entries: usize,
}

impl Unread {
    /// Takes note of a row's cells outside the known columns, but for its `odds` and its `allow`.
    pub(super) fn observe(
        &mut self,
        row: &Row<'_>,
        odds: [Option<usize>; 2],
        allow: Option<usize>,
    ) {
        let (number, is_entry) = (row.record.row, usize::from(row.raw("name").is_some()));
        self.entries += is_entry;
        for (at, cell) in (0..row.record.cells.len()).filter_map(|at| Some((at, row.value_at(at)?)))
        {
            if odds.contains(&Some(at)) {
                if !self.partly_read.contains(&at) {
                    self.partly_read.push(at);
                }
            } else if row.header.known_places().chain(allow).all(|known| known != at) {
                let count = cell.text.parse().ok().map(|count| (number, count));
                let column = self.columns.entry(at).and_modify(|column| {
                    // Rows that are left out may have numbers too.
                    column.count = count.filter(|&(_, count)| {
                        column
                            .count
                            .is_some_and(|(row, last)| last < count && count - last <= number - row)
                    });
                });
                let lacks_odds = row.lacks_odds() && odds == [None; 2];
                let first = || (number, cell.text.into());
                column
                    .or_insert_with(|| Column { first: first(), lacks_odds, count, entries: 0 })
                    .entries += is_entry;
            }
        }
    }

    /// Reports the columns that may have been meant to be read, and lists all that were not.
    pub(super) fn finish(
        self,
        header: &Header,
        sheet: &Sheet<'_>,
        report: &mut Report,
    ) -> Vec<UnreadColumn> {
        let mut listed = Vec::new();
        for (&at, column) in &self.columns {
            let heading = header.typed.get(at).cloned().unwrap_or_default();
            let unread = UnreadColumn { column: at as u32 + 1, heading, tab: None };
            let key = header.headings.get(at).map_or("", String::as_str);
            let (row, cell) = &column.first;
            // Tiers like 3, 4 and 5 count up too, and 1, 2 and 3 may be the only odds there are.
            let starts_a_count = matches!(key, "" | "id") && self.entries > 1
                || cell.parse() == Ok(1) && (header.has_odds() || key == "id");
            let numbers_the_rows = column.count.is_some()
                && column.entries == self.entries
                && starts_a_count
                && header.meaning(at).is_none();
            if !key.starts_with('#') && !NOTES.contains(&key) && !numbers_the_rows {
                let advice = if self.partly_read.contains(&at) {
                    "other rows take their odds from it, so empty this cell, or make it the row's odds".into()
                } else {
                    format!(
                        "{}, or start its heading with `#` if it holds notes",
                        column.fix(at, header)
                    )
                };
                let message = format!(
                    "column {unread} is not read, but row {row} has {} in it: {advice}",
                    quoted(cell)
                );
                report.warning(Lint::UnreadColumn, sheet.origin.cell(header.row, at), message);
            }
            listed.push(UnreadColumn { tab: sheet.tab_name().map(Into::into), ..unread });
        }
        listed
    }
}

impl Column {
    /// What to do with the column at `at` if it is no notes.
    fn fix(&self, at: usize, header: &Header) -> String {
        let cell = self.first.1.to_ascii_lowercase();
        let (column, condition) = match header.meaning(at) {
            Some("chance") if !self.lacks_odds => return "keep a row's odds in one cell".into(),
            Some(column) => (column, ""),
            None if header.roll_place() == Some(at) => {
                return "it holds a die's faces only in a `one_of` where no row has odds, so give odds under `chance`, or head it `rolls` if it says how often to roll a sub-table".into();
            }
            None if kind_and_cap(&cell).is_some() => ("kind", ""),
            None if cell == "true" || cell == "false" => ("if", " if they turn rows on and off"),
            None if header.only_table.is_some() => ("table", " if they name tables"),
            None if self.lacks_odds => ("chance", " if they are odds, like `5%` or `1/20`"),
            None => {
                return "move its values to a column that is read, like `quantity` or `if`".into();
            }
        };
        format!("put its values under `{column}`{condition}")
    }
}
