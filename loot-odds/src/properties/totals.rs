//! The joint odds of the totals that some conditions ask about.

use std::collections::{BTreeMap, HashMap};

use loot_runtime::plan::{Kind, Op};
use num_bigint::BigUint;

use super::{Condition, asked_of, counted_by};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Edge, Graph, Key, NodeId, Yields};
use crate::item_figures::ItemFigures;
use crate::ordered::{self, BLANK, CASE_STEPS, Joint, Lists, Tracker};

/// The totals of one roll of these braces.
pub(crate) fn joint(
    analysis: &mut Analysis,
    braces: Option<NodeId>,
    conditions: &[Condition],
) -> OddsResult<Joint> {
    let zeros = vec![0; conditions.len()];
    let Some(braces) = braces.filter(|_| !conditions.is_empty()) else {
        return Ok(Joint { cases: vec![(zeros, 1u8.into())], whole: 1u8.into(), exact: true });
    };
    tracked(analysis, braces, conditions, |analysis, tracker| {
        ordered::roll(analysis, tracker, braces, &())
    })
}

/// What one row of a table beneath these braces adds to their totals, given that it is drawn.
pub(crate) fn joint_of_row(
    analysis: &mut Analysis,
    braces: NodeId,
    (id, at): (NodeId, usize),
    conditions: &[Condition],
) -> OddsResult<Joint> {
    tracked(analysis, braces, conditions, |analysis, tracker| {
        ordered::row(analysis, tracker, id, at, &())
    })
}

/// For each condition, the total that stands for all greater ones.
pub(crate) fn ceilings(conditions: &[Condition]) -> Vec<u32> {
    conditions.iter().map(|condition| Sum::new(condition, false).ceiling).collect()
}

fn tracked(
    analysis: &mut Analysis,
    braces: NodeId,
    conditions: &[Condition],
    walk: impl FnOnce(&mut Analysis, &mut Totals<'_>) -> OddsResult<ItemFigures>,
) -> OddsResult<Joint> {
    let mut sums = Vec::new();
    for condition in conditions {
        let mut known = HashMap::new();
        let is_single = most_stacks(&analysis.graph, braces, condition.name, &mut known) <= 1;
        analysis.budget.spend(known.len() as u64 * 4 * Budget::OVERHEAD)?;
        sums.push(Sum::new(condition, is_single));
    }
    let mut tracker = Totals { conditions, sums, lists: Lists::new(ceilings(conditions)) };
    let event = walk(analysis, &mut tracker)?;
    Ok(tracker.lists.joint(event))
}

/// A bound on how many stacks of one name a roll gives.
fn most_stacks(graph: &Graph, id: NodeId, name: Key, known: &mut HashMap<NodeId, u32>) -> u32 {
    if let Some(&most) = known.get(&id) {
        return most;
    }
    let rows = graph.nodes[id].edges.iter().map(|edge| match &edge.yields {
        Yields::Nothing => 0,
        Yields::Item(_) => u32::from(edge.name == name),
        Yields::Table { node, rolls, .. } => {
            most_stacks(graph, *node, name, known).saturating_mul(rolls.greatest())
        }
    });
    let most = match graph.nodes[id].kind {
        Kind::One | Kind::First => rows.max().unwrap_or(0),
        Kind::All => rows.fold(0, u32::saturating_add),
    };
    known.insert(id, most);
    most
}

/// The total of one condition.
struct Sum<'a> {
    condition: &'a Condition,
    /// Quantities below this are as good as 0. If nothing can be added to one, that spares listing
    /// a wide range.
    floor: u32,
    /// Totals above this are as good as this.
    ceiling: u32,
}

