//! The wait for one target, from the misses of each chain that bears on it.

use std::sync::Arc;

use super::group::{Factor, Group, long_run};
use super::member::Member;
use super::misses::Misses;
use super::{Survival, places};
use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::matcher::Matcher;

/// The long-run chance of a single target and how long it takes, if a counter bears on it.
pub(crate) fn wait(
    analysis: &mut Analysis<'_>,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<Option<(Figure, Survival)>> {
    analysis.on(Task::Pity, |analysis| {
        let Some((places, _)) = places::groups(analysis, root, matcher)?.pop() else {
            return Ok(None);
        };
        Group::of(analysis, root, matcher, &places)?
            .map(|group| group.wait(analysis, 0))
            .transpose()
    })
}

impl Group {
    fn wait(&self, analysis: &mut Analysis<'_>, key: Key) -> OddsResult<(Figure, Survival)> {
        let (members, approach) = (self.members(analysis, key, 1)?, self.route.approach(key));
        let chance = long_run(&members, &approach, &mut analysis.budget)?.chance;
        analysis.budget.turn_to(Task::Wait);
        let mut misses = members[0].0.misses(analysis, &members[0].1)?;
        for (factor, member) in &members[1..] {
            misses = Arc::new(misses.and(&*factor.misses(analysis, member)?));
        }
        Ok((chance, Survival::new(misses, &approach)))
    }
}

impl Factor {
    fn misses(&self, analysis: &mut Analysis<'_>, member: &Member) -> OddsResult<Arc<Misses>> {
        let (cache, budget) = (&mut analysis.known.pity, &mut analysis.budget);
        let in_rewards: Vec<_> =
            member.rewards.iter().map(|reward| reward.chance.clone()).collect();
        if let Some(known) = cache.misses.get(&self.subject).and_then(|it| it.get(&in_rewards)) {
            return Ok(Arc::clone(known));
        }
        let misses = Arc::new(Misses::of(member, budget)?);
        cache.make_room(self.subject.bytes() + misses.bytes());
        let known = cache.misses.entry(self.subject.clone()).or_default();
        Ok(Arc::clone(known.entry(in_rewards).or_insert(misses)))
    }
}
