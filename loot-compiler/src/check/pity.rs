//! Pity settings and their counters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use loot_runtime::pity::Gates;

use super::expr::Checked;
use super::{Checker, coverage};
use crate::diagnostic::{Reported, quoted};
use crate::model::{
    Health, Model, Name, Odds, Param, Pity, Row, Search, ServedRow, Table, TableId,
};
use crate::numbers::Fraction;
use crate::numbers::text::grouped;
use crate::syntax::ast;
use crate::{Report, limits, sort};

impl Checker<'_> {
    /// Merges an entry's `#[pity]` attributes. `odds` is `None` if they had an error.
    ///
    /// Even a faulty one gives pity, so that `roll` keeps the signature that its callers use.
    pub(super) fn pity(
        &mut self,
        id: TableId,
        name: &Name,
        written: Vec<ast::Pity>,
        odds: Option<&Odds>,
    ) -> Option<Pity> {
        let span = written.first()?.span;
        let counter = format!("{}.{}", self.model.tables[id].path, name.text);
        let mut pity = Pity {
            or_better: Vec::new(),
            counter,
            by: None,
            ramps: Vec::new(),
            steady: false,
            reset_by: Vec::new(),
            shared: false,
            span,
        };
        let mut whole = true;
        for attribute in written {
            whole &= self.merge_pity(&mut pity, attribute).is_ok();
        }
        let grows = pity.first_gain().is_some();
        let message = match (pity.by, pity.ramps.last()) {
            _ if !whole => None,
            _ if self.model.tables[id].kind.is_ordered() && odds == Some(&Odds::Always) => {
                Some("this entry passes whenever it is tried, so pity has nothing to raise: remove the pity, or put it on an entry with a chance".into())
            }
            _ if odds.is_some_and(|odds| !odds.is_constant()) => {
                Some("an entry with pity needs constant odds of its own: give it a number or a chance like `1%`".into())
            }
            _ if pity.steady && grows => Some("`steady` keeps the written rate, which `by` and `from` would raise: use one or the other".into()),
            _ if !pity.steady && !grows && !pity.shared => Some("this pity does nothing: give it `by`, `from` and `step`, or `steady`".into()),
            _ if pity.counter.len() > limits::COUNTER_NAME => {
                Some(format!("a counter's name is limited to {} bytes: set a shorter one with `counter`", grouped(limits::COUNTER_NAME)))
            }
            (Some(by), Some(&(from, _))) if from > by => Some(format!("roll {by} is certain, so the ramp from roll {from} never starts: swap or remove one")),
            _ => return Some(pity),
        };
        if let Some(message) = message {
            self.report.error(span, message);
        }
        self.damage(id);
        Some(pity)
    }

    fn merge_pity(&mut self, pity: &mut Pity, written: ast::Pity) -> Checked<()> {
        let ast::Pity { span, from, step, by, steady, reset_by, counter, damaged, or_better } =
            written;
        if damaged {
            return Err(Reported);
        }
        if by.is_some() && pity.by.is_some() || counter.is_some() && pity.shared {
            let message = "an entry has one `by` and one `counter`: keep the one that is meant";
            return Err(self.report.conflict(span, message, pity.span, "its pity starts here"));
        }
        pity.steady |= steady;
        pity.reset_by.extend(reset_by);
        pity.or_better.extend(or_better);
        if let Some(counter) = counter {
            (pity.counter, pity.shared) = (counter.text, true);
        }
        if let Some(by) = by {
            pity.by = Some(self.count(&by, "`by`", 1..=u32::MAX, None)?);
        }
        match (from, step) {
            (None, None) => Ok(()),
            (Some(from), Some(step)) => {
                let (first, step) =
                    (self.count(&from, "`from`", 1..=u32::MAX, None), self.constant_chance(&step));
                let (first, step) = (first?, step?);
                if let Some((earlier, _)) =
                    pity.ramps.last().filter(|(earlier, _)| *earlier >= first)
                {
                    let message = format!(
                        "this ramp must start after the one from roll {earlier}: put them in order"
                    );
                    return Err(self.report.error(from.span, message));
                }
                pity.ramps.push((first, step.ratio));
                Ok(())
            }
            _ => Err(self
                .report
                .error(span, "`from` and `step` go together, as in `from = 74, step = 6%`")),
        }
    }
}

/// Checks each table's pity as a whole, numbers the counters, and finds which ones each table reaches.
pub(super) fn check(model: &mut Model, search: &mut Search, report: &mut Report) {
    // For each counter, the pity that has it by default, under its own path.
    let mut counters: HashMap<&str, Option<&Pity>> = HashMap::new();
    for table in model.tables.iter().filter(|table| table.has_pity) {
        let mut of_table = HashMap::new();
        for (row, pity) in table.pity_rows() {
            let owner = counters.entry(&pity.counter).or_default();
            let by_default = if pity.shared { None } else { owner.replace(pity) };
            let in_table = of_table.insert(&pity.counter, pity);
            let Some(other) = by_default.or(in_table) else { continue };
            let shown = quoted(&pity.counter);
            let message = format!(
                "another entry {}already uses the counter {shown}: give this one its own with `counter`, and link them with `reset_by`",
                if by_default.is_some() { "" } else { "of this table " },
            );
            table.error(report, Some(row), pity.span, message);
            report.other_end(other.span, format!("the counter {shown} is also used here"));
        }
        if table.health == Health::Whole {
            check_resets(table, report);
            super::or_better::check(table, report);
            check_bases(table, model.params(table.owner), search, report);
        }
    }
    model.counters = counters.into_keys().map(String::from).collect();
    sort::by(&mut model.counters, Ord::cmp);
    gather_counters(model, report);
}

