//! Tables with their arguments filled in: a node for each table and set of arguments.

use std::collections::HashMap;

use loot_runtime::handle::Source;
use loot_runtime::pick::Share;
use loot_runtime::plan::{Gives, Plan, Ramp, Row, TableDef};
use loot_runtime::sample::quantity_bounds;
use num_bigint::BigUint;

use super::error::{Budget, Worked};
use super::fraction::lcm;

pub(super) type NodeId = usize;
/// A distinct name of an entry.
pub(super) type Key = u32;

#[derive(Debug, Default)]
pub(super) struct Graph {
    /// Each node comes after those that it rolls.
    pub(super) nodes: Vec<Node>,
    pub(super) names: Vec<&'static str>,
    pub(super) keys: HashMap<&'static str, Key>,
    /// By the address of the plan, the table and the arguments.
    known: HashMap<(usize, u32, Vec<i64>), NodeId>,
}

#[derive(Debug)]
pub(super) struct Node {
    pub(super) all: bool,
    pub(super) edges: Vec<Edge>,
    pub(super) shares: Shares,
    /// The pity of the rows whose guard holds, in the order served.
    pub(super) rules: Vec<Rule>,
    pub(super) reaches_pity: bool,
    /// Whether one roll gives at most one stack.
    pub(super) is_single: bool,
    /// Whether every stack is of exactly one.
    pub(super) is_unit: bool,
}

#[derive(Debug)]
pub(super) struct Edge {
    pub(super) name: Key,
    pub(super) entry: u16,
    pub(super) share: Share,
    pub(super) yields: Yields,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Yields {
    Nothing,
    Item(Count),
    Table { node: NodeId, rolls: Count, unique: bool },
}

/// A uniform number of items or rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Count {
    pub(super) low: u32,
    pub(super) high: u32,
}

impl Count {
    pub(super) const ONE: Self = Self { low: 1, high: 1 };

    pub(super) fn values(self) -> u64 {
        u64::from(self.high - self.low) + 1
    }

    /// How many of its values are greater than `bound`.
    pub(super) fn values_above(self, bound: u32) -> u64 {
        u64::from(self.high.saturating_sub(bound)).min(self.values())
    }
}

#[derive(Debug)]
pub(super) struct Rule {
    pub(super) row: usize,
    pub(super) counter: u32,
    pub(super) steady: bool,
    pub(super) by: u32,
    pub(super) ramps: Vec<Ramp>,
    pub(super) reset_by: Vec<usize>,
}

/// The chance of each row, over one denominator.
#[derive(Debug)]
pub(super) struct Shares {
    pub(super) parts: Vec<BigUint>,
    pub(super) whole: BigUint,
}

impl Shares {
    /// Chances come off the top, cut in order to what is left. Weights, or else `rest`, share
    /// the remainder. With neither, as after `unique` removals, the chances scale up.
    pub(super) fn of(rows: impl Iterator<Item = Share> + Clone, all: bool) -> Self {
        let mut whole = BigUint::from(1u8);
        let mut weights = 0;
        for share in rows.clone() {
            match share {
                Share::Chance(chance) => whole = lcm(&whole, &chance.denominator.into()),
                Share::Weight(weight) => weights += weight,
                Share::Out | Share::Rest => {}
            }
        }
        let mut left = whole.clone();
        let take = |share| {
            let Share::Chance(chance) = share else { return BigUint::ZERO };
            let mut part = &whole / chance.denominator * chance.numerator;
            if !all {
                part = part.min(left.clone());
                left -= &part;
            }
            part
        };
        let mut parts: Vec<_> = rows.clone().map(take).collect();
        if weights != 0 {
            for (part, share) in parts.iter_mut().zip(rows) {
                *part = if let Share::Weight(weight) = share {
                    &left * weight
                } else {
                    &*part * weights
                };
            }
            whole *= weights;
        } else if let Some(rest) = rows.clone().position(|share| share == Share::Rest) {
            parts[rest] = left;
        } else if !all && left != whole {
            whole -= left;
        }
        Self { parts, whole }
    }
}

