//! The figures of the targets that stand in the same places.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::chain::{Average, Chain};
use super::memory::{Counters, Solved, Subject};
use super::number::Number;
use super::places::Places;
use super::relevance::Relevance;
use super::route::{Approach, Core, Route};
use super::stages::{Inner, Lot, Stages};
use super::stationary::Stationary;
use super::step::Watch;
use super::stepper::Stepper;
#[cfg(feature = "questions")]
use super::{Survival, course::Course};
use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::item_figures::EXACT_BITS;
use crate::matcher::Matcher;
use crate::measure::Measures;
use crate::numbers::Fraction;
#[cfg(feature = "questions")]
use crate::{Wait, budget::Task};

/// Roughly what one move of a chain takes, with its numbers and its part of the shares.
const MOVE_BYTES: usize = 400;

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
    /// Its figures in each lot.
    lots: Vec<Measures<Fraction>>,
    /// Its chance in each of the draws that the chain watches.
    chances: Vec<Fraction>,
    /// Whether all of those are exact.
    exact: bool,
}

impl Group {
    /// `None` if no counter bears on these places.
    pub(super) fn of(
        analysis: &mut Analysis,
        root: NodeId,
        matcher: &Matcher,
        places: &Places,
    ) -> OddsResult<Option<Self>> {
        let relevance = Relevance::of(analysis, root, places)?;
        if relevance.slots.is_empty() {
            return Ok(None);
        }
        let route = Route::of(analysis, root, matcher, &relevance)?;
        let stages = Stages::of(analysis, &route.core, places, &relevance)?;
        // One item and every item take the same way through the tables.
        let matcher = match &route.core.matcher {
            Matcher::Item(_) => Matcher::EachItem,
            other => other.clone(),
        };
        let is_staged = |id: NodeId| stages.stages.iter().any(|stage| stage.node == id);
        let places = places.iter().copied().filter(|(id, _)| is_staged(*id)).collect();
        let subject = Subject { core: Core { matcher, ..route.core.clone() }, places };
        Ok(Some(Self { relevance, route, stages, subject }))
    }

    /// The long-run figures of one of the `targets` that are being asked about.
    pub(super) fn long_run(
        &self,
        analysis: &mut Analysis,
        key: Key,
        targets: usize,
    ) -> OddsResult<Measures<Figure>> {
        self.member(analysis, key, targets)?.long_run(&mut analysis.budget)
    }

    #[cfg(feature = "questions")]
    pub(super) fn wait(&self, analysis: &mut Analysis, key: Key) -> OddsResult<Wait> {
        let member = self.member(analysis, key, 1)?;
        let chance = member.long_run(&mut analysis.budget)?.chance;
        let in_lots: Vec<_> = member.lots.iter().map(|lot| lot.chance.clone()).collect();
        let known = analysis.pity.courses.get(&self.subject).and_then(|known| known.get(&in_lots));
        let course = if let Some(course) = known {
            Arc::clone(course)
        } else {
            analysis.budget.turn_to(Task::Wait);
            let course =
                Arc::new(Course::of(&member.solved.chain, &member.chances, &mut analysis.budget)?);
            analysis.pity.make_room(course.bytes());
            let known = analysis.pity.courses.entry(self.subject.clone()).or_default();
            Arc::clone(known.entry(in_lots).or_insert(course))
        };
        let survival = Survival::new(course, &member.approach);
        Ok(Wait::new(&chance, survival))
    }

    fn member(&self, analysis: &mut Analysis, key: Key, targets: usize) -> OddsResult<Member> {
        let figures = &self.stages.lots;
        let lots: Vec<_> =
            figures.iter().map(|lot| lot.map(|figures| figures.get(key).reduced())).collect();
        let in_lots: Vec<_> = lots.iter().map(|lot| lot.chance.clone()).collect();
        let known = analysis.pity.solved.get(&self.subject);
        let is_known = known.is_some_and(|known| known.contains_key(&Watch::Lots));
        let (watch, chances) = if is_known || self.pays_to_watch_lots(targets) {
            (Watch::Lots, in_lots)
        } else {
            (Watch::Target(in_lots), vec![Fraction::one()])
        };
        let solved = match known.and_then(|known| known.get(&watch)) {
            Some(solved) => Arc::clone(solved),
            None => self.solve(analysis, watch)?,
        };
        let approach = self.route.approach(key);
        let exact = approach.exact
            && self.stages.exact
            && figures.iter().all(|lot| lot.all(|all| all.is_exact(key)));
        Ok(Member { solved, approach, lots, chances, exact })
    }

