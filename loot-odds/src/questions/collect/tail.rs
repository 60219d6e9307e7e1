//! The rest of a long wait, without a step for each roll.
//!
//! Let `P` be one roll, and `R = (1 - a) / (1 - aP)` a run of rolls that goes on with chance `a`
//! before each. Then `P^n` is the sum over `k` of `l(k, n) (1 + a) R A^k`, where
//! `A = ((1 + a) R - 1) / a` and the discrete Laguerre function `l(k, n)` is the coefficient of
//! `t^k` in `(a + t)^n / (1 + at)^(n + 1)`. If a run is about as long as the wait for a drop, and
//! all quicker changes have died down, `A^k` soon leaves nothing of the chances. A tail is given
//! only once it has, so a poor choice of `a` costs work and no precision.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::holdings::{Holdings, TRACE};
use super::kernel::Move;
use crate::budget::Budget;
use crate::error::OddsResult;

#[derive(Debug)]
pub(super) struct Tail {
    /// `1 - a`, which a float holds more precisely than `a`.
    stop: f64,
    coefficients: Vec<f64>,
}

impl Tail {
    /// From these chances of each holding and state, if `terms` are enough. The missing targets
    /// drop at `rates`, and a roll moves the chances of the pity states by `drift`.
    pub(super) fn of(
        holdings: &Holdings<'_>,
        chances: &[f64],
        rates: &[f64],
        drift: f64,
        terms: usize,
        budget: &mut Budget,
    ) -> OddsResult<Option<Self>> {
        let slowest = rates.iter().copied().fold(1.0, f64::min);
        let quickest = drift.max(rates.iter().sum());
        let stop = (slowest * quickest).sqrt();
        if stop > 0.003 || 15.0 * quickest / stop > terms as f64 {
            return Ok(None);
        }
        let (goes_on, going) = (1.0 - stop, chances.iter().sum::<f64>());
        let mut runs = Runs { holdings, stop, known: HashMap::new() };
        let (mut left, mut coefficients) = (chances.to_vec(), Vec::new());
        // With more terms than this, the recurrence in `unfinished` would lose digits.
        for _ in 0..terms.min((4.0 / stop) as usize) {
            let after = runs.after_one(&left, budget)?;
            coefficients.push((1.0 + goes_on) * after.iter().sum::<f64>());
            for (left, after) in left.iter_mut().zip(after) {
                *left = ((1.0 + goes_on) * after - *left) / goes_on;
            }
            if left.iter().map(|chance| chance.abs()).sum::<f64>() < 1e-12 * going {
                return Ok(Some(Self { stop, coefficients }));
            }
        }
        Ok(None)
    }

    /// The chance of being unfinished after this many more rolls. Its work is added to `steps`.
    pub(super) fn unfinished(&self, rolls: u64, steps: &mut u64) -> f64 {
        const LARGE: f64 = 1e100;
        *steps += 10 * self.coefficients.len() as u64;
        let (stop, goes_on, rolls) = (self.stop, 1.0 - self.stop, rolls as f64);
        // Everything is held over `e^scale`, since the first function alone can underflow.
        let mut scale = rolls * (-stop).ln_1p();
        let (mut before, mut function, mut sum) = (0.0, 1.0, 0.0);
        for (coefficient, k) in self.coefficients.iter().zip(0u32..) {
            let k = f64::from(k);
            sum += coefficient * function;
            let factor = (rolls * stop * (2.0 - stop) - k * stop * stop) / goes_on - goes_on;
            let next = ((factor - 2.0 * k) * function - k * before) / (k + 1.0);
            (before, function) = (function, next);
            if function.abs() > LARGE {
                (before, function, sum) = (before / LARGE, function / LARGE, sum / LARGE);
                scale += LARGE.ln();
            }
        }
        sum * scale.exp()
    }
}

/// Runs of rolls that stop with one chance before each.
struct Runs<'a> {
    holdings: &'a Holdings<'a>,
    stop: f64,
    /// By the targets that are missing, a bit for each.
    known: HashMap<u64, Stay>,
}

