//! Whether a first-match table always gives a row, and can reach every one.

use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{Odds, Row, Table};

/// Whether it has no odds and no guard.
fn is_plain(row: &Row) -> bool {
    row.odds == Odds::Always && row.guard.is_none()
}

pub(super) fn check(table: &Table, report: &mut Report) {
    let Some((last, earlier)) = table.rows.split_last() else { return };
    let (chance, guard) = if table.name.span.has_keys() {
        ("a `chance`", "an `if`")
    } else {
        ("a chance", "a guard")
    };
    for row in earlier.iter().filter(|row| is_plain(row)) {
        let message = format!(
            "{} always passes, so the entries after it are never tried: give it {chance} or {guard}, or move it to the end",
            quoted(&row.name.text)
        );
        table.error(report, Some(row), row.name.span, message);
    }
    if table.rows.iter().any(is_plain) {
        return;
    }
    let advice = if last.always_passes() {
        format!("remove the chance of {}, which is certain anyway", quoted(&last.name.text))
    } else {
        format!("add `Nothing` after {}", quoted(&last.name.text))
    };
    let message = format!(
        "the last entry is the result when no other passes, so it has no odds and no guard: {advice}"
    );
    table.error(report, Some(last), last.odds_span, message);
}
