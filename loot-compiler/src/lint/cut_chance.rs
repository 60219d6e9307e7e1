//! Chances that the ones before them cut short, at any arguments that the parameters admit.

use loot_runtime::pick::Share;
use loot_runtime::sample::Ratio;

use super::Linter;
use super::samples::depends_on;
use crate::Lint;
use crate::diagnostic::quoted;
use crate::model::{
    Expr, Finding, Gives, Odds, Param, ParamKind, Region, Row, Table, TableId, both,
};
use crate::numbers::{Fraction, Shares};
use crate::present::stated;

/// The values that a suggested range may be grown from.
const LIKELY_ARGUMENTS: [i64; 5] = [0, 1, 2, 10, 100];

/// A row of a pick whose odds are a chance.
struct ChanceRow<'a> {
    at: usize,
    row: &'a Row,
    /// Whether it is a fault if the row is cut.
    matters: bool,
}

impl Linter<'_> {
    /// Reports one cut in a pick. Any others are likely to have the same cause.
    pub(super) fn cut_chances(&mut self, id: TableId) {
        let (table, params) = (&self.model.tables[id], self.model.params(id));
        let chances = table.rows.iter().enumerate().filter(|(_, row)| row.odds.is_chance());
        let mut rows =
            Vec::from_iter(chances.map(|(at, row)| ChanceRow { at, row, matters: true }));
        let everywhere = Region::all(params);
        if first_past_whole(rows.iter().map(|it| everywhere.chance(it.row)[1])).is_none() {
            return;
        }
        // The checks have reported the row at which constant chances pass 100%.
        let constant = |it: &ChanceRow<'_>| it.row.fixed_chance().unwrap_or(Ratio::NEVER);
        let reported = first_past_whole(rows.iter().map(constant));
        if reported.is_some_and(|at| !self.is_allowed(Lint::CutChance, id, rows[at].row)) {
            return;
        }
        for ChanceRow { row, matters, .. } in &mut rows {
            *matters =
                !matches!(row.gives, Gives::Nothing) && !self.is_allowed(Lint::CutChance, id, row);
        }
        match self.sampler.find(&mut self.search, id, params, &|region| has_cut(&rows, region)) {
            Finding::Nowhere => {}
            Finding::Found(region) => self.report_cut(id, &rows, &region),
            Finding::Undecided => self.report_doubt(id, &rows),
        }
    }

    fn report_doubt(&mut self, id: TableId, rows: &[ChanceRow<'_>]) {
        if let Some(last) = rows.iter().rfind(|it| it.matters) {
            let doubt = "the chances up to this one may total over 100%, which would cut it";
            self.undecided(Lint::CutChance, id, last.row, doubt);
        }
    }

    fn report_cut(&mut self, id: TableId, rows: &[ChanceRow<'_>], region: &Region<'_>) {
        let (table, sample) = (&self.model.tables[id], self.sampler.sample_in(id, region));
        let Some(shares) = sample.chances() else { return self.report_doubt(id, rows) };
        let cut = rows.iter().filter(|it| it.matters).find_map(|it| {
            let Share::Chance(wanted) = sample.shares[it.at] else { return None };
            let (wanted, left) = (Fraction::from(wanted), shares.chance(it.at));
            (left < wanted).then_some((it, wanted, left))
        });
        let Some((&ChanceRow { at, row, .. }, wanted, left)) = cut else {
            return self.report_doubt(id, rows);
        };

        let is_hopeless =
            stated::before_pity(table)[at].chance.as_ref().is_some_and(Fraction::is_zero);
        let bears = |param| rows.iter().any(|it| it.at <= at && depends_on(it.row, param));
        let when = match row.odds {
            Odds::Chance(_) if is_hopeless && !table.has_fixed_odds => {
                " whatever the arguments".into()
            }
            _ => self.sampler.when(id, &sample, bears),
        };
        let make_room =
            "lower them to make room, or write weights, which share a table in proportion";
        let advice = if row.always_passes() && row.pity.is_none() {
            "write `rest` if it is to take what they leave".into()
        } else if let Some(declaration) = self.safe_range(id, rows) {
            format!(
                "if the game passes no other values, declare {}; or else {make_room}",
                quoted(&declaration)
            )
        } else {
            make_room.into()
        };
        let message = format!(
            "this chance{} is cut from {} to {}{when}, because the chances before it take {}: \
             {advice}",
            if row.pity.is_some() { ", before pity," } else { "" },
            wanted.percent(),
            left.percent(),
            left.complement().percent(),
        );
        table.warning(self.report, Some(row), Lint::CutChance, row.odds_span, message);
        if let Some(culprit) = culprit(table, at, &shares) {
            self.report.other_end(culprit.odds_span, "this chance is taken first");
        }
    }

    /// The declaration of one parameter with a range in which nothing is cut, if there is one.
    fn safe_range(&mut self, id: TableId, rows: &[ChanceRow<'_>]) -> Option<String> {
        let params = self.model.params(id);
        params.iter().enumerate().find_map(|(at, param)| {
            let ParamKind::Integer(min, max) = param.kind else { return None };
            let written_type = &param.written_type.as_ref()?.text;
            let used = Expr::Param(at);
            rows.iter().find(|it| chance_terms(it.row).any(|term| term.contains(&used)))?;
            let mut narrowed = params.to_vec();
            let mut is_safe = |least, most| {
                narrowed[at].kind = ParamKind::Integer(least, most);
                let test = |region: &Region<'_>| has_cut(rows, region);
                let finding = self.sampler.find(&mut self.range_search, id, &narrowed, &test);
                matches!(finding, Finding::Nowhere)
            };
            let mut likely = LIKELY_ARGUMENTS.into_iter().map(|value| value.clamp(min, max));
            let start = likely.find(|&value| is_safe(value, value))?;
            let most = farthest(start, max, &mut |most| is_safe(start, most));
            // The least value of a wide type would only be noise.
            let floor = if min <= i32::MIN.into() {
                start.min(most.saturating_neg()).max(min)
            } else {
                min
            };
            let least = farthest(start, floor, &mut |least| is_safe(least, most));
            narrowed[at].kind = ParamKind::Integer(least, most);
            let declaration = format!("{}: {written_type} in {least}..={most}", param.name.text);
            (least < most && !shuts_out_a_row(&self.model.tables[id], &narrowed))
                .then_some(declaration)
        })
    }
}

/// Whether a row could never drop with these parameters, which no author would mean.
fn shuts_out_a_row(table: &Table, params: &[Param]) -> bool {
    let region = Region::all(params);
    let mut varying = table.rows.iter().filter(|row| row.conditions().next().is_some());
    varying.any(|row| region.can_draw(row) == Some(false))
}

/// The value nearest to `limit` that `holds`, which is true from `start` up to some point.
fn farthest(start: i64, limit: i64, holds: &mut dyn FnMut(i64) -> bool) -> i64 {
    if holds(limit) {
        return limit;
    }
    let (mut good, mut bad) = (i128::from(start), i128::from(limit));
    while good.abs_diff(bad) > 1 {
        let middle = (good + bad) / 2;
        *(if holds(middle as i64) { &mut good } else { &mut bad }) = middle;
    }
    good as i64
}

/// The nearest chance before a row that is not always the same, or else the nearest.
fn culprit<'a>(table: &'a Table, at: usize, shares: &Shares) -> Option<&'a Row> {
    let takers = (0..at).rev().filter(|&at| shares.is_possible(at)).map(|at| &table.rows[at]);
    let mut takers = takers.filter(|row| row.odds.is_chance());
    takers.clone().find(|row| row.conditions().next().is_some()).or_else(|| takers.next())
}