fn check_resets(table: &Table, report: &mut Report) {
    let names: HashSet<_> = table.rows.iter().map(|row| row.name.text.as_str()).collect();
    for (row, pity) in table.pity_rows() {
        let lists = [("reset_by", &pity.reset_by), ("or_better", &pity.or_better)];
        for (setting, sibling) in
            lists.iter().flat_map(|(setting, list)| list.iter().map(move |name| (setting, name)))
        {
            if !names.contains(sibling.text.as_str()) {
                let advice = report.suggest(&sibling.text, names.iter().copied());
                let advice = advice
                    .unwrap_or_else(|| format!("`{setting}` names entries of the same table"));
                table.error(
                    report,
                    Some(row),
                    sibling.span,
                    format!("this table has no entry {}: {advice}", quoted(&sibling.text)),
                );
            }
        }
    }
    if table.gates().len() > Gates::CAPACITY {
        let message = format!(
            "a roll-all table is limited to {} entries that have or reset pity: nest some in another",
            Gates::CAPACITY
        );
        table.error(report, None, table.name.span, message);
    }
}

/// Checks that every base chance that the plan needs is known at compile time.
fn check_bases(table: &Table, params: &[Param], search: &mut Search, report: &mut Report) {
    let served = table.serving_order();
    let mixes = served.iter().any(|served| matches!(table.rows[served.at].odds, Odds::Chance(_)));
    let mut is_served = vec![false; table.rows.len()];
    for &ServedRow { at, ref rate } in &served {
        is_served[at] = true;
        let row = &table.rows[at];
        let (is_steady, span) =
            row.pity.as_ref().map_or((false, row.odds_span), |pity| (pity.steady, pity.span));
        let is_weight = matches!(row.odds, Odds::Weight(_));
        let message = if is_weight && !table.has_fixed_odds && (is_steady || mixes) {
            let need = if is_steady {
                "`steady` needs a fixed rate"
            } else if row.pity.is_none() {
                "entries that `or_better` lists are served rarest first"
            } else {
                "entries with pity are served rarest first"
            };
            format!(
                "{need}, and this weight's chance changes with the table's arguments: write a chance like `5%`"
            )
        } else if is_steady && *rate < Fraction::new(1u8, limits::STEADY_ONE_IN) {
            format!(
                "`steady` is limited to chances of 1/{} or more: a rarer entry can have `by`, which raises its rate",
                grouped(limits::STEADY_ONE_IN)
            )
        } else {
            continue;
        };
        table.error(report, Some(row), span, message);
    }
    let steady = table.pity_rows().find(|(_, pity)| pity.steady && table.kind.shares_odds());
    let Some((row, pity)) = steady else { return };
    let mut others = (0..table.rows.len()).filter(|&at| !is_served[at]);
    let has_other_row = match table.fixed_shares() {
        Some(shares) => others.any(|at| shares.is_possible(at)),
        None => {
            let others: Vec<_> = others.map(|at| &table.rows[at]).collect();
            coverage::always_has_one(&others, params, search)
        }
    };
    if !has_other_row {
        let message = "`steady` starts below the written chance, and no entry without pity takes the difference: add one";
        table.error(report, Some(row), pity.span, message);
    }
}

fn gather_counters(model: &mut Model, report: &mut Report) {
    if model.counters.is_empty() {
        return;
    }
    let numbers: HashMap<_, _> = model.counters.iter().zip(0u32..).collect();
    let mut work = 0;
    for &id in &model.bottom_up {
        let table = &model.tables[id];
        let mut below: Vec<_> = table
            .rows
            .iter()
            .flat_map(Row::inner_tables)
            .map(|inner| &model.tables[inner].counters)
            .collect();
        below.retain(|counters| !counters.is_empty());
        sort::by(&mut below, |one, other| one.as_ptr().cmp(&other.as_ptr()));
        below.dedup_by_key(|counters| counters.as_ptr());
        let reached = match below[..] {
            [] if !table.has_pity => continue,
            [only] if !table.has_pity => Arc::clone(only),
            _ => {
                work += below.iter().map(|counters| counters.len()).sum::<usize>();
                if work > limits::REACHED_COUNTERS {
                    let message = format!(
                        "the tables pass the limit of {} links to pity counters: share counters with `counter`",
                        grouped(limits::REACHED_COUNTERS)
                    );
                    return table.error(report, None, table.name.span, message);
                }
                let of_rows = table.pity_rows().map(|(_, pity)| numbers[&pity.counter]);
                let mut reached: Vec<_> = of_rows
                    .chain(below.iter().flat_map(|counters| counters.iter().copied()))
                    .collect();
                sort::by(&mut reached, Ord::cmp);
                reached.dedup();
                reached.into()
            }
        };
        model.tables[id].counters = reached;
    }
}
