//! How long a fresh player goes without a hit.

use super::{Chain, State};
use crate::odds::budget::Budget;
use crate::odds::error::OddsResult;

/// The chance of no hit after each number of rolls.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Survival {
    /// Its logarithm for the first rolls, from 0 rolls on.
    head: Vec<f64>,
    /// What each further roll adds to the logarithm.
    slope: f64,
}

impl Survival {
    /// With the same chance on every roll.
    pub(in crate::odds) fn constant(chance: f64) -> Self {
        Self { head: vec![0.0], slope: (-chance).ln_1p() }
    }

    pub(in crate::odds) fn chance_within(&self, rolls: u64) -> f64 {
        let last = self.head.len() - 1;
        let known = usize::try_from(rolls).ok().and_then(|rolls| self.head.get(rolls).copied());
        0.0 - known
            .unwrap_or_else(|| self.head[last] + self.slope * (rolls - last as u64) as f64)
            .exp_m1()
    }

    pub(in crate::odds) fn rolls_for(&self, chance: f64) -> Option<u64> {
        // The slack keeps a chance that is reached exactly from being missed by rounding.
        let goal = (-chance).ln_1p() * (1.0 - 1e-12);
        if let Some(rolls) = self.head.iter().position(|&reached| reached <= goal) {
            return Some(rolls as u64);
        }
        let last = self.head.len() - 1;
        let further = if self.slope == f64::NEG_INFINITY {
            1.0
        } else {
            ((goal - self.head[last]) / self.slope).ceil()
        };
        (self.slope < 0.0 && further < 1e18 && chance <= 1.0).then(|| last as u64 + further as u64)
    }
}

/// A move that does not give the target.
struct Miss {
    to: usize,
    chance: f64,
}

impl Chain {
    fn misses(&self) -> Vec<Vec<Miss>> {
        let misses = |state: &State| {
            state
                .moves
                .iter()
                .filter(|next| !next.hit)
                .map(|next| Miss { to: next.to, chance: next.chance.to_f64() })
                .collect()
        };
        self.states.iter().map(misses).collect()
    }

    /// Follows the chain until a hit is all but certain or its chance per roll has settled.
    pub(in crate::odds) fn survival(&self, budget: &mut Budget) -> OddsResult<Survival> {
        let misses = self.misses();
        let hit_chance = |state: &State| {
            state.moves.iter().filter(|next| next.hit).map(|next| next.chance.to_f64()).sum()
        };
        let hits: Vec<f64> = self.states.iter().map(hit_chance).collect();
        let mut head = vec![0.0];
        // Where the counters stand, given no hit so far.
        let mut standing = vec![(0, 1.0)];
        let mut next = vec![0.0; misses.len()];
        let (mut seen, mut last_discovery) = (vec![false; misses.len()], 0);
        loop {
            budget.spend(standing.len() as u64 * 4 + Budget::OVERHEAD)?;
            let (mut hit, mut reached) = (0.0, Vec::new());
            for (state, chance) in standing {
                hit += chance * hits[state];
                for &Miss { to, chance: step } in &misses[state] {
                    if next[to] == 0.0 && chance * step > 0.0 {
                        reached.push(to);
                    }
                    next[to] += chance * step;
                }
            }
            let missed: f64 = reached.iter().map(|&state| next[state]).sum();
            standing = reached
                .iter()
                .map(|&state| (state, std::mem::take(&mut next[state]) / missed))
                .collect();
            let slope = if hit < 0.5 { (-hit).ln_1p() } else { missed.ln() };
            let rolls = head.len();
            head.push(head[rolls - 1] + slope);
            if head[rolls] < -40.0 {
                return Ok(Survival { head, slope });
            }
            for state in reached {
                last_discovery =
                    if std::mem::replace(&mut seen[state], true) { last_discovery } else { rolls };
            }
            if rolls.is_power_of_two() && rolls >= 8 * last_discovery.max(8) {
                let over = |from: usize, to: usize| (head[to] - head[from]) / (to - from) as f64;
                let (earlier, slope) = (over(rolls / 4, rolls / 2), over(rolls / 2, rolls));
                // Counters that cycle never settle, but their average does.
                if (earlier - slope).abs() <= 1e-10 * slope.abs() || rolls >= 1 << 20 {
                    return Ok(Survival { head, slope });
                }
            }
        }
    }

    /// The most rolls that a hit can take from any state, unless misses can go on for ever.
    pub(in crate::odds) fn worst_case(&self) -> Option<u64> {
        let misses = self.misses();
        let mut entering = vec![0usize; misses.len()];
        misses.iter().flatten().for_each(|miss| entering[miss.to] += 1);
        let mut ready: Vec<_> = (0..misses.len()).filter(|&state| entering[state] == 0).collect();
        let (mut longest, mut ordered) = (vec![1; misses.len()], 0);
        while let Some(state) = ready.pop() {
            ordered += 1;
            for &Miss { to, .. } in &misses[state] {
                longest[to] = longest[to].max(longest[state] + 1);
                entering[to] -= 1;
                if entering[to] == 0 {
                    ready.push(to);
                }
            }
        }
        longest.into_iter().max().filter(|_| ordered == misses.len())
    }
}
