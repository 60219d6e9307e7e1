//! A part of a roll, as events by the number of stacks that they give.

use num_bigint::BigUint;

use super::{Event, Tracker};
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::numbers::Fraction;

/// The most stacks that the caps around a part of a roll may still let through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Capacity {
    Of(u32),
    /// With no cap around it, its stacks are not counted.
    Unlimited,
}

/// Events that can happen, by a number of stacks, in rising order.
type Events<E> = Vec<(u32, E)>;

/// What a part of a roll does. A cap can cut it off after any of its stacks, depending on what came
/// before it, so it keeps an event for each of those cuts as well as for each way to finish.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ByStacks<E> {
    /// That it finishes with exactly this many stacks, which are fewer than the capacity.
    pub(crate) finished: Events<E>,
    /// That it gives at least this many, with only what it did up to the last of them.
    pub(crate) cut_off: Events<E>,
}

impl<E: Event> ByStacks<E> {
    /// It does nothing.
    pub(crate) fn blank() -> Self {
        Self::without_stacks(E::blank())
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.cut_off.is_empty() && matches!(&self.finished[..], [(0, event)] if event.is_blank())
    }

    pub(crate) fn without_stacks(event: E) -> Self {
        Self { finished: vec![(0, event)], cut_off: Vec::new() }
    }

    /// It gives one stack with this chance, which is the event `stack`, or else does nothing.
    pub(super) fn of_stack(
        chance: &Fraction,
        stack: E,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let miss = chance.complement();
        let none = E::mix(&[(&miss.part, &E::blank())], &miss.whole, budget)?;
        let (finished, cut_off) = match capacity {
            Capacity::Unlimited => (vec![(0, none), (0, stack)], Vec::new()),
            Capacity::Of(1) => (vec![(0, none)], vec![(1, stack)]),
            Capacity::Of(_) => (vec![(0, none), (1, stack.clone())], vec![(1, stack)]),
        };
        Ok(Self { finished: summed(finished, budget)?, cut_off: summed(cut_off, budget)? })
    }

    /// The sum of each case times its part of `whole`.
    pub(crate) fn mix(
        cases: &[(&BigUint, &Self)],
        whole: &BigUint,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let mut mix = |events: fn(&Self) -> &Events<E>| {
            let mut terms = Vec::new();
            for (part, case) in cases.iter().filter(|(part, _)| part.bits() != 0) {
                terms.extend(events(case).iter().map(|(stacks, event)| (*stacks, *part, event)));
            }
            mixed(&terms, whole, budget)
        };
        Ok(Self { finished: mix(|it| &it.finished)?, cut_off: mix(|it| &it.cut_off)? })
    }

    /// One of these cases, each with its part of `whole`. What they leave of it does nothing.
    pub(crate) fn one_of(
        mut cases: Vec<(&BigUint, &Self)>,
        whole: &BigUint,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        cases.retain(|(part, case)| part.bits() != 0 && !case.is_blank());
        if cases.is_empty() {
            return Ok(Self::blank());
        }
        let (left, blank) = (whole - cases.iter().map(|it| it.0).sum::<BigUint>(), Self::blank());
        let cases = [&cases[..], &[(&left, &blank)]].concat();
        Self::mix(&cases, whole, budget)
    }

    /// This, and then `next` in the capacity that is left.
    pub(super) fn then(
        &self,
        next: &Self,
        capacity: Capacity,
        tracker: &mut impl Tracker<Event = E>,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let capacity = if let Capacity::Of(stacks) = capacity { stacks } else { u32::MAX };
        let mut follow = |events: &Events<E>, most: u32, mut terms: Events<E>| {
            for (before, first) in &self.finished {
                for (after, second) in events.iter().take_while(|it| before + it.0 <= most) {
                    let both = match (first.is_blank(), second.is_blank()) {
                        (true, _) => second.clone(),
                        (_, true) => first.clone(),
                        _ => tracker.both(first, second, budget)?,
                    };
                    terms.push((before + after, both));
                }
            }
            summed(terms, budget)
        };
        Ok(Self {
            finished: follow(&next.finished, capacity - 1, Vec::new())?,
            cut_off: follow(&next.cut_off, capacity, self.cut_off.clone())?,
        })
    }

