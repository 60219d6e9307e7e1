//! One pick of `unique items`, in a table from which the items so far are gone.
//!
//! Most picks come to an item that is still there. So where it can, a pick is an ordinary alias pick,
//! and looks at the other rows only if that one is spent.

use rand_core::Rng;

use super::Scope;
use super::filter::Filter;
use crate::pick::After;
use crate::plan::{Gives, Ref, Row, RowView};

/// What the earlier picks and a filter leave of the tables.
pub(crate) struct Remaining<'a, I> {
    pub(super) is_taken: &'a dyn Fn(u32) -> bool,
    /// Bit `n % 64` is set if group `n` may be taken, which saves a call for most rows.
    pub(super) maybe_taken: u64,
    pub(super) filter: Option<&'a Filter<'a, I>>,
}

impl<'a, I> Remaining<'a, I> {
    /// `is_taken` tells whether a group is among those `taken`.
    pub(crate) fn unfiltered(taken: &[u32], is_taken: &'a dyn Fn(u32) -> bool) -> Self {
        let maybe_taken = taken.iter().fold(0, |bits, group| bits | 1 << (group % 64));
        Self { is_taken, maybe_taken, filter: None }
    }

    /// Picks a row of a table, or of one that is flattened into it. Only a filter can leave none.
    pub(crate) fn pick<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
    ) -> Option<Ref<Row>> {
        let (pick, is_spent) =
            (scope.pick(index), |row: RowView<'_>| self.is_spent(scope, index, row));
        let refusals = self.filter.and_then(|filter| filter.refusals(scope, index));
        let row = match (refusals, pick.table.alias()) {
            (Some(refusals), _) => {
                pick.adjusted(refusals).without_spent(rng, &is_spent, After::Nothing)
            }
            // A chance that is cut can grow as others go, so an ordinary pick would be no fair start.
            (None, Some(alias)) if !pick.table.is_overfull() => {
                let row = pick.plan.sample(rng, alias);
                return self.keep_or_replace(rng, scope, index, row);
            }
            (None, _) => pick.without_spent(rng, &is_spent, After::Nothing),
        };
        self.leaf(rng, scope, row?)
    }

    /// Finishes a pick whose alias pick gave `drawn`.
    pub(crate) fn keep_or_replace<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
        drawn: Ref<Row>,
    ) -> Option<Ref<Row>> {
        let plan = &scope.source.plan;
        let rows = plan.with_parents(plan.view(drawn));
        let Some(spent) = rows.take_while(|&row| !self.has_any_left(scope, row)).last() else {
            return Some(drawn);
        };
        let index = match spent.parent().map(|row| plan.view(row).gives()) {
            Some(Gives::Flattened(inner)) => inner,
            _ => index,
        };
        let is_spent = |row: RowView<'_>| self.is_spent(scope, index, row);
        let row = scope.pick(index).without_spent(rng, &is_spent, After::SpentRow)?;
        self.leaf(rng, scope, row)
    }

    fn leaf<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        row: Ref<Row>,
    ) -> Option<Ref<Row>> {
        match scope.source.plan.view(row).gives() {
            Gives::Flattened(inner) => self.pick(rng, scope, inner),
            _ => Some(row),
        }
    }

    /// Whether a row of table `index` could be drawn, but for the earlier picks.
    #[inline(always)]
    fn is_spent(&self, scope: &Scope<'_, I>, index: u32, row: RowView<'_>) -> bool {
        let is_free = row.group().is_some_and(|group| self.maybe_taken >> (group % 64) & 1 == 0);
        let has_any_left = is_free && row.is_item() || self.has_any_left(scope, row);
        !has_any_left && self.is_in_play(scope, index, row)
    }

    fn is_in_play(&self, scope: &Scope<'_, I>, index: u32, row: RowView<'_>) -> bool {
        (row.is_sure() || scope.pick(index).written(row).is_possible())
            && self.filter.is_none_or(|filter| filter.keeps(scope, row))
    }

    /// The checker limits the paths that this can follow.
    fn has_any_left(&self, scope: &Scope<'_, I>, row: RowView<'_>) -> bool {
        let Some(target) = scope.source.plan.rolled_by(row) else {
            return !row.group().is_some_and(self.is_taken);
        };
        scope.enter(target, |scope, index| {
            let mut rows = scope.pick(index).rows();
            rows.any(|row| self.is_in_play(scope, index, row) && self.has_any_left(scope, row))
        })
    }
}
