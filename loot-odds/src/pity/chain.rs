//! The states that the counters can reach, and what one step does from each.

use std::collections::HashMap;

use super::number::Number;
use super::relevance::Relevance;
use super::stages::{Inner, Stages};
use super::step::{Counts, Draws, End, Reward, Watch};
use super::stepper::Stepper;
use crate::budget::Budget;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::limits;
use crate::memory::ALLOCATION;
use crate::text::grouped;

/// A chain with more states, or more pairs of states with a move between them, has no cheap
/// solution in fractions.
const EXACT_STATES: usize = 1_000;
const EXACT_LINKS: usize = 12_000;

#[derive(Debug)]
pub(super) struct Chain {
    /// In order of distance from the first, which has the counts at the start.
    pub(super) states: Vec<State>,
    /// Each list of draws that a move makes.
    pub(super) draws: Vec<Draws>,
    /// Whether it is in fractions.
    pub(super) exact: bool,
}

/// What one step does from one state.
#[derive(Debug)]
pub(super) struct State {
    pub(super) counts: Counts,
    /// Those to one state are together.
    pub(super) moves: Vec<Move>,
    mean_draws: Vec<(Reward, Number)>,
}

/// One way in which a step can end.
#[derive(Debug)]
pub(super) struct Move {
    /// The next state.
    pub(super) to: usize,
    /// A position in [`Chain::draws`].
    pub(super) draws: usize,
    pub(super) chance: Number,
}

/// What one step draws in the long run.
#[derive(Debug)]
pub(super) struct Average {
    /// The chance of each of [`Chain::draws`] that is not empty.
    pub(super) draws: Vec<Number>,
    /// Of each reward.
    pub(super) mean_draws: Vec<Number>,
}

impl Average {
    pub(super) fn rounded(&self) -> Self {
        let rounded = |sums: &[Number]| sums.iter().map(|sum| sum.rounded_unless(false)).collect();
        Self { draws: rounded(&self.draws), mean_draws: rounded(&self.mean_draws) }
    }
}

impl Chain {
    /// Follows steps from the counts at the start.
    pub(super) fn of(
        relevance: &Relevance,
        (stages, top): (&Stages, &Inner),
        watch: &Watch,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let mut stepper = Stepper::new(relevance, stages, watch, budget);
        let mut found = vec![Counts::from_iter(relevance.slots.iter().map(|slot| slot.start))];
        let mut numbers = HashMap::from([(found[0].clone(), 0)]);
        let (mut states, mut links) = (Vec::new(), 0);
        let (mut lists, mut places) = (Vec::new(), HashMap::new());
        while let Some(counts) = found.get(states.len()).cloned() {
            let step = stepper.step(top, &counts)?;
            let mut moves = Vec::with_capacity(step.ends.len());
            for (End { counts, draws }, chance) in step.ends {
                let to = *numbers.entry(counts).or_insert_with_key(|counts| {
                    found.push(counts.clone());
                    found.len() - 1
                });
                let draws = *places.entry(draws).or_insert_with_key(|draws| {
                    lists.push(draws.clone());
                    lists.len() - 1
                });
                moves.push(Move { to, draws, chance });
            }
            links += moves.chunk_by(|first, second| first.to == second.to).count();
            let mut mean_draws = Vec::with_capacity(step.mean_draws.len());
            mean_draws.extend(step.mean_draws);
            states.push(State { counts, moves, mean_draws });
            if found.len() > EXACT_STATES || links > EXACT_LINKS {
                stepper.go_over_to_floats();
            }
            if found.len() > limits::PITY_STATES {
                let message = format!(
                    "the pity counters behind these odds pass the work limit of {} combinations: \
                     ask about an entry that depends on fewer of them",
                    grouped(limits::PITY_STATES)
                );
                return Err(OddsError::new(OddsErrorKind::WorkLimit, message));
            }
        }
        states.shrink_to_fit();
        Ok(Self { states, draws: lists, exact: stepper.is_exact() })
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        let of_state = |State { moves, mean_draws, .. }: &State| {
            let numbers =
                moves.iter().map(|it| &it.chance).chain(mean_draws.iter().map(|it| &it.1));
            size_of::<State>()
                + 2 * ALLOCATION
                + size_of_val(&moves[..])
                + size_of_val(&mean_draws[..])
                + numbers.map(Number::bytes).sum::<usize>()
        };
        let of_draws = |draws: &Draws| 2 * ALLOCATION + size_of_val(&draws[..]);
        self.states.iter().map(of_state).chain(self.draws.iter().map(of_draws)).sum()
    }

    /// Weighs each state's draws by its share of the long run.
    pub(super) fn average(&self, shares: &[Number], budget: &mut Budget) -> OddsResult<Average> {
        let mut average =
            Average { draws: vec![Number::Zero; self.draws.len()], mean_draws: Vec::new() };
        for (State { moves, mean_draws, .. }, share) in self.states.iter().zip(shares) {
            // Shares are exact only where sums of their size have proved cheap.
            budget.spend(Budget::OVERHEAD * (moves.len() + mean_draws.len()) as u64)?;
            for next in moves.iter().filter(|next| !self.draws[next.draws].is_empty()) {
                average.draws[next.draws].add_product(share, &next.chance);
            }
            for (reward, mean) in mean_draws {
                average.mean_draws.resize(average.mean_draws.len().max(reward + 1), Number::Zero);
                average.mean_draws[*reward].add_product(share, mean);
            }
        }
        for sum in average.draws.iter_mut().chain(&mut average.mean_draws) {
            *sum = sum.shortened();
        }
        Ok(average)
    }
}
