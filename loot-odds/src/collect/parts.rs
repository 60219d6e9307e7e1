//! Cuts a collection where the table's structure allows, and picks a method for each part.

use std::collections::{BTreeSet, HashMap};

use loot_runtime::plan::Kind;

use super::exclusive::Exclusive;
use super::{Curve, Kernel, Wanted, holdings};
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{NodeId, Yields};
use crate::measure::Measure;
use crate::numbers::Fraction;
use crate::pity;

/// With no more holdings than this, following them all is as quick as any other method.
const FEW_HOLDINGS: usize = 256;

type Rows = BTreeSet<usize>;

pub(super) struct Collector<'a> {
    analysis: &'a mut Analysis,
    with_pity: bool,
    most_hits: HashMap<(NodeId, Wanted), u32>,
}

impl<'a> Collector<'a> {
    pub(super) fn new(analysis: &'a mut Analysis, with_pity: bool) -> Self {
        Self { analysis, with_pity, most_hits: HashMap::new() }
    }

    pub(super) fn whole(&mut self, root: NodeId, wanted: &Wanted) -> OddsResult<Curve> {
        // One target that never drops settles it, however many others there are.
        for (at, matcher) in wanted.targets.iter().flatten().enumerate() {
            if self.analysis.table(root, matcher, Measure::Chance)?.parts.is_empty() {
                let kernel = self.pity_kernel(root, &Wanted { copies: 1, ..wanted.only(&[at]) })?;
                if !kernel.is_some_and(|kernel| kernel.can_give(0)[0]) {
                    return Ok(Curve::never());
                }
            }
        }
        self.table(root, wanted)
    }

    fn table(&mut self, id: NodeId, wanted: &Wanted) -> OddsResult<Curve> {
        let node = &self.analysis.graph.nodes[id];
        let has_independent_rows = match node.kind {
            Kind::All => node.cap.is_none(),
            Kind::One | Kind::First => false,
        };
        // Some targets, and all the rows that they depend on.
        let mut parts = Vec::<(Vec<usize>, Rows)>::new();
        if has_independent_rows {
            for target in 0..wanted.targets.len() {
                let (mut targets, mut rows) =
                    (vec![target], self.rows(id, &wanted.only(&[target]))?);
                parts.retain_mut(|(others, their_rows)| {
                    rows.is_disjoint(their_rows) || {
                        targets.append(others);
                        rows.append(their_rows);
                        false
                    }
                });
                parts.push((targets, rows));
            }
        } else if !wanted.targets.is_empty() {
            parts.push(((0..wanted.targets.len()).collect(), self.rows(id, wanted)?));
        }
        let curves = parts.iter().map(|(targets, rows)| self.part(id, &wanted.only(targets), rows));
        Ok(Curve::each(curves.collect::<OddsResult<_>>()?))
    }

    /// Targets that depend on each other, and on these rows alone.
    fn part(&mut self, id: NodeId, wanted: &Wanted, rows: &Rows) -> OddsResult<Curve> {
        let (targets, copies) = (wanted.targets.len(), wanted.copies);
        let has_pity = self.pity_rows(id, wanted)?.is_some();
        let is_exclusive = targets > 1 && !has_pity && self.most_hits(id, wanted)? <= 1;
        if let (Some(&at), 1, false) = (rows.first(), rows.len(), is_exclusive) {
            if let Some(curve) = self.through(id, at, wanted)? {
                return Ok(curve);
            }
        }
        if !is_exclusive {
            holdings::count(targets, copies, 1)?;
        }
        let kernel = match self.pity_kernel(id, wanted)? {
            Some(kernel) => kernel,
            None => Kernel::of_joint(targets, wanted.of_roll(self.analysis, id)?),
        };
        let method = if is_exclusive { Exclusive::curve } else { holdings::curve };
        method(&kernel, copies, &mut self.analysis.budget)
    }

