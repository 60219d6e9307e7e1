//! First match: rows that are tried in order.

use rand_core::Rng;

use super::{Adjustment, Pick, Share};
use crate::pity::Counters;
use crate::plan::{Ref, Row};

impl<A: Adjustment> Pick<'_, A> {
    /// The first row that passes its own try, or `None` if the last was taken out. It moves the
    /// counters of the rows that it tried, and resets those that list the winner.
    #[inline]
    pub(crate) fn first<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        counters: &mut (impl Counters + ?Sized),
    ) -> Option<Ref<Row>> {
        let pity = self.table.pity().filter(|_| counters.enabled());
        let rules = pity.map(|pity| self.plan.views(self.plan.get(pity).rules));
        let rules = rules.into_iter().flatten();
        let winner = self.rows().position(|row| {
            let Share::Chance(written) = self.share(row) else { return false };
            let own_rule = || rules.clone().find(|rule| rule.row() == row.index());
            match row.has_rule().then(own_rule).flatten() {
                Some(rule) => rule.passes(rng, self.plan, counters),
                None => written.happens(rng),
            }
        })?;
        for rule in rules.filter(|_| self.row(winner).resets()) {
            if self.share(self.row(rule.row().into())) != Share::Out {
                rule.settle(self.plan, counters, |row| usize::from(row) == winner);
            }
        }
        Some(self.place(winner))
    }
}
