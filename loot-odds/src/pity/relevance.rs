//! Which counters bear on a target. Leaving out the others divides the number of states.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use loot_runtime::plan::Kind;

use super::places::Places;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Edge, Node, NodeId, Rule};
use crate::numbers::Fraction;

/// Where a state keeps one counter.
pub(super) struct Slot {
    pub(super) place: usize,
    /// The count past which nothing changes.
    pub(super) cap: u32,
}

pub(super) struct Relevance {
    /// By the number of each relevant counter.
    pub(super) slots: BTreeMap<u32, Slot>,
    /// The tables whose rolls can move a relevant counter.
    moving: HashSet<NodeId>,
    /// The parts on whose drawing the target or a relevant counter depends.
    pub(super) needed: Places,
}

impl Relevance {
    pub(super) fn of(analysis: &mut Analysis, root: NodeId, places: &Places) -> OddsResult<Self> {
        let Analysis { graph, budget, .. } = analysis;
        let mut nodes = graph.reachable_from([root], true);
        nodes.sort_unstable();
        let rows: usize = nodes.iter().map(|&id| graph.nodes[id].edges.len()).sum();
        budget.spend(rows as u64 * Budget::OVERHEAD)?;
        nodes.retain(|&id| graph.nodes[id].reaches_pity);

        let mut needed = places.clone();
        let (mut counters, mut moving) = (BTreeSet::new(), HashSet::new());
        loop {
            let before = (counters.len(), needed.len());
            for &id in &nodes {
                let node = &graph.nodes[id];
                budget.spend(node.edges.len() as u64 * Budget::OVERHEAD)?;
                for (at, edge) in node.edges.iter().enumerate() {
                    if edge.inner().is_some_and(|inner| moving.contains(&inner)) {
                        needed.insert((id, node.part(at)));
                        moving.insert(id);
                    }
                }
                for rule in deciding_rules(node, |at| needed.contains(&(id, node.part(at)))) {
                    counters.extend(rule.counter);
                    // Even with no counter, it takes its chance before the rows served later.
                    needed.insert((id, node.part(rule.row)));
                }
                let is_relevant =
                    |rule: &&Rule| rule.counter.is_some_and(|c| counters.contains(&c));
                for rule in node.rules.iter().filter(is_relevant) {
                    needed.extend(
                        rule.reset_by.iter().chain([&rule.row]).map(|&at| (id, node.part(at))),
                    );
                    moving.insert(id);
                }
            }
            if before == (counters.len(), needed.len()) {
                break;
            }
        }

        let mut slots: BTreeMap<_, _> = counters
            .into_iter()
            .zip(0..)
            .map(|(counter, place)| (counter, Slot { place, cap: 0 }))
            .collect();
        for rule in nodes.iter().flat_map(|&id| &graph.nodes[id].rules) {
            if let Some(Slot { cap, .. }) = rule.counter.and_then(|counter| slots.get_mut(&counter))
            {
                *cap = last_change(rule).max(*cap);
            }
        }
        Ok(Self { slots, moving, needed })
    }

    /// Where a rule's counter is kept, if it has one that is relevant.
    pub(super) fn slot(&self, rule: &Rule) -> Option<&Slot> {
        self.slots.get(&rule.counter?)
    }

    /// Whether a row rolls a table that can move a relevant counter.
    pub(super) fn is_moved_by(&self, edge: &Edge) -> bool {
        edge.inner().is_some_and(|inner| self.moving.contains(&inner))
    }
}

/// The rules that decide the chances of the needed rows.
fn deciding_rules(node: &Node, is_needed: impl Fn(usize) -> bool) -> Vec<&Rule> {
    let rules = node.rules.iter();
    match node.kind {
        Kind::One => rules.take(served_by_last_needed(node, is_needed)).collect(),
        Kind::All => rules.filter(|rule| is_needed(rule.row)).collect(),
        Kind::First => {
            let last = (0..node.edges.len()).rfind(|&at| is_needed(at));
            rules.filter(|rule| Some(rule.row) <= last).collect()
        }
    }
}

/// How many rules of a pick are served no later than a needed row. A row without one comes last.
fn served_by_last_needed(node: &Node, is_needed: impl Fn(usize) -> bool) -> usize {
    let has_rule = |at: usize| node.rules.iter().any(|rule| rule.row == at);
    match node.rules.iter().rposition(|rule| is_needed(rule.row)) {
        _ if (0..node.edges.len()).any(|at| is_needed(at) && !has_rule(at)) => node.rules.len(),
        Some(_) if node.hands_back() => node.rules.len(),
        Some(last) => last + 1,
        None => 0,
    }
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
    if rule.steady && last > 20_000 {
        // A longer streak has a chance below e^-45.
        let constant = Fraction::from(rule.ramps[0].written).to_f64();
        last = ((90.0 / constant).sqrt() as u128).max(20_000);
    }
    u32::try_from(last).unwrap_or(u32::MAX)
}