/// Whether a row that matters is cut throughout a region, or nowhere in it.
fn has_cut(rows: &[ChanceRow<'_>], region: &Region<'_>) -> Option<bool> {
    let bounds: Vec<_> = rows.iter().map(|it| region.chance(it.row)).collect();
    // Whether a row is cut if each chance is at one of its bounds, and before the row `end`.
    let is_cut = |bound: usize, end: usize| {
        let first = first_past_whole(bounds[..end].iter().map(|bounds| bounds[bound]));
        let loses = |at: usize| rows[at].matters && bounds[at][bound].numerator != 0;
        first.is_some_and(|first| (first..end).any(loses))
    };
    let replacing: Vec<_> = rows.iter().map(|it| replaces_later_rows(it.row, region)).collect();
    let end = |stops: fn(&Option<bool>) -> bool| {
        replacing.iter().position(stops).map_or(rows.len(), |at| at + 1)
    };
    if !is_cut(1, end(|replaces| *replaces == Some(true))) {
        return Some(false);
    }
    is_cut(0, end(|replaces| *replaces != Some(false))).then_some(true)
}

/// Whether a row is switched to 100%, as `Ore: 100% if silk` is, by a guard, an `if` or a lookup.
/// A chance that merely grows to 100% is not.
fn replaces_later_rows(row: &Row, region: &Region<'_>) -> Option<bool> {
    if row.conditions().next().is_none() {
        return Some(false);
    }
    let terms = chance_terms(row).map(|term| is_written_out(term, region));
    terms.fold(region.always_passes(row), both)
}

/// The numerator and the denominator of a chance that depends on parameters.
fn chance_terms(row: &Row) -> impl Iterator<Item = &Expr> {
    row.conditions().skip(usize::from(row.guard.is_some()))
}

/// Whether the arguments only choose among numbers that the author wrote.
fn is_written_out(expr: &Expr, region: &Region<'_>) -> Option<bool> {
    let choices = match expr {
        Expr::Param(_) => return Some(false),
        Expr::If(parts) => match region.holds(&parts[0]) {
            Some(true) => &parts[1..2],
            Some(false) => &parts[2..],
            None => &parts[1..],
        },
        Expr::Lookup(index, list) => region.bounds(index).reach(list),
        _ => return expr.operands().map(|it| is_written_out(it, region)).fold(Some(true), both),
    };
    let answers = choices.iter().map(|choice| is_written_out(choice, region));
    answers.reduce(|one, other| one.filter(|_| one == other)).flatten()
}

/// The position of the chance that takes their total past 100%.
fn first_past_whole(chances: impl Iterator<Item = Ratio> + Clone) -> Option<usize> {
    // Floats settle all but the totals that come very near to 100%.
    const MARGIN: f64 = 1e-9;
    let mut sum = 0.0;
    let near = chances.clone().position(|chance| {
        sum += chance.numerator as f64 / chance.denominator as f64;
        sum > 1.0 - MARGIN
    })?;
    if sum > 1.0 + MARGIN {
        return Some(near);
    }
    let chances: Vec<_> = chances.map(Share::Chance).collect();
    // Past the limit on denominators, they count as too much.
    Shares::written_chances(&chances).map_or(Some(near), |shares| shares.first_past_whole())
}
