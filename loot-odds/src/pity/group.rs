//! The figures of the targets that stand in the same places.

use std::sync::Arc;

use super::cache::{Solved, Subject};
use super::chain::{Average, Chain};
use super::number::Number;
use super::places::Places;
use super::relevance::Relevance;
use super::route::{Approach, Core, Route};
use super::stages::{Stages, View};
use super::stationary::Stationary;
use super::step::{Reward, Watch};
#[cfg(feature = "questions")]
use super::{Survival, misses::Misses};
use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Budget;
#[cfg(feature = "questions")]
use crate::budget::Task;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::item_figures::EXACT_BITS;
use crate::matcher::Matcher;
use crate::numbers::Fraction;
use crate::statistic::Statistics;

pub(super) struct Group {
    relevance: Relevance,
    route: Route,
    stages: Stages,
    subject: Subject,
}

/// One target of a group, with the chain that serves it.
struct Member {
    solved: Arc<Solved>,
    approach: Approach,
    /// Its figures in each reward.
    rewards: Vec<Statistics<Fraction>>,
    /// Its chance in each of the draws that the chain watches.
    chances: Vec<Fraction>,
    /// Whether all of those are exact.
    exact: bool,
}

impl Group {
    /// `None` if no counter bears on these places.
    pub(super) fn of(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        matcher: &Matcher,
        places: &Places,
    ) -> OddsResult<Option<Self>> {
        let Some(relevance) = Relevance::of(analysis, root, places)? else { return Ok(None) };
        let route = Route::of(analysis, root, matcher, &relevance)?;
        let view = View::Drops(Some(route.core.matcher.clone()));
        let stages = Stages::of(analysis, &route.core.rolls, &view, places, &relevance)?;
        // One item and every item take the same way through the tables.
        let matcher = match &route.core.matcher {
            Matcher::Item(_) => Matcher::EachItem,
            other => other.clone(),
        };
        let is_staged = |id: NodeId| stages.stages.iter().any(|stage| stage.node.id == id);
        let places = places.iter().copied().filter(|(id, _)| is_staged(*id)).collect();
        let subject = Subject { core: Core { matcher, ..route.core.clone() }, places };
        Ok(Some(Self { relevance, route, stages, subject }))
    }

    /// The long-run figures of one of the `targets` that are being asked about.
    pub(super) fn long_run(
        &self,
        analysis: &mut Analysis<'_>,
        key: Key,
        targets: usize,
    ) -> OddsResult<Statistics<Figure>> {
        self.member(analysis, key, targets)?.long_run(&mut analysis.budget)
    }

    #[cfg(feature = "questions")]
    pub(super) fn wait(
        &self,
        analysis: &mut Analysis<'_>,
        key: Key,
    ) -> OddsResult<(Figure, Survival)> {
        let member = self.member(analysis, key, 1)?;
        let chance = member.long_run(&mut analysis.budget)?.chance;
        let in_rewards: Vec<_> =
            member.rewards.iter().map(|reward| reward.chance.clone()).collect();
        let known =
            analysis.known.pity.misses.get(&self.subject).and_then(|known| known.get(&in_rewards));
        let misses = if let Some(misses) = known {
            Arc::clone(misses)
        } else {
            analysis.budget.turn_to(Task::Wait);
            let misses =
                Arc::new(Misses::of(&member.solved.chain, &member.chances, &mut analysis.budget)?);
            analysis.known.pity.make_room(self.subject.bytes() + misses.bytes());
            let known = analysis.known.pity.misses.entry(self.subject.clone()).or_default();
            Arc::clone(known.entry(in_rewards).or_insert(misses))
        };
        Ok((chance, Survival::new(misses, &member.approach)))
    }

