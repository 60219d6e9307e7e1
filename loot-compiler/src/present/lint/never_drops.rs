//! Entries that no argument lets drop.

use super::cases::{self, Reached};
use crate::model::{Expr, Gives, Kind, Model, Odds, Rolls, Table};
use crate::numbers::Fraction;
use crate::present::cap::{Cut, Cuts};
use crate::{Lint, Report};

pub(super) fn check(model: &Model, report: &mut Report) {
    let mut is_drained = vec![false; model.tables.len()];
    for row in model.tables.iter().flat_map(|table| &table.rows) {
        if let (Some(id), Some(Rolls { unique: true, .. })) = (row.nested_table(), row.rolls()) {
            is_drained[id] = true;
        }
    }
    let cuts = Cuts::of(model);
    for (id, (table, is_drained)) in model.tables.iter().zip(is_drained).enumerate() {
        let mut is_full = None;
        let reached = has_cases(table).then(|| cases::reached(table, model.params(id)));
        for (at, row) in table.rows.iter().enumerate() {
            let reached = reached.as_ref().map_or(Reached::Maybe, |reached| reached[at]);
            let cause = match (&row.gives, &row.odds) {
                (Gives::Nothing, _) => continue,
                _ if row.guard == Some(Expr::Number(0)) || reached == Reached::GuardIsFalse => {
                    "its guard is always false"
                }
                _ if reached == Reached::Shadowed => {
                    "an earlier entry always passes first: move this one up, or remove it"
                }
                _ if matches!(cuts.get(id, at), Cut::Always(_)) => {
                    "the entries before it always reach the cap: move it up, or raise the cap"
                }
                (Gives::Item(Some(quantity)), _) if quantity.bounds().most == 0 => {
                    "its quantity is 0"
                }
                _ if row.rolls().is_some_and(|rolls| rolls.count.bounds().most == 0) => {
                    "it has 0 rolls"
                }
                _ if row.pity.is_some() => continue,
                // In Rust, `0` is how to write an entry that `Weights::set` brings in. In JSON
                // or a sheet it is as likely to be a cell that was rounded or left unfinished.
                (_, Odds::Weight(weight)) if weight.digits == 0 && row.odds_span.has_keys() => {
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

/// Whether a table is worth going through case by case.
fn has_cases(table: &Table) -> bool {
    fn has_range(expr: &Expr) -> bool {
        matches!(expr, Expr::Within(_)) || expr.operands().any(has_range)
    }
    match table.kind {
        Kind::First => true,
        Kind::One | Kind::All => table.rows.iter().flat_map(|row| &row.guard).any(has_range),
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
