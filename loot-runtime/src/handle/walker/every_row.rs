//! Rolls a table in which every row is tried: a struct, or the braces of a stack.

use rand_core::Rng;

use super::{AnyWalker, Walker};
use crate::handle::Scope;
use crate::handle::sink::{Braces, Drawn, Flow, Sink};
use crate::pick::{AnyAdjustment, Share};
use crate::pity::{ByName, Gates};
use crate::plan::{NO_GATE, Odds, RowView};
use crate::properties::Properties;
use crate::sample::Ratio;

impl<I, S: Sink<I> + ?Sized, const FILTERS: bool> Walker<'_, I, S, FILTERS> {
    #[inline(never)]
    pub(super) fn every_row<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
    ) -> Flow {
        let table = scope.source.plan.table_view(index);
        let gates = table.pity().map(|_| self.open_gates(rng, scope, index));
        let rows = table.rows();
        for row in scope.source.plan.views(rows) {
            let is_guaranteed = match row.odds() {
                Odds::PlainChance(numerator, denominator) => {
                    let is_kept = self.filter().is_none_or(|filter| filter.keeps(scope, row));
                    (is_kept && Ratio::of(numerator, denominator).happens(rng)).then_some(false)
                }
                _ => self.passes(rng, scope, row, gates.as_ref()),
            };
            if let Some(is_guaranteed) = is_guaranteed {
                self.row(
                    rng,
                    scope,
                    row.step(),
                    Drawn::of(rows.at(row.index().into()), is_guaranteed),
                )?;
            }
        }
        Flow::Continue(())
    }

    /// Tries any other row. If it drops, this tells whether pity made that certain.
    #[inline(never)]
    fn passes<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        row: RowView<'_>,
        gates: Option<&Gates>,
    ) -> Option<bool> {
        if let Some(gates) = gates.filter(|_| row.outcome() != NO_GATE) {
            return gates.opened(row.outcome()).then(|| gates.guaranteed(row.outcome()));
        }
        let written = scope.source.plan.share(0, row, scope.args);
        let share = self.filter().map_or(written, |filter| filter.adjust(scope, row, written));
        matches!(share, Share::Chance(chance) if chance.happens(rng)).then_some(false)
    }

    #[inline(never)]
    fn open_gates<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
    ) -> Gates {
        let pick = scope.pick(index);
        let Some(filter) = self.filter() else { return pick.open_gates(rng, &mut self.counters) };
        let adjustment: AnyAdjustment<'_> = &|row, written| filter.adjust(scope, row, written);
        pick.adjusted(adjustment).open_gates(rng, &mut self.counters)
    }
}

/// Rolls the braces of one stack. No filter, cap or modifier around the stack reaches into them.
#[inline(never)]
pub(super) fn roll_properties<I, R: Rng + ?Sized>(
    rng: &mut R,
    scope: &Scope<'_, I>,
    table: u32,
    counters: ByName<'_>,
    list: Option<&mut Properties>,
) {
    let scope = &Scope { source: &scope.source.named(), args: scope.args };
    let (mut counters, sink) = (counters, &mut Braces::new(list));
    _ = AnyWalker::new(sink, None, counters.reborrow()).every_row(rng, scope, table);
}
