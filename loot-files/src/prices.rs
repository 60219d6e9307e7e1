//! A sheet of prices: a `name` and a `value` on each row.

use std::collections::BTreeMap;
use std::path::Path;

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, quoted};

use crate::cells::grid::UNSAVED;
use crate::cells::{CUT_OFF, Content, MOST_TITLES, Record, Sheet, is_spreadsheet_error};
use crate::error::LoadError;
use crate::file::{File, Format};
use crate::sheet::ABOVE_HEADER;
use crate::sheet::header::key;
use crate::sheet::numbers::{self, Convention, Meaning};
use crate::sheet::phrases::spaced;
use crate::{text, workbook};

/// The heading of each column, and the word that stands in for it where it is absent.
const NAME: [&str; 2] = ["name", "item"];
const VALUE: [&str; 2] = ["value", "price"];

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
        Self::read(&File::open(path, &name)?)
    }

    /// Reads a sheet, or those tabs of a workbook that have the two columns.
    pub fn read(file: &File) -> Result<Self, LoadError> {
        let (mut prices, mut report) = (Self::default(), Report::default());
        _ = prices.add_file(file, &mut report);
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

    fn add_file(&mut self, file: &File, report: &mut Report) -> Parsed<()> {
        let whole_file = Span::whole_file(0);
        let decoded;
        let sheets = match file.format {
            Format::Json | Format::Loot => return Err(report.error(whole_file, NOT_A_SHEET)),
            Format::Sheet => {
                decoded = text::decode(&file.bytes)
                    .map_err(|message| report.error(whole_file, message))?;
                vec![Sheet::text(&decoded, 0)]
            }
            Format::Workbook => workbook::tabs(&file.bytes, 0, report)?,
        };
        let mut has_header = false;
        for sheet in &sheets {
            let Some(columns) = Columns::find(sheet) else { continue };
            self.add_sheet(sheet, &columns, report)?;
            has_header = true;
        }
        if has_header { Ok(()) } else { Err(report.error(whole_file, NO_HEADER)) }
    }

    fn add_sheet(
        &mut self,
        sheet: &Sheet<'_>,
        columns: &Columns,
        report: &mut Report,
    ) -> Parsed<()> {
        if let Some(&again) = columns.names.get(1).or(columns.values.get(1)) {
            let message =
                "an earlier column has this heading too: rename the one that is not meant";
            return Err(report.error(sheet.origin.cell(columns.row, again), message));
        }
        let (name_at, value_at) = (columns.names[0], columns.values[0]);
        let has_data = |record: &Record<'_>| {
            let is_header = VALUE.contains(&&*key(record.cell(value_at)));
            record.comment(name_at, None).is_none() && !is_header
        };
        let mut convention = Convention::new(columns.delimiter);
        sheet.each_row(columns.delimiter, report, |record, _| {
            if record.row > columns.row
                && has_data(record)
                && record.content(value_at) == Content::Text
            {
                convention.observe(numbers::plain(record.cell(value_at)).trim_matches(['-', '+']));
            }
            Ok(())
        })?;
        sheet.each_row(columns.delimiter, report, |record, report| {
            let (name, span) = (record.cell(name_at), sheet.origin.cell(record.row, value_at));
            match price(record, value_at, convention) {
                _ if !has_data(record) => {}
                Ok(Some(_)) if record.row < columns.row && !name.is_empty() => {
                    report.error(sheet.origin.row(record.row), ABOVE_HEADER);
                }
                _ if record.row < columns.row => {}
                _ if record.is_cut_off(columns.width) => {
                    report.error(sheet.origin.row(record.row), CUT_OFF);
                }
                _ if columns.is_overrun_by(record) => {
                    let message = "this row has more cells than the header: put any name or value with a separator in quotes, or add a heading";
                    report.error(sheet.origin.row(record.row), message);
                }
                Err(message) => _ = report.error(span, message),
                Ok(None) => {}
                Ok(Some(_)) if name.is_empty() || is_spreadsheet_error(name) => {
                    let message = "this value has no `name`: write one, or start the row with `#` if it is a note";
                    report.error(sheet.origin.cell(record.row, name_at), message);
                }
                Ok(Some(price)) => {
                    let (earlier, place) = *self.0.entry(spaced(name)).or_insert((price, span));
                    if earlier != price {
                        let message = format!("{} already has the value {earlier}: keep one row", quoted(name));
                        report.conflict(span, message, place, "the earlier value is here");
                    }
                }
            }
            Ok(())
        })
    }
}

impl Columns {
    /// The first row with both headings.
    fn find(sheet: &Sheet<'_>) -> Option<Self> {
        sheet.delimiters().iter().find_map(|&delimiter| {
            let mut records = sheet.records(delimiter);
            for _ in 0..MOST_TITLES {
                let Record { row, cells, .. } = records.next().ok()??;
                let headed = |headings: [&str; 2]| {
                    let places =
                        |word| (0..cells.len()).filter(|&at| key(cells[at]) == word).collect();
                    headings.map(places).into_iter().find(|places: &Vec<_>| !places.is_empty())
                };
                if let Some((names, values)) = headed(NAME).zip(headed(VALUE)) {
                    return Some(Self { delimiter, row, width: cells.len(), names, values });
                }
            }
            None
        })
    }

    /// Whether a row has more cells than the header.
    fn is_overrun_by(&self, record: &Record<'_>) -> bool {
        // An unquoted `1,500` spills into the next column, and leaves the row a cell too long.
        let is_split = self.delimiter == b','
            && record.cells.len() > self.width
            && record.cell(self.values[0] + 1).starts_with(|c: char| c.is_ascii_digit());
        is_split || record.cells.iter().skip(self.width).any(|cell| !cell.is_empty())
    }
}

/// `None` for an empty cell. The error is a message.
fn price(record: &Record<'_>, at: usize, convention: Convention) -> Result<Option<f64>, String> {
    let cell = record.cell(at);
    let convention = match record.content(at) {
        Content::Text | Content::Blanked | Content::MergedAcross if cell.is_empty() => {
            return Ok(None);
        }
        Content::Number | Content::Fraction => Convention::POINT,
        Content::Text => convention,
        Content::Unsaved => return Err(UNSAVED.into()),
        Content::MergedDown | Content::MergedAcross | Content::Blanked => {
            return Err("this cell is merged with another: give each its own value".into());
        }
        Content::UnclearNumber | Content::Date | Content::Time | Content::Error => {
            let shown = quoted(cell);
            return Err(format!("{shown} is not a plain number: mend the cell or its format"));
        }
    };
    let text = numbers::plain(cell);
    let (sign, digits) = match text.strip_prefix('-') {
        Some(digits) => (-1.0, digits),
        None => (1.0, text.strip_prefix('+').unwrap_or(&text)),
    };
    let number = convention.number(digits, Meaning::Weight, cell)?.parse::<f64>().ok();
    match number.filter(|number| number.is_finite() && numbers::is_numeric(digits.trim())) {
        Some(number) => Ok(Some(sign * number + 0.0)),
        None => Err(format!(
            "{} is not a number: write a value like `12.5` with no unit, or leave the cell empty for no price",
            quoted(cell)
        )),
    }
}
