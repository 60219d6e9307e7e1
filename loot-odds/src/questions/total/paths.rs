//! Sums over every path that the pity counters can take, of the product of its moves' weights.
//!
//! Following each roll would cost the rolls times the states. But a path falls into cycles between
//! its visits to one common state, the *hub*. So only one cycle is followed, and the cycles are then
//! joined by repeated squaring.

use super::roll::{Move, Roll};
use super::series::{Fourier, Moments, Weight};
use crate::budget::Budget;
use crate::error::OddsResult;

/// Paths with less chance than this are dropped.
const TRACE: f64 = 1e-24;

pub(super) struct Paths<'a> {
    pub(super) roll: &'a Roll,
    pub(super) rolls: u64,
    pub(super) budget: &'a mut Budget,
    hub: usize,
    fourier: Fourier,
}

/// The paths from one state to the hub. Both lists are by the number of rolls, from 0.
#[derive(Clone)]
struct Passage<W> {
    arriving: Vec<W>,
    /// Those that have yet to arrive.
    under_way: Vec<W>,
}

impl<'a> Paths<'a> {
    pub(super) fn new(roll: &'a Roll, rolls: u64, budget: &'a mut Budget) -> Self {
        let states = &roll.states;
        // The start is preferred, as it saves a passage.
        let greatest = states.iter().map(|state| state.share).fold(0.0, f64::max);
        let hub = states.iter().position(|state| state.share >= 0.9 * greatest).unwrap_or(0);
        Self { roll, rolls, budget, hub, fourier: Fourier::default() }
    }

    /// The mean and the standard deviation of the total.
    pub(super) fn spread(&mut self) -> OddsResult<(f64, f64)> {
        let Roll { summaries, states, .. } = self.roll;
        let mean = |moves: &[Move]| -> f64 {
            moves.iter().map(|next| next.chance * summaries[next.gives].mean).sum()
        };
        let rate: f64 = states.iter().map(|state| state.share * mean(&state.moves)).sum();
        // Measured from the long-run rate, the squares stay small enough to subtract.
        let Moments([whole, first, second]) = self.sum(|next| {
            let (gives, chance) = (&summaries[next.gives], next.chance);
            let excess = gives.mean - rate;
            Moments([chance, chance * excess, chance * (gives.variance + excess * excess) / 2.0])
        })?;
        let excess = first / whole;
        let variance = 2.0 * second / whole - excess * excess;
        Ok(((rate * self.rolls as f64 + excess).max(0.0), variance.max(0.0).sqrt()))
    }

    /// The sum over the paths of all the rolls, from the start.
    pub(super) fn sum<W: Weight>(&mut self, weight: impl Fn(&Move) -> W) -> OddsResult<W> {
        if let [state] = &self.roll.states[..] {
            self.budget.spend(4 * Budget::OVERHEAD)?;
            return Ok(power(weight(&state.moves[0]), self.rolls));
        }
        let weigh = |moves: &[Move]| moves.iter().map(&weight).collect();
        let weights: Vec<Vec<_>> = self.roll.states.iter().map(|it| weigh(&it.moves)).collect();
        self.budget.spend(2 * Budget::OVERHEAD * weights.len() as u64)?;
        let cycle = self.passage(&weights, self.hub)?;
        let first = if self.hub == 0 { cycle.clone() } else { self.passage(&weights, 0)? };
        let visits =
            self.visits(&cycle.arriving, cycle.arriving.len().max(first.arriving.len()))?;

        // From here on, a series is of paths that are at the hub, by the rolls that they have left.
        let longest = first.arriving.len() as u64 - 1;
        let late = self.wind_down(self.rolls - longest, &cycle.arriving, &visits)?;
        let early: Vec<_> = first.arriving.into_iter().rev().collect();
        let at_hub = self.product(&late, &early)?;
        let at_hub = self.shorten(at_hub, &cycle.arriving, &visits)?;
        let endings = self.product(&cycle.under_way, &visits)?;
        let never_there = first.under_way.get(self.rolls as usize).copied().unwrap_or_default();
        Ok(at_hub.iter().zip(endings).fold(never_there, |sum, (a, b)| sum.plus(a.times(b))))
    }

