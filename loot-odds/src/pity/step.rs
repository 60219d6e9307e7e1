//! What a roll, or a part of one, does to the relevant counters, and which rewards it draws.

use std::collections::BTreeMap;

use super::number::Number;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::measures::Joint;
use crate::numbers::Fraction;

/// A position in [`Stages::rewards`](super::stages::Stages::rewards).
pub(super) type Reward = usize;

/// The misses on each relevant counter.
pub(super) type Counts = Vec<u32>;

/// The rewards that were drawn, in rising order, each as often as it was.
pub(super) type Draws = Vec<Reward>;

/// What the ends of a step tell apart, besides the counters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Watch {
    /// Every draw of every reward. One such chain serves all the items of a group.
    Rewards,
    /// Only whether one target was given, from its chance in each reward, which keeps the ends few
    /// however many rewards a roll draws. A hit counts as one draw of reward 0.
    Target(Vec<Fraction>),
    /// The draws are a total for each target, up to these ceilings.
    Totals(Vec<u32>),
}

impl Watch {
    pub(super) fn joined(&self, earlier: &[Reward], later: &[Reward]) -> Draws {
        let mut draws = [earlier, later].concat();
        match self {
            _ if earlier.is_empty() || later.is_empty() => {}
            Self::Rewards => draws.sort_unstable(),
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
    pub(super) ends: BTreeMap<End, Number>,
    /// How often each reward is drawn on average, whatever is watched.
    pub(super) mean_draws: BTreeMap<Reward, Number>,
}

impl Step {
    /// It draws nothing, and leaves the counters at `counts`.
    pub(super) fn idle(counts: &Counts) -> Self {
        let mut step = Self::default();
        step.end(counts, Draws::new(), Number::One);
        step
    }

    /// The same, but it draws a reward.
    pub(super) fn drawing(reward: Reward, counts: &Counts, watch: &Watch) -> Self {
        let mut step = Self::default();
        step.mean_draws.insert(reward, Number::One);
        if let Watch::Target(chances) = watch {
            step.end(counts, Draws::new(), Number::of(chances[reward].complement()));
            step.end(counts, vec![0], Number::of(chances[reward].clone()));
        } else {
            step.end(counts, vec![reward], Number::One);
        }
        step
    }

    pub(super) fn end(&mut self, counts: &Counts, draws: Draws, chance: Number) {
        if !chance.is_zero() {
            let sum = self.ends.entry(End { counts: counts.clone(), draws }).or_default();
            *sum = if sum.is_zero() { chance } else { sum.plus(&chance) };
        }
    }

    /// Adds `other` as a case that has `chance`.
    pub(super) fn add(
        &mut self,
        chance: &Number,
        other: &Self,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        self.add_after(&[], &Watch::Rewards, chance, other, budget)
    }

    /// Adds `other` as a case that has `chance` and follows the draws `earlier`.
    pub(super) fn add_after(
        &mut self,
        earlier: &[Reward],
        watch: &Watch,
        chance: &Number,
        other: &Self,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        if chance.is_zero() {
            return Ok(());
        }
        for (end, within) in &other.ends {
            let operations = if matches!(chance, Number::Float(_)) { 6 } else { 12 };
            budget.products(operations, chance.bits(), within.bits())?;
            self.end(&end.counts, watch.joined(earlier, &end.draws), chance.times(within));
        }
        for (reward, within) in &other.mean_draws {
            budget.spend(Budget::OVERHEAD)?;
            self.mean_draws.entry(*reward).or_default().add_product(chance, within);
        }
        Ok(())
    }
}

/// The chance of each list of totals that a branch adds, given that it is drawn.
pub(super) struct Additions(Vec<(Vec<u32>, Number)>);

impl Additions {
    /// With the chance of a `stack` that is not empty, they are given that there is one.
    pub(super) fn of(joint: Joint, stack: Option<&Fraction>) -> Self {
        let given = |(totals, mut chance): (Vec<u32>, Fraction)| {
            if let Some(stack) = stack {
                if totals.iter().all(|&total| total == 0) {
                    chance = chance.saturating_sub(&stack.complement());
                }
                chance = chance.checked_div(stack).unwrap_or_default();
            }
            (totals, Number::of(chance.reduced()))
        };
        Self(joint.chances().map(given).collect())
    }

    /// It adds to the totals for which `is_counted` holds, and leaves the counters at `counts`.
    pub(super) fn step(&self, counts: &Counts, is_counted: &dyn Fn(usize) -> bool) -> Step {
        let mut step = Step::default();
        for (totals, chance) in &self.0 {
            let counted = |(at, &total)| if is_counted(at) { total as usize } else { 0 };
            let mut draws: Draws = totals.iter().enumerate().map(counted).collect();
            // Totals that are all zero have no draws, like a step that has yet to give anything.
            if draws.iter().all(|&total| total == 0) {
                draws.clear();
            }
            step.end(counts, draws, chance.clone());
        }
        step
    }
}

/// The `count` totals that these draws stand for.
pub(super) fn as_totals(draws: &Draws, count: usize) -> Vec<u32> {
    (0..count).map(|at| draws.get(at).map_or(0, |&total| total as u32)).collect()
}
