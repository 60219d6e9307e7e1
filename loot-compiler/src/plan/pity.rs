//! A table's pity rules.

use loot_runtime::plan::{List, PityDef, PityRule, Plan, Ramp, Ref, Row};
use loot_runtime::sample::{CERTAIN, Ratio};

use super::Planner;
use crate::model::{Pity, ServedRow, TableId};

/// The most rolls over which a rule's chance is listed.
const MOST_DUES: u32 = 128;

impl Planner<'_> {
    pub(super) fn pity(&mut self, id: TableId, gates: &[u16]) -> Result<Ref<PityDef>, String> {
        let table = &self.model.tables[id];
        let rows_named = table.rows_by_name();
        let (mut rules, mut has_rule) = (Vec::new(), vec![false; table.rows.len()]);
        let mut resets = has_rule.clone();
        for ServedRow { at, rate } in table.serving_order() {
            let (pity, base) = (table.rows[at].pity.as_deref(), rate.units());
            let resetting =
                pity.iter().flat_map(|pity| pity.reset_by.iter().chain(&pity.or_better));
            let reset_by: Vec<_> = resetting
                .flat_map(|name| &rows_named[name.text.as_str()])
                .map(|&at| at as u16)
                .collect();
            self.has_room(2 * reset_by.len())?;
            let ramps = match pity {
                Some(pity) if pity.steady => vec![self.steady_ramp(base)?],
                Some(pity) => ramps(pity),
                None => Vec::new(),
            };
            let counter =
                pity.and_then(|pity| self.model.counters.binary_search(&pity.counter).ok());
            let (steady, by) = pity.map_or((false, None), |pity| (pity.steady, pity.by));
            let first_gain = ramps.first().map(|ramp| ramp.from).into_iter().chain(by).min();
            rules.push(PityRule {
                row: at as u16,
                counter: counter.map(|counter| counter as u32),
                name: pity.map_or(0, |pity| self.name(&pity.counter, None)),
                misses_before_gain: first_gain.map_or(u32::MAX, |roll| roll.saturating_sub(1)),
                base,
                steady,
                by: by.unwrap_or(0),
                ramps: self.writer.list(&ramps),
                reset_by: self.writer.list(&reset_by),
                dues: List::EMPTY,
            });
            (has_rule[at], resets[at]) = (true, true);
            reset_by.iter().for_each(|&listed| resets[usize::from(listed)] = true);
        }
        for at in (0..table.rows.len()).filter(|&at| resets[at]) {
            let place = self.rows[id].at(at);
            let row = self.writer.plan().get(place);
            self.writer.set(place, Row { has_rule: has_rule[at], resets: true, ..row });
        }
        let others = if table.is_fixed_pick() { self.alias(id, &has_rule)? } else { None };
        let is_simple = others.is_some() && rules.iter().all(|rule| rule.reset_by.is_empty());
        let (rules, gates) = (self.writer.list(&rules), self.writer.list(gates));
        for at in (0..rules.len()).map(|at| rules.at(at)).filter(|_| table.is_fixed_pick()) {
            let dues = dues(&self.writer.plan(), at).unwrap_or_default();
            self.has_room(8 * dues.len())?;
            let dues = self.writer.list(&dues);
            self.writer.set(at, PityRule { dues, ..self.writer.plan().get(at) });
        }
        Ok(self.writer.push(PityDef { rules, others, gates, is_simple }))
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

/// A rule's [`PityRule::dues`], if they are few.
fn dues(plan: &Plan<'_>, rule: Ref<PityRule>) -> Option<Vec<u64>> {
    let rule = plan.view(rule);
    let chance = |misses| rule.chance(plan, rule.base(), misses);
    let (first, last_chance) = (rule.misses_before_gain(), chance(u32::MAX));
    // A chance never falls, so it stays once it has reached its last.
    let count = (0..MOST_DUES).find(|&gains| chance(first.saturating_add(gains)) == last_chance)?;
    let due = |gains| match chance(first.saturating_add(gains)) {
        CERTAIN => Some(u64::MAX),
        chance => u64::try_from(chance).ok().filter(|&due| due != u64::MAX),
    };
    (0..=count).map(due).collect()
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
