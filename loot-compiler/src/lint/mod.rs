//! Warnings about tables that are legal, but whose odds may not be those that were meant.
//!
//! They run unoptimised in every build, so each looks at the model first, and only a table that
//! is suspect pays for arguments to be tried or for the analysis.

mod cut_chance;
mod never_drops;
mod pity;
mod samples;
mod steady;

use self::samples::{Sample, Sampler, depends_on};
use crate::analysis::{PityEffect, Probe, Question};
use crate::diagnostic::quoted;
use crate::model::{Model, Row, TableId};
use crate::numbers::text::percent;
use crate::present::pity::PityRows;
use crate::present::stated;
use crate::{Emitted, Report};

/// Reports the warnings about the odds of a model that has been planned.
pub(crate) fn check(model: &Model, emitted: &Emitted, report: &mut Report) {
    never_drops::check(model, report);
    let pity = PityRows::of(model);
    let (sampler, probe) = (Sampler::new(model, emitted), Probe::new(model, emitted));
    let mut linter = Linter { model, pity: &pity, sampler, probe, report };
    for (id, table) in model.tables.iter().enumerate() {
        if !table.has_fixed_odds {
            linter.cut_chances(id);
        }
        if table.has_pity {
            let samples = linter.sampler.samples(id);
            linter.unsteady_rates(id, &samples);
            linter.pity_that_takes_from_rarer(id, &samples);
            linter.twins_that_ignore_pity(id, &samples);
        }
    }
}

struct Linter<'a> {
    model: &'a Model,
    pity: &'a PityRows<'a>,
    sampler: Sampler<'a>,
    probe: Probe<'a>,
    report: &'a mut Report,
}

/// What pity does to one entry in the long run.
struct LongRun {
    effect: PityEffect,
    /// The figures as a clause, with the circumstances that they hold in.
    words: String,
}

impl LongRun {
    /// A smaller change of a rate, as a part of it, hardly shows in the digits that are printed.
    const LEAST_CHANGE: f64 = 0.001;

    fn is_negligible(&self) -> bool {
        let PityEffect { long_run, without_pity } = &self.effect;
        let (long_run, written) = (long_run.to_f64(), without_pity.to_f64());
        (long_run - written).abs() <= Self::LEAST_CHANGE * written
    }

    /// What to put after the statement of a fault, which is nothing if there is no figure.
    fn aside(long_run: Option<Self>) -> String {
        long_run.map_or_else(String::new, |long_run| format!(" ({})", long_run.words))
    }
}

impl Linter<'_> {
    /// The long-run chance of a row's entry, unless the analysis cannot afford it.
    fn analyse(
        &mut self,
        table: TableId,
        row: &Row,
        sample: &Sample,
        in_turn_with: Option<TableId>,
    ) -> Option<LongRun> {
        let entry = &row.name.text;
        let effect = self.probe.ask(Question { table, args: &sample.args, entry, in_turn_with })?;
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
            percent(effect.long_run.to_f64()),
            self.sampler.when(table, sample, bears),
            percent(effect.without_pity.to_f64()),
        );
        Some(LongRun { effect, words })
    }
}
