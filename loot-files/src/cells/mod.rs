//! The cells of a sheet, whether it is CSV text or a tab of a workbook.

#[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
pub(crate) mod grid;
mod origin;
mod records;

use std::borrow::Cow;

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported};

pub(crate) use grid::Content;
use grid::Grid;
pub(crate) use origin::{Origin, letters};
pub(crate) use records::{CUT_OFF, Record, is_spreadsheet_error};
use records::{Records, TextRecords};

/// How many rows are searched for a header that is incomplete or misspelt.
pub(crate) const MOST_TITLES: usize = 100;

/// The delimiter of a tab, whose cells need nothing between them.
pub(crate) const NO_DELIMITER: u8 = 0;

/// A CSV or TSV file, or one tab of a workbook.
pub(crate) struct Sheet<'t> {
    pub(crate) origin: Origin,
    cells: Cells<'t>,
}

enum Cells<'t> {
    /// Text whose lines end with `\n` alone.
    Text(Cow<'t, str>),
    #[cfg_attr(not(feature = "workbooks"), allow(dead_code))]
    Tab(String, Grid),
}

impl<'t> Sheet<'t> {
    pub(crate) fn text(text: &'t str, file: u32) -> Self {
        let text = match text.contains('\r') {
            true => text.replace("\r\n", "\n").replace('\r', "\n").into(),
            false => text.into(),
        };
        Self { origin: Origin::file(file), cells: Cells::Text(text) }
    }

    #[cfg(feature = "workbooks")]
    pub(crate) fn tab(name: String, origin: Origin, grid: Grid) -> Self {
        Self { origin, cells: Cells::Tab(name, grid) }
    }

    pub(crate) fn tab_name(&self) -> Option<&str> {
        if let Cells::Tab(name, _) = &self.cells { Some(name) } else { None }
    }

    /// False only if no cell has `word` in it. It is quick, since no rows are split.
    pub(crate) fn may_contain(&self, word: &str) -> bool {
        if let Cells::Text(text) = &self.cells { text.contains(word) } else { true }
    }

    /// What may stand between the cells.
    pub(crate) fn delimiters(&self) -> &'static [u8] {
        if self.tab_name().is_some() { &[NO_DELIMITER] } else { b",;\t|" }
    }

    pub(crate) fn records(&self, delimiter: u8) -> Records<'_> {
        match &self.cells {
            Cells::Text(text) => Records::Text(Box::new(TextRecords::new(text, delimiter))),
            Cells::Tab(_, grid) => Records::Grid(grid.records()),
        }
    }

    /// Calls `each` with every row, until there are too many errors.
    pub(crate) fn each_row(
        &self,
        delimiter: u8,
        report: &mut Report,
        mut each: impl FnMut(&Record<'_>, &mut Report) -> Parsed<()>,
    ) -> Parsed<()> {
        let mut records = self.records(delimiter);
        while !report.is_full() {
            match records.next() {
                Ok(Some(record)) => each(&record, report)?,
                Ok(None) => return Ok(()),
                Err((row, message)) => return Err(report.error(self.origin.row(row), message)),
            }
        }
        Err(Reported)
    }
}
