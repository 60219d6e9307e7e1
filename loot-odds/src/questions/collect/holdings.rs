//! Every way to hold part of a collection, followed roll by roll.

use super::curve::{Curve, Form, too_long};
use super::kernel::{Kernel, Move, Outcome};
use super::tail::Tail;
use crate::budget::Budget;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::limits;
use crate::text::grouped;

/// A holding with less chance than this is dropped.
pub(super) const TRACE: f64 = 1e-22;

/// A holding is a number with a digit for the copies of each target, so a gain raises it.
pub(super) struct Holdings<'a> {
    pub(super) kernel: &'a Kernel,
    copies: usize,
    /// What a copy of each target adds.
    places: Vec<usize>,
    /// The holding of the whole collection, which is the last.
    pub(super) full: usize,
    /// The steps that one roll from one holding takes.
    pub(super) cost: u64,
}

/// How many holdings there are, unless they pass the limit when each has these many pity states.
pub(super) fn count(targets: usize, copies: u32, states: usize) -> OddsResult<usize> {
    let count = (0..targets)
        .try_fold(1usize, |count, _| count.checked_mul((copies as usize).checked_add(1)?));
    count.filter(|count| count.saturating_mul(states) <= limits::HOLDINGS).ok_or_else(|| {
        let message = format!(
            "the ways to hold part of this collection{} pass the work limit of {}: ask for fewer \
             items or fewer copies",
            if states > 1 { ", with the pity counters behind it," } else { "" },
            grouped(limits::HOLDINGS)
        );
        OddsError::new(OddsErrorKind::WorkLimit, message)
    })
}

pub(super) fn curve(kernel: &Kernel, copies: u32, budget: &mut Budget) -> OddsResult<Curve> {
    let full = count(kernel.targets, copies, kernel.states())? - 1;
    let places = (0..kernel.targets).map(|at| (copies as usize + 1).pow(at as u32)).collect();
    let outcomes = kernel.outcomes.iter().map(|it| 2 + it.gains.len() + 2 * it.moves.len());
    let cost = (outcomes.sum::<usize>() + 2 * kernel.states() + 8 * kernel.targets) as u64;
    Holdings { kernel, copies: copies as usize, places, full, cost }.follow(budget)
}

