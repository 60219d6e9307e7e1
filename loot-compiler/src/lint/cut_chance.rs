//! Chances that the ones before them cut short.

use loot_runtime::pick::Share;

use super::Linter;
use super::samples::{Sample, depends_on};
use crate::Lint;
use crate::model::{Expr, Gives, Odds, Row, Table, TableId};
use crate::numbers::{Fraction, Shares};
use crate::present::stated::{self, Written};

impl Linter<'_> {
    pub(super) fn cut_chances(&mut self, id: TableId) {
        let table = &self.model.tables[id];
        if !may_overflow(table) {
            return;
        }
        let stated = stated::before_pity(table);
        let mut is_warned = vec![false; table.rows.len()];
        for sample in self.sampler.samples(id) {
            let Some(shares) = overflowing(&sample) else { continue };
            // The nearest chance so far that is not always the same, or else the nearest.
            let mut culprit: Option<&Row> = None;
            let mut is_overridden = false;
            for (at, row) in table.rows.iter().enumerate() {
                let Share::Chance(wanted) = sample.shares[at] else { continue };
                let (wanted, left) = (Fraction::from(wanted), shares.chance(at));
                let is_hopeless = stated[at].chance.as_ref().is_some_and(Fraction::is_zero);
                let is_meant = matches!(row.gives, Gives::Nothing) || is_overridden && !is_hopeless;
                if let Some(culprit) = culprit.filter(|_| left < wanted && !is_meant) {
                    if !std::mem::replace(&mut is_warned[at], true) {
                        let cut = Cut { at, wanted, left: &left, stated: &stated[at], culprit };
                        self.warn_of_cut(id, &sample, &cut);
                    }
                }
                // `100% if silk_touch` is how to replace the rows after it.
                is_overridden |= is_switched(row) && left == Fraction::one();
                if !left.is_zero() && (varies(row) || !culprit.is_some_and(varies)) {
                    culprit = Some(row);
                }
            }
        }
    }

    fn warn_of_cut(&mut self, id: TableId, sample: &Sample, cut: &Cut<'_>) {
        let table = &self.model.tables[id];
        let row = &table.rows[cut.at];
        let bears = |param| table.rows[..=cut.at].iter().any(|row| depends_on(row, param));
        let is_hopeless = cut.stated.chance.as_ref().is_some_and(Fraction::is_zero);
        let when = match (&row.odds, is_hopeless) {
            (Odds::Chance(_), true) => " whatever the arguments".into(),
            _ => self.sampler.when(id, sample, bears),
        };
        let advice = if cut.wanted == Fraction::one() && row.guard.is_none() && row.pity.is_none() {
            "write `rest` if it is to take what they leave"
        } else {
            "lower them to make room, or write weights, which share a table in proportion"
        };
        let message = format!(
            "this chance{} is cut from {} to {}{when}, because the chances before it take {}: \
             {advice}",
            if row.pity.is_some() { ", before pity," } else { "" },
            cut.wanted.percent(),
            cut.left.percent(),
            Fraction::one().saturating_sub(cut.left).percent(),
        );
        table.warning(self.report, Some(row), Lint::CutChance, row.odds_span, message);
        self.report.other_end(cut.culprit.odds_span, "this chance is taken first");
    }
}

/// One row that gets less than it is written with.
struct Cut<'a> {
    at: usize,
    wanted: Fraction,
    left: &'a Fraction,
    stated: &'a Written,
    culprit: &'a Row,
}

fn varies(row: &Row) -> bool {
    row.guard.is_some() || matches!(row.odds, Odds::ChanceOf(..))
}

/// Whether a row's chance is chosen by a guard, an `if` or a lookup, and does not merely grow.
fn is_switched(row: &Row) -> bool {
    fn chooses(expr: &Expr) -> bool {
        matches!(expr, Expr::If(_) | Expr::Lookup(..)) || expr.operands().any(chooses)
    }
    row.guard.is_some() || row.conditions().any(chooses)
}

/// Floats rule out most tables cheaply. What they leave is settled exactly.
fn may_pass_whole(chances: impl Iterator<Item = f64>) -> bool {
    let (count, sum) = chances.fold((0, 0.0), |(count, sum), chance| (count + 1, sum + chance));
    count > 1 && sum > 1.0 - 1e-9
}

fn may_overflow(table: &Table) -> bool {
    let most = table.rows.iter().filter_map(|row| match row.odds {
        Odds::Chance(chance) => {
            Some(chance.ratio.numerator as f64 / chance.ratio.denominator as f64)
        }
        Odds::ChanceOf(..) => Some(1.0),
        Odds::Always | Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest => None,
    });
    table.kind.shares_odds() && may_pass_whole(most)
}

/// The true chances of a pick whose written ones may pass 100%.
fn overflowing(sample: &Sample) -> Option<Shares> {
    let chances = sample.shares.iter().filter_map(|share| match share {
        Share::Chance(chance) => Some(chance.numerator as f64 / chance.denominator as f64),
        Share::Out | Share::Weight(_) | Share::Rest => None,
    });
    if !may_pass_whole(chances) {
        return None;
    }
    sample.chances()
}
