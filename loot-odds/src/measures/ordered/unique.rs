//! Unique picks from any pool: in simpler parts where it has them, and else through every set of
//! groups that they can take out.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use loot_runtime::pick::Share;

use super::{ByStacks, Capacity, Event, Sum, Tracker};
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::pool::{Pick, Pool, Taken};

type Rows<T> = Pool<Rc<ByStacks<<T as Tracker>::Event>>>;

/// A random number of picks, in the quickest way that applies.
pub(in crate::measures) fn picked<T: Tracker>(
    pool: Rows<T>,
    picks: &Distribution,
    capacity: Capacity,
    tracker: &mut T,
    budget: &mut Budget,
) -> OddsResult<ByStacks<T::Event>> {
    if let Some(value) = tracker.race(&pool, picks, capacity, budget)? {
        return Ok(value);
    }
    match (capacity, pool.split(picks.greatest())) {
        (Capacity::Unlimited, Some(parts)) => interleaved(parts, picks, tracker, budget),
        (Capacity::Of(cap), split) if split.is_some() || pool.weights().is_some() => {
            match one_stack_each::<T>(&pool, picks.greatest(), cap) {
                Some(uncapped) => shortened(uncapped, picks, cap, tracker, budget),
                None => unique(ByStacks::blank(), pool, picks, capacity, tracker, budget),
            }
        }
        _ => unique(ByStacks::blank(), pool, picks, capacity, tracker, budget),
    }
}

/// The pool as it is with no cap, if each of this many picks is sure to give exactly one stack.
fn one_stack_each<T: Tracker>(pool: &Rows<T>, picks: u32, cap: u32) -> Option<Rows<T>> {
    let groups: HashSet<_> = pool.picks.iter().map(|pick| pick.group).collect();
    let uncapped = |value: Rc<ByStacks<_>>| match &value.cut_off[..] {
        [(1, stack)] if value.finished[..] == value.cut_off[..usize::from(cap > 1)] => {
            Ok(Rc::new(ByStacks::without_stacks(T::Event::clone(stack))))
        }
        _ => Err(()),
    };
    pool.clone().map(uncapped).ok().filter(|_| groups.len() >= picks as usize)
}

/// Picks of one stack each, of which a cap only lowers the number.
fn shortened<T: Tracker>(
    pool: Rows<T>,
    picks: &Distribution,
    cap: u32,
    tracker: &mut T,
    budget: &mut Budget,
) -> OddsResult<ByStacks<T::Event>> {
    let (whole, mut sum) = (picks.whole(), Sum::default());
    sum.add(picks.weight(0), &whole, &ByStacks::blank(), budget)?;
    for count in 1..=picks.greatest().min(cap) {
        let times = Distribution::uniform(count, count);
        let value = picked(pool.clone(), &times, Capacity::Unlimited, tracker, budget)?;
        let events = vec![(count, value.merged(budget)?)];
        let finished = ByStacks { finished: events.clone(), cut_off: Vec::new() };
        sum.add(picks.weight(count).filter(|_| count < cap), &whole, &finished, budget)?;
        let cut_off = ByStacks { finished: Vec::new(), cut_off: events };
        sum.add(Some(&picks.weight_above(count - 1)), &whole, &cut_off, budget)?;
    }
    sum.total(budget)
}

/// Picks from both parts of a [split](Pool::split) pool, where their order does not matter.
///
/// The weights come up in an order of their own, whatever is picked between them. So they count as
/// one row beside the others, and only the number of picks of that row matters to them.
fn interleaved<T: Tracker>(
    [mut others, weights]: [Rows<T>; 2],
    picks: &Distribution,
    tracker: &mut T,
    budget: &mut Budget,
) -> OddsResult<ByStacks<T::Event>> {
    // With no cap, no other row counts its stacks.
    let counted = Rc::new(ByStacks { finished: vec![(1, Event::blank())], cut_off: Vec::new() });
    others.picks.push(Pick { share: Share::Weight(1), group: None, count: 1, value: counted });
    let (pool, capacity) = (Pool::of_one_table(others.picks), Capacity::Unlimited);
    let mut sum = Sum::default();
    for (count, event) in
        unique(ByStacks::blank(), pool, picks, capacity, tracker, budget)?.finished
    {
        let mut both = ByStacks::without_stacks(event);
        if count > 0 {
            let times = Distribution::uniform(count, count);
            let weighed = picked(weights.clone(), &times, capacity, tracker, budget)?;
            both = both.then(&weighed, capacity, tracker, budget)?;
        }
        sum.push(both, budget)?;
    }
    sum.total(budget)
}

/// A random number of picks, which follow `reached` unless that number is 0.
pub(super) fn unique<T: Tracker>(
    reached: ByStacks<T::Event>,
    pool: Pool<Rc<ByStacks<T::Event>>>,
    picks: &Distribution,
    capacity: Capacity,
    tracker: &mut T,
    budget: &mut Budget,
) -> OddsResult<ByStacks<T::Event>> {
    let (pool, whole, mut sum) = (pool.merged(), picks.whole(), Sum::default());
    sum.add(picks.weight(0), &whole, &ByStacks::blank(), budget)?;
    // Each set that the picks so far can have taken out, with the event that they did.
    let mut sets = vec![(Taken::new(), reached)];
    for made in 1..=picks.greatest() {
        let (mut next, mut places) = (Vec::<(Taken, Sum<_>)>::new(), HashMap::new());
        for (taken, so_far) in std::mem::take(&mut sets) {
            let shares = pool.shares(&taken);
            let cases = shares.parts.iter().zip(&pool.picks).filter(|(part, _)| part.bits() != 0);
            let mut outcomes = Vec::new();
            // What the last pick takes out does not matter, which spares the most numerous sets.
            if made == picks.greatest() || cases.clone().next().is_none() {
                let cases = cases.map(|(part, pick)| (part, &*pick.value)).collect();
                let after = if made == picks.greatest() { Taken::new() } else { taken };
                let picked = ByStacks::one_of(cases, &shares.whole, budget)?;
                outcomes.push((after, so_far.then(&picked, capacity, tracker, budget)?));
            } else {
                for (part, pick) in cases {
                    // The share comes last, since it also applies to what a cap cut off earlier.
                    let both = so_far.then(&pick.value, capacity, tracker, budget)?;
                    let both = ByStacks::mix(&[(part, &both)], &shares.whole, budget)?;
                    outcomes.push((pick.after(&taken), both));
                }
            }
            for (after, outcome) in outcomes {
                let place = *places.entry(after.clone()).or_insert(next.len());
                if place == next.len() {
                    // Paying now for part of the work on each set refuses too many before it is done.
                    budget.spend(5 * Budget::OVERHEAD * (pool.picks.len() as u64 + 10))?;
                    next.push((after, Sum::default()));
                }
                next[place].1.push(outcome, budget)?;
            }
        }
        let at_least = picks.weight_above(made - 1);
        for (taken, ways) in next {
            let so_far = ways.total(budget)?;
            // Once the capacity is used up, further picks change nothing.
            let is_full = so_far.finished.is_empty();
            let weight = if is_full { Some(&at_least) } else { picks.weight(made) };
            sum.add(weight, &whole, &so_far, budget)?;
            if !is_full {
                sets.push((taken, so_far));
            }
        }
    }
    sum.total(budget)
}