impl<'a> Sum<'a> {
    fn new(condition: &'a Condition, is_single: bool) -> Self {
        let fitted = |total: u64| u32::try_from(total).unwrap_or(u32::MAX);
        let (at, above) = (fitted(condition.bound), fitted(condition.bound.saturating_add(1)));
        let (floor, ceiling) = match condition.comparison {
            Op::GreaterOrEqual | Op::Less => (at, at),
            Op::Greater | Op::LessOrEqual => (above, above),
            _ => (at, above),
        };
        Self { condition, floor: if is_single { floor } else { 0 }, ceiling }
    }

    fn of(&self, quantity: u32) -> u32 {
        if quantity < self.floor { 0 } else { quantity.min(self.ceiling) }
    }
}

/// Keeps a total for each condition.
struct Totals<'a> {
    conditions: &'a [Condition],
    sums: Vec<Sum<'a>>,
    lists: Lists,
}

/// The quantities above 0 that these sums tell apart, each with the weight of all that it stands for.
fn quantities(
    quantity: &Distribution,
    sums: &[&Sum<'_>],
    budget: &mut Budget,
) -> OddsResult<Vec<(u32, BigUint)>> {
    let least = quantity.weights().next().map_or(0, |(value, _)| value);
    let mut starts = vec![1];
    for sum in sums {
        let told_apart = sum.floor.max(least).max(1)..=sum.ceiling.min(quantity.greatest());
        starts.push(sum.ceiling.max(1));
        budget.spend(CASE_STEPS.saturating_mul(told_apart.size_hint().0 as u64))?;
        starts.extend(told_apart);
    }
    starts.sort_unstable();
    starts.dedup();
    let mut later = BigUint::ZERO;
    let mut cases = Vec::new();
    for start in starts.into_iter().rev() {
        budget.spend(quantity.cost_of_weighing())?;
        let from_here = quantity.weight_above(start - 1);
        if from_here != later {
            cases.push((start, &from_here - &later));
        }
        later = from_here;
    }
    Ok(cases)
}

impl Tracker for Totals<'_> {
    type View = ();

    fn stack(
        &mut self,
        analysis: &mut Analysis,
        id: NodeId,
        at: usize,
        (): &(),
    ) -> OddsResult<ItemFigures> {
        let edge = &analysis.graph.nodes[id].edges[at];
        let (name, braces) = (edge.name, edge.properties);
        let Yields::Item(quantity) = edge.yields.clone() else { return Ok(ItemFigures::empty()) };
        let named: Vec<_> = self.sums.iter().filter(|sum| sum.condition.name == name).collect();
        if named.is_empty() {
            return Ok(ItemFigures::single(BLANK, quantity.chance_positive()));
        }
        // Several conditions may look into this one property, so theirs are worked out jointly.
        let own = joint(analysis, braces, &asked_of(self.conditions, name))?;
        let mut by_verdicts = BTreeMap::<Vec<bool>, BigUint>::new();
        for (totals, part) in &own.cases {
            *by_verdicts.entry(counted_by(self.conditions, name, totals)).or_default() += part;
        }

        let budget = &mut analysis.budget;
        let mut parts = BTreeMap::<Key, BigUint>::new();
        for (value, weight) in quantities(&quantity, &named, budget)? {
            budget.products(4 * by_verdicts.len(), weight.bits(), own.whole.bits())?;
            for (verdicts, part) in &by_verdicts {
                let added = |(sum, &counts): (&Sum<'_>, _)| if counts { sum.of(value) } else { 0 };
                let totals: Vec<_> = self.sums.iter().zip(verdicts).map(added).collect();
                *parts.entry(self.lists.key(&totals, budget)?).or_default() += &weight * part;
            }
        }
        let whole = quantity.whole() * own.whole;
        Ok(ItemFigures { parts: parts.into_iter().collect(), whole, exact: own.exact })
    }

    fn enter(
        &mut self,
        _: &Edge,
        (): &(),
        _: &mut Budget,
    ) -> OddsResult<(Option<ItemFigures>, ())> {
        Ok((None, ()))
    }

    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        self.lists.both(first, second, budget)
    }
}
