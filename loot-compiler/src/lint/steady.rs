//! `steady` rows that do not keep their written rate.

use super::samples::Sample;
use super::{Linter, LongRun};
use crate::diagnostic::quoted;
use crate::model::TableId;
use crate::present::pity::{Drift, PityRow};
use crate::{Lint, Span};

/// Suspect rows to look into in one table. Each is compared with all the others.
const MOST_SUSPECTS: usize = 64;

/// One [`Drift`] in words, with arguments that show it.
struct Fault<'a> {
    cause: String,
    advice: &'static str,
    other_end: Span,
    label: &'static str,
    sample: &'a Sample,
}

impl Linter<'_> {
    pub(super) fn unsteady_rates(&mut self, id: TableId, samples: &[Sample], are_all: bool) {
        let (model, pity) = (self.model, self.pity);
        let steady = pity.served(id).iter().enumerate().filter(|(_, subject)| subject.pity.steady);
        let suspects =
            steady.filter_map(|(place, subject)| Some((subject, pity.drift(id, place)?)));
        let (table, allowed) = (&model.tables[id], self.allowed);
        let suspects =
            suspects.filter(|(it, _)| !allowed.covers_row(Lint::UnsteadyRate, table, it.row));
        for (looked_into, (subject, drift)) in suspects.enumerate() {
            let fault = self.fault(subject, &drift, samples);
            if looked_into == MOST_SUSPECTS || fault.is_none() && !are_all {
                let doubt = "`steady` may not keep this entry's rate";
                return self.undecided(Lint::UnsteadyRate, id, subject.row, doubt);
            }
            let Some(fault) = fault else { continue };
            let (long_run, is_settled) = match drift {
                // The rate depends on how the game mixes the two tables' rolls, so one mix that
                // happens to keep it settles nothing.
                Drift::OtherRule(other) if model.params(other.table).is_empty() => {
                    (self.analyse(id, subject.row, fault.sample, Some(other.table)), false)
                }
                Drift::OtherRule(_) => (None, false),
                Drift::Reset | Drift::NoRemainder | Drift::Behind => {
                    (self.analyse(id, subject.row, fault.sample, None), true)
                }
            };
            let is_negligible = long_run.as_ref().is_some_and(LongRun::is_negligible);
            if is_negligible && is_settled {
                continue;
            }
            let long_run = long_run.filter(|_| !is_negligible);
            let message = format!(
                "`steady` {} keep this entry's rate, because {}{}: {}",
                if long_run.is_some() { "cannot" } else { "may not" },
                fault.cause,
                LongRun::aside(long_run),
                fault.advice
            );
            table.warning(
                self.report,
                Some(subject.row),
                Lint::UnsteadyRate,
                subject.pity.span,
                message,
            );
            self.report.other_end(fault.other_end, fault.label);
        }
    }

    /// `None` if no likely arguments bring the rows together.
    fn fault<'s>(
        &self,
        subject: &PityRow<'_>,
        drift: &Drift<'_>,
        samples: &'s [Sample],
    ) -> Option<Fault<'s>> {
        let rows = &self.model.tables[subject.table].rows;
        let mut samples = samples.iter().filter(|sample| sample.has(subject.at));
        match drift {
            Drift::Reset => samples.find_map(|sample| {
                let resets = |&at: &usize| {
                    let is_named = subject.resetting().any(|name| name == rows[at].name.text);
                    is_named && at != subject.at && sample.may_draw(&rows[at], at)
                };
                let other = &rows[(0..rows.len()).find(resets)?];
                Some(Fault {
                    cause: format!("{} resets its counter too", quoted(&other.name.text)),
                    advice: "remove `reset_by`",
                    other_end: other.name.span,
                    label: "this entry resets the counter",
                    sample,
                })
            }),
            Drift::OtherRule(other) => Some(Fault {
                cause: format!(
                    "{} of {} moves the counter {} {}",
                    quoted(&other.row.name.text),
                    quoted(&self.model.tables[other.table].path),
                    quoted(&subject.pity.counter),
                    if other.pity.steady { "at another rate" } else { "too" }
                ),
                advice: "give each a counter of its own",
                other_end: other.pity.span,
                label: "this pity has the same counter",
                sample: samples.next()?,
            }),
            Drift::NoRemainder => {
                let fault = samples.clone().find_map(|sample| self.no_remainder(subject, sample));
                fault.or_else(|| samples.find_map(|sample| self.behind(subject, sample)))
            }
            Drift::Behind => samples.find_map(|sample| self.behind(subject, sample)),
        }
    }

    fn no_remainder<'s>(&self, subject: &PityRow<'_>, sample: &'s Sample) -> Option<Fault<'s>> {
        let (rows, chances) = (&self.model.tables[subject.table].rows, sample.chances()?);
        let is_protected =
            |at| self.pity.protected(subject.table).iter().any(|protected| protected.at == at);
        let can_take =
            |at: usize| rows[at].pity.is_none() && chances.is_possible(at) && !is_protected(at);
        if (0..rows.len()).any(can_take) {
            return None;
        }
        let mut others = self.pity.served(subject.table).iter().rev();
        let other = others.find(|other| other.at != subject.at && sample.has(other.at))?;
        Some(Fault {
            cause: "it starts below that rate, and the entries with pity can leave no other to \
                    take the difference"
                .into(),
            advice: "lower their chances, so that they total less than 100%",
            other_end: other.row.odds_span,
            label: "this chance takes what is left",
            sample,
        })
    }

    fn behind<'s>(&self, subject: &PityRow<'_>, sample: &'s Sample) -> Option<Fault<'s>> {
        let place = self.pity.served(subject.table).iter().position(|row| row.at == subject.at)?;
        let ahead =
            self.pity.ahead_of(subject.table, place).iter().filter(|row| sample.has(row.at));
        let protected = self
            .pity
            .protected_ahead_of(subject.table, place)
            .iter()
            .filter(|row| sample.has(row.at));
        // Rows lose only when their chances pass 100% together. With `steady` that has a chance
        // of about e^(-1 / 4s), where `s` is the sum of the squares of their rates.
        let rates = ahead.clone().chain([subject]).map(|row| &row.rate);
        let rates = rates.chain(protected.clone().map(|row| &row.rate));
        let are_likely = rates.map(|rate| rate.to_f64().powi(2)).sum::<f64>() > 0.02;
        let grows = |other: &&PityRow<'_>| other.pity.first_gain().is_some();
        let other = ahead.clone().find(grows).or(ahead.clone().next_back().filter(|_| are_likely));
        if let Some(other) = other {
            return Some(Fault {
                cause: format!("the pity of {} is served first", quoted(&other.row.name.text)),
                advice: "keep pity on only one of them, or move one to a table of its own",
                other_end: other.pity.span,
                label: "this pity is served first",
                sample,
            });
        }
        let protected = protected.clone().next_back().filter(|_| are_likely)?;
        let protected = &self.model.tables[subject.table].rows[protected.at];
        Some(Fault {
            cause: format!("`or_better` serves {} first", quoted(&protected.name.text)),
            advice: "move this entry to a table of its own",
            other_end: protected.odds_span,
            label: "this entry is served first",
            sample,
        })
    }
}
