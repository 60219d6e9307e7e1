//! The states that the counters can reach, and what one step does from each.

use std::collections::{BTreeMap, HashMap};

use super::number::Number;
use super::relevance::Relevance;
use super::stages::Stages;
use super::step::{Counts, Draws, End, Reward, Watch};
use super::stepper::Stepper;
use crate::budget::Budget;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::limits;
use crate::memory::ALLOCATION;
use crate::numbers::Fraction;
use crate::text::grouped;

#[derive(Debug)]
pub(super) struct Chain {
    /// In order of distance from the first, which has the counts at the start.
    pub(super) states: Vec<State>,
    pub(super) exact: bool,
}

/// What one step does from one state.
#[derive(Debug)]
pub(super) struct State {
    pub(super) counts: Counts,
    /// Those to one state are together.
    pub(super) moves: Vec<Move>,
    mean_draws: BTreeMap<Reward, Fraction>,
}

/// One way in which a step can end.
#[derive(Debug)]
pub(super) struct Move {
    /// The next state.
    pub(super) to: usize,
    pub(super) draws: Draws,
    pub(super) chance: Fraction,
}

/// What one step draws in the long run.
#[derive(Debug)]
pub(super) struct Average<N> {
    /// The chance of each way to draw something.
    pub(super) draws: Vec<(Draws, N)>,
    /// Of each reward.
    pub(super) mean_draws: Vec<N>,
}

impl Average<Fraction> {
    pub(super) fn to_f64(&self) -> Average<f64> {
        Average {
            draws: self.draws.iter().map(|(draws, sum)| (draws.clone(), sum.to_f64())).collect(),
            mean_draws: self.mean_draws.iter().map(Fraction::to_f64).collect(),
        }
    }
}

impl Chain {
    /// Follows steps from the counts at the start.
    pub(super) fn of(
        relevance: &Relevance,
        stages: &Stages,
        watch: &Watch,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let mut stepper = Stepper::new(relevance, stages, watch, budget);
        let mut found = vec![Counts::from_iter(relevance.slots.iter().map(|slot| slot.start))];
        let mut numbers = HashMap::from([(found[0].clone(), 0)]);
        let mut states = Vec::new();
        while let Some(counts) = found.get(states.len()).cloned() {
            let step = stepper.step(&counts)?;
            let mut moves = Vec::new();
            for (End { counts, draws }, chance) in step.ends {
                let to = *numbers.entry(counts).or_insert_with_key(|counts| {
                    found.push(counts.clone());
                    found.len() - 1
                });
                moves.push(Move { to, draws, chance });
            }
            states.push(State { counts, moves, mean_draws: step.mean_draws });
            if found.len() > limits::PITY_STATES {
                let message = format!(
                    "the pity counters behind these odds pass the work limit of {} combinations: \
                     ask about an entry that depends on fewer of them",
                    grouped(limits::PITY_STATES)
                );
                return Err(OddsError::new(OddsErrorKind::WorkLimit, message));
            }
        }
        Ok(Self { states, exact: stepper.exact })
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_move = |it: &Move| ALLOCATION + size_of_val(&it.draws[..]) + it.chance.bytes();
        let of_state = |State { moves, mean_draws, .. }: &State| {
            // A node of the tree has room for 11 entries, and is at least half full.
            let means = mean_draws.len().div_ceil(6) * 11 * size_of::<(Reward, Fraction)>();
            3 * ALLOCATION
                + moves.capacity() * size_of::<Move>()
                + moves.iter().map(of_move).sum::<usize>()
                + means
                + mean_draws.values().map(Fraction::bytes).sum::<usize>()
        };
        self.states.capacity() * size_of::<State>()
            + self.states.iter().map(of_state).sum::<usize>()
    }

    /// Weighs each state's draws by its share of the long run.
    pub(super) fn average<N: Number>(
        &self,
        shares: &HashMap<Counts, N>,
        budget: &mut Budget,
    ) -> OddsResult<Average<N>> {
        let mut average = Average::<N> { draws: Vec::new(), mean_draws: Vec::new() };
        let mut places = HashMap::new();
        for State { counts, moves, mean_draws } in &self.states {
            let share = &shares[counts];
            // Shares are exact only where sums of their size have proved cheap.
            budget.spend(Budget::OVERHEAD * (moves.len() + mean_draws.len()) as u64)?;
            let add = |sum: &mut N, within| *sum = sum.plus(&share.times(&N::of(within)));
            for Move { draws, chance, .. } in moves.iter().filter(|next| !next.draws.is_empty()) {
                let place = *places.entry(draws).or_insert(average.draws.len());
                if place == average.draws.len() {
                    average.draws.push((draws.clone(), N::default()));
                }
                add(&mut average.draws[place].1, chance);
            }
            for (&reward, mean) in mean_draws {
                average.mean_draws.resize(average.mean_draws.len().max(reward + 1), N::default());
                add(&mut average.mean_draws[reward], mean);
            }
        }
        for sum in average.draws.iter_mut().map(|(_, sum)| sum).chain(&mut average.mean_draws) {
            *sum = sum.shortened();
        }
        Ok(average)
    }
}
