//! Stands in for the reader of workbooks where the feature is off.

use loot_compiler::syntax::ast::Source;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span};

use super::sheet::Origin;
use super::sheet::grid::Grid;
use super::{Sniff, UnreadColumn};

pub(super) fn read(
    bytes: &[u8],
    file: u32,
    _: &mut Source,
    report: &mut Report,
) -> Parsed<Vec<UnreadColumn>> {
    grids(bytes, file, report).map(|_| Vec::new())
}

pub(super) fn grids(_: &[u8], file: u32, report: &mut Report) -> Parsed<Vec<(Origin, Grid)>> {
    let message = "reading an `.xlsx` file needs the feature `workbooks` of `loot-table`: turn it on, or export each tab as CSV";
    Err(report.error(Span::File { file, line: 0, column: 0, is_loot: false }, message))
}

/// It may hold tables, so it is never passed over.
pub(super) fn sniff(_: &[u8]) -> Sniff {
    Sniff::NearlyTables
}

pub(super) fn size(bytes: &[u8]) -> usize {
    bytes.len()
}

pub(super) fn tab_name(_: &[u8], _: usize) -> Option<String> {
    None
}
