//! How long fresh counters go without a hit, in rolls of the core, which are its steps here.

use super::chain::Move;
use super::member::Member;
use super::number::Number;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;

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

    pub(super) fn of(member: &Member, budget: &mut Budget) -> OddsResult<Self> {
        let outlooks = outlooks(member);
        let moves = member.steps.clone().unwrap_or_else(|| Distribution::uniform(1, 1));
        let (head, slope) = follow(&outlooks, &moves, budget)?;
        let fewest = u64::from(moves.least());
        let worst_case = worst_case(&outlooks).filter(|_| fewest > 0).map(|it| it.div_ceil(fewest));
        Ok(Self::new(head, slope, worst_case))
    }

    fn new(head: Vec<f64>, slope: f64, worst_case: Option<u64>) -> Self {
        let within = head.iter().map(|logarithm| -logarithm.exp_m1()).collect();
        Self { head, within, slope, worst_case }
    }

    /// With no hit in either of two independent chains.
    pub(super) fn and(&self, other: &Self) -> Self {
        let steps = 0..self.head.len().max(other.head.len()) as u64;
        let head = steps.map(|steps| self.logarithm(steps) + other.logarithm(steps)).collect();
        let worst_case = self.worst_case.into_iter().chain(other.worst_case).min();
        Self::new(head, self.slope + other.slope, worst_case)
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

fn outlooks(member: &Member) -> Vec<Outlook> {
    let outcomes = member.hits_and_misses(false);
    let outlook = |moves: &[Move]| {
        let mut outlook = Outlook { hit: 0.0, misses: Vec::new() };
        for Move { to, draws, chance } in moves {
            let ([hit, miss], chance) = (&outcomes[*draws], chance.to_f64());
            outlook.hit += chance * hit.to_f64();
            let chance = chance * miss.to_f64();
            match outlook.misses.last_mut() {
                _ if miss.is_zero() => {}
                Some(last) if last.to == *to => last.chance += chance,
                _ => outlook.misses.push(Miss { to: *to, chance }),
            }
        }
        outlook
    };
    member.solved.chain.states.iter().map(|state| outlook(&state.moves)).collect()
}

/// A chance for each state, where few may have one.
struct StateChances {
    chances: Vec<f64>,
    reached: Vec<usize>,
}

impl StateChances {
    fn add(&mut self, state: usize, chance: f64) {
        if self.chances[state] == 0.0 && chance > 0.0 {
            self.reached.push(state);
        }
        self.chances[state] += chance;
    }

    /// Leaves it empty.
    fn take(&mut self) -> Vec<(usize, f64)> {
        self.reached.drain(..).map(|at| (at, std::mem::take(&mut self.chances[at]))).collect()
    }
}

/// Follows the chain, with this many `moves` to a step, until a hit is all but certain or its
/// chance per step has settled. Gives the head and the slope.
fn follow(
    outlooks: &[Outlook],
    moves: &Distribution,
    budget: &mut Budget,
) -> OddsResult<(Vec<f64>, f64)> {
    budget.spend(u64::from(moves.greatest()) * 10 * Budget::OVERHEAD)?;
    let chance = |count| moves.weight(count).map(|it| Number::share(it.clone(), moves).to_f64());
    let stops: Vec<_> = (0..=moves.greatest()).map(chance).collect();
    let mut head = vec![0.0];
    // Where the counters stand, given no hit so far.
    let mut standing = vec![(0, 1.0)];
    let [mut next, mut stopped] =
        [(); 2].map(|()| StateChances { chances: vec![0.0; outlooks.len()], reached: Vec::new() });
    let (mut seen, mut last_discovery) = (vec![false; outlooks.len()], 0);
    loop {
        let (mut hit, mut hit_so_far) = (0.0, 0.0);
        for (count, stop) in stops.iter().enumerate() {
            if count > 0 {
                budget.spend(standing.len() as u64 * 4 + Budget::OVERHEAD)?;
                for &(state, chance) in &standing {
                    let outlook: &Outlook = &outlooks[state];
                    hit_so_far += chance * outlook.hit;
                    outlook.misses.iter().for_each(|miss| next.add(miss.to, chance * miss.chance));
                }
                standing = next.take();
            }
            if let Some(stop) = stop {
                hit += stop * hit_so_far;
                standing.iter().for_each(|&(state, chance)| stopped.add(state, stop * chance));
            }
        }
        standing = stopped.take();
        let missed: f64 = standing.iter().map(|(_, chance)| chance).sum();
        let slope = if hit < 0.5 { (-hit).ln_1p() } else { missed.ln() };
        let steps = head.len();
        head.push(head[steps - 1] + slope);
        if head[steps] < NEGLIGIBLE {
            return Ok((head, slope));
        }
        for (state, chance) in &mut standing {
            *chance /= missed;
            if !std::mem::replace(&mut seen[*state], true) {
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
