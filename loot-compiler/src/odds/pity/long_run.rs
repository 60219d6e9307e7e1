//! Long-run figures, by removing the chain's states one at a time.
//!
//! Each state that led to a removed one takes over its moves and its expected gains. This needs
//! no subtraction, so floats keep their precision, and no convergence, so cycles do no harm.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chain, Move};
use crate::numbers::Fraction;
use crate::odds::Figure;
use crate::odds::budget::Budget;
use crate::odds::error::OddsResult;
use crate::odds::measure::Measures;

/// What exact arithmetic may cost before floats take over.
const EXACT_STEPS: u64 = 4_000_000;

trait Number: Clone {
    fn of(fraction: &Fraction) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;
    fn over(&self, other: &Self) -> Self;
    /// The steps that a product and a sum with this number cost.
    fn cost(&self) -> u64;
}

impl Number for f64 {
    fn of(fraction: &Fraction) -> Self {
        fraction.to_f64()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other.max(f64::MIN_POSITIVE)
    }

    fn cost(&self) -> u64 {
        Budget::OVERHEAD
    }
}

impl Number for Fraction {
    fn of(fraction: &Fraction) -> Self {
        fraction.clone()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self.checked_div(other).unwrap_or_else(Self::zero)
    }

    fn cost(&self) -> u64 {
        10 * Budget::OVERHEAD + 4 * (self.whole.bits() / 64 + 1).pow(2)
    }
}

struct Remaining<N> {
    moves: BTreeMap<usize, N>,
    /// The mean number of rolls until the next state that remains.
    rolls: N,
    /// The mean hits, quantity and stacks of those rolls.
    gains: Measures<N>,
}

impl Chain {
    /// The chance of a hit, the mean quantity and the mean stacks of one roll in the long run.
    pub(in crate::odds) fn long_run(&self, budget: &mut Budget) -> OddsResult<Measures<Figure>> {
        if self.exact && self.states.len() <= 1_000 {
            if let Ok(figures) = self.solve::<Fraction>(&mut Budget::new(EXACT_STEPS)) {
                return Ok(figures.map(|figure| Figure::new(figure.clone(), true)));
            }
        }
        Ok(self.solve::<f64>(budget)?.map(|&figure| Figure::approximate(figure)))
    }

    fn solve<N: Number>(&self, budget: &mut Budget) -> OddsResult<Measures<N>> {
        let zero = N::of(&Fraction::zero());
        let mut sources = vec![BTreeSet::new(); self.states.len()];
        let mut states = Vec::new();
        for (from, state) in self.states.iter().enumerate() {
            let (mut moves, mut hits) = (BTreeMap::new(), zero.clone());
            for Move { to, hit, chance } in &state.moves {
                let chance = N::of(chance);
                hits = if *hit { hits.plus(&chance) } else { hits };
                let sum = moves.entry(*to).or_insert_with(|| zero.clone());
                *sum = sum.plus(&chance);
                sources[*to].insert(from);
            }
            let (quantity, stacks) = (N::of(&state.means.quantity), N::of(&state.means.stacks));
            states.push(Remaining {
                moves,
                rolls: N::of(&Fraction::one()),
                gains: Measures { chance: hits, quantity, stacks },
            });
        }

        // States were found in order of distance, so going backwards keeps the moves few.
        for removed in (1..states.len()).rev() {
            if states[removed].moves.keys().all(|&to| to == removed) {
                continue;
            }
            let state = &mut states[removed];
            let mut moves = std::mem::take(&mut state.moves);
            let (mut rolls, mut gains) = (state.rolls.clone(), state.gains.clone());
            if moves.remove(&removed).is_some() {
                let leaving = moves.values().fold(zero.clone(), |sum, chance| sum.plus(chance));
                moves
                    .values_mut()
                    .chain([&mut rolls])
                    .for_each(|value| *value = value.over(&leaving));
                gains = gains.map(|gain| gain.over(&leaving));
            }
            for to in moves.keys() {
                sources[*to].remove(&removed);
            }
            for from in std::mem::take(&mut sources[removed]) {
                let Some(entering) = states[from].moves.remove(&removed) else { continue };
                budget.spend(rolls.cost().max(entering.cost()) * (moves.len() as u64 + 4))?;
                let source = &mut states[from];
                source.rolls = source.rolls.plus(&entering.times(&rolls));
                source.gains =
                    source.gains.zip(&gains, |sum, gain| sum.plus(&entering.times(gain)));
                for (to, chance) in &moves {
                    let sum = source.moves.entry(*to).or_insert_with(|| {
                        sources[*to].insert(from);
                        zero.clone()
                    });
                    *sum = sum.plus(&entering.times(chance));
                }
            }
        }

        // What remains besides the start are states that only return to themselves.
        let rates = |state: &Remaining<N>| state.gains.map(|gain| gain.over(&state.rolls));
        if states[0].moves.keys().all(|&to| to == 0) {
            return Ok(rates(&states[0]));
        }
        let mut sums = states[0].gains.map(|_| zero.clone());
        let mut leaving = zero;
        for (&to, chance) in states[0].moves.range(1..) {
            sums = sums.zip(&rates(&states[to]), |sum, rate| sum.plus(&chance.times(rate)));
            leaving = leaving.plus(chance);
        }
        Ok(sums.map(|sum| sum.over(&leaving)))
    }
}
