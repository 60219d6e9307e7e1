//! Each state's share of the long run, by removing the chain's states one at a time.
//!
//! Each state that led to a removed one takes over its moves. The shares then follow in the
//! opposite order. This needs no subtraction, so floats keep their precision, and no convergence,
//! so cycles do no harm.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::chain::{Chain, Move};
use super::number::Number;
use super::step::Counts;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::numbers::Fraction;

/// What removing states may cost in exact arithmetic before floats take over.
const EXACT_STEPS: u64 = 4_000_000;
const EXACT_STATES: usize = 1_000;

/// The share of each state, starting from fresh counters. It does not depend on what is watched.
#[derive(Debug)]
pub(super) enum Stationary {
    Exact(HashMap<Counts, Fraction>),
    Approximate(HashMap<Counts, f64>),
}

impl Stationary {
    pub(super) fn of(chain: &Chain, budget: &mut Budget) -> OddsResult<Self> {
        if chain.exact && chain.states.len() <= EXACT_STATES {
            if let Ok(shares) = solve(chain, &mut Budget::new(EXACT_STEPS)) {
                return Ok(Self::Exact(shares));
            }
        }
        Self::in_floats(chain, budget).map(Self::Approximate)
    }

    pub(super) fn in_floats(
        chain: &Chain,
        budget: &mut Budget,
    ) -> OddsResult<HashMap<Counts, f64>> {
        solve(chain, budget)
    }
}

struct State<N> {
    /// To the states that remain.
    moves: BTreeMap<usize, N>,
    /// The mean number of steps until the next state that remains.
    steps: N,
    /// Once it is removed: the chance of entering it from each state that then remained.
    entries: Vec<(usize, N)>,
    /// Once it is removed: the chance of not coming straight back, if it could.
    leaving: Option<N>,
}

fn solve<N: Number>(chain: &Chain, budget: &mut Budget) -> OddsResult<HashMap<Counts, N>> {
    let one = N::of(&Fraction::one());
    let mut sources = vec![BTreeSet::new(); chain.states.len()];
    let mut states = Vec::new();
    for (from, state) in chain.states.iter().enumerate() {
        let mut moves = BTreeMap::<_, N>::new();
        for Move { to, chance, .. } in &state.moves {
            let sum = moves.entry(*to).or_default();
            *sum = sum.plus(&N::of(chance));
            sources[*to].insert(from);
        }
        moves.values_mut().for_each(|chance| *chance = chance.shortened());
        states.push(State { moves, steps: one.clone(), entries: Vec::new(), leaving: None });
    }
    // States were found in order of distance, so going backwards keeps the moves few.
    for removed in (1..states.len()).rev() {
        if states[removed].moves.keys().any(|&to| to != removed) {
            remove(&mut states, &mut sources, removed, budget)?;
        }
    }

    // What remains besides the start are states that only return to themselves.
    let mut shares = vec![N::default(); states.len()];
    let mut endings: Vec<_> = states[0].moves.range(1..).collect();
    if endings.is_empty() {
        endings.push((&0, &one));
    }
    let any_ending = endings.iter().fold(N::default(), |sum, (_, chance)| sum.plus(chance));
    for (&last, chance) in endings {
        shares[last] = chance.over(&any_ending).over(&states[last].steps).shortened();
    }
    for (at, state) in states.iter().enumerate().filter(|(_, state)| !state.entries.is_empty()) {
        let entered = (state.entries.iter())
            .fold(N::default(), |sum, (from, chance)| sum.plus(&shares[*from].times(chance)));
        shares[at] = entered.over(state.leaving.as_ref().unwrap_or(&one)).shortened();
    }
    Ok(chain.states.iter().map(|state| state.counts.clone()).zip(shares).collect())
}

/// `sources` holds, for each state, those that move to it.
fn remove<N: Number>(
    states: &mut [State<N>],
    sources: &mut [BTreeSet<usize>],
    removed: usize,
    budget: &mut Budget,
) -> OddsResult<()> {
    let state = &mut states[removed];
    let (mut moves, mut steps) =
        (std::mem::take(&mut state.moves), std::mem::take(&mut state.steps));
    if moves.remove(&removed).is_some() {
        let leaving = moves.values().fold(N::default(), |sum, chance| sum.plus(chance));
        moves.values_mut().chain([&mut steps]).for_each(|value| *value = value.over(&leaving));
        state.leaving = Some(leaving);
    }
    for to in moves.keys() {
        sources[*to].remove(&removed);
    }
    for from in std::mem::take(&mut sources[removed]) {
        let source = &mut states[from];
        let Some(entering) = source.moves.remove(&removed) else { continue };
        budget.spend(steps.cost().max(entering.cost()) * (moves.len() as u64 + 4))?;
        source.steps = source.steps.plus(&entering.times(&steps));
        for (to, chance) in &moves {
            let sum = source.moves.entry(*to).or_insert_with(|| {
                sources[*to].insert(from);
                N::default()
            });
            *sum = sum.plus(&entering.times(chance));
        }
        states[removed].entries.push((from, entering));
    }
    Ok(())
}