    /// From the curve of the sub-table in the only row that matters, if the row does no more than
    /// settle how often that is rolled.
    fn through(&mut self, id: NodeId, at: usize, wanted: &Wanted) -> OddsResult<Option<Curve>> {
        let node = &self.analysis.graph.nodes[id];
        let edge = &node.edges[at];
        let Yields::Table { node: inner, rolls, unique: false } = edge.yields.clone() else {
            return Ok(None);
        };
        let has_pity = self.with_pity && node.rules.iter().any(|rule| rule.row == at);
        if has_pity || node.cap.is_some() || wanted.hits(edge).any(|is_hit| is_hit) {
            return Ok(None);
        }
        let (inside, chance) = (wanted.inside(edge), node.shares.chance(at));
        let passed_over = Fraction::one().saturating_sub(&chance);
        if let Some(draws @ 1..) = rolls.constant().filter(|_| passed_over.is_zero()) {
            return Ok(Some(self.table(inner, &inside)?.times(draws.into())));
        }
        let holdings = holdings::count(wanted.targets.len(), wanted.copies, 1);
        if wanted.targets.len() == 1 || holdings.is_ok_and(|count| count <= FEW_HOLDINGS) {
            return Ok(None);
        }
        let whole = rolls.whole();
        let drawn = rolls.weights().map(|(count, weight)| {
            (count as usize, (&chance * &Fraction::new(weight.clone(), whole.clone())).to_f64())
        });
        let none = (!passed_over.is_zero()).then(|| (0, passed_over.to_f64()));
        let counts: Vec<_> = none.into_iter().chain(drawn).collect();
        self.table(inner, &inside)?.repeated(&counts, &mut self.analysis.budget)
    }

    /// The rows that lead to a target, or move a counter that bears on one.
    fn rows(&mut self, id: NodeId, wanted: &Wanted) -> OddsResult<Rows> {
        let mut rows = self.pity_rows(id, wanted)?.unwrap_or_default();
        for at in 0..self.analysis.graph.nodes[id].edges.len() {
            if self.most_hits_of_row(id, at, wanted)? > 0 {
                rows.insert(at);
            }
        }
        Ok(rows)
    }

    fn pity_rows(&mut self, id: NodeId, wanted: &Wanted) -> OddsResult<Option<Rows>> {
        if self.with_pity { pity::deciding_rows(self.analysis, id, wanted) } else { Ok(None) }
    }

    fn pity_kernel(&mut self, id: NodeId, wanted: &Wanted) -> OddsResult<Option<Kernel>> {
        if self.with_pity { pity::kernel(self.analysis, id, wanted) } else { Ok(None) }
    }

    /// A bound on how many times one roll counts for a target, whatever its odds.
    fn most_hits(&mut self, id: NodeId, wanted: &Wanted) -> OddsResult<u32> {
        if let Some(&most) = self.most_hits.get(&(id, wanted.clone())) {
            return Ok(most);
        }
        let mut most = 0u32;
        for at in 0..self.analysis.graph.nodes[id].edges.len() {
            let own = self.most_hits_of_row(id, at, wanted)?;
            most = match self.analysis.graph.nodes[id].kind {
                Kind::One | Kind::First => most.max(own),
                Kind::All => most.saturating_add(own),
            };
        }
        self.most_hits.insert((id, wanted.clone()), most);
        Ok(most)
    }

    fn most_hits_of_row(&mut self, id: NodeId, at: usize, wanted: &Wanted) -> OddsResult<u32> {
        self.analysis.budget.spend(Budget::OVERHEAD + 8 * wanted.targets.len() as u64)?;
        let edge = &self.analysis.graph.nodes[id].edges[at];
        let own = wanted.hits(edge).map(u32::from).sum();
        let Yields::Table { node, rolls, .. } = &edge.yields else { return Ok(own) };
        let (node, rolls, inside) = (*node, rolls.greatest(), wanted.inside(edge));
        Ok(self.most_hits(node, &inside)?.saturating_mul(rolls).saturating_add(own))
    }
}
