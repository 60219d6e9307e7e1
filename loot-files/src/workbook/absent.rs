//! Stands in for the reader of workbooks where the feature is off.

use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span};

use crate::cells::Sheet;

pub(crate) fn tabs(_: &[u8], file: u32, report: &mut Report) -> Parsed<Vec<Sheet<'static>>> {
    let message = "reading an `.xlsx` file needs the feature `workbooks` of `loot-table`: turn it on, or export each tab as CSV";
    Err(report.error(Span::whole_file(file), message))
}

pub(crate) fn size(bytes: &[u8]) -> usize {
    bytes.len()
}

pub(crate) fn tab_name(_: &[u8], _: usize) -> Option<String> {
    None
}
