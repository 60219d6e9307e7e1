//! What the stacks of a roll add up to, for the figures that need no fractions.
//!
//! The walk knows how tables put stacks together. A [`Summary`] knows what is kept of their sum:
//! `moments` keeps the mean and variance of a value, and `extremes` each item's least and most.

mod extremes;
mod moments;
mod unique;

use std::collections::HashMap;
use std::rc::Rc;

use loot_runtime::plan::Kind;
use num_bigint::BigUint;

pub(super) use self::{extremes::Extremes, moments::Moments};
use super::analysis::Analysis;
use super::budget::Budget;
use super::distribution::{Distribution, Run};
use super::error::OddsResult;
use super::graph::{Graph, Key, NodeId, Part, Yields};
use super::pity::{LotPlace, Mixture};
use crate::numbers::Fraction;

/// What is kept of an event. The default is the event that cannot happen.
pub(super) trait Summary: Clone + Default {
    /// Whether it matters how likely an event is, and not only that it can happen.
    const WEIGHS: bool;

    /// Nothing drops, for certain.
    fn idle() -> Self;
    fn is_possible(&self) -> bool;
    /// Adds a case that excludes those so far. It can happen, even if a float takes `chance` for 0.
    fn add(&mut self, chance: f64, case: &Self);
    /// The event that two independent and possible ones both happen.
    fn and(&self, other: &Self) -> Self;
    /// The steps that it adds to an operation.
    fn cost(&self) -> u64;
}

/// How many stacks the caps around a part of a roll still let through, if there are any caps.
type Room = Option<u32>;

/// Events by their number of stacks. With no cap around them, all count as having none.
#[derive(Clone, Default)]
struct ByStacks<S>(Vec<S>);

impl<S: Summary> ByStacks<S> {
    fn idle() -> Self {
        Self(vec![S::idle()])
    }

    fn events(&self) -> impl Iterator<Item = (u32, &S)> {
        (0..).zip(&self.0).filter(|(_, event)| event.is_possible())
    }

    fn add_at(&mut self, stacks: u32, chance: f64, case: &S, work: &mut Budget) -> OddsResult<()> {
        let at = stacks as usize;
        self.0.resize_with(self.0.len().max(at + 1), S::default);
        self.0[at].add(chance, case);
        work.spend(self.0[at].cost())
    }

    fn add(&mut self, chance: f64, case: &Self, budget: &mut Budget) -> OddsResult<()> {
        case.events().try_for_each(|(stacks, event)| self.add_at(stacks, chance, event, budget))
    }

    /// Adds the case that nothing drops, if `taken` leaves some of `whole`.
    fn add_rest(&mut self, taken: &BigUint, whole: &BigUint, work: &mut Budget) -> OddsResult<()> {
        if taken >= whole {
            return Ok(());
        }
        self.add_at(0, ratio(&(whole - taken), whole), &S::idle(), work)
    }

    fn merged(&self) -> S {
        let mut merged = S::default();
        self.events().for_each(|(_, event)| merged.add(1.0, event));
        merged
    }
}

fn ratio(part: &BigUint, whole: &BigUint) -> f64 {
    Fraction::new(part.clone(), whole.clone()).to_f64()
}

pub(super) struct Walk<'a, S> {
    /// The certain event of one stack of an item, with each quantity from one to another alike.
    stack: &'a dyn Fn(Key, u32, u32) -> S,
    tables: HashMap<(NodeId, Room), Rc<ByStacks<S>>>,
    rows: HashMap<(NodeId, usize, Room), Rc<ByStacks<S>>>,
}

impl<'a, S: Summary> Walk<'a, S> {
    pub(super) fn new(stack: &'a dyn Fn(Key, u32, u32) -> S) -> Self {
        Self { stack, tables: HashMap::new(), rows: HashMap::new() }
    }

    /// One roll at the written odds.
    pub(super) fn roll(&mut self, analysis: &mut Analysis, id: NodeId) -> OddsResult<S> {
        Ok(self.table(&analysis.graph, id, None, &mut analysis.budget)?.merged())
    }

    /// One roll in the long run of some pity counters.
    pub(super) fn mixture(&mut self, analysis: &mut Analysis, mixture: &Mixture) -> OddsResult<S> {
        let Analysis { graph, budget, .. } = analysis;
        let lots = mixture.lots.iter().map(|lot| self.lot(graph, lot, budget));
        let lots = lots.collect::<OddsResult<Vec<_>>>()?;
        let mut roll = S::default();
        for (draws, chance) in &mixture.draws {
            let drawn = draws.iter().fold(S::idle(), |so_far, &lot| so_far.and(&lots[lot]));
            budget.spend(drawn.cost() * (draws.len() as u64 + 1))?;
            roll.add(*chance, &drawn);
        }
        Ok(roll)
    }

    fn lot(&mut self, graph: &Graph, lot: &LotPlace, budget: &mut Budget) -> OddsResult<S> {
        let node = &graph.nodes[lot.node];
        let Part::Row(at) = lot.part else {
            let is_plain = |at| node.part(at) == Part::Plain;
            let rows =
                self.some_rows(graph, lot.node, is_plain, &node.plain_share(), None, budget)?;
            return Ok(rows.merged());
        };
        Ok(match &node.edges[at].yields {
            Yields::Item(quantity) if lot.is_never_empty => {
                self.stack(node.edges[at].name, quantity, &quantity.weight_above(0))
            }
            _ => self.row(graph, lot.node, at, None, budget)?.merged(),
        })
    }

