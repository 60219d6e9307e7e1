//! The figures of the targets that stand in the same places.

use super::cache::Subject;
use super::factors;
use super::member::Member;
use super::number::Number;
use super::places::Places;
use super::relevance::Relevance;
use super::route::{Approach, Core, Route};
use super::stages::{Stages, View};
use super::step::Watch;
use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::matcher::Matcher;
use crate::numbers::Fraction;
use crate::statistic::Statistics;

/// A number of targets for which a chain always tells every reward apart.
pub(super) const ALL_TARGETS: usize = usize::MAX;

pub(super) struct Group {
    pub(super) route: Route,
    pub(super) whole: Factor,
    /// The same in independent pieces, if it comes apart.
    factors: Vec<Factor>,
}

/// What the core does with some of the counters.
pub(super) struct Factor {
    pub(super) relevance: Relevance,
    pub(super) stages: Stages,
    pub(super) subject: Subject,
    /// The same with a step for each of the core's rolls, if it makes several.
    singly: Option<Subject>,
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
        let (core, mut factors) = (&route.core, Vec::new());
        let pieces = factors::split(analysis, &core.rolls, places)?;
        for places in pieces.iter().filter(|_| pieces.len() > 1) {
            if let Some(relevance) = Relevance::of(analysis, core.rolls.node, places)? {
                factors.push(Factor::of(analysis, core, places, relevance)?);
            }
        }
        let whole = Factor::of(analysis, core, places, relevance)?;
        Ok(Some(Self { route, whole, factors }))
    }

    /// The long-run figures of each of these targets.
    pub(super) fn long_run(
        &self,
        analysis: &mut Analysis<'_>,
        keys: &[Key],
    ) -> OddsResult<Vec<(Key, Statistics<Figure>)>> {
        let mut figures = Vec::new();
        for &key in keys {
            let members = self.members(analysis, key, keys.len())?;
            let approach = self.route.approach(key);
            figures.push((key, long_run(&members, &approach, &mut analysis.budget)?));
        }
        Ok(figures)
    }

    /// One of the `targets` that are being asked about, in each of the chains that it needs.
    pub(super) fn members(
        &self,
        analysis: &mut Analysis<'_>,
        key: Key,
        targets: usize,
    ) -> OddsResult<Vec<(&Factor, Member)>> {
        let mut members = Vec::new();
        for factor in &self.factors {
            members.push((factor, factor.member(analysis, key, targets)?));
        }
        // Two chains that go round in cycles stay in step, though they share no counter.
        let cycling = members.iter().filter(|(_, member)| !member.solved.stationary.settles);
        if members.is_empty() || cycling.count() > 1 {
            members = vec![(&self.whole, self.whole.member(analysis, key, targets)?)];
        }
        Ok(members)
    }
}

pub(super) fn long_run(
    members: &[(&Factor, Member)],
    approach: &Approach,
    budget: &mut Budget,
) -> OddsResult<Statistics<Figure>> {
    let exact = approach.exact && members.iter().all(|(_, member)| member.is_exact());
    let mut core = Statistics::<Number>::default();
    for (_, member) in members {
        let figures = member.figures(exact, budget)?;
        let chance = core.chance.or(&figures.chance);
        core = Statistics { chance, ..core.zip(&figures, Number::plus) };
    }
    let number = |fraction: &Fraction| Number::of(fraction.clone());
    let reached = approach.onward.map(number).zip(&core, Number::times);
    Ok(approach.aside.map(number).zip(&reached, Number::plus).map(|sum| sum.figure(exact)))
}

impl Factor {
    fn of(
        analysis: &mut Analysis<'_>,
        core: &Core,
        places: &Places,
        relevance: Relevance,
    ) -> OddsResult<Self> {
        let view = View::Drops(Some(core.matcher.clone()));
        let mut stages = Stages::of(analysis, &core.rolls, &view, places, &relevance)?;
        stages.flatten_top();
        let subject = Subject::of(&relevance, &stages, &stages.top);
        let singly = (stages.top.times.greatest() > 1).then(|| subject.singly());
        Ok(Self { relevance, stages, subject, singly })
    }

    fn member(&self, analysis: &mut Analysis<'_>, key: Key, targets: usize) -> OddsResult<Member> {
        if let Some(singly) = &self.singly {
            let member = self.member_in(analysis, singly, key, targets)?;
            if member.solved.stationary.settles {
                return Ok(Member { steps: Some(self.stages.top.times.clone()), ..member });
            }
        }
        self.member_in(analysis, &self.subject, key, targets)
    }

    fn member_in(
        &self,
        analysis: &mut Analysis<'_>,
        subject: &Subject,
        key: Key,
        targets: usize,
    ) -> OddsResult<Member> {
        let (cache, budget) = (&mut analysis.known.pity, &mut analysis.budget);
        let figures = &self.stages.rewards;
        let rewards: Vec<_> =
            figures.iter().map(|reward| reward.map(|figures| figures.get(key).reduced())).collect();
        let in_rewards: Vec<_> = rewards.iter().map(|reward| reward.chance.clone()).collect();
        let is_known = cache.known(subject, &Watch::Rewards).is_some();
        let (watch, chances) = if is_known || self.pays_to_watch_rewards(subject, targets) {
            (Watch::Rewards, in_rewards)
        } else {
            (Watch::Target(in_rewards), vec![Fraction::one()])
        };
        let solved = cache.solved(subject, (&self.relevance, &self.stages), watch, budget)?;
        let exact =
            self.stages.exact && figures.iter().all(|reward| reward.all(|all| all.is_exact(key)));
        Ok(Member { solved, steps: None, rewards, chances, exact })
    }

    /// Whether one step draws rewards in no more ways than this many targets can each hit and miss.
    fn pays_to_watch_rewards(&self, subject: &Subject, targets: usize) -> bool {
        let once = self.stages.stages[subject.top.stage].most_draws;
        let most = once as f64 * f64::from(subject.top.times.greatest());
        let rewards = 1..=self.stages.rewards.len();
        let ways: f64 = rewards.map(|reward| 1.0 + most / reward as f64).product();
        targets == ALL_TARGETS || most <= 1.0 || ways <= 2.0 * targets as f64
    }
}
