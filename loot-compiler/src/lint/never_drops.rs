//! Entries that no argument lets drop.

use crate::model::{Expr, Finding, Gives, Model, Odds, Param, Region, Row, Search, Table};
use crate::numbers::Fraction;
use crate::present::cap::{Cut, Cuts};
use crate::{Lint, Report};

pub(super) fn check(model: &Model, report: &mut Report) {
    let mut is_drained = vec![false; model.tables.len()];
    model.all_drained().into_iter().for_each(|id| is_drained[id] = true);
    let (cuts, mut search) = (Cuts::of(model), Search::default());
    for (id, (table, is_drained)) in model.tables.iter().zip(is_drained).enumerate() {
        let mut is_full = None;
        let (params, is_suspect) = (model.params(id), is_worth_searching(table));
        // The rows so far that may stop every later one from being tried.
        let mut blockers = Vec::new();
        for (at, row) in table.rows.iter().enumerate() {
            let is_untried = is_suspect && is_never_tried(row, &blockers, params, &mut search);
            if table.kind.is_ordered()
                && (row.is_certain() || matches!(row.odds, Odds::ChanceOf(..)))
            {
                blockers.push(row);
            }
            let cause = match (&row.gives, &row.odds) {
                (Gives::Nothing, _) => continue,
                _ if row.guard == Some(Expr::Number(0))
                    || is_untried && is_never_tried(row, &[], params, &mut search) =>
                {
                    "its guard is always false"
                }
                _ if is_untried => {
                    "an earlier entry always passes first: move this one up, or remove it"
                }
                _ if matches!(cuts.get(id, at), Cut::Always(_)) => {
                    "the entries before it always reach the cap: move it up, or raise the cap"
                }
                _ if row.quantity().is_some_and(|quantity| quantity.bounds().most == 0) => {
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

/// Whether a table's guards are likely enough to shut a row out that a search is worth its cost.
fn is_worth_searching(table: &Table) -> bool {
    fn has_range(expr: &Expr) -> bool {
        matches!(expr, Expr::Within(_)) || expr.operands().any(has_range)
    }
    table.kind.is_ordered() || table.rows.iter().flat_map(|row| &row.guard).any(has_range)
}

/// Whether it is proved that wherever a row's guard holds, one of the `earlier` rows always passes.
fn is_never_tried(row: &Row, earlier: &[&Row], params: &[Param], search: &mut Search) -> bool {
    // Bounds cannot tell that a guard like `a > b` agrees with its copy.
    if earlier.iter().any(|other| other.is_certain() && other.guard == row.guard) {
        return true;
    }
    let conditions = earlier.iter().flat_map(|other| other.conditions());
    let exprs: Vec<&Expr> = row.guard.iter().chain(conditions).collect();
    let is_tried = |region: &Region<'_>| {
        let mut answer = region.has(row);
        for other in earlier {
            if answer == Some(false) {
                break;
            }
            match region.always_passes(other) {
                Some(true) => answer = Some(false),
                Some(false) => {}
                None => answer = None,
            }
        }
        answer
    };
    matches!(search.find(params, &exprs, &is_tried), Finding::Nowhere)
}

/// Whether the chances of a pick total 100% whatever the arguments.
fn chances_fill(table: &Table) -> bool {
    let sure = table.rows.iter().filter_map(Row::fixed_chance);
    sure.fold(Fraction::zero(), |sum, chance| &sum + &chance.into()) == Fraction::one()
}
