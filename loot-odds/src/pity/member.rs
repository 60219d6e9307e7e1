//! The long-run figures of one target in one chain.

use std::sync::Arc;

use super::cache::Solved;
use super::chain::Move;
use super::number::Number;
use super::step::Draws;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::item_figures::EXACT_BITS;
use crate::numbers::Fraction;
use crate::statistic::Statistics;

/// The moves that one roll may follow in fractions, over all its steps.
const EXACT_MOVES: u64 = 200_000;

/// One target of a group, with a chain that serves it.
pub(super) struct Member {
    pub(super) solved: Arc<Solved>,
    /// How many steps of the chain one roll of the core takes, unless it is always one.
    pub(super) steps: Option<Distribution>,
    /// Its figures in each reward.
    pub(super) rewards: Vec<Statistics<Fraction>>,
    /// Its chance in each of the draws that the chain watches.
    pub(super) chances: Vec<Fraction>,
    /// Whether all of those are exact.
    pub(super) exact: bool,
}

impl Member {
    /// Whether its figures can be worked out in fractions.
    pub(super) fn is_exact(&self) -> bool {
        let is_short = |draws: &Draws| {
            draws.iter().map(|&reward| self.chances[reward].whole.bits()).sum::<u64>() <= EXACT_BITS
        };
        self.exact && self.solved.stationary.exact && self.solved.chain.draws.iter().all(is_short)
    }

    /// For each list of draws, the chance that it gives a hit, and that it gives none.
    pub(super) fn hits_and_misses(&self, exact: bool) -> Vec<[Number; 2]> {
        let number = |chance| Number::of(chance).rounded_unless(exact);
        let hits: Vec<_> = self.chances.iter().cloned().map(number).collect();
        let misses: Vec<_> = self.chances.iter().map(Fraction::complement).map(number).collect();
        let all_miss =
            |draws: &Draws| draws.iter().fold(Number::One, |all, &it| all.times(&misses[it]));
        self.solved
            .chain
            .draws
            .iter()
            .map(|it| [Number::any_hit(it, &hits), all_miss(it)])
            .collect()
    }

    /// Its long-run figures in one roll of the core.
    pub(super) fn figures(
        &self,
        exact: bool,
        budget: &mut Budget,
    ) -> OddsResult<Statistics<Number>> {
        let Solved { chain, average, rounded, .. } = &*self.solved;
        let average = if exact { average } else { rounded };
        let mut figures = Statistics::<Number>::default();
        let steps = self.steps.as_ref().map_or(Number::One, |steps| Number::of(steps.mean()));
        for (reward, mean) in self.rewards.iter().zip(&average.mean_draws) {
            let mean = mean.times(&steps);
            figures.quantity.add_product(&mean, &Number::of(reward.quantity.clone()));
            figures.stacks.add_product(&mean, &Number::of(reward.stacks.clone()));
            budget.spend(figures.quantity.cost())?;
        }
        if let Some(steps) = &self.steps {
            return Ok(Statistics { chance: self.chance_within(steps, exact, budget)?, ..figures });
        }
        let outcomes = self.hits_and_misses(exact);
        for ((draws, chance), [hit, _]) in chain.draws.iter().zip(&average.draws).zip(&outcomes) {
            figures.chance.add_product(chance, hit);
            budget.spend(figures.chance.cost() + draws.len() as u64)?;
        }
        Ok(figures)
    }

    /// The chance of a hit in several steps. They are taken one by one, since the ways from each
    /// state through all of them are far more than the moves of one.
    fn chance_within(
        &self,
        steps: &Distribution,
        exact: bool,
        budget: &mut Budget,
    ) -> OddsResult<Number> {
        let Solved { chain, stationary, .. } = &*self.solved;
        let moves: u64 = chain.states.iter().map(|state| state.moves.len() as u64).sum();
        let exact = exact && moves * u64::from(steps.greatest()) <= EXACT_MOVES;
        let outcomes = self.hits_and_misses(exact);
        // From each state: the chance of a hit in one step, and each way on without one.
        let mut outlooks = Vec::new();
        for state in &chain.states {
            let (mut hit, mut misses) = (Number::Zero, Vec::new());
            for Move { to, draws, chance } in &state.moves {
                let chance = chance.rounded_unless(exact);
                hit.add_product(&chance, &outcomes[*draws][0]);
                misses.push((*to, chance.times(&outcomes[*draws][1]).shortened()));
            }
            outlooks.push((hit.shortened(), misses));
        }

        // From each state: the chance of a hit within the steps so far, and within the roll.
        let mut within = vec![Number::Zero; outlooks.len()];
        let mut in_roll = within.clone();
        for count in 1..=steps.greatest() {
            let longest = within.iter().map(Number::bits).max().unwrap_or(0);
            budget
                .spend(moves * if longest > 0 { 10 * Budget::OVERHEAD + longest / 8 } else { 8 })?;
            let onward = |(hit, misses): &(Number, Vec<(usize, Number)>)| {
                let mut sum = hit.clone();
                misses.iter().for_each(|(to, chance)| sum.add_product(chance, &within[*to]));
                sum.rounded_unless(longest <= EXACT_BITS)
            };
            within = outlooks.iter().map(onward).collect();
            if let Some(weight) = steps.weight(count) {
                let chance = Number::share(weight.clone(), steps).rounded_unless(exact);
                in_roll.iter_mut().zip(&within).for_each(|(sum, it)| sum.add_product(&chance, it));
            }
        }
        let mut chance = Number::Zero;
        for (share, in_roll) in stationary.shares.iter().zip(&in_roll) {
            chance.add_product(share, in_roll);
            budget.spend(chance.cost().min(100 * Budget::OVERHEAD))?;
        }
        Ok(chance)
    }
}
