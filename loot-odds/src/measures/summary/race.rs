//! Unique picks among weights, in floats.
//!
//! The picks are the first arrivals of the race that `measures::race` describes. At any moment each
//! group has arrived or not, whatever the others did, so the sets need no listing. What remains is
//! an integral over the moment of the last pick.

use std::rc::Rc;

use super::Summary;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::measures::float_race::times;
use crate::measures::ordered::{ByStacks, Capacity, Event};
use crate::numbers::ratio;
use crate::pool::Group;

/// Events by their number of picks, and then by their number of stacks.
#[derive(Clone)]
struct Grid<S>(Vec<Vec<S>>);

impl<S: Summary> Grid<S> {
    fn new(picks: usize) -> Self {
        Self(vec![Vec::new(); picks + 1])
    }

    fn add(&mut self, picks: usize, stacks: usize, chance: f64, case: &S) -> u64 {
        let events = &mut self.0[picks];
        events.resize_with(events.len().max(stacks + 1), S::default);
        events[stacks].add(chance, case);
        events[stacks].cost()
    }

    fn events(&self) -> impl Iterator<Item = (usize, usize, &S)> {
        let all = self.0.iter().enumerate().flat_map(|(picks, events)| {
            events.iter().enumerate().map(move |(stacks, event)| (picks, stacks, event))
        });
        all.filter(|(.., event)| event.is_possible())
    }

    /// Adds each event of `other`, with this chance.
    fn add_all(&mut self, chance: f64, other: &Self, budget: &mut Budget) -> OddsResult<()> {
        let steps = other.events().map(|(picks, stacks, it)| self.add(picks, stacks, chance, it));
        budget.spend(steps.sum())
    }

    /// Adds each event of `earlier` followed by one more pick, if they give at most `most` stacks.
    fn add_pick(
        &mut self,
        chance: f64,
        earlier: &Self,
        pick: &[(u32, S)],
        most: usize,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        let (last, mut steps) = (self.0.len() - 1, Budget::OVERHEAD * self.0.len() as u64);
        for (picks, before, first) in earlier.events().filter(|(picks, ..)| *picks < last) {
            for (after, second) in pick.iter().filter(|it| before + it.0 as usize <= most) {
                steps += self.add(picks + 1, before + *after as usize, chance, &first.and(second));
            }
        }
        budget.spend(steps)
    }
}

pub(super) fn run<S: Summary>(
    groups: &[Group<'_, Rc<ByStacks<S>>>],
    picks: &Distribution,
    capacity: Capacity,
    budget: &mut Budget,
) -> OddsResult<ByStacks<S>> {
    // The groups that a pick takes out, and the weight of `Nothing`, which arrives again and again.
    let (mut runners, mut nothing) = (Vec::new(), 0.0);
    for Group { weight, stays, rows } in groups {
        if *stays {
            nothing += *weight as f64;
        } else {
            let rows = rows.iter().map(|(weight, value)| (weight, &***value)).collect();
            runners.push((*weight as f64, ByStacks::one_of(rows, &(*weight).into(), budget)?));
        }
    }
    let most_picks = if nothing > 0.0 { usize::MAX } else { runners.len() };
    let last = most_picks.min(picks.greatest() as usize);
    if last == 0 {
        return Ok(ByStacks::blank());
    }
    let most = if let Capacity::Of(stacks) = capacity { stacks as usize } else { usize::MAX };

    // By whether the last pick finishes or is cut off.
    let (mut all_finished, mut all_cut_off) = (Grid::new(last), Grid::new(last));
    let weights = runners.iter().map(|(weight, _)| *weight).chain([nothing]);
    let (step, times) = times(weights.filter(|&weight| weight > 0.0), last);
    for time in times.take(if S::WEIGHS { usize::MAX } else { 1 }) {
        // In `earlier` the last pick is still to be chosen.
        let [mut earlier, mut finished, mut cut_off] = [(); 3].map(|()| Grid::<S>::new(last));
        let (mean, mut logarithm) = (nothing * time, -nothing * time);
        for wasted in 0..if nothing > 0.0 { last } else { 1 } {
            earlier.add(wasted, 0, logarithm.exp(), &S::empty());
            if nothing > 0.0 {
                finished.add(wasted + 1, 0, logarithm.exp() * mean * step, &S::empty());
            }
            logarithm += (mean / (wasted + 1) as f64).ln();
        }
        for (weight, value) in &runners {
            let (waits, came) = ((-weight * time).exp(), -(-weight * time).exp_m1());
            let comes_now = waits * weight * time * step;
            let mut with_runner = |grid: &Grid<S>, as_last: &[(u32, S)], most: usize| {
                let mut next = Grid::new(last);
                next.add_all(waits, grid, budget)?;
                next.add_pick(came, grid, &value.finished, most, budget)?;
                next.add_pick(comes_now, &earlier, as_last, most, budget).map(|()| next)
            };
            finished = with_runner(&finished, &value.finished, most - 1)?;
            if capacity != Capacity::Unlimited {
                cut_off = with_runner(&cut_off, &value.cut_off, most)?;
            }
            earlier = with_runner(&earlier, &[], most - 1)?;
        }
        all_finished.add_all(1.0, &finished, budget)?;
        all_cut_off.add_all(1.0, &cut_off, budget)?;
    }

    all_finished.add(0, 0, 1.0, &S::empty());
    let whole = picks.whole();
    let weighed = |grid: &Grid<S>, is_cut_off: bool| {
        let mut sum = Grid::new(0);
        for (count, stacks, event) in grid.events() {
            // Picks after the cap is reached, or after the last group, give nothing.
            let high = if is_cut_off || count == most_picks { u32::MAX } else { count as u32 };
            let weight = picks.weight_between(count as u32, high);
            if weight.bits() != 0 {
                sum.add(0, stacks, ratio(&weight, &whole), event);
            }
        }
        sum.events().map(|(_, stacks, event)| (stacks as u32, event.clone())).collect()
    };
    Ok(ByStacks { finished: weighed(&all_finished, false), cut_off: weighed(&all_cut_off, true) })
}
