//! What `or_better` may list.

use std::collections::HashMap;

use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{Name, Row, Table};

/// The positions of the rows of each name.
type RowsNamed<'a> = HashMap<&'a str, Vec<usize>>;

/// A name that no row has is reported with those of `reset_by`.
pub(super) fn check(table: &Table, report: &mut Report) {
    if table.pity_rows().all(|(_, pity)| pity.or_better.is_empty()) {
        return;
    }
    let rows_named = table.rows_by_name();
    let errors = report.error_count();
    for (at, row) in table.rows.iter().enumerate() {
        let Some(pity) = &row.pity else { continue };
        let Some(first) = pity.or_better.first() else { continue };
        let message = if !table.kind.is_exclusive() {
            "this table rolls every entry by itself, so pity takes from none and `or_better` has nothing to protect: to let these entries reset the counter, list them in `reset_by`"
        } else if pity.steady {
            "`steady` keeps this entry's own rate, which a reset by a better entry would lower: remove `or_better`, or for a guarantee, write `by` in place of `steady`"
        } else {
            for name in &pity.or_better {
                let listed = rows_named.get(&*name.text).map_or(&[][..], Vec::as_slice);
                check_listed(table, at, name, listed, report);
            }
            continue;
        };
        table.error(report, Some(row), first.span, message);
    }
    if report.error_count() == errors {
        check_cycles(table, &rows_named, report);
    }
}

/// Checks the rows `listed`, which the row `at` lists as `name`.
fn check_listed(table: &Table, at: usize, name: &Name, listed: &[usize], report: &mut Report) {
    let (row, shown) = (&table.rows[at], quoted(&name.text));
    if name.text == row.name.text {
        let advice = if listed.len() > 1 {
            "to let its other rows reset the counter, list it in `reset_by`"
        } else {
            "remove it from the list"
        };
        let message = format!("{shown} cannot be better than itself: {advice}");
        return table.error(report, Some(row), name.span, message);
    }
    let (fault, message) = if table.kind.is_ordered() {
        let message = format!(
            "{shown} is tried after this entry, so this pity would take from it: move it before this entry"
        );
        (listed.last().filter(|&&listed| listed > at), message)
    } else {
        let message = format!(
            "an entry that `or_better` protects needs constant odds of its own: give {shown} a number or a chance like `1%`"
        );
        (listed.iter().find(|&&at| !table.rows[at].odds.is_constant()), message)
    };
    if let Some(&fault) = fault {
        table.error(report, Some(row), name.span, message);
        report.other_end(table.rows[fault].odds_span, format!("{shown} is here"));
    }
}

/// Reports the first entry that is better than itself by way of others.
fn check_cycles(table: &Table, rows_named: &RowsNamed<'_>, report: &mut Report) {
    // For each entry, those that it lists: where it lists them, and which they are.
    let mut betters: Vec<Vec<(&Row, &Name, usize)>> = vec![Vec::new(); rows_named.len()];
    for (row, pity) in table.pity_rows() {
        betters[row.entry].extend(pity.or_better.iter().filter_map(|name| {
            Some((row, name, table.rows[rows_named.get(&*name.text)?[0]].entry))
        }));
    }
    // A depth-first walk with its own stack, which uses up `betters`.
    let mut is_open = vec![false; betters.len()];
    for root in 0..betters.len() {
        let mut path = vec![root];
        while let Some(&entry) = path.last() {
            is_open[entry] = true;
            match betters[entry].pop() {
                Some((row, name, better)) if is_open[better] => {
                    let (listed, lister) = (quoted(&name.text), quoted(&row.name.text));
                    let message = format!(
                        "this makes {listed} better than {lister}, which is already better than {listed}: keep `or_better` on the lower tier, and if the higher one should be reset too, use `reset_by` there"
                    );
                    return table.error(report, Some(row), name.span, message);
                }
                Some((_, _, better)) => path.push(better),
                None => {
                    is_open[entry] = false;
                    path.pop();
                }
            }
        }
    }
}
