//! Which rewards one roll draws together in the long run, for figures that are not sums over items.

use std::collections::BTreeMap;

use super::chain::Chain;
use super::places::{self, Places};
use super::relevance::Relevance;
use super::stages::{Payoff, Stages, View};
use super::stationary::Stationary;
use super::step::{Draws, Watch};
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId, Part, Rolls};
use crate::matcher::Matcher;

/// Items on which the same counters bear.
#[derive(Clone, Default)]
pub(crate) struct Cluster {
    pub(crate) items: Vec<Key>,
    places: Places,
}

/// Where a reward is.
#[derive(Clone, Copy)]
pub(crate) struct RewardPlace {
    pub(crate) node: NodeId,
    pub(crate) part: Part,
    /// Whether it is an item that counts as drawn only if its stack is not empty.
    pub(crate) is_never_empty: bool,
}

/// What a roll draws. Its rewards may hold other items too, for which it says nothing true.
pub(crate) struct Mixture {
    pub(crate) rewards: Vec<RewardPlace>,
    /// Each list of rewards that a roll can draw, with its chance.
    pub(crate) draws: BTreeMap<Draws, f64>,
}

impl Cluster {
    /// Those of the items under `root` that are `wanted`. There are none if it reaches no pity.
    pub(crate) fn all(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        wanted: impl Fn(Key) -> bool,
    ) -> OddsResult<Vec<Self>> {
        let mut clusters = BTreeMap::<_, Self>::new();
        for (places, mut items) in places::groups(analysis, root, &Matcher::EachItem)? {
            items.retain(|&item| wanted(item));
            if !items.is_empty() {
                let counters = Relevance::of(analysis, root, &places)?.map(|it| it.counters());
                clusters.entry(counters).or_default().join(&Self { items, places });
            }
        }
        Ok(clusters.into_values().collect())
    }

    /// Each set of items that stand in the same places, so that a roll draws few rewards of theirs.
    pub(crate) fn finest(analysis: &mut Analysis<'_>, root: NodeId) -> OddsResult<Vec<Self>> {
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
        analysis: &mut Analysis<'_>,
        root: NodeId,
    ) -> OddsResult<Option<Mixture>> {
        let Some(relevance) = Relevance::of(analysis, root, &self.places)? else { return Ok(None) };
        let outer = analysis.budget.turn_to(Task::Pity);
        let (rolls, view) = (Rolls::once(root), View::Drops(Some(Matcher::EachItem)));
        let stages = Stages::of(analysis, &rolls, &view, &self.places, &relevance)?;
        let (cache, budget) = (&mut analysis.known.pity, &mut analysis.budget);
        let chain = Chain::of(&relevance, &stages, &Watch::Rewards, budget)?;
        let stationary = cache.stationary(&rolls, &relevance, &chain, budget)?;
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
        let mut rewards = BTreeMap::new();
        for stage in &stages.stages {
            rewards.extend(stage.branches.iter().filter_map(|branch| {
                let is_never_empty = branch.braces.is_some();
                let Payoff::Reward(reward) = branch.payoff else { return None };
                Some((
                    reward,
                    RewardPlace { node: stage.node.id, part: branch.part, is_never_empty },
                ))
            }));
        }
        analysis.budget.turn_to(outer);
        Ok(Some(Mixture { rewards: rewards.into_values().collect(), draws }))
    }
}
