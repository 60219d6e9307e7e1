//! What a row says about its whole table: `kind`, with any cap, and `params`.

use loot_compiler::syntax::ast::{Kind, Table};
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, quoted};

use super::numbers::plain;
use super::row::Row;
use crate::values::{self, Text};

/// A table, and what its rows have said about it so far.
pub(super) struct Gathered {
    pub(super) table: Table,
    /// Where its kind was given.
    kind: Option<Span>,
    cap: Option<Said>,
    params: Option<Said>,
}

/// A value without its spaces, and where it was given.
struct Said(String, Span);

impl Said {
    /// Whether `text` is the first that `earlier` hears of. If it differs, that is an error.
    fn is_first(
        earlier: &mut Option<Self>,
        (text, span): (&str, Span),
        [message, other_end]: [&'static str; 2],
        report: &mut Report,
    ) -> bool {
        let squeezed: String = text.split_whitespace().collect();
        let Some(Self(said, first)) = earlier else {
            *earlier = Some(Self(squeezed, span));
            return true;
        };
        if *said != squeezed {
            report.error(span, message);
            report.other_end(*first, other_end);
        }
        false
    }
}

/// The kind in a cell like `all_of cap 6`, and the text of its cap.
pub(super) fn split(cell: &str) -> Option<(Kind, Option<&str>)> {
    let at = cell.to_ascii_lowercase().find("cap");
    let kind = cell[..at.unwrap_or(cell.len())].trim_end().trim_end_matches([',', ';']);
    let is_letter = |c: &char| !c.is_whitespace() && !matches!(c, '_' | '-');
    let kind = match &*kind.chars().filter(is_letter).collect::<String>().to_ascii_lowercase() {
        "oneof" => Kind::One,
        "allof" => Kind::All,
        "firstof" => Kind::First,
        _ => return None,
    };
    Some((kind, at.map(|at| cell[at + "cap".len()..].trim_start_matches([' ', ':', '=']))))
}

impl Gathered {
    pub(super) fn new(table: Table) -> Self {
        Self { table, kind: None, cap: None, params: None }
    }

    /// Takes the table's kind, cap and parameters from a row. Any row may give them, and all that
    /// do must agree.
    pub(super) fn describe(&mut self, row: &Row<'_>, report: &mut Report) -> Parsed<()> {
        if let Some((text, span)) = row.cell("kind") {
            self.take_kind(text, span, report);
        }
        let Some((typed, span)) = row.cell("params") else { return Ok(()) };
        let spelt = &typed.replace(';', ",");
        let conflict = [
            "an earlier row gives this table other `params`: list them all, on one row",
            "the earlier `params` are here",
        ];
        if Said::is_first(&mut self.params, (spelt, span), conflict, report) {
            self.table.params = values::parse(Text { spelt, typed }, span, report, |parser| {
                parser.separated(|parser| parser.param())
            })?;
        }
        Ok(())
    }

    fn take_kind(&mut self, typed: &str, span: Span, report: &mut Report) {
        let text = plain(typed);
        let Some((kind, cap)) = split(&text).filter(|(_, cap)| *cap != Some("")) else {
            let message = format!(
                "the kind {} is unknown: write `one_of`, `all_of` or `first_of`, with any cap after it, as in `all_of cap 6`",
                quoted(typed)
            );
            report.error(span, message);
            return;
        };
        match self.kind {
            None => (self.kind, self.table.body.kind) = (Some(span), kind),
            Some(_) if kind == self.table.body.kind => {}
            Some(earlier) => {
                report.error(span, "an earlier row gives this table another kind: make them agree, or use two tables");
                report.other_end(earlier, "the earlier kind is here");
            }
        }
        let Some(spelt) = cap else { return };
        let conflict = [
            "an earlier row gives this table another cap, as a spreadsheet does when a cell is dragged down: give it on one row",
            "the earlier cap is here",
        ];
        if Said::is_first(&mut self.cap, (spelt, span), conflict, report) {
            self.table.cap = Some(values::expression(Text { spelt, typed }, span, report));
        }
    }
}
