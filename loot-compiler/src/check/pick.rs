//! Whether a pick's odds add up, so that every roll gives a row.

use num_bigint::BigUint;

use super::{coverage, roll_all};
use crate::diagnostic::quoted;
use crate::model::{Decimal, Odds, Param, Row, Search, Table};
use crate::numbers::{Fraction, Shares, common_denominator, denominator_limit};
use crate::{Lint, Report, limits};

pub(super) fn check(table: &Table, params: &[Param], search: &mut Search, report: &mut Report) {
    check_weight_range(table, report);
    if check_rest(table, report) {
        check_sum(table, params, search, report);
    }
}

fn constant_weight(row: &Row) -> Option<Decimal> {
    if let Odds::Weight(weight) = row.odds { Some(weight) } else { None }
}

/// The decimal places of a row's weight.
pub(super) fn places(row: &Row) -> Option<u32> {
    match row.odds {
        Odds::Weight(weight) => Some(weight.places),
        Odds::WeightOf(_, places) => Some(places),
        Odds::Always | Odds::Chance(_) | Odds::ChanceOf(..) | Odds::Rest => None,
    }
}

fn sure_weight(table: &Table) -> Option<(&Row, Decimal)> {
    table.rows.iter().filter(|row| row.is_sure()).find_map(|row| Some((row, constant_weight(row)?)))
}

/// Any table can be walked at run time, under a filter, so its scaled weights must sum in a `u128`.
fn check_weight_range(table: &Table, report: &mut Report) {
    let mut weights = table.rows.iter().filter_map(constant_weight);
    let total =
        weights.try_fold(0u128, |total, weight| total.checked_add(weight.scaled(table.places)?));
    let varies = table.rows.iter().any(|row| matches!(row.odds, Odds::WeightOf(..)));
    let message = if varies && table.places > limits::VARYING_PLACES {
        format!(
            "beside a weight that depends on parameters, the limit is {} decimal places: round this one",
            limits::VARYING_PLACES
        )
    } else if total.is_none_or(|total| total >= 1 << 124) {
        "this weight is too fine beside the largest, as together they pass the limit of 37 digits: round it, or write it as a chance".into()
    } else {
        return;
    };
    let finest = table.rows.iter().find(|row| places(row) == Some(table.places));
    table.error(report, finest, finest.map_or(table.name.span, |row| row.odds_span), message);
}

/// Whether every `rest` can be reached.
fn check_rest(table: &Table, report: &mut Report) -> bool {
    let errors = report.error_count();
    let mut taken_by: Option<&Row> = None;
    let weight = sure_weight(table);
    for row in table.rows.iter().filter(|row| row.odds == Odds::Rest) {
        if let Some((first, weight)) = weight {
            let weights = table.rows.iter().filter_map(constant_weight);
            let total: f64 =
                weights.map(|weight| weight.digits as f64 / weight.scale() as f64).sum();
            let whole =
                if total < 1.0 { 1.0 } else { 10f64.powf(total.log10().floor() + 1.0).max(100.0) };
            let shown = quoted(&first.name.text);
            let message = format!(
                "`rest` could never be drawn, because the weight of {shown} takes whatever is left: \
                 give {} a weight, or write each weight over the total that it is out of, like \
                 `{weight}/{whole}` if that is {whole}",
                quoted(&row.name.text),
            );
            table.error(report, Some(row), row.odds_span, message);
            report.other_end(first.odds_span, format!("the weight of {shown} is here"));
        } else if let Some(first) = taken_by {
            let shown = quoted(&first.name.text);
            let message =
                format!("{shown} already takes the rest: to share it, give both entries a weight");
            table.error(report, Some(row), row.odds_span, message);
            report.other_end(first.odds_span, format!("{shown} takes the rest here"));
        } else if row.guard.is_none() {
            taken_by = Some(row);
        }
    }
    report.error_count() == errors
}

/// What else a file may mean by chances that fall short. A sheet need not state its kind, and some
/// games write 0 for an equal share of the rest.
fn other_meanings(table: &Table) -> String {
    let mut advice = String::new();
    if !table.name.span.has_keys() {
        return advice;
    }
    if table
        .rows
        .iter()
        .any(|row| matches!(row.odds, Odds::Chance(chance) if chance.ratio.numerator == 0))
    {
        advice +=
            ", or if the entries at 0% share it, give each a `weight` of 1 in place of its chance";
    }
    if table.rows.iter().all(|row| row.odds.is_chance()) {
        advice += "; a `one_of` gives one entry a roll, so if each drops by itself, make the table an `all_of`";
    }
    advice
}

fn check_sum(table: &Table, params: &[Param], search: &mut Search, report: &mut Report) {
    let chances = || {
        table.rows.iter().filter_map(|row| match row.odds {
            Odds::Chance(chance) if row.guard.is_none() => Some((row, chance)),
            _ => None,
        })
    };
    let written: Vec<_> = chances().filter_map(|(row, _)| row.constant_share(0)).collect();
    let Some(shares) = Shares::written_chances(&written) else {
        return table.error(report, None, table.name.span, denominator_limit());
    };
    let past_whole = shares.first_past_whole().and_then(|at| chances().nth(at));
    let (sum, whole) = (shares.total(), shares.whole);
    // A sum of slots is shown out of the number that they were written over.
    let shown = |amount: &BigUint| {
        let slots =
            chances().map(|(_, chance)| chance.out_of.map(u128::from)).collect::<Option<Vec<_>>>();
        let percent = Fraction::new(amount.clone(), whole.clone()).percent_in_full();
        match slots
            .and_then(|slots| common_denominator(slots.into_iter()))
            .filter(|slots| slots.bits() <= 64)
        {
            Some(slots) => format!("{}/{slots} ({percent})", amount * &slots / &whole),
            None => percent,
        }
    };

    let is_starved = |row: &&Row| {
        constant_weight(row).is_some_and(|weight| weight.digits != 0)
            || matches!(row.odds, Odds::WeightOf(..))
    };
    let starved = table.rows.iter().find(is_starved);
    if let Some((row, _)) = past_whole {
        let independent = if table.rows.iter().all(|row| row.odds.is_chance()) {
            format!(", or if each drops by itself, make the table {}", roll_all(table))
        } else {
            format!(", or move those that drop by themselves to {}", roll_all(table))
        };
        let message = format!(
            "the chances total {}, and pass 100% here: lower them by {}{independent}",
            shown(&sum),
            shown(&(&sum - &whole))
        );
        // No `allow` would let the weight be drawn.
        match starved {
            Some(_) => table.error(report, Some(row), row.odds_span, message),
            None => table.warning(report, Some(row), Lint::CutChance, row.odds_span, message),
        }
    } else if sum == whole {
        if let Some(row) = starved {
            let message = "this weight could never be drawn, because the chances total 100%: lower them, or write `0`";
            table.error(report, Some(row), row.odds_span, message);
        }
    } else if !coverage::always_gives(table, params, search) {
        let fallback = if table.name.span.has_keys() {
            "a `Nothing` with the weight `rest`"
        } else {
            "`Nothing: rest`"
        };
        let message = if !table.has_fixed_odds {
            format!(
                "for some arguments this table may have no entry to give: add {fallback}, or a constant weight with no guard, which takes a share of every roll"
            )
        } else if chances().next().is_none() {
            "every weight in this table is zero, so it has no entry to give: make one positive"
                .into()
        } else {
            format!(
                "the chances total {}, short of 100%: add {fallback} to take the other {}{}",
                shown(&sum),
                shown(&(&whole - &sum)),
                other_meanings(table)
            )
        };
        table.error(report, None, table.name.span, message);
    }
}
