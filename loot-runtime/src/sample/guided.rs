//! A walk among constant odds, which finds its point through a guide table.

use rand_core::Rng;

use super::{CERTAIN, below};
use crate::plan::{Guide, List, Outcome, Plan, Step, WalkView};

impl Plan<'_> {
    /// The same pick as [`select`](super::select): its step, and the place of its outcome.
    #[inline(always)]
    pub(super) fn guided_walk<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        walk: WalkView<'_>,
    ) -> (Step, usize) {
        let (outcomes, fallback) = (walk.outcomes(), walk.fallback() as usize);
        if !walk.chances().starts.is_empty() {
            let found = self.search(outcomes, walk.chances(), below(rng, CERTAIN) as u64);
            if found.1 != fallback {
                return found;
            }
        }
        if walk.weights().starts.is_empty() {
            return (self.get(outcomes.at(fallback)).step, fallback);
        }
        let point = below(rng, u128::from(walk.last_point()) + 1);
        self.search(outcomes, walk.weights(), point as u64)
    }

    #[inline(always)]
    fn search(&self, outcomes: List<Outcome>, guide: Guide, point: u64) -> (Step, usize) {
        let mut place = self.get(guide.starts.at((point >> guide.shift) as usize)).into();
        loop {
            let Outcome { last_point, step } = self.get(outcomes.at(place));
            if point <= last_point {
                return (step, place);
            }
            place += 1;
        }
    }
}