impl Runs<'_> {
    /// Where a run ends from these chances, unless it finishes the collection.
    fn after_one(&mut self, chances: &[f64], budget: &mut Budget) -> OddsResult<Vec<f64>> {
        let (holdings, states) = (self.holdings, self.holdings.kernel.states());
        budget.spend(4 * chances.len() as u64)?;
        let (mut ends, mut missing, mut rolled) = (chances.to_vec(), Vec::new(), Vec::new());
        for holding in 0..holdings.full {
            let (visits, higher) = ends[holding * states..].split_at_mut(states);
            if visits.iter().all(|chance| chance.abs() < TRACE) {
                visits.fill(0.0);
                continue;
            }
            holdings.lacks(holding, &mut missing);
            let open = missing.iter().fold(0, |bits, &copies| bits << 1 | u64::from(copies > 0));
            let stay = match self.known.entry(open) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Stay::of(holdings, &missing, self.stop, budget)?),
            };
            budget.spend(holdings.cost + stay.cost)?;
            stay.visits(visits);
            rolled.clear();
            rolled.extend(visits.iter().map(|visits| visits * (1.0 - self.stop)));
            for outcome in &holdings.kernel.outcomes {
                if let Some(above) = holdings.rise(outcome, &missing).checked_sub(1) {
                    outcome.carry(&rolled, &mut higher[above * states..]);
                }
            }
            visits.iter_mut().for_each(|visits| *visits *= self.stop);
        }
        ends[holdings.full * states..].fill(0.0);
        Ok(ends)
    }
}

/// The moves of a run within one holding, with the states removed one at a time from the last.
/// As for the long run of pity, that needs no subtraction.
struct Stay {
    states: Vec<Removed>,
    cost: u64,
}

#[derive(Clone, Default)]
struct Removed {
    /// The chance of not coming straight back.
    leaving: f64,
    /// To the earlier states, given that.
    exits: Vec<(usize, f64)>,
    /// From the earlier states.
    entries: Vec<(usize, f64)>,
}

impl Stay {
    fn of(
        holdings: &Holdings<'_>,
        missing: &[usize],
        stop: f64,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let count = holdings.kernel.states();
        budget.spend(holdings.cost + count as u64 * 20 * Budget::OVERHEAD)?;
        let (mut ending, mut moves) = (vec![stop; count], vec![BTreeMap::new(); count]);
        let mut sources = vec![BTreeSet::new(); count];
        for outcome in &holdings.kernel.outcomes {
            let stays = holdings.rise(outcome, missing) == 0;
            for &Move { from, to, chance } in &outcome.moves {
                if stays {
                    *moves[from].entry(to).or_insert(0.0) += chance * (1.0 - stop);
                    sources[to].insert(from);
                } else {
                    ending[from] += chance * (1.0 - stop);
                }
            }
        }
        let mut states = vec![Removed::default(); count];
        for (at, Removed { leaving, exits, entries }) in states.iter_mut().enumerate().rev() {
            *leaving = ending[at] + moves[at].range(..at).map(|(_, chance)| chance).sum::<f64>();
            exits.extend(moves[at].range(..at).map(|(&to, chance)| (to, chance / *leaving)));
            for &from in std::mem::take(&mut sources[at]).range(..at) {
                budget.spend((exits.len() as u64 + 1) * 2 * Budget::OVERHEAD)?;
                let entering = moves[from][&at];
                entries.push((from, entering));
                ending[from] += entering * ending[at] / *leaving;
                for &(to, chance) in &*exits {
                    *moves[from].entry(to).or_insert(0.0) += entering * chance;
                    sources[to].insert(from);
                }
            }
        }
        let terms: usize = states.iter().map(|it| 4 + it.exits.len() + it.entries.len()).sum();
        Ok(Self { states, cost: 2 * terms as u64 + Budget::OVERHEAD })
    }

    /// Turns the chance of arriving in each state into the mean number of visits to it.
    fn visits(&self, chances: &mut [f64]) {
        for (at, state) in self.states.iter().enumerate().rev() {
            state.exits.iter().for_each(|&(to, chance)| chances[to] += chances[at] * chance);
        }
        for (at, state) in self.states.iter().enumerate() {
            let entered: f64 = state.entries.iter().map(|&(from, by)| chances[from] * by).sum();
            chances[at] = (chances[at] + entered) / state.leaving;
        }
    }
}
