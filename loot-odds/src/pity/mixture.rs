//! Which rewards one roll draws together in the long run, for figures that are not sums over items.

use std::collections::BTreeMap;

use super::group::{ALL_TARGETS, Group};
use super::member::Member;
use super::number::Number;
use super::places::{self, Places};
use super::relevance::Relevance;
use super::stages::{Payoff, Stages, View};
use super::step::{Draws, Step, Watch};
use super::stepper::Stepper;
use crate::analysis::Analysis;
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId, Part, Rolls};
use crate::matcher::Matcher;
use crate::measures::summary::Summary;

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
    rewards: Vec<RewardPlace>,
    /// Each list of rewards that the tables above the core can draw, with its chance. The core
    /// itself counts as one more reward, after the others.
    draws: Vec<(Draws, f64)>,
    /// The independent chains of the core, each with its own rewards.
    core: Vec<(Vec<RewardPlace>, Member)>,
}

impl Cluster {
    /// The clusters of the items under `root` that are `wanted`. There are none if it reaches no pity.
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
        analysis.on(Task::Pity, |analysis| {
            let Some(group) = Group::of(analysis, root, &Matcher::EachItem, &self.places)? else {
                return Ok(None);
            };
            let members = group.members(analysis, self.items[0], ALL_TARGETS)?.into_iter();
            let core = members.map(|(factor, member)| (rewards(&factor.stages), member)).collect();

            let (relevance, view) = (&group.whole.relevance, View::Drops(Some(Matcher::EachItem)));
            let stages = Stages::of(analysis, &Rolls::once(root), &view, &self.places, relevance)?;
            let core_rolls = (0..group.route.depth()).fold(&stages.top, |above, _| {
                let mut branches = stages.stages[above.stage].branches.iter();
                branches.find_map(|branch| branch.inner.as_ref()).unwrap_or(above)
            });
            // The tables above the core have no counter, so any counts will do for them.
            let (counts, watch) = (vec![0; relevance.slots.len()], &Watch::Rewards);
            let mut stepper = Stepper::new(relevance, &stages, watch, &mut analysis.budget);
            stepper.given = Some((core_rolls, Step::drawing(stages.rewards.len(), &counts, watch)));
            let ends = stepper.rolls(&stages.top, &Payoff::None, &counts)?.ends.into_iter();
            let draws = ends.map(|(end, chance)| (end.draws, chance.to_f64())).collect();
            Ok(Some(Mixture { rewards: rewards(&stages), draws, core }))
        })
    }
}

fn rewards(stages: &Stages) -> Vec<RewardPlace> {
    let mut rewards = BTreeMap::new();
    for stage in &stages.stages {
        rewards.extend(stage.branches.iter().filter_map(|branch| {
            let is_never_empty = branch.braces.is_some();
            let Payoff::Reward(reward) = branch.payoff else { return None };
            Some((reward, RewardPlace { node: stage.node.id, part: branch.part, is_never_empty }))
        }));
    }
    rewards.into_values().collect()
}

impl Mixture {
    /// One roll, given how to summarize a reward.
    pub(crate) fn summary<S: Summary>(
        &self,
        analysis: &mut Analysis<'_>,
        mut of_reward: impl FnMut(&mut Analysis<'_>, &RewardPlace) -> OddsResult<S>,
    ) -> OddsResult<S> {
        let mut events = |analysis: &mut Analysis<'_>, rewards: &[RewardPlace]| {
            rewards.iter().map(|it| of_reward(analysis, it)).collect::<OddsResult<Vec<S>>>()
        };
        let mut core = S::empty();
        for (rewards, member) in &self.core {
            let events = events(analysis, rewards)?;
            core = core.and(&analysis.budget.on(Task::Pity, |it| long_run(member, &events, it))?);
        }
        let mut events = events(analysis, &self.rewards)?;
        events.push(core);
        let mut roll = S::default();
        for (draws, chance) in &self.draws {
            roll.add(*chance, &together(draws, &events, &mut analysis.budget)?);
        }
        Ok(roll)
    }
}

fn together<S: Summary>(draws: &Draws, events: &[S], budget: &mut Budget) -> OddsResult<S> {
    let event = draws.iter().fold(S::empty(), |so_far, &at| so_far.and(&events[at]));
    budget.spend(event.cost() * (draws.len() as u64 + 1)).map(|()| event)
}

/// The steps that one roll of the core takes in a chain, whose rewards have these events.
fn long_run<S: Summary>(member: &Member, events: &[S], budget: &mut Budget) -> OddsResult<S> {
    let (chain, shares) = (&member.solved.chain, &member.solved.stationary.shares);
    let steps = member.steps.clone().unwrap_or_else(|| Distribution::uniform(1, 1));
    let drawn = chain.draws.iter().map(|draws| together(draws, events, budget));
    let drawn = drawn.collect::<OddsResult<Vec<S>>>()?;
    // What the steps so far give from each state that the long run has.
    let mut from = vec![S::empty(); shares.len()];
    let mut roll = S::default();
    for count in 0..=steps.greatest() {
        if count > 0 {
            let mut longer = vec![S::default(); shares.len()];
            for (at, sum) in longer.iter_mut().enumerate().filter(|it| !shares[it.0].is_zero()) {
                let moves = &chain.states[at].moves;
                for next in moves {
                    let (chance, later) = (next.chance.to_f64(), &from[next.to]);
                    if chain.draws[next.draws].is_empty() {
                        sum.add(chance, later);
                    } else {
                        sum.add(chance, &drawn[next.draws].and(later));
                    }
                }
                budget.spend(sum.cost() * moves.len() as u64)?;
            }
            from = longer;
        }
        let Some(weight) = steps.weight(count) else { continue };
        let stop = Number::share(weight.clone(), &steps).to_f64();
        for (share, event) in shares.iter().zip(&from).filter(|(share, _)| !share.is_zero()) {
            roll.add(stop * share.to_f64(), event);
        }
    }
    Ok(roll)
}