    /// Follows paths until they reach the hub or the last roll.
    fn passage<W: Weight>(&mut self, weights: &[Vec<W>], from: usize) -> OddsResult<Passage<W>> {
        let (mut arriving, mut under_way) = (vec![W::default()], vec![W::ONE]);
        // Each state that has paths, with their weight and their chance.
        let (mut standing, mut reached) = (vec![(from, (W::ONE, 1.0))], Vec::new());
        let mut next = vec![None::<(W, f64)>; weights.len()];
        while !standing.is_empty() && arriving.len() as u64 <= self.rolls {
            // Each roll is kept, so the cost is set high.
            let mut steps = 10 * Budget::OVERHEAD;
            for (state, (so_far, chance)) in standing.drain(..) {
                steps += 4 * weights[state].len() as u64;
                for (step, &weight) in self.roll.states[state].moves.iter().zip(&weights[state]) {
                    let sum = next[step.to].get_or_insert_with(|| {
                        reached.push(step.to);
                        (W::default(), 0.0)
                    });
                    *sum = (sum.0.plus(so_far.times(weight)), sum.1 + chance * step.chance);
                }
            }
            self.budget.spend(steps)?;
            arriving.push(next[self.hub].take().unwrap_or_default().0);
            let left = reached.drain(..).filter_map(|state| Some((state, next[state].take()?)));
            standing.extend(left.filter(|(_, (_, chance))| *chance > TRACE));
            under_way.push(standing.iter().fold(W::default(), |sum, (_, (it, _))| sum.plus(*it)));
        }
        Ok(Passage { arriving, under_way })
    }

    /// The paths from the hub that are at it again after each of the first numbers of rolls.
    fn visits<W: Weight>(&mut self, cycles: &[W], length: usize) -> OddsResult<Vec<W>> {
        if length == 1 {
            return Ok(vec![W::ONE]);
        }
        let mut visits = self.visits(cycles, length.div_ceil(2))?;
        let mut next = self.product(&visits, &cycles[..length.min(cycles.len())])?;
        next.resize(length, W::default());
        // A path's first visit in the second half, and then any visit from there.
        let later = self.product(&next[visits.len()..], &visits)?;
        visits.extend(later);
        visits.truncate(length);
        Ok(visits)
    }

    /// Where a path that has this many rolls left stands once it is [shortened](Self::shorten).
    fn wind_down<W: Weight>(
        &mut self,
        rolls: u64,
        cycles: &[W],
        visits: &[W],
    ) -> OddsResult<Vec<W>> {
        if rolls < visits.len() as u64 {
            return Ok([vec![W::default(); rolls as usize], vec![W::ONE]].concat());
        }
        let half = self.wind_down(rolls / 2, cycles, visits)?;
        let mut whole = self.product(&half, &half)?;
        if rolls % 2 == 1 {
            whole.insert(0, W::default());
        }
        self.shorten(whole, cycles, visits)
    }

    /// Takes paths round cycles until they have fewer rolls left than `visits` is long. They have
    /// fewer than twice that to begin with.
    fn shorten<W: Weight>(
        &mut self,
        mut paths: Vec<W>,
        cycles: &[W],
        visits: &[W],
    ) -> OddsResult<Vec<W>> {
        let mut long = paths.split_off(paths.len().min(visits.len()));
        if long.is_empty() {
            return Ok(paths);
        }
        long.reverse();
        let leaving = self.product(&long, &visits[..long.len()])?;
        let landing = self.product(&leaving[..long.len()], cycles)?;
        for (sum, landed) in paths.iter_mut().rev().zip(&landing[long.len()..]) {
            *sum = sum.plus(*landed);
        }
        Ok(paths)
    }

    fn product<W: Weight>(&mut self, first: &[W], second: &[W]) -> OddsResult<Vec<W>> {
        self.fourier.product(first, second, self.budget)
    }
}

fn power<W: Weight>(base: W, exponent: u64) -> W {
    (0..u64::BITS - exponent.leading_zeros()).rev().fold(W::ONE, |half, bit| {
        if exponent >> bit & 1 == 1 { half.times(half).times(base) } else { half.times(half) }
    })
}
