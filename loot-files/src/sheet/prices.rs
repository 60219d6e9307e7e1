//! A sheet of prices: a `name` and a `value` on each row.

use std::collections::BTreeMap;
use std::path::Path;

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, quoted};

use super::grid::Content;
use super::header::{MOST_TITLES, key};
use super::numbers::{self, Convention, Role};
use super::phrases::spaced;
use super::records::{Cells, Record};
use super::{Origin, is_spreadsheet_error, with_plain_newlines};
use crate::{File, Format, LoadError, encoding, whole_file, workbook};

const NOT_A_SHEET: &str =
    "prices are a sheet with the columns `name` and `value`: save it as `.csv`, `.tsv` or `.xlsx`";
const NO_HEADER: &str =
    "this sheet of prices has no header row: start it with one like `name,value`";

/// What one of each item is worth.
#[derive(Clone, Debug, Default)]
pub struct Prices(BTreeMap<String, (f64, Span)>);

/// The header of a sheet of prices.
struct Columns {
    delimiter: u8,
    row: u32,
    width: usize,
    names: Vec<usize>,
    values: Vec<usize>,
}

impl Prices {
    /// Reads the CSV, TSV or workbook at `path`.
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        let name = path.display().to_string();
        if path.is_file() && Format::of(path).is_none() {
            return Err(LoadError::of_format(&name, NOT_A_SHEET));
        }
        Self::read(&File::from_path(path, &name)?)
    }

    /// Reads a sheet, or those tabs of a workbook that have the two columns.
    pub fn read(file: &File<'_>) -> Result<Self, LoadError> {
        let (mut prices, mut report) = (Self::default(), Report::default());
        if let Ok(false) = prices.add_file(file, &mut report) {
            report.error(whole_file(0), NO_HEADER);
        }
        let problems: Vec<_> = report.into_errors().iter().map(|it| file.locate(it)).collect();
        if problems.is_empty() { Ok(prices) } else { Err(LoadError::new(problems)) }
    }

    /// The price of an item, if it has one.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.0.get(name).map(|(price, _)| *price)
    }

    /// Each name with its price, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, (price, _))| (name.as_str(), *price))
    }

    /// Tells whether it has a header.
    fn add_file(&mut self, file: &File<'_>, report: &mut Report) -> Parsed<bool> {
        match file.format {
            Format::Json | Format::Loot => Err(report.error(whole_file(0), NOT_A_SHEET)),
            Format::Sheet => {
                let decoded = encoding::decode(&file.bytes)
                    .map_err(|message| report.error(whole_file(0), message))?;
                self.add(Cells::Text(&with_plain_newlines(&decoded.text)), Origin::file(0), report)
            }
            Format::Workbook => {
                let mut has_header = false;
                for (origin, grid) in workbook::grids(&file.bytes, 0, report)? {
                    has_header |= self.add(Cells::Grid(&grid), origin, report)?;
                }
                Ok(has_header)
            }
        }
    }

    fn add(&mut self, cells: Cells<'_>, origin: Origin, report: &mut Report) -> Parsed<bool> {
        let Some(columns) = Columns::find(cells) else { return Ok(false) };
        if let Some(&again) = columns.names.get(1).or(columns.values.get(1)) {
            let message =
                "an earlier column has this heading too: rename the one that is not meant";
            return Err(report.error(origin.cell(columns.row, again), message));
        }
        let (name_at, value_at) = (columns.names[0], columns.values[0]);
        let mut convention = Convention::default();
        convention.semicolons = columns.delimiter == b';' || matches!(cells, Cells::Grid(_));
        columns.each_row(cells, origin, report, |record, _| {
            if record.content(value_at) == Content::Text {
                convention.observe(numbers::plain(cell(record, value_at)).trim_matches(['-', '+']));
            }
        })?;
        columns.each_row(cells, origin, report, |record, report| {
            let (name, span) = (cell(record, name_at), origin.cell(record.row, value_at));
            // An unquoted `1,500` spills into the next column, and leaves the row a cell too long.
            let is_split = columns.delimiter == b','
                && record.cells.len() > columns.width
                && cell(record, value_at + 1).starts_with(|c: char| c.is_ascii_digit());
            if is_split || record.cells.iter().skip(columns.width).any(|cell| !cell.is_empty()) {
                let message = "this row has more cells than the header: put any name or value with a separator in quotes, or add a heading";
                report.error(origin.row(record.row), message);
                return;
            }
            let price = match price(record, value_at, convention) {
                Ok(Some(price)) => price,
                Ok(None) => return,
                Err(message) => { report.error(span, message); return; }
            };
            if name.is_empty() || is_spreadsheet_error(name) {
                let message = "this value has no `name`: write one, or start the row with `#` if it is a note";
                report.error(origin.cell(record.row, name_at), message);
                return;
            }
            let (earlier, place) = *self.0.entry(spaced(name)).or_insert((price, span));
            if earlier != price {
                let name = quoted(name);
                report.error(span, format!("{name} already has the value {earlier}: keep one row"));
                report.other_end(place, "the earlier value is here");
            }
        })?;
        Ok(true)
    }
}

