//! Warnings about tables that are legal but may not be meant.

use crate::model::{Expr, Gives, Model, Odds, Rolls};
use crate::{Emitted, Lint, Report};

/// Finds the entries that can never drop, in a model that has no errors.
pub(crate) fn check(model: &Model, _emitted: &Emitted, report: &mut Report) {
    let mut is_drained = vec![false; model.tables.len()];
    for row in model.tables.iter().flat_map(|table| &table.rows) {
        if let (Some(id), Some(Rolls { unique: true, .. })) = (row.nested_table(), row.rolls()) {
            is_drained[id] = true;
        }
    }
    for (table, is_drained) in model.tables.iter().zip(is_drained) {
        let shares = table.fixed_shares();
        for (at, row) in table.rows.iter().enumerate() {
            let has_no_share = shares.as_ref().is_some_and(|shares| !shares.is_possible(at));
            let cause = match (&row.gives, &row.odds) {
                (Gives::Nothing, _) => continue,
                _ if row.guard == Some(Expr::Number(0)) => "its guard is always false",
                (Gives::Item(Some(quantity)), _) if quantity.constant() == Some(0) => {
                    "its quantity is 0"
                }
                _ if row.rolls().is_some_and(|rolls| rolls.count.constant() == Some(0)) => {
                    "it has 0 rolls"
                }
                _ if row.pity.is_some() => continue,
                (_, Odds::Weight(weight)) if weight.digits == 0 => "its weight is 0",
                (_, Odds::Chance(chance)) if chance.ratio.numerator == 0 => "its chance is 0%",
                (_, Odds::Rest) if has_no_share && !is_drained => {
                    "the chances total 100% and leave no rest"
                }
                _ => continue,
            };
            let message = format!("this entry can never drop, because {cause}");
            table.warning(report, Some(row), Lint::NeverDrops, row.name.span, message);
        }
    }
}
