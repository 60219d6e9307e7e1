//! Rolls that take out what they picked.

use rand_core::Rng;

use super::Walker;
use crate::bits::{Bits, with_bits};
use crate::handle::sink::{Drawn, Flow, Sink};
use crate::handle::{Remaining, Scope};
use crate::plan::{Gives, Ref, Row};

impl<I, S: Sink<I> + ?Sized, const FILTERS: bool> Walker<'_, I, S, FILTERS> {
    #[inline(never)]
    pub(super) fn unique<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
        count: u32,
    ) -> Flow {
        let (pick, mut flow) = (scope.pick(index), Flow::Continue(()));
        let refusals = self.filter().and_then(|filter| filter.refusals(scope, index));
        let each = &mut |rng: &mut R, row: Ref<Row>| {
            flow = self.row(rng, scope, pick.plan.view(row).step(), Drawn::Row(row));
            flow.is_continue()
        };
        match refusals {
            Some(refusals) => pick.adjusted(refusals).unique(rng, count, each),
            None => pick.unique(rng, count, each),
        }
        flow
    }

    #[inline(never)]
    pub(super) fn unique_items<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
        count: u32,
        groups: u32,
    ) -> Flow {
        let mut flow = Flow::Continue(());
        with_bits(groups as usize, &mut |taken| {
            flow = (0..count).try_for_each(|_| self.new_item(rng, scope, index, taken.bits()));
        });
        flow
    }

    /// Rolls a table for an item whose group is not `taken` yet, and takes that.
    fn new_item<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
        taken: Bits<'_>,
    ) -> Flow {
        let is_taken = &|group| taken.contains(group as usize);
        let remaining = Remaining { is_taken, maybe_taken: u64::MAX, filter: self.filter() };
        let Some(place) = remaining.pick(rng, scope, index) else { return Flow::Continue(()) };
        let row = scope.source.plan.view(place);
        let Gives::Nested(nest) = row.gives() else {
            if let Some(group) = row.group() {
                taken.insert(group as usize);
            }
            return self.follow(rng, scope, row.step(), Drawn::Row(place));
        };
        self.sink.enter(scope.source, Drawn::Row(place));
        let target = scope.source.plan.get(nest).target;
        scope.enter(target, |scope, index| self.new_item(rng, scope, index, taken))?;
        self.sink.leave(1);
        Flow::Continue(())
    }
}
