//! Each state's share of the long run, by removing the chain's states one at a time.
//!
//! Each state that led to a removed one takes over its moves. The shares then follow in the
//! opposite order. This needs no subtraction, so floats keep their precision, and no convergence,
//! so cycles do no harm. But the moves multiply, so a large chain goes to `sweeps` first.

use std::collections::{BTreeMap, BTreeSet};

use super::chain::{Chain, Move};
use super::number::Number;
use super::recurrence::Recurrence;
use super::sweeps;
use crate::budget::Budget;
use crate::error::OddsResult;

/// What removing states may cost in exact arithmetic before floats take over.
const EXACT_STEPS: u64 = 4_000_000;
/// The states that are cheap to remove in floats, and the most that memory allows.
const FEW_STATES: usize = 300;
const MOST_STATES: usize = 100_000;
/// The sweeps that are tried before states are removed after all.
const SWEEPS: usize = 1_000;

/// The long run from the first state. It does not depend on what is watched, and nor does the
/// order of the states.
#[derive(Debug)]
pub(super) struct Stationary {
    /// Of each state.
    pub(super) shares: Vec<Number>,
    pub(super) exact: bool,
    /// Whether the chance of each state tends to its share, whatever the start. Then the shares
    /// also hold for every tenth step, say, and beside any other chain.
    pub(super) settles: bool,
}

impl Stationary {
    pub(super) fn of(chain: &Chain, budget: &mut Budget) -> OddsResult<Self> {
        match chain.exact.then(|| solve(chain, true, &mut Budget::new(EXACT_STEPS))) {
            Some(Ok(shares)) => {
                let settles = Recurrence::of(chain).is_some_and(|it| it.period == 1);
                Ok(Self { shares, exact: true, settles })
            }
            _ => Self::in_floats(chain, budget),
        }
    }

    pub(super) fn in_floats(chain: &Chain, budget: &mut Budget) -> OddsResult<Self> {
        let (recurrence, states) = (Recurrence::of(chain), chain.states.len());
        let settles = recurrence.as_ref().is_some_and(|it| it.period == 1);
        let most = if states > MOST_STATES { usize::MAX } else { SWEEPS };
        let swept = match recurrence.filter(|_| states > FEW_STATES) {
            Some(recurrence) => sweeps::shares(chain, recurrence.states, most, budget)?,
            None => None,
        };
        let shares = swept.map_or_else(|| solve(chain, false, budget), Ok)?;
        Ok(Self { shares, exact: false, settles })
    }
}

struct State {
    /// To the states that remain.
    moves: BTreeMap<usize, Number>,
    /// The mean number of steps until the next state that remains.
    steps: Number,
    /// Once it is removed: the chance of entering it from each state that then remained.
    entries: Vec<(usize, Number)>,
    /// Once it is removed: the chance of not coming straight back, if it could.
    leaving: Option<Number>,
}

fn solve(chain: &Chain, exact: bool, budget: &mut Budget) -> OddsResult<Vec<Number>> {
    let one = Number::One.rounded_unless(exact);
    let mut sources = vec![BTreeSet::new(); chain.states.len()];
    let mut states = Vec::new();
    for (from, state) in chain.states.iter().enumerate() {
        let mut moves = BTreeMap::<_, Number>::new();
        for Move { to, chance, .. } in &state.moves {
            let sum = moves.entry(*to).or_default();
            *sum = sum.plus(&chance.rounded_unless(exact));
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
    let mut shares = vec![Number::Zero; states.len()];
    let mut endings: Vec<_> = states[0].moves.range(1..).collect();
    if endings.is_empty() {
        endings.push((&0, &one));
    }
    let any_ending = endings.iter().fold(Number::Zero, |sum, (_, chance)| sum.plus(chance));
    for (&last, chance) in endings {
        shares[last] = chance.over(&any_ending).over(&states[last].steps).shortened();
    }
    for (at, state) in states.iter().enumerate().filter(|(_, state)| !state.entries.is_empty()) {
        let entered = (state.entries.iter())
            .fold(Number::Zero, |sum, (from, chance)| sum.plus(&shares[*from].times(chance)));
        shares[at] = entered.over(state.leaving.as_ref().unwrap_or(&one)).shortened();
    }
    Ok(shares)
}

/// `sources` holds, for each state, those that move to it.
fn remove(
    states: &mut [State],
    sources: &mut [BTreeSet<usize>],
    removed: usize,
    budget: &mut Budget,
) -> OddsResult<()> {
    let state = &mut states[removed];
    let (mut moves, mut steps) =
        (std::mem::take(&mut state.moves), std::mem::take(&mut state.steps));
    if moves.remove(&removed).is_some() {
        let leaving = moves.values().fold(Number::Zero, |sum, chance| sum.plus(chance));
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
        source.steps.add_product(&entering, &steps);
        for (to, chance) in &moves {
            let sum = source.moves.entry(*to).or_insert_with(|| {
                sources[*to].insert(from);
                Number::Zero
            });
            sum.add_product(&entering, chance);
        }
        states[removed].entries.push((from, entering));
    }
    Ok(())
}