    /// Whether one step draws lots in no more ways than this many targets can each hit and miss.
    fn pays_to_watch_lots(&self, targets: usize) -> bool {
        let once = self.stages.stages[self.stages.top()].most_draws;
        let most = once as f64 * f64::from(self.route.core.rolls.greatest());
        let lots = 1..=self.stages.lots.len();
        let ways: f64 = lots.map(|lot| 1.0 + most / lot as f64).product();
        most <= 1.0 || ways <= 2.0 * targets as f64
    }

    fn solve(&self, analysis: &mut Analysis, watch: Watch) -> OddsResult<Arc<Solved>> {
        let Core { node, rolls, .. } = self.route.core.clone();
        let numbers: Vec<_> = self.relevance.slots.keys().copied().collect();
        let stepper = Stepper::new(analysis, &self.relevance, &self.stages, &watch);
        let top = Inner { stage: self.stages.top(), rolls: rolls.clone() };
        let chain = Chain::of(stepper, &top, numbers.len())?;

        let Analysis { pity: memory, budget, .. } = analysis;
        let counters = Counters { node, rolls, numbers };
        let stationary = match memory.stationary.get(&counters) {
            Some(known) => Arc::clone(known),
            None => Arc::new(Stationary::of(&chain, budget)?),
        };
        let (exact, approximate) = match &*stationary {
            Stationary::Exact(shares) => {
                let exact = chain.average(shares, budget)?;
                let approximate = exact.to_f64();
                (Some(exact), approximate)
            }
            Stationary::Approximate(shares) => (None, chain.average(shares, budget)?),
        };
        memory.make_room(chain.states.iter().map(|state| state.moves.len() * MOVE_BYTES).sum());
        memory.stationary.insert(counters, stationary);
        let known: &mut BTreeMap<_, _> = memory.solved.entry(self.subject.clone()).or_default();
        Ok(Arc::clone(known.entry(watch).or_insert(Arc::new(Solved { chain, exact, approximate }))))
    }
}

impl Member {
    fn long_run(&self, budget: &mut Budget) -> OddsResult<Measures<Figure>> {
        let is_short = |draws: &Vec<Lot>| {
            draws.iter().map(|&lot| self.chances[lot].whole.bits()).sum::<u64>() <= EXACT_BITS
        };
        Ok(match &self.solved.exact {
            Some(average) if self.exact && average.draws.keys().all(is_short) => {
                self.figures(average, budget)?.map(|figure| Figure::new(figure.clone(), true))
            }
            _ => self.figures(&self.solved.approximate, budget)?.map(|&f| Figure::approximate(f)),
        })
    }

    fn figures<N: Number>(
        &self,
        average: &Average<N>,
        budget: &mut Budget,
    ) -> OddsResult<Measures<N>> {
        let chances: Vec<_> = self.chances.iter().map(N::of).collect();
        let mut core = Measures::<N>::default();
        for (draws, chance) in &average.draws {
            core.chance = core.chance.plus(&chance.times(&N::any_hit(draws, &chances)));
            budget.spend(core.chance.cost() + draws.len() as u64)?;
        }
        for (&lot, mean) in &average.mean_draws {
            core.quantity = core.quantity.plus(&mean.times(&N::of(&self.lots[lot].quantity)));
            core.stacks = core.stacks.plus(&mean.times(&N::of(&self.lots[lot].stacks)));
            budget.spend(core.quantity.cost())?;
        }
        let Approach { aside, onward, .. } = &self.approach;
        let reached = onward.map(N::of).zip(&core, N::times);
        Ok(aside.map(N::of).zip(&reached, N::plus))
    }
}
