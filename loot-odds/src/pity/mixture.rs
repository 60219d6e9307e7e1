//! Which lots one roll draws together in the long run, for figures that are not sums over items.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chain::Chain;
use super::memory::Counters;
use super::places::{self, Places};
use super::relevance::Relevance;
use super::route::Core;
use super::stages::{Inner, Stages};
use super::stationary::Stationary;
use super::step::{Draws, Watch};
use super::stepper::Stepper;
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId, Part};
use crate::matcher::Matcher;

/// Items on which the same counters bear.
#[derive(Clone, Default)]
pub(crate) struct Cluster {
    pub(crate) items: Vec<Key>,
    places: Places,
}

/// Where a lot is.
#[derive(Clone, Copy)]
pub(crate) struct LotPlace {
    pub(crate) node: NodeId,
    pub(crate) part: Part,
    /// Whether it is an item that counts as drawn only if its stack is not empty.
    pub(crate) is_never_empty: bool,
}

/// What a roll draws. Its lots may hold other items too, for which it says nothing true.
pub(crate) struct Mixture {
    pub(crate) lots: Vec<LotPlace>,
    /// Each list of lots that a roll can draw, with its chance.
    pub(crate) draws: BTreeMap<Draws, f64>,
}

impl Cluster {
    /// Those of the items under `root` that are `wanted`. There are none if it reaches no pity.
    pub(crate) fn all(
        analysis: &mut Analysis,
        root: NodeId,
        wanted: impl Fn(Key) -> bool,
    ) -> OddsResult<Vec<Self>> {
        let mut clusters = BTreeMap::<Vec<u32>, Self>::new();
        for (places, mut items) in places::groups(analysis, root, &Matcher::EachItem)? {
            items.retain(|&item| wanted(item));
            if !items.is_empty() {
                let counters = Relevance::of(analysis, root, &places)?.slots.into_keys().collect();
                clusters.entry(counters).or_default().join(&Self { items, places });
            }
        }
        Ok(clusters.into_values().collect())
    }

    /// Each set of items that stand in the same places, so that a roll draws few lots of theirs.
    pub(crate) fn finest(analysis: &mut Analysis, root: NodeId) -> OddsResult<Vec<Self>> {
        let groups = places::groups(analysis, root, &Matcher::EachItem)?;
        Ok(groups.into_iter().map(|(places, items)| Self { items, places }).collect())
    }

    pub(crate) fn join(&mut self, other: &Self) {
        self.items.extend(&other.items);
        self.places.extend(&other.places);
    }

    /// `None` if no counter bears on these items.
    pub(crate) fn mixture(
        &self,
        analysis: &mut Analysis,
        root: NodeId,
    ) -> OddsResult<Option<Mixture>> {
        let relevance = Relevance::of(analysis, root, &self.places)?;
        if relevance.slots.is_empty() {
            return Ok(None);
        }
        let outer = analysis.budget.turn_to(Task::Pity);
        let rolls = Distribution::uniform(1, 1);
        let core = Core { node: root, rolls: rolls.clone(), matcher: Matcher::EachItem };
        let stages = Stages::of(analysis, &core, &self.places, &relevance)?;
        let stepper = Stepper::new(analysis, &relevance, &stages, &Watch::Lots);
        let top = Inner { stage: stages.top(), rolls: rolls.clone() };
        let chain = Chain::of(stepper, &top, relevance.slots.len())?;

        let counters =
            Counters { node: root, rolls, numbers: relevance.slots.into_keys().collect() };
        let stationary = match analysis.pity.stationary.get(&counters) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Stationary::of(&chain, &mut analysis.budget)?),
        };
        let mut draws = BTreeMap::new();
        for state in &chain.states {
            let share = match &*stationary {
                Stationary::Exact(shares) => shares[&state.counts].to_f64(),
                Stationary::Approximate(shares) => shares[&state.counts],
            };
            for step in state.moves.iter().filter(|step| share > 0.0 && !step.chance.is_zero()) {
                *draws.entry(step.draws.clone()).or_default() += share * step.chance.to_f64();
            }
        }
        let mut lots = BTreeMap::new();
        for stage in &stages.stages {
            lots.extend(stage.branches.iter().filter_map(|branch| {
                let is_never_empty = branch.braces.is_some();
                Some((
                    branch.lot?,
                    LotPlace { node: stage.node, part: branch.part, is_never_empty },
                ))
            }));
        }
        analysis.budget.turn_to(outer);
        Ok(Some(Mixture { lots: lots.into_values().collect(), draws }))
    }
}
