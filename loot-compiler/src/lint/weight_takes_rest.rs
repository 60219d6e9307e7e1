//! A weight that is alone beside `rest`, and so takes all of it whatever its number.

use super::Linter;
use super::samples::depends_on;
use crate::Lint;
use crate::diagnostic::quoted;
use crate::model::{Finding, Gives, Odds, Region, Row, TableId, both};

impl Linter<'_> {
    pub(super) fn weights_that_take_rest(&mut self, id: TableId) {
        let (table, params) = (&self.model.tables[id], self.model.params(id));
        let rests = Vec::from_iter(table.rows.iter().filter(|row| row.odds == Odds::Rest));
        if table.has_fixed_odds || rests.iter().all(|row| matches!(row.gives, Gives::Nothing)) {
            return;
        }
        // With no chance in sight, `Gift: 1 if event, Junk: rest` can only mean one or the other.
        let has_chance = table.rows.iter().any(|row| row.odds.is_chance());
        let weights = table.rows.iter().filter(|row| is_weight(row)).map(|row| {
            let misleads = has_chance || matches!(row.odds, Odds::WeightOf(..));
            (row, misleads && !self.is_allowed(Lint::WeightTakesRest, id, row))
        });
        let weights: Vec<_> = weights.collect();
        let Some(&(first, _)) = weights.iter().find(|(_, matters)| *matters) else { return };

        let test =
            |region: &Region<'_>| both(is_lone(&weights, region), gives_item(&rests, region));
        let found = match self.sampler.find(&mut self.search, id, params, &test) {
            Finding::Nowhere => return,
            Finding::Found(region) => self.report_taking(id, &region),
            Finding::Undecided => None,
        };
        if found.is_none() {
            let doubt = "this may be the only weight in play, and so take all of `rest`";
            self.undecided(Lint::WeightTakesRest, id, first, doubt);
        }
    }

    /// `None` if the figure is past the limit on denominators.
    fn report_taking(&mut self, id: TableId, region: &Region<'_>) -> Option<()> {
        let (table, sample) = (&self.model.tables[id], self.sampler.sample_in(id, region));
        let in_play =
            || table.rows.iter().enumerate().filter(|(at, _)| sample.shares[*at].is_possible());
        let (at, row) = in_play().find(|(_, row)| is_weight(row))?;
        let (_, rest) = in_play().find(|(_, row)| row.odds == Odds::Rest)?;
        let bears = |param| table.rows.iter().any(|row| depends_on(row, param));
        let message = format!(
            "this is the only weight in play{}, so whatever its number it takes all that {name} \
             would get, and drops at {} while {name} drops at 0%: write it as a chance, with `%`, \
             or give {name} a weight in place of `rest`",
            self.sampler.when(id, &sample, bears),
            sample.chances()?.chance(at).percent(),
            name = quoted(&rest.name.text),
        );
        table.warning(self.report, Some(row), Lint::WeightTakesRest, row.odds_span, message);
        self.report.other_end(rest.odds_span, "`rest` gets only what no weight takes");
        Some(())
    }
}

fn is_weight(row: &Row) -> bool {
    matches!(row.odds, Odds::Weight(_) | Odds::WeightOf(..))
}

/// Whether exactly one of the weights is above 0, and it is one that matters.
fn is_lone(weights: &[(&Row, bool)], region: &Region<'_>) -> Option<bool> {
    let answers = weights.iter().map(|&(row, matters)| (region.can_draw(row), matters));
    let possible: Vec<_> = answers.filter(|(answer, _)| *answer != Some(false)).collect();
    let certain: Vec<_> = possible.iter().filter(|(answer, _)| answer.is_some()).collect();
    match certain[..] {
        [] if possible.iter().any(|(_, matters)| *matters) => None,
        [(_, true)] => (possible.len() == 1).then_some(true),
        _ => Some(false),
    }
}

/// Whether the first `rest` that is in the table gives more than `Nothing`.
fn gives_item(rests: &[&Row], region: &Region<'_>) -> Option<bool> {
    match rests.iter().map(|row| (region.has(row), row)).find(|(has, _)| *has != Some(false)) {
        Some((has, row)) => has.map(|_| !matches!(row.gives, Gives::Nothing)),
        None => Some(false),
    }
}
