//! Random pity.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::tables::Maker;
use crate::reference::game::{Kind, Odds, Pity, Ramp, Row, Table};

fn is_constant(row: &Row) -> bool {
    matches!(row.odds, Odds::Weight(_) | Odds::Chance(..))
}

impl Maker {
    pub fn add_pity(&mut self, table: &mut Table) {
        let rows = &mut table.rows;
        let names: Vec<_> = rows.iter().map(|row| row.name.clone()).collect();
        let first_counter = self.rng.random_range(0..4);
        let mut counters = (first_counter..first_counter + 4).map(|number| number % 4);
        for at in 0..rows.len() {
            if !is_constant(&rows[at]) || !self.one_in(3.max(names.len() as u32 / 3)) {
                continue;
            }
            let Some(mut pity) = counters.next().map(|counter| self.pity(counter, &names)) else {
                return;
            };
            let better = match table.kind {
                Kind::OneOf => &rows[..],
                Kind::First => &rows[..at],
                Kind::AllOf => &[],
            };
            let better = better
                .choose(&mut self.rng)
                .filter(|row| is_constant(row) && row.name != names[at]);
            pity.or_better =
                better.filter(|_| !pity.steady && !self.one_in(4)).map(|row| row.name.clone());
            rows[at].pity = Some(pity);
        }
    }

    pub fn pity(&mut self, counter: u32, siblings: &[String]) -> Pity {
        let steady = self.one_in(6);
        let ramps = if steady { 0 } else { self.rng.random_range(0..=2) };
        Pity {
            counter: format!("C{counter}"),
            by: (!steady && (ramps == 0 || self.one_in(2))).then(|| self.rng.random_range(2..6)),
            ramps: [1, 3][..ramps]
                .iter()
                .map(|&from| Ramp { from, step_percent: self.rng.random_range(10..45) })
                .collect(),
            steady,
            reset_by: siblings.choose(&mut self.rng).filter(|_| self.one_in(3)).cloned(),
            or_better: None,
        }
    }
}