    fn member(&self, analysis: &mut Analysis<'_>, key: Key, targets: usize) -> OddsResult<Member> {
        let figures = &self.stages.rewards;
        let rewards: Vec<_> =
            figures.iter().map(|reward| reward.map(|figures| figures.get(key).reduced())).collect();
        let in_rewards: Vec<_> = rewards.iter().map(|reward| reward.chance.clone()).collect();
        let known = analysis.known.pity.solved.get(&self.subject).map_or(&[][..], Vec::as_slice);
        let is_known = known.iter().any(|(watch, _)| *watch == Watch::Rewards);
        let (watch, chances) = if is_known || self.pays_to_watch_rewards(targets) {
            (Watch::Rewards, in_rewards)
        } else {
            (Watch::Target(in_rewards), vec![Fraction::one()])
        };
        let solved = match known.iter().find(|(other, _)| *other == watch) {
            Some((_, solved)) => Arc::clone(solved),
            None => self.solve(analysis, watch)?,
        };
        let approach = self.route.approach(key);
        let exact = approach.exact
            && self.stages.exact
            && figures.iter().all(|reward| reward.all(|all| all.is_exact(key)));
        Ok(Member { solved, approach, rewards, chances, exact })
    }

    /// Whether one step draws rewards in no more ways than this many targets can each hit and miss.
    fn pays_to_watch_rewards(&self, targets: usize) -> bool {
        let once = self.stages.stages[self.stages.top.stage].most_draws;
        let most = once as f64 * f64::from(self.route.core.rolls.times.greatest());
        let rewards = 1..=self.stages.rewards.len();
        let ways: f64 = rewards.map(|reward| 1.0 + most / reward as f64).product();
        most <= 1.0 || ways <= 2.0 * targets as f64
    }

    fn solve(&self, analysis: &mut Analysis<'_>, watch: Watch) -> OddsResult<Arc<Solved>> {
        let (cache, budget) = (&mut analysis.known.pity, &mut analysis.budget);
        let chain = Chain::of(&self.relevance, &self.stages, &watch, budget)?;
        let stationary =
            cache.stationary(&self.route.core.rolls, &self.relevance, &chain, budget)?;
        let (exact, approximate) = match &*stationary {
            Stationary::Exact(shares) => {
                let exact = chain.average(shares, budget)?;
                let approximate = exact.to_f64();
                (Some(exact), approximate)
            }
            Stationary::Approximate(shares) => (None, chain.average(shares, budget)?),
        };
        cache.make_room(self.subject.bytes() + chain.bytes());
        let solved = Arc::new(Solved { chain, exact, approximate });
        cache.solved.entry(self.subject.clone()).or_default().push((watch, Arc::clone(&solved)));
        Ok(solved)
    }
}

impl Member {
    fn long_run(&self, budget: &mut Budget) -> OddsResult<Statistics<Figure>> {
        let is_short = |(draws, _): &(Vec<Reward>, _)| {
            draws.iter().map(|&reward| self.chances[reward].whole.bits()).sum::<u64>() <= EXACT_BITS
        };
        Ok(match &self.solved.exact {
            Some(average) if self.exact && average.draws.iter().all(is_short) => {
                self.figures(average, budget)?.map(|figure| Figure::new(figure.clone(), true))
            }
            _ => self.figures(&self.solved.approximate, budget)?.map(|&f| Figure::approximate(f)),
        })
    }

    fn figures<N: Number>(
        &self,
        average: &Average<N>,
        budget: &mut Budget,
    ) -> OddsResult<Statistics<N>> {
        let chances: Vec<_> = self.chances.iter().map(N::of).collect();
        let mut core = Statistics::<N>::default();
        for (draws, chance) in &average.draws {
            core.chance = core.chance.plus(&chance.times(&N::any_hit(draws, &chances)));
            budget.spend(core.chance.cost() + draws.len() as u64)?;
        }
        for (reward, mean) in self.rewards.iter().zip(&average.mean_draws) {
            core.quantity = core.quantity.plus(&mean.times(&N::of(&reward.quantity)));
            core.stacks = core.stacks.plus(&mean.times(&N::of(&reward.stacks)));
            budget.spend(core.quantity.cost())?;
        }
        let Approach { aside, onward, .. } = &self.approach;
        let reached = onward.map(N::of).zip(&core, N::times);
        Ok(aside.map(N::of).zip(&reached, N::plus))
    }
}
