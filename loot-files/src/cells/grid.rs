//! A tab of a workbook: cells that know their place and what they hold.

use std::ops::Range;

use super::records::{Record, tidy};

pub(crate) const UNSAVED: &str = "this cell's formula has no stored value: open the workbook in a spreadsheet, recalculate it, and save it";

/// What a cell holds. Only text and numbers can be read, but notes may be anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    Text,
    /// Spelt with a decimal point and no separators.
    Number,
    /// A number above 0 in a format like `# ?/?`. It is spelt as a chance if it is below 1.
    Fraction,
    /// A number whose format leaves in doubt what it stands for.
    UnclearNumber,
    Date,
    Time,
    /// Like `#REF!`.
    Error,
    /// A formula whose value was never worked out.
    Unsaved,
    /// Merged into a cell above it, whose text it has.
    MergedDown,
    /// Merged into a cell to its left. It has no text.
    MergedAcross,
    /// Merged into an empty cell, which hides whatever it held.
    Blanked,
}

/// The filled cells of a tab.
#[derive(Default)]
pub(crate) struct Grid {
    cells: Vec<Cell>,
    text: String,
    size: Size,
}

/// How far a tab reaches from its first cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub(crate) rows: u32,
    pub(crate) columns: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    /// From 1.
    row: u32,
    /// From 0.
    column: u32,
}

struct Cell {
    place: Place,
    text: Range<u32>,
    content: Content,
}

impl Grid {
    /// Fills the cell in `row`, from 1, and `column`, from 0. `sort` must follow before any reading.
    pub(crate) fn push(&mut self, row: u32, column: u32, text: &str, content: Content) {
        let start = self.text.len() as u32;
        self.text += tidy(text);
        let text = start..self.text.len() as u32;
        if !text.is_empty() || content != Content::Text {
            self.cells.push(Cell { place: Place { row, column }, text, content });
            self.size.rows = self.size.rows.max(row);
            self.size.columns = self.size.columns.max(column + 1);
        }
    }

    /// Of two cells in one place, the later stays on top.
    pub(crate) fn sort(&mut self) {
        self.cells.sort_by_key(|cell| cell.place);
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    /// The index of the cell in `row`, from 1, and `column`, from 0, if it is filled.
    pub(crate) fn find(&self, row: u32, column: u32) -> Option<usize> {
        self.cells.binary_search_by_key(&Place { row, column }, |cell| cell.place).ok()
    }

    pub(crate) fn text(&self, index: usize) -> &str {
        self.text_of(&self.cells[index])
    }

    pub(super) fn records(&self) -> GridRecords<'_> {
        GridRecords { grid: self, rest: &self.cells }
    }

    fn text_of(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

pub(crate) struct GridRecords<'g> {
    grid: &'g Grid,
    rest: &'g [Cell],
}

impl<'g> Iterator for GridRecords<'g> {
    type Item = Record<'g>;

    fn next(&mut self) -> Option<Record<'g>> {
        loop {
            let row = self.rest.first()?.place.row;
            let cells;
            (cells, self.rest) =
                self.rest.split_at(self.rest.partition_point(|cell| cell.place.row == row));
            // A row that only merged cells reach into is a gap.
            if cells.iter().all(|cell| {
                matches!(
                    cell.content,
                    Content::MergedDown | Content::MergedAcross | Content::Blanked
                )
            }) {
                continue;
            }
            let width = self.grid.size.columns as usize;
            let contents = vec![Content::Text; width];
            let mut record = Record { row, cells: vec![""; width], contents, is_ended: true };
            for cell in cells {
                record.cells[cell.place.column as usize] = self.grid.text_of(cell);
                record.contents[cell.place.column as usize] = cell.content;
            }
            return Some(record);
        }
    }
}
