//! How long fresh counters go without a hit, in steps of their chain.

use super::chain::{Chain, Move};
use super::number::Number;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::numbers::Fraction;

/// The logarithm of a chance that a float cannot tell from none, beside certainty.
pub(super) const NEGLIGIBLE: f64 = -40.0;

/// The chance of no hit after each number of steps.
#[derive(Debug)]
pub(super) struct Misses {
    /// Its logarithm for the first steps, from 0 steps on.
    head: Vec<f64>,
    /// The chance of a hit within each of those.
    within: Vec<f64>,
    /// What each further step adds to the logarithm.
    slope: f64,
    /// The most steps that a hit can take from any state, unless misses can go on for ever.
    pub(super) worst_case: Option<u64>,
}

/// What one step does for the target from one state.
struct Outlook {
    hit: f64,
    /// One for each state that can be reached without a hit.
    misses: Vec<Miss>,
}

struct Miss {
    to: usize,
    chance: f64,
}

impl Misses {
    /// With no hit ever.
    pub(super) fn endless() -> Self {
        Self { head: vec![0.0], within: vec![0.0], slope: 0.0, worst_case: None }
    }

    /// For a target with this chance in each of the draws that the chain watches.
    pub(super) fn of(chain: &Chain, chances: &[Fraction], budget: &mut Budget) -> OddsResult<Self> {
        let outlooks = outlooks(chain, chances);
        let (head, slope) = follow(&outlooks, budget)?;
        let within = head.iter().map(|logarithm| -logarithm.exp_m1()).collect();
        Ok(Self { head, within, slope, worst_case: worst_case(&outlooks) })
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.head[..]) + size_of_val(&self.within[..])
    }

    pub(super) fn logarithm(&self, steps: u64) -> f64 {
        let last = self.head.len() - 1;
        let known = usize::try_from(steps).ok().and_then(|steps| self.head.get(steps).copied());
        known.unwrap_or_else(|| self.head[last] + self.slope * (steps - last as u64) as f64)
    }

    pub(super) fn chance_within(&self, steps: u64) -> f64 {
        let known = usize::try_from(steps).ok().and_then(|steps| self.within.get(steps).copied());
        known.unwrap_or_else(|| -self.logarithm(steps).exp_m1())
    }

    /// The logarithm after `rolls` that each take a step with this chance, if they all but surely
    /// take enough to leave the head behind.
    pub(super) fn far_out(&self, rolls: f64, chance: f64) -> Option<f64> {
        let (last, reached) = ((self.head.len() - 1) as f64, self.head[self.head.len() - 1]);
        let mean = rolls * chance;
        (mean - 10.0 * mean.sqrt() > last).then(|| {
            if reached < NEGLIGIBLE {
                return reached;
            }
            reached - self.slope * last + rolls * (chance * self.slope.exp_m1()).ln_1p()
        })
    }
}

fn outlooks(chain: &Chain, chances: &[Fraction]) -> Vec<Outlook> {
    let hits: Vec<_> = chances.iter().map(Fraction::to_f64).collect();
    let complements = chances.iter().map(|chance| chance.complement());
    let misses: Vec<_> = complements.map(|miss| (!miss.is_zero()).then(|| miss.to_f64())).collect();
    let outlook = |moves: &[Move]| {
        let mut outlook = Outlook { hit: 0.0, misses: Vec::new() };
        for Move { to, draws, chance } in moves {
            let chance = chance.to_f64();
            outlook.hit += chance * f64::any_hit(draws, &hits);
            let all_miss: Option<f64> = draws.iter().map(|&reward| misses[reward]).product();
            match (all_miss, outlook.misses.last_mut()) {
                (None, _) => {}
                (Some(all_miss), Some(last)) if last.to == *to => last.chance += chance * all_miss,
                (Some(all_miss), _) => {
                    outlook.misses.push(Miss { to: *to, chance: chance * all_miss });
                }
            }
        }
        outlook
    };
    chain.states.iter().map(|state| outlook(&state.moves)).collect()
}

/// Follows the chain until a hit is all but certain or its chance per step has settled, and
/// gives the head and the slope.
fn follow(outlooks: &[Outlook], budget: &mut Budget) -> OddsResult<(Vec<f64>, f64)> {
    let mut head = vec![0.0];
    // Where the counters stand, given no hit so far.
    let (mut standing, mut reached) = (vec![(0, 1.0)], Vec::new());
    let mut next = vec![0.0; outlooks.len()];
    let (mut seen, mut last_discovery) = (vec![false; outlooks.len()], 0);
    loop {
        budget.spend(standing.len() as u64 * 4 + Budget::OVERHEAD)?;
        let mut hit = 0.0;
        for (state, chance) in standing.drain(..) {
            let outlook: &Outlook = &outlooks[state];
            hit += chance * outlook.hit;
            for &Miss { to, chance: step } in &outlook.misses {
                if next[to] == 0.0 && chance * step > 0.0 {
                    reached.push(to);
                }
                next[to] += chance * step;
            }
        }
        let missed: f64 = reached.iter().map(|&state| next[state]).sum();
        let slope = if hit < 0.5 { (-hit).ln_1p() } else { missed.ln() };
        let steps = head.len();
        head.push(head[steps - 1] + slope);
        if head[steps] < NEGLIGIBLE {
            return Ok((head, slope));
        }
        for state in reached.drain(..) {
            standing.push((state, std::mem::take(&mut next[state]) / missed));
            if !std::mem::replace(&mut seen[state], true) {
                last_discovery = steps;
            }
        }
        if steps.is_power_of_two() && steps >= 8 * last_discovery.max(8) {
            let over = |from: usize, to: usize| (head[to] - head[from]) / (to - from) as f64;
            let (earlier, slope) = (over(steps / 4, steps / 2), over(steps / 2, steps));
            // Counters that cycle never settle, but their average does.
            if (earlier - slope).abs() <= 1e-10 * slope.abs() || steps >= 1 << 20 {
                return Ok((head, slope));
            }
        }
    }
}

fn worst_case(outlooks: &[Outlook]) -> Option<u64> {
    let mut entering = vec![0usize; outlooks.len()];
    outlooks.iter().flat_map(|outlook| &outlook.misses).for_each(|miss| entering[miss.to] += 1);
    let mut ready: Vec<_> = (0..outlooks.len()).filter(|&state| entering[state] == 0).collect();
    let (mut longest, mut ordered) = (vec![1; outlooks.len()], 0);
    while let Some(state) = ready.pop() {
        ordered += 1;
        for &Miss { to, .. } in &outlooks[state].misses {
            longest[to] = longest[to].max(longest[state] + 1);
            entering[to] -= 1;
            if entering[to] == 0 {
                ready.push(to);
            }
        }
    }
    longest.into_iter().max().filter(|_| ordered == outlooks.len())
}
