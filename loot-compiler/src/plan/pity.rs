//! A table's pity rules.

use std::collections::HashMap;

use loot_runtime::plan::{PityDef, PityRule, Ramp, Ref};
use loot_runtime::sample::{CERTAIN, Ratio};

use super::Planner;
use crate::model::{Odds, Pity, TableId};
use crate::numbers::Fraction;

impl Planner<'_> {
    pub(super) fn pity(&mut self, id: TableId, gates: &[u16]) -> Result<Ref<PityDef>, String> {
        let table = &self.model.tables[id];
        let shares = table.fixed_shares();
        let mut rows_named: HashMap<&str, Vec<u16>> = HashMap::new();
        let mut bases = Vec::new();
        for (at, row) in table.rows.iter().enumerate() {
            rows_named.entry(&row.name.text).or_default().push(at as u16);
            let Some(pity) = &row.pity else { continue };
            let base = match (&row.odds, &shares) {
                (Odds::Chance(chance), _) => chance.ratio.into(),
                (_, Some(shares)) => shares.chance(at),
                // The runtime works this one out. Here it only has to sort among other weights.
                (Odds::Weight(weight), None) => {
                    Fraction::new(weight.scaled(table.places).unwrap_or(0), u128::MAX)
                }
                _ => Fraction::zero(),
            };
            bases.push((base, at, pity));
        }
        bases.sort_by(|left, right| left.0.cmp(&right.0));

        let mut rules = Vec::new();
        for (base, at, pity) in bases {
            let reset_by: Vec<_> = pity
                .reset_by
                .iter()
                .flat_map(|name| &rows_named[name.text.as_str()])
                .copied()
                .collect();
            self.has_room(2 * reset_by.len())?;
            let base = base.units();
            let ramps = if pity.steady { vec![self.steady_ramp(base)?] } else { ramps(pity) };
            rules.push(PityRule {
                row: at as u16,
                counter: self.model.counters.binary_search(&pity.counter).unwrap_or(0) as u32,
                base,
                steady: pity.steady,
                by: pity.by.unwrap_or(0),
                ramps: self.writer.list(&ramps),
                reset_by: self.writer.list(&reset_by),
            });
        }
        let others =
            if shares.is_some() { self.alias(id, |row| row.pity.is_none())? } else { None };
        let (rules, gates) = (self.writer.list(&rules), self.writer.list(gates));
        Ok(self.writer.push(PityDef { rules, others, gates }))
    }

    fn steady_ramp(&mut self, rate: u128) -> Result<Ramp, String> {
        let step = self.steady.constant(rate)?;
        Ok(Ramp {
            from: 1,
            to: u32::MAX,
            step,
            written: Ratio { numerator: step, denominator: CERTAIN },
        })
    }
}

fn ramps(pity: &Pity) -> Vec<Ramp> {
    let ends = pity.ramps.iter().skip(1).map(|(next, _)| next - 1).chain([u32::MAX]);
    let ramp = |(&(from, written), to): (&(u32, Ratio), u32)| Ramp {
        from,
        to,
        step: written.units(),
        written,
    };
    pity.ramps.iter().zip(ends).map(ramp).collect()
}
