//! The cells of one tab.

use std::borrow::Cow;
use std::collections::HashMap;

use calamine::{DataRef, Dimensions, ExcelDateTime, XlsxError};
use loot_compiler::{Span, grouped};

use super::Book;
use super::number::Format;
use super::package::{self, Package, Place};
use crate::cells::Origin;
use crate::cells::grid::{Content, Grid, Size};
use crate::limits;

/// All that a spreadsheet has.
const LARGEST: Size = Size { rows: 1 << 20, columns: 1 << 14 };
/// Stands for a formula with no value, in the notes that can hold one.
const UNSAVED: &str = "#UNSAVED!";

/// Why a workbook cannot be read any further.
pub(super) struct Refusal {
    pub(super) span: Span,
    pub(super) message: String,
}

/// How much of the limits the tabs so far have taken.
#[derive(Default)]
pub(super) struct Usage {
    cells: usize,
    text: usize,
    area: u64,
}

/// A tab as it is being filled.
struct Tab<'r> {
    grid: Grid,
    origin: Origin,
    usage: &'r mut Usage,
}

/// `None` is for a tab that is empty or is a chart.
pub(super) fn read(
    book: &mut Book<'_>,
    name: &str,
    origin: Origin,
    package: &Package,
    usage: &mut Usage,
) -> Result<Option<Grid>, Refusal> {
    let damaged = |error| Refusal { span: origin.row(0), message: package::damaged(error) };
    let mut tab = Tab { grid: Grid::default(), origin, usage };

    let mut cells = match book.worksheet_cells_reader(name) {
        Err(XlsxError::NotAWorksheet(root)) if root != "worksheet" => return Ok(None),
        cells => cells.map_err(damaged)?,
    };
    let (mut formats, mut has_blanks) = (HashMap::new(), false);
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        if *cell.get_value() == DataRef::Empty {
            has_blanks = true;
            continue;
        }
        let format = formats.entry(style.min(cells.styles().len())).or_insert_with(|| {
            let format = cells.styles().get(style).and_then(|style| style.number_format.as_ref());
            format.map_or(Format::Plain, |format| Format::of(format.format_id, &format.format_code))
        });
        let (text, content) = spelt(cell.get_value(), format);
        tab.fill(cell.get_position(), &text, content)?;
    }
    drop(cells);

    // calamine gives a cell's format or its formula, but not both at once.
    if has_blanks || package.awaits_calculation {
        let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let has_no_value = cell.value == DataRef::Empty
                || package.awaits_calculation && cell.value == DataRef::Float(0.0);
            if cell.formula.is_some() && has_no_value {
                let last = package.arrays.get(&cell.pos).unwrap_or(&cell.pos);
                for row in cell.pos.0..=last.0.max(cell.pos.0) {
                    for column in cell.pos.1..=last.1.max(cell.pos.1) {
                        tab.fill((row, column), UNSAVED, Content::Unsaved)?;
                    }
                }
            }
        }
    }
    let Size { rows, columns } = tab.grid.size();
    if rows == 0 {
        return Ok(None);
    }
    tab.grid.sort();
    tab.merge(&book.merge_cells_by_sheet_name(name).map_err(damaged)?)?;
    tab.usage.area += area(rows, columns);
    Ok(Some(tab.grid))
}

impl Tab<'_> {
    fn fill(&mut self, (row, column): Place, text: &str, content: Content) -> Result<(), Refusal> {
        if row >= LARGEST.rows || column >= LARGEST.columns {
            let message = package::damaged("a cell lies outside the tab");
            return Err(Refusal { span: self.origin.row(0), message });
        }
        self.usage.cells += 1;
        self.usage.text += text.len();
        let message = if self.usage.cells > limits::CELLS {
            format!(
                "this workbook passes the limit of {} filled or merged cells: split it",
                grouped(limits::CELLS)
            )
        } else if self.usage.text > limits::FILE_BYTES {
            format!(
                "the text of this workbook's cells passes the limit of {} MiB: split it",
                limits::FILE_BYTES >> 20
            )
        } else {
            self.grid.push(row + 1, column, text, content);
            let Size { rows, columns } = self.grid.size();
            if self.usage.area + area(rows, columns) <= limits::GRID_AREA as u64 {
                return Ok(());
            }
            format!(
                "with this cell the tab reaches row {} and column {}, and the workbook passes the limit of {} cells, empty ones included: delete any stray cell, or split the workbook",
                grouped(rows as usize),
                crate::cells::letters(columns),
                grouped(limits::GRID_AREA)
            )
        };
        Err(Refusal { span: self.origin.cell(row + 1, column as usize), message })
    }

    /// Covers the cells that each range hides, which can still hold values.
    fn merge(&mut self, ranges: &[Dimensions]) -> Result<(), Refusal> {
        let Size { rows, columns } = self.grid.size();
        let inside = |range: &&Dimensions| range.start.0 < rows && range.start.1 < columns;
        // Found before any cell is added, while the cells are in order.
        let firsts: Vec<_> = ranges
            .iter()
            .filter(inside)
            .map(|range| (range, self.grid.find(range.start.0 + 1, range.start.1)))
            .collect();
        for (&Dimensions { start, end }, first) in firsts {
            let end = (end.0.min(rows - 1), end.1.min(columns - 1));
            if start.1 > end.1 {
                continue;
            }
            let text = |index| if start.0 < end.0 { self.grid.text(index) } else { "" };
            let first = first.map(|index| text(index).to_owned());
            for row in start.0..=end.0 {
                for column in start.1..=end.1 {
                    let (text, content) = match &first {
                        _ if (row, column) == start => continue,
                        None => ("", Content::Blanked),
                        Some(text) if column == start.1 => (&text[..], Content::MergedDown),
                        Some(_) => ("", Content::MergedAcross),
                    };
                    self.fill((row, column), text, content)?;
                }
            }
        }
        self.grid.sort();
        Ok(())
    }
}

/// A column costs the sheet reader about as much as a hundred of its cells.
fn area(rows: u32, columns: u32) -> u64 {
    u64::from(rows.max(100)) * u64::from(columns)
}

fn spelt<'a>(value: &'a DataRef<'_>, format: &Format) -> (Cow<'a, str>, Content) {
    let (text, content) = match value {
        DataRef::Empty => return ("".into(), Content::Text),
        DataRef::String(text) => return (text.into(), Content::Text),
        DataRef::SharedString(text) => return ((*text).into(), Content::Text),
        DataRef::Bool(true) => return ("TRUE".into(), Content::Text),
        DataRef::Bool(false) => return ("FALSE".into(), Content::Text),
        DataRef::DateTimeIso(text) => return (text.into(), Content::Date),
        DataRef::DurationIso(text) => return (text.into(), Content::Time),
        DataRef::Error(error) => (error.to_string(), Content::Error),
        DataRef::DateTime(moment) => date_or_time(moment),
        DataRef::Int(number) => format.spell(*number as f64),
        DataRef::Float(number) => format.spell(*number),
    };
    (text.into(), content)
}

pub(super) fn date_or_time(moment: &ExcelDateTime) -> (String, Content) {
    let days = moment.as_f64();
    // A spreadsheet's dates end with the year 9999.
    if moment.is_duration() || !(1.0..2_958_466.0).contains(&days) {
        let minutes = (days * 1440.0).round() as u64;
        return (format!("{}:{:02}", minutes / 60, minutes % 60), Content::Time);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    (format!("{year}-{month:02}-{day:02}"), Content::Date)
}
