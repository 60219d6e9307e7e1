//! Rows of a pick that say exactly what an earlier row says.

use std::collections::HashMap;

use crate::diagnostic::quoted;
use crate::model::{Gives, Odds, Row, Table};
use crate::{Lint, Report};

pub(super) fn check(table: &Table, report: &mut Report) {
    let mut firsts = HashMap::new();
    for row in table.rows.iter().filter(|row| row.odds != Odds::Rest) {
        let target = match &row.gives {
            Gives::Nested(nest) => Some(&nest.target),
            Gives::Item(_) | Gives::Nothing => None,
            Gives::Broken => continue,
        };
        let rolls = row.rolls().map(|rolls| (&rolls.count, rolls.unique));
        let item = row.item.as_ref().map(|item| &item.text);
        // Pity covers only its own row, so merging two rows would change what it covers.
        let counter = row.pity.as_ref().map(|pity| &pity.counter);
        let gives = (row.quantity(), target, rolls, item, row.properties);
        let says = (row.entry, &row.odds, &row.guard, gives, counter);
        let first: &Row = firsts.entry(says).or_insert(row);
        if std::ptr::eq(first, row) {
            continue;
        }
        if row.name.span.in_file() {
            let message = "this repeats an earlier row exactly, and their odds add up: merge them if that is meant";
            table.warning(report, Some(row), Lint::RepeatedRow, row.name.span, message);
        } else {
            let message = format!(
                "this repeats an earlier {} exactly: if both are meant, add its odds to the first; if not, remove it",
                quoted(&row.name.text)
            );
            table.error(report, Some(row), row.name.span, message);
        }
        report.other_end(first.name.span, first.label_as_first());
    }
}
