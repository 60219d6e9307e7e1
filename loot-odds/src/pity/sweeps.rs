//! The shares of a large chain, by the method of Gauss and Seidel.
//!
//! A sweep gives each state in turn what flows into it. The states are in order of their longest
//! counter, so one sweep follows that from 0 to its end. Two very different guesses are swept side
//! by side until they agree, since one guess that barely moves may still be far from the answer.

use super::chain::Chain;
use super::number::Number;
use crate::budget::Budget;
use crate::error::OddsResult;

/// The part of a guess that outlasts each sweep, so that sweeps cannot go round in a cycle.
const KEPT: f64 = 0.1;
/// How far the guesses may differ: by a part of the share, and by an amount that no figure shows.
const RELATIVE: f64 = 1e-12;
const ABSOLUTE: f64 = 1e-30;

/// A move to another state, with its chance given that the state is left.
struct Outflow {
    to: usize,
    chance: f64,
}

/// The share of each state of a chain that keeps to the `recurrent` ones, unless that takes more
/// than `most` sweeps.
pub(super) fn shares(
    chain: &Chain,
    mut recurrent: Vec<usize>,
    most: usize,
    budget: &mut Budget,
) -> OddsResult<Option<Vec<Number>>> {
    sort(chain, &mut recurrent);
    let mut places = vec![0; chain.states.len()];
    recurrent.iter().enumerate().for_each(|(place, &state)| places[state] = place);
    let (mut flows, mut ends, mut leaving) = (Vec::new(), vec![0], Vec::new());
    for &state in &recurrent {
        let moves = chain.states[state].moves.iter().filter(|next| next.to != state);
        let total: f64 = moves.clone().map(|next| next.chance.to_f64()).sum();
        flows.extend(
            moves.map(|it| Outflow { to: places[it.to], chance: it.chance.to_f64() / total }),
        );
        ends.push(flows.len());
        leaving.push(total.max(f64::MIN_POSITIVE));
    }

    // For both guesses: how often each state is left, and what flows back to it for the next sweep.
    let mut exits = vec![[0.0; 2]; recurrent.len()];
    let mut returns = vec![[1.0 / recurrent.len() as f64, 0.0]; recurrent.len()];
    returns[0][1] = 1.0;
    for _ in 0..most {
        budget.spend(2 * (flows.len() + 2 * recurrent.len()) as u64)?;
        exits.copy_from_slice(&returns);
        returns.iter_mut().for_each(|it| *it = [KEPT * it[0], KEPT * it[1]]);
        let mut totals = [0.0; 2];
        for at in 0..exits.len() {
            let [first, second] = exits[at];
            totals = [totals[0] + first / leaving[at], totals[1] + second / leaving[at]];
            for &Outflow { to, chance } in &flows[ends[at]..ends[at + 1]] {
                let (sum, chance) = if to > at {
                    (&mut exits[to], chance)
                } else {
                    (&mut returns[to], chance * (1.0 - KEPT))
                };
                *sum = [sum[0] + chance * first, sum[1] + chance * second];
            }
        }
        let share = |at: usize, guess: usize| exits[at][guess] / leaving[at] / totals[guess];
        let agree = |at| (share(at, 0) - share(at, 1)).abs() <= RELATIVE * share(at, 0) + ABSOLUTE;
        if (0..exits.len()).all(agree) {
            let mut shares = vec![Number::Zero; chain.states.len()];
            for (at, &state) in recurrent.iter().enumerate() {
                shares[state] = Number::float(share(at, 1));
            }
            return Ok(Some(shares));
        }
    }
    Ok(None)
}

/// By their counts, of which the one that goes highest weighs most.
fn sort(chain: &Chain, states: &mut [usize]) {
    let counts = |state: usize| &chain.states[state].counts;
    let mut slots: Vec<_> = (0..counts(0).len()).collect();
    slots.sort_by_cached_key(|&slot| states.iter().map(|&state| counts(state)[slot]).max());
    for slot in slots {
        states.sort_by_cached_key(|&state| counts(state)[slot]);
    }
}
