//! What one roll does for a collection, in floats.

use std::collections::BTreeMap;

use crate::measures::Joint;
use crate::pity::{Gains, mark_sources};

/// A state is a combination of pity counters. The first is the start, and with no pity the only one.
#[derive(Debug)]
pub(super) struct Kernel {
    pub(super) targets: usize,
    /// Each state's share of the long run.
    shares: Vec<f64>,
    pub(super) outcomes: Vec<Outcome>,
}

/// All the moves that give the same.
#[derive(Debug)]
pub(super) struct Outcome {
    /// The targets of which they give any, each with how many.
    pub(super) gains: Vec<(usize, u32)>,
    pub(super) moves: Vec<Move>,
}

/// From one state to another. It is possible, even if its chance rounds to 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) chance: f64,
}

impl Kernel {
    /// From moves, each with what it gives of every target.
    fn new(
        targets: usize,
        shares: Vec<f64>,
        moves: impl Iterator<Item = (Vec<u32>, Move)>,
    ) -> Self {
        let mut by_gains = BTreeMap::<_, Vec<_>>::new();
        for (gains, next) in moves {
            let gains = gains.into_iter().enumerate().filter(|(_, gain)| *gain > 0);
            by_gains.entry(gains.collect()).or_default().push(next);
        }
        let outcomes = by_gains.into_iter().map(|(gains, moves)| Outcome { gains, moves });
        Self { targets, shares, outcomes: outcomes.collect() }
    }

    /// With no pity, from the chance of each list of gains.
    pub(super) fn of_chances(targets: usize, cases: impl Iterator<Item = (Vec<u32>, f64)>) -> Self {
        let moves = cases.map(|(gains, chance)| (gains, Move { from: 0, to: 0, chance }));
        Self::new(targets, vec![1.0], moves)
    }

    pub(super) fn of_joint(targets: usize, joint: Joint) -> Self {
        Self::of_chances(targets, joint.chances().map(|(gains, chance)| (gains, chance.to_f64())))
    }

    pub(super) fn of_states(targets: usize, states: Vec<Gains>) -> Self {
        let shares = states.iter().map(|state| state.share).collect();
        let moves = states.into_iter().enumerate().flat_map(|(from, state)| {
            state
                .moves
                .into_iter()
                .map(move |(to, gains, chance)| (gains, Move { from, to, chance }))
        });
        Self::new(targets, shares, moves)
    }

    pub(super) fn states(&self) -> usize {
        self.shares.len()
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = &Move> {
        self.outcomes.iter().flat_map(|outcome| &outcome.moves)
    }

    fn moves_giving(&self, target: usize) -> impl Iterator<Item = &Move> {
        let gives = move |outcome: &&Outcome| outcome.gains.iter().any(|gain| gain.0 == target);
        self.outcomes.iter().filter(gives).flat_map(|outcome| &outcome.moves)
    }

    /// The chance that a roll gives any of a target, in the long run.
    pub(super) fn rate(&self, target: usize) -> f64 {
        self.moves_giving(target).map(|next| self.shares[next.from] * next.chance).sum()
    }

    /// For each state, whether a target can still drop. Guarantees can crowd one out for good.
    pub(super) fn can_give(&self, target: usize) -> Vec<bool> {
        let mut sources = vec![Vec::new(); self.states()];
        self.moves().for_each(|next| sources[next.to].push(next.from));
        let mut can_give = vec![false; self.states()];
        let giving = self.moves_giving(target).map(|next| next.from);
        mark_sources(&sources, giving.collect(), &mut can_give);
        can_give
    }
}
