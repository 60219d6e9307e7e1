//! Rolls followed stack by stack, for the figures that depend on order or on several names at once.
//!
//! The walk knows how tables, repeated rolls, `unique` picks and caps put stacks in sequence. A
//! [`Tracker`] knows what is measured of them.

mod lists;
mod run;
mod unique;

use std::collections::HashMap;
use std::hash::Hash;
use std::rc::Rc;

use loot_runtime::plan::Kind;
use num_bigint::BigUint;

pub(super) use self::lists::{CASE_STEPS, Joint, Lists};
pub(super) use self::run::{BLANK, Room, Run};
use super::analysis::Analysis;
use super::budget::Budget;
use super::distribution::Distribution;
use super::error::OddsResult;
use super::graph::{Edge, NodeId, Yields};
use super::item_figures::ItemFigures;
use crate::numbers::Fraction;

/// What is measured of a sequence of stacks.
///
/// It describes an event by figures under keys of its own choosing, which add up over events that
/// exclude each other. An event in which nothing counts has only its chance, under [`BLANK`].
pub(super) trait Tracker {
    /// What counts in one table.
    type View: Clone + Eq + Hash;

    /// The event that a row with an item, once drawn, gives a stack that is not empty.
    fn stack(
        &mut self,
        analysis: &mut Analysis,
        id: NodeId,
        at: usize,
        view: &Self::View,
    ) -> OddsResult<ItemFigures>;

    /// For any other row: the event of reaching it, if that counts, and what counts in its table.
    fn enter(
        &mut self,
        edge: &Edge,
        view: &Self::View,
        budget: &mut Budget,
    ) -> OddsResult<(Option<ItemFigures>, Self::View)>;

    /// The event that two independent ones both happen.
    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures>;

    /// The event that a table of one stack at most gives it, if that is known without a walk.
    fn only_stack(
        &mut self,
        _: &mut Analysis,
        _: NodeId,
        _: &Self::View,
    ) -> OddsResult<Option<(Fraction, ItemFigures)>> {
        Ok(None)
    }
}

/// Everything that one roll of a table can do, as one event.
pub(super) fn roll<T: Tracker>(
    analysis: &mut Analysis,
    tracker: &mut T,
    id: NodeId,
    view: &T::View,
) -> OddsResult<ItemFigures> {
    let run = Walk { analysis, tracker, known: HashMap::new() }.table(id, view, Room::Endless)?;
    run.whole_roll(&mut analysis.budget)
}

/// The same for one row, given that it is drawn.
pub(super) fn row<T: Tracker>(
    analysis: &mut Analysis,
    tracker: &mut T,
    id: NodeId,
    at: usize,
    view: &T::View,
) -> OddsResult<ItemFigures> {
    let run = Walk { analysis, tracker, known: HashMap::new() }.row(id, at, view, Room::Endless)?;
    run.whole_roll(&mut analysis.budget)
}

struct Walk<'a, T: Tracker> {
    analysis: &'a mut Analysis,
    tracker: &'a mut T,
    known: HashMap<(NodeId, T::View, Room), Rc<Run>>,
}

impl<T: Tracker> Walk<'_, T> {
    fn table(&mut self, id: NodeId, view: &T::View, room: Room) -> OddsResult<Rc<Run>> {
        let identity = (id, view.clone(), room);
        if let Some(known) = self.known.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let run = match self.analysis.graph.nodes[id].cap {
            Some(cap) if Room::For(cap) < room => {
                let run = self.rows(id, view, Room::For(cap))?;
                run.capped(cap, room, &mut self.analysis.budget)?
            }
            Some(_) => self.rows(id, view, room)?,
            None => match self.tracker.only_stack(self.analysis, id, view)? {
                Some((chance, stack)) => {
                    Run::of_stack(&chance, stack, room, &mut self.analysis.budget)?
                }
                None => self.rows(id, view, room)?,
            },
        };
        Ok(Rc::clone(self.known.entry(identity).or_insert(Rc::new(run))))
    }

    /// One roll of a table, whatever its own cap.
    fn rows(&mut self, id: NodeId, view: &T::View, room: Room) -> OddsResult<Run> {
        let mut rows = Vec::new();
        for at in 0..self.analysis.graph.nodes[id].edges.len() {
            if self.analysis.graph.nodes[id].shares.is_possible(at) {
                rows.push((at, self.row(id, at, view, room)?));
            }
        }
        let Analysis { graph, budget, .. } = &mut *self.analysis;
        let node = &graph.nodes[id];
        match node.kind {
            Kind::One | Kind::First => {
                let cases = rows.iter().map(|(at, run)| (&node.shares.parts[*at], run));
                Run::one_of(cases, &node.shares.whole, budget)
            }
            Kind::All => {
                let mut so_far = Run::idle();
                for (at, run) in &rows {
                    let Fraction { part, whole } = node.edges[*at].own_chance();
                    let tried = Run::one_of([(&part, run)], &whole, budget)?;
                    so_far = so_far.then(&tried, room, self.tracker, budget)?;
                }
                Ok(so_far)
            }
        }
    }

    /// One row, given that it is drawn.
    fn row(&mut self, id: NodeId, at: usize, view: &T::View, room: Room) -> OddsResult<Run> {
        self.analysis.budget.spend(4 * Budget::OVERHEAD)?;
        let edge = &self.analysis.graph.nodes[id].edges[at];
        let (reached, inside) = match &edge.yields {
            Yields::Item(quantity) => {
                let chance = quantity.chance_positive();
                let stack = self.tracker.stack(self.analysis, id, at, view)?;
                return Run::of_stack(&chance, stack, room, &mut self.analysis.budget);
            }
            Yields::Nothing | Yields::Table { .. } => {
                self.tracker.enter(edge, view, &mut self.analysis.budget)?
            }
        };
        let reached = reached.map_or_else(Run::idle, Run::without_stacks);
        match edge.yields.clone() {
            Yields::Nothing | Yields::Item(_) => Ok(reached),
            Yields::Table { node, rolls, unique: true } => {
                self.unique(reached, node, &rolls, &inside, room)
            }
            Yields::Table { node, rolls, unique: false } => {
                let once = self.table(node, &inside, room)?;
                self.repeated(reached, &once, &rolls, room)
            }
        }
    }

    /// A random number of rolls, which follow `reached` unless that number is 0.
    fn repeated(
        &mut self,
        reached: Run,
        once: &Run,
        rolls: &Distribution,
        room: Room,
    ) -> OddsResult<Run> {
        let (budget, one) = (&mut self.analysis.budget, BigUint::from(1u8));
        let (mut so_far, mut sum) = (reached, Run::default());
        for count in 1..=rolls.greatest() {
            so_far = so_far.then(once, room, self.tracker, budget)?;
            if rolls.constant() == Some(count) {
                return Ok(so_far);
            }
            if let Some(weight) = rolls.weight(count) {
                sum = Run::mix([(&one, &sum), (weight, &so_far)], &one, budget)?;
            }
        }
        let idle = Run::idle();
        let no_roll = rolls.weight(0).map(|weight| (weight, &idle));
        Run::mix(no_roll.into_iter().chain([(&one, &sum)]), &rolls.whole(), budget)
    }
}
