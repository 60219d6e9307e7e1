//! A tab of a workbook: cells that know their place and what they hold.

use std::ops::Range;

use loot_compiler::syntax::ast::Source;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Reported, quoted};

use super::records::{Cells, Record, tidy};
use super::row::Row;
use super::{Origin, UnreadColumn};
use crate::Sniff;

pub(super) const UNSAVED: &str = "this cell's formula has no stored value: open the workbook in a spreadsheet, recalculate it, and save it";

/// What a cell holds. Only text and numbers can be read, but notes may be anything.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content {
    Text,
    /// Spelt with a decimal point and no separators.
    Number,
    /// A number whose format has conditions that decide whether it is a percentage.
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

    pub(crate) fn read(
        &self,
        origin: Origin,
        source: &mut Source,
        report: &mut Report,
    ) -> Parsed<Vec<UnreadColumn>> {
        super::read_cells(Cells::Grid(self), origin, source, report)
    }

    pub(crate) fn sniff(&self) -> Sniff {
        super::sniff_cells(Cells::Grid(self))
    }

    pub(super) fn records(&self) -> GridRecords<'_> {
        GridRecords { grid: self, rest: &self.cells }
    }

    fn text_of(&self, cell: &Cell) -> &str {
        &self.text[cell.text.start as usize..cell.text.end as usize]
    }
}

pub(super) struct GridRecords<'g> {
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
            let mut record =
                Record { row, cells: vec![""; width], contents: vec![Content::Text; width] };
            for cell in cells {
                record.cells[cell.place.column as usize] = self.grid.text_of(cell);
                record.contents[cell.place.column as usize] = cell.content;
            }
            return Some(record);
        }
    }
}

/// Names the cells of a row that should be read and cannot be.
pub(super) fn check(row: &Row<'_>, report: &mut Report) -> Parsed<()> {
    if row.record.contents.is_empty() {
        return Ok(());
    }
    let (mark, errors) = (report.mark(), report.error_count());
    let describes_table =
        |at| ["table", "kind", "params"].iter().any(|column| row.header.place(column) == Some(at));
    let has_faces = |_: &usize| !row.header.has_own("rolls") || row.lacks_odds();
    for at in row.header.known_places().chain(row.header.roll_place().filter(has_faces)) {
        let shown = || quoted(row.record.cells[at]);
        let message = match row.record.content(at) {
            Content::Text | Content::Number | Content::Blanked => continue,
            Content::MergedDown if describes_table(at) => continue,
            Content::MergedDown | Content::MergedAcross => {
                "this cell is merged with another, so it is unclear what it holds: unmerge them and give each its own value, or start the row with `#` if it is a note".into()
            }
            Content::UnclearNumber => {
                "this cell's format shows some numbers as percentages or fractions and others not: give it a plain format".into()
            }
            Content::Date => format!(
                "this cell holds the date {}, which is what a spreadsheet makes of `1/8` or `1-3`: format the column as text, and type it again",
                shown()
            ),
            Content::Time => format!(
                "this cell holds the time {}, which is what a spreadsheet makes of `1:20`: format the column as text, and type it again, with a chance like `1/20`",
                shown()
            ),
            Content::Error => format!("{} is a spreadsheet's error, not a value: mend the cell", shown()),
            Content::Unsaved => UNSAVED.into(),
        };
        report.error(row.origin.cell(row.record.row, at), message);
    }
    let name = |column| {
        let is_text = matches!(
            row.record.content(row.header.place(column)?),
            Content::Text | Content::MergedDown
        );
        row.raw(column).filter(|_| is_text).map(|(text, _)| text)
    };
    if report.error_count() == errors {
        return Ok(());
    }
    if let Some(table) = name("table") {
        report.attribute(mark, table, name("name"));
    }
    Err(Reported)
}
