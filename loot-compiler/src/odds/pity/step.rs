//! What a roll, or a part of one, does to the relevant counters.

use std::collections::BTreeMap;

use crate::numbers::Fraction;
use crate::odds::budget::Budget;
use crate::odds::error::OddsResult;
use crate::odds::measure::Measures;

/// The misses on each relevant counter.
pub(super) type Counts = Vec<u32>;

/// One way in which a step can end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct End {
    pub(super) counts: Counts,
    /// Whether the target was given.
    pub(super) hit: bool,
}

/// How much of the target a step gives on average.
#[derive(Clone, Debug, Default)]
pub(super) struct Means {
    pub(super) quantity: Fraction,
    pub(super) stacks: Fraction,
}

/// What part of a roll does. Its chances may total less than 1 while it is being gathered.
#[derive(Clone, Debug, Default)]
pub(super) struct Step {
    pub(super) ends: BTreeMap<End, Fraction>,
    pub(super) means: Means,
}

impl Step {
    /// It gives nothing, and leaves the counters at `counts`.
    pub(super) fn idle(counts: Counts) -> Self {
        Self {
            ends: BTreeMap::from([(End { counts, hit: false }, Fraction::one())]),
            ..Self::default()
        }
    }

    /// It has these figures, and leaves the counters at `counts`.
    pub(super) fn giving(figures: &Measures<Fraction>, counts: Counts) -> Self {
        let Measures { chance, quantity, stacks } = figures.clone();
        let ends = [(false, Fraction::one().saturating_sub(&chance)), (true, chance)];
        let ends = ends.into_iter().filter(|(_, chance)| !chance.is_zero());
        Self {
            ends: ends.map(|(hit, chance)| (End { counts: counts.clone(), hit }, chance)).collect(),
            means: Means { quantity, stacks },
        }
    }

    /// Adds `other` as a case that has `chance`, and follows a hit if `after_hit`.
    pub(super) fn add(
        &mut self,
        chance: &Fraction,
        other: &Self,
        after_hit: bool,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        let add = |sum: &mut Fraction, within: &Fraction| {
            if !within.is_zero() {
                *sum = &*sum + &(chance * within);
            }
        };
        for (end, within) in &other.ends {
            budget.products(12, chance.whole.bits(), within.whole.bits())?;
            let end = End { counts: end.counts.clone(), hit: after_hit || end.hit };
            add(self.ends.entry(end).or_default(), within);
        }
        add(&mut self.means.quantity, &other.means.quantity);
        add(&mut self.means.stacks, &other.means.stacks);
        Ok(())
    }
}