    /// A value for a capacity of `cap`, as the table with that cap gives it in a greater one.
    pub(super) fn capped(
        mut self,
        cap: u32,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        self.finished.extend(self.cut_off.last().filter(|(stacks, _)| *stacks == cap).cloned());
        match capacity {
            Capacity::Of(_) => Ok(self),
            Capacity::Unlimited => Ok(Self::without_stacks(self.merged(budget)?)),
        }
    }

    /// All the ways in which it finishes.
    pub(crate) fn merged(&self, budget: &mut Budget) -> OddsResult<E> {
        let one = BigUint::from(1u8);
        let terms: Vec<_> = self.finished.iter().map(|(_, event)| (&one, event)).collect();
        E::mix(&terms, &one, budget)
    }
}

/// Adds up cases that exclude each other. They are mixed many at a time, which is quicker than one
/// by one and takes less memory than all at once.
pub(crate) struct Sum<E>(Vec<ByStacks<E>>);

impl<E> Default for Sum<E> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<E: Event> Sum<E> {
    const BATCH: usize = 128;

    /// Adds a case times its part of `whole`, if it has one.
    pub(super) fn add(
        &mut self,
        part: Option<&BigUint>,
        whole: &BigUint,
        case: &ByStacks<E>,
        budget: &mut Budget,
    ) -> OddsResult<()> {
        match part {
            Some(part) if part == whole => self.push(case.clone(), budget),
            Some(part) => self.push(ByStacks::mix(&[(part, case)], whole, budget)?, budget),
            None => Ok(()),
        }
    }

    pub(super) fn push(&mut self, case: ByStacks<E>, budget: &mut Budget) -> OddsResult<()> {
        if self.0.len() == Self::BATCH {
            self.0 = vec![std::mem::take(self).total(budget)?];
        }
        self.0.push(case);
        Ok(())
    }

    pub(super) fn total(mut self, budget: &mut Budget) -> OddsResult<ByStacks<E>> {
        if self.0.len() == 1 {
            return Ok(self.0.remove(0));
        }
        let one = BigUint::from(1u8);
        ByStacks::mix(&self.0.iter().map(|case| (&one, case)).collect::<Vec<_>>(), &one, budget)
    }
}

fn summed<E: Event>(mut terms: Events<E>, budget: &mut Budget) -> OddsResult<Events<E>> {
    terms.retain(|(_, event)| event.is_possible());
    if terms.len() <= 1 && !terms.iter().any(|(_, event)| event.is_blank()) {
        return Ok(terms);
    }
    let one = BigUint::from(1u8);
    let terms: Vec<_> = terms.iter().map(|(stacks, event)| (*stacks, &one, event)).collect();
    mixed(&terms, &one, budget)
}

fn mixed<E: Event>(
    terms: &[(u32, &BigUint, &E)],
    whole: &BigUint,
    budget: &mut Budget,
) -> OddsResult<Events<E>> {
    budget.spend(4 * Budget::OVERHEAD * terms.len() as u64)?;
    let fewest = terms.iter().map(|term| term.0).min().unwrap_or(0);
    let mut by_stacks = Vec::<Vec<_>>::new();
    for &(stacks, part, event) in terms {
        let at = (stacks - fewest) as usize;
        by_stacks.resize_with(by_stacks.len().max(at + 1), Vec::new);
        by_stacks[at].push((part, event));
    }
    let mut events = Events::new();
    for (stacks, terms) in (fewest..).zip(by_stacks).filter(|(_, terms)| !terms.is_empty()) {
        let event = E::mix(&terms, whole, budget)?;
        // In lowest terms, rows in which nothing counts compare equal and lengthen no denominator.
        if event.is_blank() {
            events.push((stacks, E::blank()));
        } else if event.is_possible() {
            events.push((stacks, event));
        }
    }
    Ok(events)
}