impl Graph {
    pub(super) fn node<I>(
        &mut self,
        source: &Source<'_, I>,
        index: u32,
        args: &[i64],
        budget: &mut Budget,
    ) -> Worked<NodeId> {
        let plan = &source.plan;
        let table = plan.table(index);
        let args = &args[..table.params.len()];
        let identity = (plan.bytes.as_ptr().addr(), index, args.to_vec());
        if let Some(&id) = self.known.get(&identity) {
            return Ok(id);
        }
        // Dearer than the arithmetic, to bound the memory of tables with endless distinct arguments.
        budget.spend(25 * Budget::OVERHEAD * (table.rows.len() as u64 + 2))?;
        let mut edges = Vec::with_capacity(table.rows.len());
        for row in plan.iter(table.rows) {
            let (name, share) = (self.key(plan.name(row.name)), plan.share(&table, &row, args));
            edges.push(Edge {
                name,
                entry: row.entry,
                share,
                yields: self.yields(source, &row, args, budget)?,
            });
        }
        let chances = edges.iter().filter(|edge| matches!(edge.share, Share::Chance(_))).count();
        budget.products(chances, 16 * chances.min(4_096) as u64, 64)?;

        let (mut is_single, mut is_unit) = (!table.all || edges.len() == 1, true);
        for edge in &edges {
            match edge.yields {
                Yields::Nothing => {}
                Yields::Item(quantity) => is_unit &= quantity == Count::ONE,
                Yields::Table { node, rolls, .. } => {
                    is_single &= rolls.high <= 1 && self.nodes[node].is_single;
                    is_unit &= self.nodes[node].is_unit;
                }
            }
        }
        self.nodes.push(Node {
            all: table.all,
            shares: Shares::of(edges.iter().map(|edge| edge.share), table.all),
            rules: rules(plan, &table, &edges),
            edges,
            reaches_pity: !table.counters.is_empty(),
            is_single,
            is_unit,
        });
        self.known.insert(identity, self.nodes.len() - 1);
        Ok(self.nodes.len() - 1)
    }

    fn key(&mut self, name: &'static str) -> Key {
        *self.keys.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() as Key - 1
        })
    }

    fn yields<I>(
        &mut self,
        source: &Source<'_, I>,
        row: &Row,
        args: &[i64],
        budget: &mut Budget,
    ) -> Worked<Yields> {
        let plan = &source.plan;
        Ok(match row.gives {
            Gives::Nothing => Yields::Nothing,
            Gives::Item(low, high) => Yields::Item(Count { low, high }),
            Gives::ItemOf(low, high) => {
                let (low, high) =
                    quantity_bounds(plan.evaluate(low, args), plan.evaluate(high, args));
                Yields::Item(Count { low, high: high.max(low) })
            }
            Gives::Flattened(table) => Yields::Table {
                node: self.node(source, table, args, budget)?,
                rolls: Count::ONE,
                unique: false,
            },
            Gives::Nested(nest) => {
                let nest = plan.get(nest);
                let node = source.enter(nest.target, args, |source, table, args| {
                    self.node(source, table, args, budget)
                })?;
                let rolls = Count { low: nest.low.into(), high: nest.high.into() };
                Yields::Table { node, rolls, unique: nest.unique && nest.high > 1 }
            }
        })
    }

    /// The nodes that a roll of `root` may name, `root` first.
    pub(super) fn reachable(&self, root: NodeId) -> Vec<NodeId> {
        let mut seen = vec![false; root + 1];
        let mut found = vec![root];
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            next += 1;
            for edge in &self.nodes[id].edges {
                match edge.yields {
                    Yields::Table { node, .. } if !std::mem::replace(&mut seen[node], true) => {
                        found.push(node)
                    }
                    _ => {}
                }
            }
        }
        found
    }

    /// Every row that a roll of `root` may reach, whatever its odds.
    pub(super) fn edges_from(&self, root: NodeId) -> impl Iterator<Item = &Edge> {
        self.reachable(root).into_iter().flat_map(|id| &self.nodes[id].edges)
    }
}

fn rules(plan: &Plan<'_>, table: &TableDef, edges: &[Edge]) -> Vec<Rule> {
    let written = table.pity.into_iter().flat_map(|pity| plan.iter(plan.get(pity).rules));
    written
        .filter(|rule| edges[usize::from(rule.row)].share != Share::Out)
        .map(|rule| Rule {
            row: rule.row.into(),
            counter: rule.counter,
            steady: rule.steady,
            by: rule.by,
            ramps: plan.iter(rule.ramps).collect(),
            reset_by: plan.iter(rule.reset_by).map(usize::from).collect(),
        })
        .collect()
}
