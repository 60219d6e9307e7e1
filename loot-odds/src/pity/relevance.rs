//! Which counters bear on a target. Leaving out the others divides the number of states.

use std::collections::HashSet;

use super::places::Places;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Form, Graph, Key, Node, NodeId, Row, Rule};
use crate::numbers::Fraction;

/// A `steady` counter is followed at least this far, unless its entry is certain before then.
pub(super) const LONG_STREAK: u32 = 20_000;

/// Where a state keeps one counter.
pub(super) struct Slot {
    pub(super) counter: Key,
    pub(super) place: usize,
    /// The count past which nothing changes.
    pub(super) limit: u32,
    /// Its count in the first state.
    pub(super) start: u32,
}

pub(super) struct Relevance {
    /// One for each relevant counter, in rising order.
    pub(super) slots: Vec<Slot>,
    /// The tables whose rolls can move a relevant counter.
    moving: HashSet<NodeId>,
    /// The parts on whose drawing the target or a relevant counter depends.
    pub(super) needed: Places,
}

impl Relevance {
    /// `None` if no counter bears on these places.
    pub(super) fn of(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        places: &Places,
    ) -> OddsResult<Option<Self>> {
        let Analysis { graph, budget, .. } = analysis;
        let mut nodes = Vec::new();
        reaching_pity(graph, root, &mut HashSet::new(), &mut nodes);

        let mut needed = places.clone();
        let (mut counters, mut moving) = (HashSet::new(), HashSet::new());
        loop {
            let before = (counters.len(), needed.len());
            for &node in &nodes {
                let id = node.id;
                budget.spend(node.rows.len() as u64 * Budget::OVERHEAD)?;
                for (at, row) in node.rows.iter().enumerate() {
                    if row.inner().is_some_and(|inner| moving.contains(&inner)) {
                        needed.insert((id, node.part(at)));
                        moving.insert(id);
                    }
                }
                for rule in deciding_rules(node, &|at| needed.contains(&(id, node.part(at)))) {
                    counters.extend(rule.counter);
                    // Even with no counter, it takes its chance before the rows served later.
                    needed.insert((id, node.part(rule.row)));
                }
                let is_relevant =
                    |rule: &&Rule| rule.counter.is_some_and(|it| counters.contains(&it));
                for rule in node.pity.rules.iter().filter(is_relevant) {
                    let resetting = rule.reset_by.iter().chain([&rule.row]);
                    needed.extend(resetting.map(|&at| (id, node.part(at))));
                    moving.insert(id);
                }
            }
            if before == (counters.len(), needed.len()) {
                break;
            }
        }

        let mut counters: Vec<Key> = counters.into_iter().collect();
        counters.sort_unstable();
        let slot = |(place, &counter)| Slot { counter, place, limit: 0, start: 0 };
        let mut slots: Vec<_> = counters.iter().enumerate().map(slot).collect();
        for rule in nodes.iter().flat_map(|node| &node.pity.rules) {
            if let Some(Ok(place)) = rule.counter.map(|counter| counters.binary_search(&counter)) {
                slots[place].limit = last_change(rule).max(slots[place].limit);
            }
        }
        Ok((!slots.is_empty()).then_some(Self { slots, moving, needed }))
    }

    pub(super) fn counters(&self) -> Vec<Key> {
        self.slots.iter().map(|slot| slot.counter).collect()
    }

    /// Where a rule's counter is kept, if it has one that is relevant.
    pub(super) fn slot(&self, rule: &Rule) -> Option<&Slot> {
        let place = self.slots.binary_search_by_key(&rule.counter?, |slot| slot.counter);
        self.slots.get(place.ok()?)
    }

    /// Whether a row rolls a table that can move a relevant counter.
    pub(super) fn is_moved_by(&self, row: &Row) -> bool {
        row.inner().is_some_and(|inner| self.moving.contains(&inner))
    }
}

/// Lists the tables that reach pity, each after those that it rolls.
pub(super) fn reaching_pity<'g>(
    graph: &'g Graph<'_>,
    id: NodeId,
    seen: &mut HashSet<NodeId>,
    nodes: &mut Vec<&'g Node>,
) {
    if graph[id].reaches_pity && seen.insert(id) {
        for inner in graph[id].rows.iter().filter_map(Row::inner) {
            reaching_pity(graph, inner, seen, nodes);
        }
        nodes.push(&graph[id]);
    }
}

/// The rules that decide the chances of the needed rows.
fn deciding_rules<'n>(node: &'n Node, is_needed: &dyn Fn(usize) -> bool) -> Vec<&'n Rule> {
    let rules = &node.pity.rules;
    if node.form == Form::Sequence {
        return rules.iter().filter(|rule| is_needed(rule.row)).collect();
    }
    // In a choice, those that are served no later than a needed row. A row with none comes last.
    let needed = node.rows.iter().enumerate().filter(|(at, _)| is_needed(*at));
    let served = needed.map(|(_, row)| match row.rule {
        Some(place) if !node.pity.hands_back => place + 1,
        _ => rules.len(),
    });
    rules.iter().take(served.max().unwrap_or(0)).collect()
}

/// A count of misses from which the rule's chance stays the same.
fn last_change(rule: &Rule) -> u32 {
    let ramps_end = rule.ramps.last().map_or(0, |ramp| match ramp.written.numerator {
        0 => u128::from(ramp.from),
        step => u128::from(ramp.from) + ramp.written.denominator / step,
    });
    let mut last = if rule.by != 0 { u128::from(rule.by - 1) } else { ramps_end };
    if rule.ramps.last().is_some_and(|ramp| ramp.step != 0) {
        last = last.min(ramps_end);
    }
    if rule.steady && last > LONG_STREAK.into() {
        // A longer streak has a chance below e^-45.
        let constant = Fraction::from(rule.ramps[0].written).to_f64();
        last = ((90.0 / constant).sqrt() as u128).max(LONG_STREAK.into());
    }
    u32::try_from(last).unwrap_or(u32::MAX)
}
