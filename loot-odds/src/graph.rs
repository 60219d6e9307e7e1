//! Tables with their arguments filled in: a node for each table and set of arguments.

use std::collections::HashMap;

use loot_runtime::pick::Share;
use loot_runtime::plan::{Kind, PlanId, Ramp};
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::numbers::{Fraction, Shares};

/// A table at one set of arguments.
pub type NodeId = usize;
/// A distinct name of an entry.
pub(crate) type Key = u32;

#[derive(Debug, Default)]
pub(crate) struct Graph {
    /// Each node comes after those that it rolls.
    pub(crate) nodes: Vec<Node>,
    pub(crate) names: Vec<&'static str>,
    pub(crate) keys: HashMap<&'static str, Key>,
    /// By the address of the plan, the table and the arguments.
    pub(crate) known: HashMap<(PlanId, u32, Vec<i64>), NodeId>,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// Its cap, unless no roll can reach that.
    pub(crate) cap: Option<u32>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) shares: Shares,
    /// The pity of the rows whose guard holds, in the order served.
    pub(crate) rules: Vec<Rule>,
    pub(crate) reaches_pity: bool,
    /// The most stacks in a roll, counting `Nothing` as one.
    pub(crate) stacks: u32,
    /// Whether every stack is of exactly one.
    pub(crate) gives_only_ones: bool,
    /// For each row, whether it belongs to [`Part::Plain`].
    is_plain: Vec<bool>,
}

/// What pity can tell apart in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Part {
    /// All the rows that do not have, reset or reach pity. They keep their proportions, so in a
    /// first match they are only those after the last row with pity.
    Plain,
    /// Any other row.
    Row(usize),
}

impl Part {
    pub(crate) fn row(self) -> Option<usize> {
        if let Self::Row(at) = self { Some(at) } else { None }
    }
}

impl Node {
    pub(crate) fn part(&self, at: usize) -> Part {
        if self.is_plain[at] { Part::Plain } else { Part::Row(at) }
    }

    /// Whether `steady` can leave a part of a pick that no row without pity takes. The rows with
    /// pity then share it, in proportion to their written odds.
    pub(crate) fn hands_back(&self) -> bool {
        self.rules.iter().any(|rule| rule.steady)
            && self.rules.iter().map(|rule| &self.shares.parts[rule.row]).sum::<BigUint>()
                == self.shares.whole
    }

    /// The sum of the plain rows' parts of the shares.
    pub(crate) fn plain_share(&self) -> BigUint {
        let parts = self.shares.parts.iter().zip(&self.is_plain);
        parts.filter_map(|(part, is_plain)| is_plain.then_some(part)).sum()
    }
}

/// What settles a row's item. Two rows of one name can give different items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Leaf {
    pub(crate) plan: PlanId,
    /// The id of the name in that plan.
    pub(crate) name: u32,
}

#[derive(Debug)]
pub(crate) struct Edge {
    pub(crate) name: Key,
    /// `None` for a row that is in no plan.
    pub(crate) leaf: Option<Leaf>,
    pub(crate) entry: u16,
    pub(crate) share: Share,
    pub(crate) yields: Yields,
    /// The table in the braces after its item.
    pub(crate) properties: Option<NodeId>,
}

impl Edge {
    /// The table that it rolls: its sub-table, or its item's braces.
    pub(crate) fn inner(&self) -> Option<NodeId> {
        match self.yields {
            Yields::Table { node, .. } => Some(node),
            Yields::Nothing | Yields::Item(_) => self.properties,
        }
    }

    /// The chance that a row with a draw of its own passes, if it is tried.
    pub(crate) fn own_chance(&self) -> Fraction {
        match self.share {
            Share::Chance(chance) => chance.into(),
            Share::Weight(_) | Share::Rest | Share::Out => Fraction::zero(),
        }
    }

