//! The odds of one table. A sweep and an export are printed from the same parts.

pub mod json;
pub mod sheet;
pub mod text;

use self::json::TableJson;
use self::text::Detail;
use super::csv::print_csv;
use super::document::{Document, headed};
use super::json::print_json;
use crate::answers::TableOdds;
use crate::cli::Format;
use crate::error::Result;
use crate::output::Output;

pub fn print(table: &TableOdds<'_>, detail: Detail, format: Format, out: &mut Output) -> Result {
    if format.json {
        print_json(&TableJson::of(table), out)
    } else if format.csv && table.worth.is_none() {
        print_csv(sheet::short(table), out)
    } else if format.csv {
        print_csv(
            headed(&sheet::COLUMNS, sheet::long(table, &[]).into_iter().map(|row| row.0)),
            out,
        )
    } else {
        text::write(table, detail, &mut Document { out, as_markdown: format.markdown })
    }
}
