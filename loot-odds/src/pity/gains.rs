//! The chain of a collection, whose draws are the copies that a roll gives of each target.

use std::collections::BTreeSet;

use super::braces::{Owner, Totals, as_totals};
use super::chain::Chain;
use super::places::{self, Places};
use super::relevance::Relevance;
use super::stages::{Branch, Builder, Inner, Stages, View};
use super::stationary::Stationary;
use super::step::Watch;
use super::stepper::Stepper;
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::collect::{Kernel, Move, Wanted};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{NodeId, Part, Yields};

/// Where the targets stand, if a counter bears on any of them.
fn bearing(
    analysis: &mut Analysis,
    id: NodeId,
    wanted: &Wanted,
) -> OddsResult<Option<(Places, Relevance)>> {
    let mut places = Places::new();
    for matcher in wanted.targets.iter().flatten() {
        places.extend(places::groups(analysis, id, matcher)?.into_keys().flatten());
    }
    if places.is_empty() {
        return Ok(None);
    }
    let relevance = Relevance::of(analysis, id, &places)?;
    Ok((!relevance.slots.is_empty()).then_some((places, relevance)))
}

/// The rows of a table through which pity bears on the targets, or `None` if it does not.
pub(crate) fn deciding_rows(
    analysis: &mut Analysis,
    id: NodeId,
    wanted: &Wanted,
) -> OddsResult<Option<BTreeSet<usize>>> {
    Ok(bearing(analysis, id, wanted)?.map(|(_, relevance)| {
        let parts = relevance.needed.range((id, Part::Plain)..(id + 1, Part::Plain));
        parts.filter_map(|(_, part)| part.row()).collect()
    }))
}

/// What one roll does from each state of the counters, if any bears on the targets.
pub(crate) fn kernel(
    analysis: &mut Analysis,
    id: NodeId,
    wanted: &Wanted,
) -> OddsResult<Option<Kernel>> {
    let Some((places, relevance)) = bearing(analysis, id, wanted)? else { return Ok(None) };
    let outer = analysis.budget.turn_to(Task::Pity);
    let stages = Stages::seen_as(&View::Gains(wanted.clone()), analysis, id, &places, &relevance)?;
    let watch = Watch::Totals(vec![wanted.copies; wanted.targets.len()]);
    let top = Inner { stage: stages.top(), rolls: Distribution::uniform(1, 1) };
    let stepper = Stepper::new(analysis, &relevance, &stages, &watch);
    let chain = Chain::of(stepper, &top, relevance.slots.len())?;
    let shares = Stationary::in_floats(&chain, &mut analysis.budget)?;
    analysis.budget.turn_to(outer);

    let moves = chain.states.iter().enumerate().flat_map(|(from, state)| {
        state.moves.iter().map(move |next| {
            let gains = as_totals(&next.draws, wanted.targets.len());
            (gains, Move { from, to: next.to, chance: next.chance.to_f64() })
        })
    });
    let shares = chain.states.iter().map(|state| shares[&state.counts]).collect();
    Ok(Some(Kernel::new(wanted.targets.len(), shares, moves)))
}

impl Builder<'_> {
    /// Gives a row its gains, and its sub-table or its braces if they move a counter.
    pub(super) fn fill_gains(
        &mut self,
        id: NodeId,
        at: usize,
        branch: &mut Branch,
        wanted: &Wanted,
    ) -> OddsResult<()> {
        let edge = &self.analysis.graph.nodes[id].edges[at];
        let gains = if !self.relevance.is_moved_by(edge) {
            let gains = wanted.of_row(self.analysis, id, at)?;
            let gives_any = gains.cases.iter().flat_map(|(gains, _)| gains).any(|&gain| gain > 0);
            gives_any.then(|| Totals::of(gains))
        } else if let Yields::Table { node, rolls, .. } = edge.yields.clone() {
            let (reached, inside) = (wanted.of_reaching(edge), wanted.inside(edge));
            branch.inner = Some(Inner { stage: self.stage(node, &View::Gains(inside))?, rolls });
            Some(Totals::of(reached))
        } else {
            let asked = wanted.conditions(edge);
            branch.braces = self.braces(id, at, asked.concat().into(), Owner::Gain(asked))?;
            let gains = Totals::of(wanted.without_conditions().of_row(self.analysis, id, at)?);
            branch.braces.as_ref().map(|braces| gains.given_a_stack(&braces.rolled))
        };
        branch.totals = gains;
        Ok(())
    }
}
