//! Lints about tables that are legal, but whose odds may not be those that were meant.
//!
//! They run unoptimised in every build, so each looks at the model first, and only a table that
//! is suspect pays for arguments to be tried or for the analysis.

mod cut_chance;
mod never_drops;
mod pity;
mod samples;
mod steady;
mod unique;
mod weight_takes_rest;

use std::collections::HashMap;

use loot_odds::Expected;

use self::samples::{Sample, Sampler, depends_on};
use self::unique::Tiers;
use crate::analysis::{Probe, Question};
use crate::diagnostic::quoted;
use crate::model::{Allowed, Model, Row, Search, TableId};
use crate::numbers::text::percent;
use crate::present::pity::PityRows;
use crate::present::stated;
use crate::{Emitted, Lint, Report};

/// Reports the lints about the odds of a model that has been planned.
pub(crate) fn check(model: &Model, emitted: &Emitted, allowed: &Allowed<'_>, report: &mut Report) {
    never_drops::check(model, report);
    let pity = PityRows::of(model);
    let (sampler, probe) = (Sampler::new(model, emitted), Probe::new(model, emitted));
    let (search, range_search, tiers) = Default::default();
    let mut linter =
        Linter { model, pity: &pity, allowed, sampler, probe, search, range_search, tiers, report };
    for (id, table) in model.tables.iter().enumerate() {
        if table.kind.shares_odds() {
            linter.cut_chances(id);
            linter.weights_that_take_rest(id);
        }
        linter.unique_picks_of_all(id);
        if table.has_pity {
            let (samples, are_all) = linter.sampler.samples(id);
            linter.unsteady_rates(id, &samples, are_all);
            linter.pity_that_takes_from_rarer(id, &samples, are_all);
            linter.twins_that_ignore_pity(id, &samples);
        }
    }
}

struct Linter<'a> {
    model: &'a Model,
    pity: &'a PityRows<'a>,
    allowed: &'a Allowed<'a>,
    sampler: Sampler<'a>,
    probe: Probe<'a>,
    search: Search,
    /// For advice, which must not use up the work of the checks.
    range_search: Search,
    /// For each table that `unique` picks from.
    tiers: HashMap<TableId, Option<Tiers>>,
    report: &'a mut Report,
}

/// What pity does to one entry in the long run.
struct LongRun {
    chance: Expected,
    /// The figures as a clause, with the circumstances that they hold in.
    words: String,
}

impl LongRun {
    /// A smaller change of a rate, as a part of it, hardly shows in the digits that are printed.
    const LEAST_CHANGE: f64 = 0.001;

    fn is_negligible(&self) -> bool {
        let (long_run, written) = (self.chance.actual().to_f64(), self.chance.written.to_f64());
        (long_run - written).abs() <= Self::LEAST_CHANGE * written
    }

    /// What to put after the statement of a fault, which is nothing if there is no figure.
    fn aside(long_run: Option<Self>) -> String {
        long_run.map_or_else(String::new, |long_run| format!(" ({})", long_run.words))
    }
}

impl Linter<'_> {
    fn is_allowed(&self, lint: Lint, table: TableId, row: &Row) -> bool {
        self.allowed.covers_row(lint, &self.model.tables[table], row)
    }

    /// Reports a denied lint that the work did not suffice to rule out. `doubt` says what may happen.
    fn undecided(&mut self, lint: Lint, table: TableId, row: &Row, doubt: &str) {
        let message = format!(
            "{doubt}, and there are too many cases to try: split the table, simplify its \
             conditions, or give its parameters ranges, as in `luck: i32 in 0..=10`"
        );
        self.model.tables[table].warning(self.report, Some(row), lint, row.odds_span, message);
    }

    /// The long-run chance of a row's entry, unless the analysis cannot afford it.
    fn analyse(
        &mut self,
        table: TableId,
        row: &Row,
        sample: &Sample,
        in_turn_with: Option<TableId>,
    ) -> Option<LongRun> {
        let entry = &row.name.text;
        let chance = self.probe.ask(Question { table, args: &sample.args, entry, in_turn_with })?;
        let in_turn = in_turn_with.map_or("", |_| " if the two tables are rolled in turn");
        // Through an amount or a shared counter, any parameter can bear on the figure.
        let rows = &self.model.tables[table].rows;
        let all_bear = rows.iter().any(|other| {
            other.pity.as_ref().is_some_and(|pity| pity.shared)
                || other.entry == row.entry && stated::may_give_none(other)
        });
        let bears = |param| all_bear || rows.iter().any(|row| depends_on(row, param));
        let words = format!(
            "in the long run {} drops at {}{in_turn}{}, against {} without pity",
            quoted(entry),
            percent(chance.actual().to_f64()),
            self.sampler.when(table, sample, bears),
            percent(chance.written.to_f64()),
        );
        Some(LongRun { chance, words })
    }
}