    fn table(
        &mut self,
        graph: &Graph,
        id: NodeId,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<Rc<ByStacks<S>>> {
        let node = &graph.nodes[id];
        let room = room.map(|room| room.min(node.stacks.max(1)));
        if let Some(known) = self.tables.get(&(id, room)) {
            return Ok(Rc::clone(known));
        }
        let inside = room.into_iter().chain(node.cap).min();
        let mut roll = self.some_rows(graph, id, |_| true, &node.shares.whole, inside, budget)?;
        if room.is_none() && inside.is_some() {
            roll = ByStacks(vec![roll.merged()]);
        }
        Ok(Rc::clone(self.tables.entry((id, room)).or_insert(Rc::new(roll))))
    }

    /// The rows that are `wanted`. If they exclude each other, their shares are parts of `whole`.
    fn some_rows(
        &mut self,
        graph: &Graph,
        id: NodeId,
        wanted: impl Fn(usize) -> bool,
        whole: &BigUint,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<ByStacks<S>> {
        let node = &graph.nodes[id];
        let rows = (0..node.edges.len()).filter(|&at| node.shares.is_possible(at) && wanted(at));
        match node.kind {
            Kind::One | Kind::First => {
                let rows = rows.map(|at| (at, node.shares.parts[at].clone()));
                self.one_of(graph, id, rows, whole, room, budget)
            }
            Kind::All => rows.into_iter().try_fold(ByStacks::idle(), |so_far, at| {
                let Fraction { part, whole } = node.edges[at].own_chance();
                then(&so_far, room, budget, |room, budget| {
                    self.one_of(graph, id, [(at, part.clone())], &whole, room, budget).map(Rc::new)
                })
            }),
        }
    }

    /// One of these rows, each with its part of `whole`. What they leave of it gives nothing.
    fn one_of(
        &mut self,
        graph: &Graph,
        id: NodeId,
        rows: impl IntoIterator<Item = (usize, BigUint)>,
        whole: &BigUint,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<ByStacks<S>> {
        let (mut sum, mut taken) = (ByStacks::default(), BigUint::ZERO);
        for (at, part) in rows {
            budget.products(4, whole.bits(), 64)?;
            let chance = if S::WEIGHS { ratio(&part, whole) } else { 1.0 };
            sum.add(chance, &*self.row(graph, id, at, room, budget)?, budget)?;
            taken += part;
        }
        sum.add_rest(&taken, whole, budget)?;
        Ok(if sum.0.is_empty() { ByStacks::idle() } else { sum })
    }

    /// One row, given that it is drawn.
    fn row(
        &mut self,
        graph: &Graph,
        id: NodeId,
        at: usize,
        room: Room,
        budget: &mut Budget,
    ) -> OddsResult<Rc<ByStacks<S>>> {
        if let Some(known) = self.rows.get(&(id, at, room)) {
            return Ok(Rc::clone(known));
        }
        let edge = &graph.nodes[id].edges[at];
        let mut sum = ByStacks::default();
        match &edge.yields {
            Yields::Nothing => sum = ByStacks::idle(),
            Yields::Item(quantity) => {
                budget.spend(4 * quantity.cost_of_weighing())?;
                let whole = quantity.whole();
                let stack = self.stack(edge.name, quantity, &whole);
                if stack.is_possible() {
                    sum.add_at(room.is_some().into(), 1.0, &stack, budget)?;
                }
                sum.add_rest(&quantity.weight_above(0), &whole, budget)?;
            }
            Yields::Table { node, rolls, unique: true } => {
                sum = self.unique(graph, *node, rolls, room, budget)?;
            }
            Yields::Table { node, rolls, .. } if rolls.constant() == Some(1) => {
                return self.table(graph, *node, room, budget);
            }
            Yields::Table { node, rolls, unique: false } => {
                let (mut so_far, whole) = (ByStacks::idle(), rolls.whole());
                for count in 0..=rolls.greatest() {
                    if count != 0 {
                        let once = |room, budget: &mut _| self.table(graph, *node, room, budget);
                        so_far = then(&so_far, room, budget, once)?;
                    }
                    if let Some(weight) = rolls.weight(count) {
                        sum.add(ratio(weight, &whole), &so_far, budget)?;
                    }
                }
            }
        }
        Ok(Rc::clone(self.rows.entry((id, at, room)).or_insert(Rc::new(sum))))
    }

    /// The event of a stack that is not empty, where the quantity's weights are parts of `whole`.
    fn stack(&self, item: Key, quantity: &Distribution, whole: &BigUint) -> S {
        let mut stack = S::default();
        for &Run { low, high, ref weight } in quantity.runs().iter().filter(|run| run.high != 0) {
            let low = low.max(1);
            stack.add(ratio(&(weight * (high - low + 1)), whole), &(self.stack)(item, low, high));
        }
        stack
    }
}

/// `first`, and then what `next` gives in the room that is left.
fn then<S: Summary>(
    first: &ByStacks<S>,
    room: Room,
    budget: &mut Budget,
    mut next: impl FnMut(Room, &mut Budget) -> OddsResult<Rc<ByStacks<S>>>,
) -> OddsResult<ByStacks<S>> {
    let mut both = ByStacks::default();
    for (before, event) in first.events() {
        match room.map(|room| room - before) {
            Some(0) => both.add_at(before, 1.0, event, budget)?,
            left => {
                for (after, second) in next(left, budget)?.events() {
                    both.add_at(before + after, 1.0, &event.and(second), budget)?;
                }
            }
        }
    }
    Ok(both)
}