impl Holdings<'_> {
    /// Sets `missing` to the copies of each target that a holding lacks.
    pub(super) fn lacks(&self, holding: usize, missing: &mut Vec<usize>) {
        missing.clear();
        missing.extend(self.places.iter().map(|at| self.copies - holding / at % (self.copies + 1)));
    }

    /// What an outcome adds to a holding that lacks these copies.
    pub(super) fn rise(&self, outcome: &Outcome, missing: &[usize]) -> usize {
        let gains = outcome.gains.iter();
        gains.map(|&(at, gain)| missing[at].min(gain as usize) * self.places[at]).sum()
    }

    fn follow(&self, budget: &mut Budget) -> OddsResult<Curve> {
        let (kernel, states) = (self.kernel, self.kernel.states());
        // The targets and the states from which they never drop.
        let mut dead_ends = Vec::new();
        for target in 0..kernel.targets {
            let can_give = kernel.can_give(target).into_iter().enumerate();
            dead_ends.extend(can_give.filter(|(_, can)| !can).map(|(state, _)| (target, state)));
        }
        let mut now = vec![0.0; (self.full + 1) * states];
        let (mut next, mut is_reached) = (now.clone(), vec![false; self.full + 1]);
        now[0] = 1.0;
        let (mut live, mut reached, mut missing) = (vec![0], Vec::new(), Vec::new());
        let (mut listed, mut finished, mut stuck) = (vec![1.0], 0.0, 0.0);
        let mut counters_before = Vec::new();
        let tail = loop {
            budget.spend(live.len() as u64 * (self.cost + dead_ends.len() as u64) + 200)?;
            for holding in live.drain(..) {
                let chances = &mut now[holding * states..][..states];
                self.lacks(holding, &mut missing);
                for &(_, state) in dead_ends.iter().filter(|(target, _)| missing[*target] > 0) {
                    stuck += std::mem::take(&mut chances[state]);
                }
                for outcome in &kernel.outcomes {
                    let after = holding + self.rise(outcome, &missing);
                    if !std::mem::replace(&mut is_reached[after], true) {
                        reached.push(after);
                    }
                    outcome.carry(chances, &mut next[after * states..]);
                }
                chances.fill(0.0);
            }
            let mut going = 0.0;
            for holding in reached.drain(..) {
                is_reached[holding] = false;
                let chances = &mut next[holding * states..][..states];
                let chance: f64 = chances.iter().sum();
                if holding != self.full && chance > TRACE {
                    going += chance;
                    live.push(holding);
                } else {
                    finished += if holding == self.full { chance } else { 0.0 };
                    chances.fill(0.0);
                }
            }
            std::mem::swap(&mut now, &mut next);
            listed.push(if finished < 0.5 { 1.0 - finished } else { going + stuck });
            if going < 1e-18 {
                listed.push(stuck);
                break None;
            }
            let rolls = listed.len() - 1;
            if (rolls + 1).is_power_of_two() {
                counters_before = self.counters(&now, &live, going);
            } else if rolls.is_power_of_two() && rolls >= 64 && dead_ends.is_empty() {
                let counters = self.counters(&now, &live, going);
                let drift = counters.iter().zip(&counters_before).map(|(a, b)| (a - b).abs()).sum();
                let rates = self.open_rates(&now, &live, going)?;
                if let Some(tail) = Tail::of(self, &now, &rates, drift, rolls, budget)? {
                    break Some(tail);
                }
            }
        };
        let worst_case = self.worst_case(budget)?;
        Ok(Curve { form: Form::Listed(listed, tail), worst_case, may_never_end: stuck > 0.0 })
    }

    /// The chance of each pity state among the unfinished, whose own chance is `going`.
    fn counters(&self, chances: &[f64], live: &[usize], going: f64) -> Vec<f64> {
        let states = self.kernel.states();
        let chance = |state| live.iter().map(|at| chances[at * states + state]).sum::<f64>();
        (0..states).map(|state| chance(state) / going).collect()
    }

    /// The long-run chances of the targets that may still be missing.
    fn open_rates(&self, chances: &[f64], live: &[usize], going: f64) -> OddsResult<Vec<f64>> {
        let states = self.kernel.states();
        let (mut lacking, mut missing) = (vec![0.0; self.kernel.targets], Vec::new());
        for &holding in live {
            self.lacks(holding, &mut missing);
            let chance: f64 = chances[holding * states..][..states].iter().sum();
            lacking.iter_mut().zip(&missing).filter(|it| *it.1 > 0).for_each(|it| *it.0 += chance);
        }
        let open = (0..lacking.len()).filter(|&target| lacking[target] > 1e-15 * going);
        let rates: Vec<_> = open.map(|target| self.kernel.rate(target)).collect();
        if rates.iter().any(|&rate| rate < 1e-18) { Err(too_long()) } else { Ok(rates) }
    }

    /// The longest way to the whole collection, unless a way can go round in a circle.
    fn worst_case(&self, budget: &mut Budget) -> OddsResult<Option<u64>> {
        const UNSEEN: u32 = u32::MAX;
        const ON_THE_WAY: u32 = u32::MAX - 1;
        let states = self.kernel.states();
        let mut moves = vec![Vec::new(); states];
        for outcome in &self.kernel.outcomes {
            outcome.moves.iter().for_each(|next| moves[next.from].push((outcome, next.to)));
        }
        let mut longest = vec![UNSEEN; (self.full + 1) * states];
        longest[self.full * states..].fill(0);
        // Each place on the way, with the moves tried from it and the longest way that they gave.
        let (mut way, mut missing) = (vec![(0, 0, 0)], Vec::new());
        while let Some((place, tried, most)) = way.last_mut() {
            budget.spend(8 * (self.places.len() as u64 + 1))?;
            longest[*place] = ON_THE_WAY;
            let Some(&(outcome, to)) = moves[*place % states].get(*tried) else {
                longest[*place] = *most;
                way.pop();
                continue;
            };
            self.lacks(*place / states, &mut missing);
            let after = (*place / states + self.rise(outcome, &missing)) * states + to;
            match longest[after] {
                ON_THE_WAY => return Ok(None),
                UNSEEN => way.push((after, 0, 0)),
                further => (*tried, *most) = (*tried + 1, (*most).max(further + 1)),
            }
        }
        Ok(Some(longest[0].into()))
    }
}

impl Outcome {
    /// Adds what its moves take from the chance of each state to that of the next.
    pub(super) fn carry(&self, before: &[f64], after: &mut [f64]) {
        for &Move { from, to, chance } in &self.moves {
            after[to] += before[from] * chance;
        }
    }
}
