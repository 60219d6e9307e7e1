//! What a row says about its whole table: `kind`, with any cap, and `params`.

use loot_compiler::syntax::Spelling;
use loot_compiler::syntax::ast::{Body, Kind, Name, Table};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, quoted};

use super::numbers::plain;
use super::row::Row;
use crate::values::{self, Value};

/// A table, and the settings that its rows have given so far.
pub(super) struct PartialTable {
    pub(super) table: Table,
    kind: Setting,
    cap: Setting,
    params: Setting,
}

/// Something that any row of a table may give, as long as all that do agree. It holds the first
/// value, without its spaces, and where that is.
#[derive(Default)]
struct Setting(Option<(String, Span)>);

impl Setting {
    /// Tells whether `value` is the first. A later one that differs gets this message and label.
    fn set(&mut self, value: Value<'_>, [message, label]: [&str; 2], report: &mut Report) -> bool {
        let squeezed: String = value.text.split_whitespace().collect();
        let Some((first, span)) = &self.0 else {
            self.0 = Some((squeezed, value.span));
            return true;
        };
        if *first != squeezed {
            report.conflict(value.span, message, *span, label);
        }
        false
    }
}

/// The kind in a cell like `all_of cap 6`, and the text of its cap.
pub(super) fn kind_and_cap(cell: &str) -> Option<(Kind, Option<&str>)> {
    let at = cell.to_ascii_lowercase().find("cap");
    let written = cell[..at.unwrap_or(cell.len())].trim_end().trim_end_matches([',', ';']);
    let letters =
        |text: &str| text.replace(|c: char| c.is_whitespace() || c == '_' || c == '-', "");
    let written = letters(written);
    let kind = Spelling::find(|kind| written.eq_ignore_ascii_case(&letters(kind.key)))?;
    Some((kind, at.map(|at| cell[at + "cap".len()..].trim_start_matches([' ', ':', '=']))))
}

impl PartialTable {
    pub(super) fn new(name: Name) -> Self {
        let (kind, cap, params) = Default::default();
        Self { table: Table::new(name, Body::new(Kind::One)), kind, cap, params }
    }

    /// Takes the table's kind, cap and parameters from a row.
    pub(super) fn describe(&mut self, row: &Row<'_>, report: &mut Report) -> Parsed<()> {
        if let Some(cell) = row.cell("kind") {
            self.take_kind(cell, report);
        }
        let Some(cell) = row.cell("params") else { return Ok(()) };
        let list = cell.text.replace(';', ",");
        let conflict = [
            "an earlier row gives this table other `params`: list them all, on one row",
            "the earlier `params` are here",
        ];
        if self.params.set(cell.spelt(&list), conflict, report) {
            self.table.params =
                values::parse(cell.spelt(&list), report, |list| list.separated(|it| it.param()))?;
        }
        Ok(())
    }

    fn take_kind(&mut self, cell: Value<'_>, report: &mut Report) {
        let text = plain(cell.text);
        let Some((kind, cap)) = kind_and_cap(&text).filter(|(_, cap)| *cap != Some("")) else {
            let message = format!(
                "the kind {} is unknown: write {}, with any cap after it, as in `all_of cap 6`",
                quoted(cell.typed),
                Spelling::keys(" or ")
            );
            report.error(cell.span, message);
            return;
        };
        let conflict = [
            "an earlier row gives this table another kind: make them agree, or use two tables",
            "the earlier kind is here",
        ];
        if self.kind.set(cell.spelt(Spelling::of(kind).key), conflict, report) {
            self.table.body.kind = kind;
        }
        let conflict = [
            "an earlier row gives this table another cap, as a spreadsheet does when a cell is dragged down: give it on one row",
            "the earlier cap is here",
        ];
        if let Some(cap) = cap.filter(|cap| self.cap.set(cell.spelt(cap), conflict, report)) {
            self.table.cap = Some(values::expression(cell.spelt(cap), report));
        }
    }
}
