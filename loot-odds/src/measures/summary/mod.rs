//! What the stacks of a roll add up to, for the figures that need no fractions.
//!
//! `moments` keeps the mean and variance of a value, and `extremes` each item's least and most.

mod extremes;
mod moments;
mod race;

use std::hash::Hash;
use std::rc::Rc;

use num_bigint::BigUint;

pub(crate) use self::{extremes::Extremes, moments::Moments};
use super::ordered::{ByStacks, Capacity, Event, Ordered, Tracker};
use crate::amount::Outline;
use crate::analysis::Analysis;
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId, Row, Stack};
use crate::numbers::ratio;
use crate::pity::Mixture;
use crate::pool::Pool;

/// What is kept of an event. The default is the event that cannot happen.
pub(crate) trait Summary: Clone + Default + Eq + Hash {
    /// Whether it matters how likely an event is, and not only that it can happen.
    const WEIGHS: bool;

    /// Nothing drops, for certain.
    fn empty() -> Self;
    /// Adds a case that excludes those so far. It can happen, even if a float takes `chance` for 0.
    fn add(&mut self, chance: f64, case: &Self);
    /// The event that two independent and possible ones both happen.
    fn and(&self, other: &Self) -> Self;
    /// The steps that it adds to an operation.
    fn cost(&self) -> u64;
}

impl<S: Summary> Event for S {
    fn blank() -> Self {
        Self::empty()
    }

    fn is_blank(&self) -> bool {
        *self == Self::empty()
    }

    fn is_possible(&self) -> bool {
        *self != Self::default()
    }

    fn mix(terms: &[(&BigUint, &Self)], whole: &BigUint, budget: &mut Budget) -> OddsResult<Self> {
        let mut sum = Self::default();
        for (part, case) in terms.iter().filter(|(part, _)| part.bits() != 0) {
            sum.add(if S::WEIGHS { ratio(part, whole) } else { 1.0 }, case);
            budget.spend(sum.cost() + whole.bits() / 16)?;
        }
        Ok(sum)
    }
}

/// Gives the certain event of one stack of an item, given that its quantity is not 0.
pub(crate) struct Summarizer<'a, S>(&'a dyn Fn(Key, &Outline) -> S);

impl<S: Summary> Summarizer<'_, S> {
    /// The event of a stack that is not empty, which has this chance if it can be at all.
    fn event(&self, item: Key, quantity: &Outline, chance: f64) -> S {
        let mut stack = S::default();
        if quantity.greatest != 0 {
            stack.add(chance, &self.0(item, quantity));
        }
        stack
    }
}

impl<'a, S: Summary> Ordered<Summarizer<'a, S>> {
    pub(crate) fn summarizing(stack: &'a dyn Fn(Key, &Outline) -> S) -> Self {
        Self::new(Summarizer(stack))
    }

    /// One roll: in the long run of a `mixture`'s counters, or else at the written odds.
    pub(crate) fn roll(
        &mut self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        mixture: Option<&Mixture>,
    ) -> OddsResult<S> {
        let Some(mixture) = mixture else {
            return self.event(analysis, id, None, &());
        };
        mixture.summary(analysis, |analysis, reward| {
            let node = analysis.node(reward.node)?;
            let row = reward.part.row().map(|at| &node.rows[at]).filter(|_| reward.is_never_empty);
            match row.and_then(|row| Some((row.name, row.stack()?))) {
                Some((name, stack)) => {
                    let quantity = analysis.outline(name, stack)?;
                    Ok(self.tracker.event(name, &quantity, 1.0))
                }
                None => self.event(analysis, reward.node, Some(reward.part), &()),
            }
        })
    }
}

impl<S: Summary> Tracker for Summarizer<'_, S> {
    type View = ();
    type Event = S;

    const UNIQUE: Task = Task::Unique;

    fn stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        row: &Row,
        stack: &Stack,
        (): &(),
    ) -> OddsResult<S> {
        let quantity = analysis.outline(row.name, stack)?;
        analysis.budget.spend(4 * Budget::OVERHEAD)?;
        Ok(self.event(row.name, &quantity, quantity.chance_positive().to_f64()))
    }

    fn both(&mut self, first: &S, second: &S, budget: &mut Budget) -> OddsResult<S> {
        budget.spend(first.cost() + second.cost()).map(|()| first.and(second))
    }

    fn race(
        &mut self,
        pool: &Pool<Rc<ByStacks<S>>>,
        picks: &Distribution,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Option<ByStacks<S>>> {
        pool.weights().map(|groups| race::run(&groups, picks, capacity, budget)).transpose()
    }
}
