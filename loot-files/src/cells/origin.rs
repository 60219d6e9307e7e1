//! The spans of a sheet's rows and cells.

use loot_compiler::{Notation, Span};

/// A workbook's span has the number of its tab above the row, so that spans sort by tab.
const ROW_BITS: u32 = 21;

/// Which file, and which tab of it, a sheet is.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    file: u32,
    /// From 1, or 0 for a file that is one sheet.
    tab: u32,
}

impl Origin {
    pub(crate) fn file(file: u32) -> Self {
        Self { file, tab: 0 }
    }

    /// The tab at `index`, which is below `limits::TABS`.
    #[cfg(feature = "workbooks")]
    pub(crate) fn tab(file: u32, index: usize) -> Self {
        const { assert!(crate::limits::TABS < 1 << (32 - ROW_BITS)) };
        Self { file, tab: index as u32 + 1 }
    }

    /// The index of the tab, and the row, that the `line` of a workbook's span stands for.
    pub(crate) fn tab_and_row(line: u32) -> (Option<usize>, u32) {
        (((line >> ROW_BITS) as usize).checked_sub(1), line % (1 << ROW_BITS))
    }

    /// A row from 1, or with 0 the whole sheet.
    pub(crate) fn row(self, row: u32) -> Span {
        Span::File {
            file: self.file,
            line: self.tab << ROW_BITS | row,
            column: 0,
            notation: Notation::Sheet,
        }
    }

    /// The cell at `at`, from 0, in that row.
    pub(crate) fn cell(self, row: u32, at: usize) -> Span {
        let (line, column) = (self.tab << ROW_BITS | row, at as u32 + 1);
        Span::File { file: self.file, line, column, notation: Notation::Sheet }
    }

    /// The end of a message for a sheet that may never have been meant for tables.
    pub(crate) fn or_rename(self) -> &'static str {
        if self.tab == 0 { "" } else { ", or if this tab holds notes, rename it to start with `#`" }
    }
}

/// A column as spreadsheets name it: 1 is `A` and 27 is `AA`.
pub(crate) fn letters(column: u32) -> String {
    let before = (column - 1) / 26;
    let last = char::from(b'A' + ((column - 1) % 26) as u8);
    if before == 0 { last.into() } else { format!("{}{last}", letters(before)) }
}