    pub(crate) fn is_item(&self) -> bool {
        matches!(self.yields, Yields::Item(_))
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Yields {
    Nothing,
    Item(Distribution),
    Table { node: NodeId, rolls: Distribution, unique: bool },
}

#[derive(Debug)]
pub(crate) struct Rule {
    pub(crate) row: usize,
    /// A row that `or_better` only protects has none, and is always due its written chance.
    pub(crate) counter: Option<u32>,
    pub(crate) steady: bool,
    pub(crate) by: u32,
    pub(crate) ramps: Vec<Ramp>,
    pub(crate) reset_by: Vec<usize>,
}

/// The number of rows up to and including the last that has a rule.
pub(crate) fn rows_to_last_rule(rules: &[Rule]) -> usize {
    rules.iter().map(|rule| rule.row + 1).max().unwrap_or(0)
}

fn pay_for_shares(kind: Kind, shares: &[Share], budget: &mut Budget) -> OddsResult<()> {
    let bits = shares.iter().filter_map(|share| match share {
        Share::Chance(chance) => Some(u64::from(chance.denominator.ilog2()) + 1),
        Share::Weight(_) | Share::Rest | Share::Out => None,
    });
    let chances = bits.clone().count();
    match kind {
        Kind::One | Kind::All => budget.products(chances, 16 * chances.min(4_096) as u64, 64),
        // Every share is as long as all the denominators together, so this pays for memory too.
        Kind::First => budget.products(chances, bits.sum(), 64 * 64),
    }
}

impl Graph {
    /// Adds a table whose sub-tables are in the graph already.
    pub(crate) fn add(
        &mut self,
        kind: Kind,
        edges: Vec<Edge>,
        rules: Vec<Rule>,
        reaches_pity: bool,
        budget: &mut Budget,
    ) -> OddsResult<NodeId> {
        let shares: Vec<_> = edges.iter().map(|edge| edge.share).collect();
        pay_for_shares(kind, &shares, budget)?;

        let (mut size, mut gives_only_ones) = (0u32, true);
        for edge in &edges {
            let (row_size, is_ones) = match &edge.yields {
                Yields::Nothing => (1, true),
                Yields::Item(quantity) => (1, quantity.constant() == Some(1)),
                Yields::Table { node, rolls, .. } => {
                    let inner = &self.nodes[*node];
                    (inner.stacks.saturating_mul(rolls.greatest()), inner.gives_only_ones)
                }
            };
            size =
                if kind == Kind::All { size.saturating_add(row_size) } else { size.max(row_size) };
            gives_only_ones &= is_ones;
        }
        let leads_to_pity =
            |edge: &Edge| edge.inner().is_some_and(|id| self.nodes[id].reaches_pity);
        let mut is_plain: Vec<_> = edges.iter().map(|edge| !leads_to_pity(edge)).collect();
        for &at in rules.iter().flat_map(|rule| rule.reset_by.iter().chain([&rule.row])) {
            is_plain[at] = false;
        }
        match kind {
            Kind::One | Kind::All => {}
            Kind::First => is_plain[..rows_to_last_rule(&rules)].fill(false),
        }
        let shares = Shares::of(kind, &shares);
        self.nodes.push(Node {
            kind,
            cap: None,
            edges,
            shares,
            rules,
            reaches_pity,
            stacks: size,
            gives_only_ones,
            is_plain,
        });
        Ok(self.nodes.len() - 1)
    }

    /// Gives a table that was just added its cap.
    pub(crate) fn limit(&mut self, id: NodeId, cap: Option<u32>) {
        let node = &mut self.nodes[id];
        node.cap = cap.filter(|&cap| cap <= node.stacks);
    }

    pub(crate) fn key(&mut self, name: &'static str) -> Key {
        *self.keys.entry(name).or_insert_with(|| {
            self.names.push(name);
            self.names.len() as Key - 1
        })
    }

    pub(crate) fn name(&self, edge: &Edge) -> &'static str {
        self.names[edge.name as usize]
    }

    /// The nodes that a roll of `root` may name outside braces, `root` first.
    pub(crate) fn reachable(&self, root: NodeId) -> Vec<NodeId> {
        self.reachable_from([root], false)
    }

    /// The nodes that rolls of `roots` may name, `roots` first.
    pub(crate) fn reachable_from(
        &self,
        roots: impl IntoIterator<Item = NodeId>,
        into_braces: bool,
    ) -> Vec<NodeId> {
        let mut seen = vec![false; self.nodes.len()];
        let mut is_new = |id: &NodeId| !std::mem::replace(&mut seen[*id], true);
        let mut found: Vec<_> = roots.into_iter().filter(&mut is_new).collect();
        let mut next = 0;
        while let Some(&id) = found.get(next) {
            next += 1;
            let inner = self.nodes[id].edges.iter().filter_map(|edge| match edge.yields {
                Yields::Table { node, .. } => Some(node),
                Yields::Nothing | Yields::Item(_) => edge.properties.filter(|_| into_braces),
            });
            found.extend(inner.filter(&mut is_new));
        }
        found
    }

    /// Every row that a roll of `root` may reach, whatever its odds.
    pub(crate) fn edges_from(&self, root: NodeId) -> impl Iterator<Item = &Edge> {
        self.reachable(root).into_iter().flat_map(|id| &self.nodes[id].edges)
    }
}
