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
        let gates = match table.pity() {
            Some(_) => self.open_gates(rng, scope, index),
            None => Gates::default(),
        };
        let rows = table.rows();
        for (position, row) in scope.source.plan.views(rows).enumerate() {
            let drops = match row.odds() {
                Odds::PlainChance(numerator, denominator) => {
                    self.filter().is_none_or(|filter| filter.keeps(scope, row))
                        && Ratio::of(numerator, denominator).happens(rng)
                }
                _ if row.outcome() == NO_GATE => self.passes(rng, scope, row),
                _ => gates.opened(row.outcome()),
            };
            if drops {
                let drawn = Drawn::of(rows.at(position), gates.guaranteed(row.outcome()));
                self.row(rng, scope, row.step(), drawn)?;
            }
        }
        Flow::Continue(())
    }

    /// Tries a row that has a chance of its own.
    #[inline(never)]
    fn passes<R: Rng + ?Sized>(&self, rng: &mut R, scope: &Scope<'_, I>, row: RowView<'_>) -> bool {
        let written = scope.source.plan.share(0, row, scope.args);
        let share = self.filter().map_or(written, |filter| filter.adjust(scope, row, written));
        matches!(share, Share::Chance(chance) if chance.happens(rng))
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
