//! Pity that raises one entry's odds with an effect on its neighbours that is easy to miss.

use num_bigint::BigUint;

use super::samples::Sample;
use super::{Linter, LongRun};
use crate::Lint;
use crate::diagnostic::quoted;
use crate::model::{Gives, Odds, Pity, Row, Table, TableId};
use crate::numbers::Shares;
use crate::present::pity::{PityRow, ProtectedRow};

impl Linter<'_> {
    pub(super) fn pity_that_takes_from_rarer(
        &mut self,
        id: TableId,
        samples: &[Sample],
        are_all: bool,
    ) {
        let table = &self.model.tables[id];
        let mut unwarned: Vec<_> = self
            .pity
            .served(id)
            .iter()
            .filter(|subject| table.kind.is_exclusive() && subject.pity.first_gain().is_some())
            .filter(|subject| !self.is_allowed(Lint::PityTakesFromRarer, id, subject.row))
            .collect();
        for sample in samples {
            if unwarned.is_empty() {
                return;
            }
            let Some(chances) = sample.chances() else { continue };
            let mut totals = vec![BigUint::ZERO; table.rows.len()];
            table.rows.iter().zip(&chances.parts).for_each(|(row, part)| totals[row.entry] += part);
            let total = |at: usize| &totals[table.rows[at].entry];
            let losers = rows_that_lose_to_pity(table, self.pity.protected(id), &chances);
            let rarest_from = |first: usize| {
                losers.iter().copied().filter(|&at| at >= first).min_by_key(|&at| total(at))
            };
            let rarest_of_all = rarest_from(0);
            unwarned.retain(|subject| {
                // Where rows are tried in order, pity takes from the later ones alone.
                let (rarest, rate) = match table.kind.is_ordered() {
                    true => (rarest_from(subject.at + 1), subject.rate.to_f64()),
                    false => (rarest_of_all, chances.chance(subject.at).to_f64()),
                };
                let rarer = rarest.filter(|&at| *total(at) < chances.parts[subject.at]);
                let rarer = rarer.filter(|_| may_take_much(subject.pity, rate));
                rarer.inspect(|&rarer| self.warn_of_taking(subject, rarer, sample)).is_none()
            });
        }
        if let Some(subject) = unwarned.first().filter(|_| !are_all) {
            let doubt = "this entry's pity may take from a rarer entry";
            self.undecided(Lint::PityTakesFromRarer, id, subject.row, doubt);
        }
    }

    fn warn_of_taking(&mut self, subject: &PityRow<'_>, rarest: usize, sample: &Sample) {
        let table = &self.model.tables[subject.table];
        let rarer = &table.rows[rarest];
        let long_run = self.analyse(subject.table, rarer, sample, None);
        if long_run.as_ref().is_some_and(LongRun::is_negligible) {
            return;
        }
        let can_go_first = |row: &Row| match (&row.odds, &subject.row.odds) {
            (Odds::Chance(_), Odds::Chance(_)) | (Odds::Weight(_), Odds::Weight(_)) => true,
            _ => table.has_fixed_odds && row.odds != Odds::Rest,
        };
        let name = quoted(&rarer.name.text);
        let or_better = if subject.pity.span.has_keys() {
            let cell = quoted(&format!("{} or better", rarer.name.text));
            format!("`or_better` (in a sheet, {cell} in `pity_reset_by`)")
        } else {
            "`or_better`".into()
        };
        let advice = if table.kind.is_ordered() {
            format!("move {name} above this entry, where its try comes first")
        } else if !table.rows.iter().filter(|row| row.entry == rarer.entry).all(can_go_first) {
            format!("raise the odds of {name} to make up for it, or let the pity start later")
        } else if subject.pity.reset_by.iter().any(|listed| listed.text == rarer.name.text) {
            format!("to keep its odds, move {name} from `reset_by` to {or_better}")
        } else {
            format!(
                "to keep its odds, list {name} in {or_better}, by which it also resets this \
                 counter; or give it pity too, if only a `counter`, so that it is served first"
            )
        };
        let message = format!(
            "this pity also takes from the rarer {name}{}: {advice}",
            LongRun::aside(long_run)
        );
        table.warning(
            self.report,
            Some(subject.row),
            Lint::PityTakesFromRarer,
            subject.pity.span,
            message,
        );
        self.report.other_end(rarer.odds_span, "this entry drops less often than is written");
    }

    pub(super) fn twins_that_ignore_pity(&mut self, id: TableId, samples: &[Sample]) {
        let table = &self.model.tables[id];
        let entries = table.entries();
        for subject in
            self.pity.served(id).iter().filter(|subject| subject.pity.first_gain().is_some())
        {
            let (name, rows) = (&subject.row.name.text, &entries[subject.row.entry]);
            if !subject.has_twin || subject.resetting().any(|listed| listed == name) {
                continue;
            }
            let met = samples.iter().filter(|sample| sample.has(subject.at)).find_map(|sample| {
                let is_twin =
                    |&&at: &&usize| at != subject.at && sample.may_draw(&table.rows[at], at);
                Some((&table.rows[*rows.iter().find(is_twin)?], sample))
            });
            let Some((twin, sample)) = met else { continue };
            let message = format!(
                "this counter runs on when another row gives {name}{}: to count from the last \
                 drop of either row, add {name} to its `reset_by`",
                LongRun::aside(self.analyse(id, subject.row, sample, None)),
                name = quoted(name)
            );
            let lint = Lint::TwinIgnoresPity;
            table.warning(self.report, Some(subject.row), lint, subject.pity.span, message);
            self.report.other_end(twin.name.span, "this row does not reset the counter");
        }
    }
}

/// The rows that can drop, and whose odds nothing protects from another row's pity.
fn rows_that_lose_to_pity(
    table: &Table,
    protected: &[ProtectedRow],
    chances: &Shares,
) -> Vec<usize> {
    let is_unprotected = |&at: &usize| {
        table.rows[at].pity.is_none()
            && protected.iter().all(|protected| protected.at != at)
            && !matches!(table.rows[at].gives, Gives::Nothing)
    };
    let mut rows: Vec<usize> = if table.kind.is_ordered() {
        // The last row has no odds of its own: it is there to take what is left.
        (0..table.rows.len() - 1).filter(is_unprotected).collect()
    } else {
        let entries = table.entries().into_iter();
        entries.filter(|rows| rows.iter().all(is_unprotected)).flatten().collect()
    };
    rows.retain(|&at| chances.is_possible(at));
    rows
}

/// Whether pity may take a part of the other rows' share that shows, from a row with this chance.
fn may_take_much(pity: &Pity, chance: f64) -> bool {
    // A streak gains at most one hit, and only if it lasts until the first gain. A counter that
    // other tables move can be at any count.
    let before = f64::from(pity.first_gain().unwrap_or(u32::MAX) - 1);
    let lasts = (1.0 - chance).powf(before);
    let least_mean_streak = (1.0 - lasts * (1.0 - chance)) / chance;
    pity.shared || lasts / least_mean_streak > LongRun::LEAST_CHANGE * (1.0 - chance)
}
