//! The states that a chain keeps coming back to.

use num_integer::Integer;

use super::chain::Chain;

pub(super) struct Recurrence {
    /// Each leads to all the others, and to no other.
    pub(super) states: Vec<usize>,
    /// The greatest number that divides the length of every way from a state back to itself.
    pub(super) period: usize,
}

impl Recurrence {
    /// `None` if chance decides between several such sets of states.
    pub(super) fn of(chain: &Chain) -> Option<Self> {
        let count = chain.states.len();
        let mut sources = vec![Vec::new(); count];
        for (from, state) in chain.states.iter().enumerate() {
            state.moves.iter().for_each(|next| sources[next.to].push(from));
        }
        // The last state that leads to none of those before it leads only to states that lead back.
        let (mut seen, mut anchor) = (vec![false; count], 0);
        for state in 0..count {
            if !seen[state] {
                anchor = state;
                mark_sources(&sources, vec![state], &mut seen);
            }
        }
        if anchor != 0 {
            seen.fill(false);
            mark_sources(&sources, vec![anchor], &mut seen);
        }
        if seen.contains(&false) {
            return None;
        }

        let (mut states, mut distances) = (vec![anchor], vec![None; count]);
        distances[anchor] = Some(0usize);
        let (mut period, mut done) = (0, 0);
        while let Some(&from) = states.get(done) {
            done += 1;
            let distance = distances[from]? + 1;
            for next in &chain.states[from].moves {
                let known = *distances[next.to].get_or_insert_with(|| {
                    states.push(next.to);
                    distance
                });
                if period != 1 {
                    period = (distance - known).gcd(&period);
                }
            }
        }
        Some(Self { states, period })
    }
}

/// Marks the `pending` states and all that lead to them. `sources` lists those that move to each.
pub(crate) fn mark_sources(sources: &[Vec<usize>], mut pending: Vec<usize>, seen: &mut [bool]) {
    while let Some(state) = pending.pop() {
        if !std::mem::replace(&mut seen[state], true) {
            pending.extend(&sources[state]);
        }
    }
}
