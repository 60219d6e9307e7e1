//! Entries that no argument lets drop.

use crate::model::{Expr, Gives, Model, Odds, Rolls, Table};
use crate::numbers::Fraction;
use crate::{Lint, Report};

pub(super) fn check(model: &Model, report: &mut Report) {
    let mut is_drained = vec![false; model.tables.len()];
    for row in model.tables.iter().flat_map(|table| &table.rows) {
        if let (Some(id), Some(Rolls { unique: true, .. })) = (row.nested_table(), row.rolls()) {
            is_drained[id] = true;
        }
    }
    for (table, is_drained) in model.tables.iter().zip(is_drained) {
        let mut is_full = None;
        for row in &table.rows {
            let cause = match (&row.gives, &row.odds) {
                (Gives::Nothing, _) => continue,
                _ if row.guard == Some(Expr::Number(0)) => "its guard is always false",
                (Gives::Item(Some(quantity)), _) if quantity.bounds().most == 0 => {
                    "its quantity is 0"
                }
                _ if row.rolls().is_some_and(|rolls| rolls.count.bounds().most == 0) => {
                    "it has 0 rolls"
                }
                _ if row.pity.is_some() => continue,
                // In Rust, `0` is how to write an entry that `Weights::set` brings in. In a data
                // file it is as likely to be a cell that was rounded or left unfinished.
                (_, Odds::Weight(weight)) if weight.digits == 0 && row.odds_span.in_file() => {
                    "its weight is 0"
                }
                (_, Odds::Chance(chance)) if chance.ratio.numerator == 0 => "its chance is 0%",
                (_, Odds::Rest)
                    if !is_drained && *is_full.get_or_insert_with(|| chances_fill(table)) =>
                {
                    "the chances total 100% and leave no rest"
                }
                _ => continue,
            };
            let message = format!("this entry can never drop, because {cause}");
            table.warning(report, Some(row), Lint::NeverDrops, row.name.span, message);
        }
    }
}

/// Whether the chances of a pick total 100% whatever the arguments.
fn chances_fill(table: &Table) -> bool {
    let sure = table.rows.iter().filter_map(|row| match row.odds {
        Odds::Chance(chance) if row.guard.is_none() => Some(Fraction::from(chance.ratio)),
        _ => None,
    });
    sure.fold(Fraction::zero(), |sum, chance| &sum + &chance) == Fraction::one()
}
