//! The chain of a collection, whose draws are the copies that a roll gives of each target.

use super::chain::Chain;
use super::places::{self, Places};
use super::relevance::Relevance;
use super::stages::{Stages, View};
use super::start::Start;
use super::stationary::Stationary;
use super::step::{Watch, as_totals};
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::error::OddsResult;
use crate::graph::{NodeId, Part, Rolls};
use crate::matcher::Targets;
use crate::measures::totals::Totals;

/// What one roll does from one state of the counters.
pub(crate) struct Gains {
    /// The state's share of the long run.
    pub(crate) share: f64,
    /// The next state, the totals, and the chance of both.
    pub(crate) moves: Vec<(usize, Vec<u32>, f64)>,
}

/// Where the targets stand, if a counter bears on any of them.
fn bearing(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    targets: &Targets,
) -> OddsResult<Option<(Places, Relevance)>> {
    let mut places = Places::new();
    for matcher in targets.0.iter().flatten() {
        places.extend(places::groups(analysis, id, matcher)?.into_iter().flat_map(|it| it.0));
    }
    Ok(Relevance::of(analysis, id, &places)?.map(|relevance| (places, relevance)))
}

/// The rows of a table through which pity bears on the targets, or `None` if it does not.
pub(crate) fn deciding_rows(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    targets: &Targets,
) -> OddsResult<Option<Vec<usize>>> {
    let Some((_, relevance)) = bearing(analysis, id, targets)? else { return Ok(None) };
    Ok(Some(places::parts_of(&relevance.needed, id).filter_map(Part::row).collect()))
}

/// The gains from each state, if any counter bears on the totals. The first state is `start`, or
/// else that of fresh counters.
pub(crate) fn gains(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    totals: &Totals,
    start: Option<&Start>,
) -> OddsResult<Option<Vec<Gains>>> {
    let Some((places, mut relevance)) = bearing(analysis, id, &totals.targets)? else {
        return Ok(None);
    };
    start.map(|start| start.apply(&mut relevance, &analysis.graph)).transpose()?;
    analysis.on(Task::Pity, |analysis| {
        let (view, watch) = (View::Totals(totals.clone()), Watch::Totals(totals.ceilings()));
        let stages = Stages::of(analysis, &Rolls::once(id), &view, &places, &relevance)?;
        let chain = Chain::of(&relevance, (&stages, &stages.top), &watch, &mut analysis.budget)?;
        let shares = Stationary::in_floats(&chain, &mut analysis.budget)?.shares;
        let added = |draws: usize| as_totals(&chain.draws[draws], totals.spans.len());
        let states = chain.states.iter().zip(shares).map(|(state, share)| Gains {
            share: share.to_f64(),
            moves: (state.moves.iter())
                .map(|it| (it.to, added(it.draws), it.chance.to_f64()))
                .collect(),
        });
        Ok(Some(states.collect()))
    })
}