impl Columns {
    /// The first row with both headings. `item` and `price` stand in for one that is absent.
    fn find(cells: Cells<'_>) -> Option<Self> {
        cells.delimiters().iter().find_map(|&delimiter| {
            let mut records = cells.records(delimiter);
            for _ in 0..MOST_TITLES {
                let Record { row, cells, .. } = records.next().ok()??;
                let headed = |headings: [&str; 2]| {
                    let places =
                        |word| (0..cells.len()).filter(|&at| key(cells[at]) == word).collect();
                    headings.map(places).into_iter().find(|places: &Vec<_>| !places.is_empty())
                };
                if let Some((names, values)) =
                    headed(["name", "item"]).zip(headed(["value", "price"]))
                {
                    return Some(Self { delimiter, row, width: cells.len(), names, values });
                }
            }
            None
        })
    }

    /// Calls `each` with the rows under the header that are not comments or the header again.
    fn each_row(
        &self,
        cells: Cells<'_>,
        origin: Origin,
        report: &mut Report,
        mut each: impl FnMut(&Record<'_>, &mut Report),
    ) -> Parsed<()> {
        let mut records = cells.records(self.delimiter);
        while let Some(record) =
            records.next().map_err(|(row, message)| report.error(origin.row(row), message))?
        {
            // `#1 Fan` is a name.
            let first = record.cells.iter().take(self.names[0] + 1).find(|cell| !cell.is_empty());
            let is_comment = first.is_some_and(|first| {
                let rest = first.strip_prefix('#').filter(|_| !is_spreadsheet_error(first));
                rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
            });
            let is_header = matches!(&*key(cell(&record, self.values[0])), "value" | "price");
            if record.row > self.row && !is_comment && !is_header && !report.is_full() {
                each(&record, report);
            }
        }
        Ok(())
    }
}

fn cell<'a>(record: &Record<'a>, at: usize) -> &'a str {
    record.cells.get(at).copied().unwrap_or_default()
}

/// `None` for an empty cell. The error is a message.
fn price(record: &Record<'_>, at: usize, convention: Convention) -> Result<Option<f64>, String> {
    let cell = cell(record, at);
    let convention = match record.content(at) {
        Content::Text | Content::Blanked | Content::MergedAcross if cell.is_empty() => {
            return Ok(None);
        }
        Content::Number => Convention::POINT,
        Content::Text => convention,
        Content::Unsaved => return Err(super::grid::UNSAVED.into()),
        Content::MergedDown | Content::MergedAcross | Content::Blanked => {
            return Err("this cell is merged with another: give each its own value".into());
        }
        Content::UnclearNumber | Content::Date | Content::Time | Content::Error => {
            return Err(format!(
                "{} is not a plain number: mend the cell or its format",
                quoted(cell)
            ));
        }
    };
    let text = numbers::plain(cell);
    let (sign, digits) = match text.strip_prefix('-') {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(&text)),
    };
    let number = convention.number(digits, Role::Weight, cell)?.parse::<f64>().ok();
    match number.filter(|number| number.is_finite() && numbers::is_numeric(digits.trim())) {
        Some(number) => Ok(Some(sign * number + 0.0)),
        None => Err(format!(
            "{} is not a number: write a value like `12.5` with no unit, or leave the cell empty for no price",
            quoted(cell)
        )),
    }
}
