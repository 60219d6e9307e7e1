//! What a roll, or a part of one, does to the relevant counters, and which lots it draws.

use std::collections::BTreeMap;

use super::stages::Lot;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::numbers::Fraction;

/// The misses on each relevant counter.
pub(super) type Counts = Vec<u32>;

/// The lots that were drawn, in rising order, each as often as it was.
pub(super) type Draws = Vec<Lot>;

/// What the ends of a step tell apart, besides the counters.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Watch {
    /// Every draw of every lot. One such chain serves all the items of a group.
    Lots,
    /// Only whether one target was given, from its chance in each lot, which keeps the ends few
    /// however many lots a roll draws. A hit counts as one draw of lot 0.
    Target(Vec<Fraction>),
    /// Inside braces, where the draws are a total for each condition, up to these ceilings.
    Totals(Vec<u32>),
}

impl Watch {
    fn joined(&self, earlier: &[Lot], later: &[Lot]) -> Draws {
        let mut draws = [earlier, later].concat();
        match self {
            _ if earlier.is_empty() || later.is_empty() => {}
            Self::Lots => draws.sort_unstable(),
            Self::Target(_) => draws.truncate(1),
            Self::Totals(ceilings) => {
                let terms = earlier.iter().zip(later).zip(ceilings);
                draws =
                    terms.map(|((a, b), &most)| a.saturating_add(*b).min(most as usize)).collect();
            }
        }
        draws
    }
}

/// One way in which a step can end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct End {
    pub(super) counts: Counts,
    pub(super) draws: Draws,
}

/// What part of a roll does. Its chances may total less than 1 while it is being gathered.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub(super) ends: BTreeMap<End, Fraction>,
    /// How often each lot is drawn on average, whatever is watched.
    pub(super) mean_draws: BTreeMap<Lot, Fraction>,
}

impl Step {
    /// It draws this lot or none, and leaves the counters at `counts`.
    pub(super) fn drawing(lot: Option<Lot>, counts: Counts, watch: &Watch) -> Self {
        let ends = match (lot, watch) {
            (Some(lot), Watch::Target(chances)) => {
                let miss = Fraction::one().saturating_sub(&chances[lot]);
                let ends = [(Vec::new(), miss), (vec![0], chances[lot].clone())];
                let ends = ends.into_iter().filter(|(_, chance)| !chance.is_zero());
                ends.map(|(draws, chance)| (End { counts: counts.clone(), draws }, chance))
                    .collect()
            }
            _ => [(End { counts, draws: lot.into_iter().collect() }, Fraction::one())].into(),
        };
        Self { ends, mean_draws: lot.into_iter().map(|lot| (lot, Fraction::one())).collect() }
    }

    /// Adds `other` as a case that has `chance`.
    pub(super) fn add(
        &mut self,
        chance: &Fraction,
        other: &Self,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        self.add_after(&[], &Watch::Lots, chance, other, budget)
    }

    /// Adds `other` as a case that has `chance` and follows the draws `earlier`.
    pub(super) fn add_after(
        &mut self,
        earlier: &[Lot],
        watch: &Watch,
        chance: &Fraction,
        other: &Self,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        let add = |sum: &mut Fraction, within: &Fraction| *sum = &*sum + &(chance * within);
        for (end, within) in &other.ends {
            budget.products(12, chance.whole.bits(), within.whole.bits())?;
            let draws = watch.joined(earlier, &end.draws);
            add(self.ends.entry(End { counts: end.counts.clone(), draws }).or_default(), within);
        }
        for (lot, within) in &other.mean_draws {
            budget.spend(Budget::OVERHEAD)?;
            add(self.mean_draws.entry(*lot).or_default(), within);
        }
        Ok(())
    }
}
