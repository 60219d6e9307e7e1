//! Cuts a collection where the table's structure allows, and picks a method for each part.

use std::collections::BTreeSet;

use super::exclusive::Exclusive;
use super::kernel::Kernel;
use super::{Curve, holdings};
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::fold;
use crate::graph::{Form, Gives, Node, NodeId};
use crate::matcher::Targets;
use crate::measures::totals::Totals;
use crate::measures::{Bounds, figures};
use crate::numbers::Fraction;
use crate::pity::{self, Start};
use crate::statistic::Statistic;

/// With no more holdings than this, following them all is as quick as any other method.
const FEW_HOLDINGS: usize = 256;

type Rows = BTreeSet<usize>;

pub(super) struct Collector<'s, 'a> {
    pub(super) analysis: &'s mut Analysis<'a>,
    pub(super) with_pity: bool,
    pub(super) start: Option<&'s Start>,
    /// How many of each target are wanted.
    pub(super) copies: u32,
}

impl Collector<'_, '_> {
    pub(super) fn whole(&mut self, root: NodeId, targets: &Targets) -> OddsResult<Curve> {
        // One target that never drops settles it, however many others there are.
        for (at, matcher) in targets.0.iter().flatten().enumerate() {
            if figures::of_table(self.analysis, root, matcher, Statistic::Chance)?.parts.is_empty()
            {
                let kernel = self.pity_kernel(root, &totals(&targets.only(&[at]), 1))?;
                if !kernel.is_some_and(|kernel| kernel.can_give(0)[0]) {
                    return Ok(Curve::never());
                }
            }
        }
        self.table(root, targets)
    }

    fn table(&mut self, id: NodeId, targets: &Targets) -> OddsResult<Curve> {
        let (node, count) = (self.analysis.node(id)?, targets.0.len());
        // Some targets, and all the rows that they depend on.
        let mut parts = Vec::<(Vec<usize>, Rows)>::new();
        if node.form == Form::Sequence && self.analysis.cap(&node)?.is_none() {
            for target in 0..count {
                let (mut together, mut rows) =
                    (vec![target], self.rows(&node, &targets.only(&[target]))?);
                parts.retain_mut(|(others, their_rows)| {
                    rows.is_disjoint(their_rows) || {
                        together.append(others);
                        rows.append(their_rows);
                        false
                    }
                });
                parts.push((together, rows));
            }
        } else if count > 0 {
            parts.push(((0..count).collect(), self.rows(&node, targets)?));
        }
        let curves = parts.iter().map(|(some, rows)| self.part(&node, &targets.only(some), rows));
        Ok(Curve::each(curves.collect::<OddsResult<_>>()?))
    }

    /// Targets that depend on each other, and on these rows alone.
    fn part(&mut self, node: &Node, targets: &Targets, rows: &Rows) -> OddsResult<Curve> {
        let (id, count) = (node.id, targets.0.len());
        let has_pity = self.pity_rows(id, targets)?.is_some();
        let is_exclusive = count > 1 && !has_pity && self.analysis.most(id, targets)?.hits <= 1;
        if let (Some(&at), 1, false) = (rows.first(), rows.len(), is_exclusive) {
            if let Some(curve) = self.through(node, at, targets)? {
                return Ok(curve);
            }
        }
        if !is_exclusive {
            holdings::count(count, self.copies, 1)?;
        }
        let totals = totals(targets, self.copies);
        let kernel = match self.pity_kernel(id, &totals)? {
            Some(kernel) => kernel,
            None => Kernel::of_joint(count, totals.joint(self.analysis, id, None)?),
        };
        let method = if is_exclusive { Exclusive::curve } else { holdings::curve };
        method(&kernel, self.copies, &mut self.analysis.budget)
    }

    /// From the curve of the sub-table in the only row that matters, if the row does no more than
    /// settle how often that is rolled.
    fn through(&mut self, node: &Node, at: usize, targets: &Targets) -> OddsResult<Option<Curve>> {
        let row = &node.rows[at];
        let Gives::Repeat(rolls) = &row.gives else { return Ok(None) };
        let has_pity = self.with_pity && row.rule.is_some();
        if has_pity || self.analysis.cap(node)?.is_some() || targets.hits(row).any(|is_hit| is_hit)
        {
            return Ok(None);
        }
        let (inside, chance) = (targets.inside(row), node.shares.chance(at));
        let passed_over = chance.complement();
        if let Some(draws @ 1..) = rolls.times.constant().filter(|_| passed_over.is_zero()) {
            return Ok(Some(self.table(rolls.node, &inside)?.times(draws.into())));
        }
        let holdings = holdings::count(targets.0.len(), self.copies, 1);
        if targets.0.len() == 1 || holdings.is_ok_and(|count| count <= FEW_HOLDINGS) {
            return Ok(None);
        }
        let whole = rolls.times.whole();
        let drawn = rolls.times.weights().map(|(count, weight)| {
            (count as usize, (&chance * &Fraction::new(weight.clone(), whole.clone())).to_f64())
        });
        let none = (!passed_over.is_zero()).then(|| (0, passed_over.to_f64()));
        let counts: Vec<_> = none.into_iter().chain(drawn).collect();
        self.table(rolls.node, &inside)?.repeated(&counts, &mut self.analysis.budget)
    }

    /// The rows that lead to a target, or move a counter that bears on one.
    fn rows(&mut self, node: &Node, targets: &Targets) -> OddsResult<Rows> {
        let mut rows = Rows::from_iter(self.pity_rows(node.id, targets)?.unwrap_or_default());
        for (at, row) in node.rows.iter().enumerate() {
            if fold::row(&mut Bounds, self.analysis, row, targets)?.hits > 0 {
                rows.insert(at);
            }
        }
        Ok(rows)
    }

    pub(super) fn pity_rows(&mut self, id: NodeId, of: &Targets) -> OddsResult<Option<Vec<usize>>> {
        if self.with_pity { pity::deciding_rows(self.analysis, id, of) } else { Ok(None) }
    }

    fn pity_kernel(&mut self, id: NodeId, totals: &Totals) -> OddsResult<Option<Kernel>> {
        let states =
            if self.with_pity { pity::gains(self.analysis, id, totals, self.start)? } else { None };
        Ok(states.map(|states| Kernel::of_states(totals.spans.len(), states)))
    }
}

/// A total for each target, up to the copies that are wanted.
fn totals(targets: &Targets, copies: u32) -> Totals {
    Totals { targets: targets.clone(), spans: targets.0.iter().map(|_| 0..=copies).collect() }
}
