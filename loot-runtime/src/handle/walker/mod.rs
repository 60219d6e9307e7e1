//! Rolls a plan from top to bottom. Generated types draw in this same order.

mod every_row;
mod modifier;
mod unique;

use rand_core::Rng;

use super::Scope;
use super::filter::Filter;
use super::sink::{Capped, Drawn, Flow, Sink};
use crate::pick::AnyAdjustment;
use crate::pity::{ByName, Counters};
use crate::plan::{Columns, Gives, Kind, Nest, Ref, Removes, Row, Step};
use every_row::roll_properties;
use modifier::Modifier;

/// The walker of filters, caps, modifiers and properties. Its sink is behind a call, so that a
/// program has one copy of it.
pub(super) type AnyWalker<'w, 's, I> = Walker<'w, I, dyn Sink<I> + 's, true>;

/// `FILTERS` says whether there can be a filter or a modifier, so that other rolls never ask.
///
/// The generator is no field: as an argument, the optimiser knows that nothing else touches it.
pub(super) struct Walker<'w, I, S: ?Sized, const FILTERS: bool> {
    sink: &'w mut S,
    filter: Option<&'w Filter<'w, I>>,
    counters: ByName<'w>,
    modifier: Option<&'w Modifier<'w>>,
}

impl<'w, I, S: Sink<I> + ?Sized, const FILTERS: bool> Walker<'w, I, S, FILTERS> {
    /// One for a roll that starts here.
    #[inline(always)]
    pub(super) fn new(
        sink: &'w mut S,
        filter: Option<&'w Filter<'w, I>>,
        counters: ByName<'w>,
    ) -> Self {
        Self { sink, filter, counters, modifier: None }
    }

    #[inline(always)]
    fn modifier(&self) -> Option<&'w Modifier<'w>> {
        if FILTERS { self.modifier } else { None }
    }

    #[inline(always)]
    fn filter(&self) -> Option<&'w Filter<'w, I>> {
        if FILTERS { self.filter } else { None }
    }

    /// Rolls once the table that `step` starts.
    #[inline(always)]
    pub(super) fn open<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        step: Step,
    ) -> Flow {
        match step.pick() {
            Some(columns) => self.descend(rng, scope, columns),
            None => self.table(rng, scope, step.table()),
        }
    }

    /// Makes picks with fixed odds, each in the table that the last one gave.
    #[inline(always)]
    fn descend<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        columns: Columns,
    ) -> Flow {
        match self.filter() {
            Some(filter) => self.descend_filtered(rng, scope, columns, filter),
            None => self.descend_by(rng, scope, columns, None),
        }
    }

    #[inline(never)]
    fn descend_filtered<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        columns: Columns,
        filter: &Filter<'_, I>,
    ) -> Flow {
        self.descend_by(rng, scope, columns, Some(filter))
    }

    #[inline(always)]
    fn descend_by<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        mut columns: Columns,
        filter: Option<&Filter<'_, I>>,
    ) -> Flow {
        let (plan, mut entered) = (&scope.source.plan, 0);
        loop {
            let (step, drawn) = 'pick: {
                if let Some(filter) = filter {
                    let index = plan.get(columns.alias()).table;
                    if let Some(refusals) = filter.refusals(scope, index) {
                        let Some(row) = scope.pick(index).adjusted(refusals).walk(rng) else {
                            self.sink.leave(entered);
                            return Flow::Continue(());
                        };
                        break 'pick (plan.view(row).step(), Drawn::Row(row));
                    }
                }
                let (step, landing) = plan.land_or_walk(rng, columns);
                (step, Drawn::Landing(landing))
            };
            let Some(next) = step.pick() else {
                self.follow(rng, scope, step, drawn)?;
                if entered != 0 {
                    self.sink.leave(entered);
                }
                return Flow::Continue(());
            };
            self.sink.enter(scope.source, drawn);
            (columns, entered) = (next, entered + 1);
        }
    }

    /// The same as [`row`](Self::row), in less code.
    #[inline(always)]
    fn follow<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        step: Step,
        drawn: Drawn,
    ) -> Flow {
        match step.stack() {
            Some(stack) if self.modifier().is_some() => {
                self.give_modified(rng, scope, drawn, stack, None)
            }
            Some((name, quantity)) => self.give(scope, drawn, name, quantity),
            None => self.read_row(rng, scope, step, drawn),
        }
    }

    #[inline(always)]
    fn give(&mut self, scope: &Scope<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow {
        if quantity == 0 {
            self.sink.empty(scope.source, drawn);
            return Flow::Continue(());
        }
        self.sink.stack(scope.source, drawn, name, quantity)
    }

    #[inline(never)]
    fn read_row<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        step: Step,
        drawn: Drawn,
    ) -> Flow {
        let plan = &scope.source.plan;
        let Some(row) = step.row().map(|row| plan.view(row)) else {
            return self.enter(rng, scope, step, None, drawn);
        };
        if let Gives::Item(amount) = row.gives() {
            let quantity = plan.draw(rng, amount, scope.args);
            if self.modifier().is_some() {
                let stack = (row.name(), quantity);
                return self.give_modified(rng, scope, drawn, stack, row.properties());
            }
            if let Some(table) = row.properties().filter(|_| quantity != 0) {
                roll_properties(
                    rng,
                    scope,
                    table,
                    self.counters.reborrow(),
                    self.sink.properties(),
                );
            }
            return self.give(scope, drawn, row.name(), quantity);
        }
        let nest = if let Gives::Nested(nest) = row.gives() { Some(nest) } else { None };
        match nest.and_then(|nest| Some((nest, plan.get(nest).multiplier?))) {
            Some(modified) => self.enter_modified(rng, scope, row, modified, drawn),
            None => self.enter(rng, scope, step, nest, drawn),
        }
    }

    /// Rolls what `nest` says, or else the table that `step` starts.
    #[inline(never)]
    fn enter<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        step: Step,
        nest: Option<Ref<Nest>>,
        drawn: Drawn,
    ) -> Flow {
        self.sink.enter(scope.source, drawn);
        match nest {
            Some(nest) => self.nest(rng, scope, nest)?,
            None => self.open(rng, scope, step)?,
        }
        self.sink.leave(1);
        Flow::Continue(())
    }

    /// Gives what a row that was drawn yields. A pick beneath it takes no call.
    #[inline(always)]
    pub(super) fn row<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        step: Step,
        drawn: Drawn,
    ) -> Flow {
        let Some(columns) = step.pick() else {
            return self.follow(rng, scope, step, drawn);
        };
        self.sink.enter(scope.source, drawn);
        self.descend(rng, scope, columns)?;
        self.sink.leave(1);
        Flow::Continue(())
    }

    #[inline(always)]
    fn nest<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        nest: Ref<Nest>,
    ) -> Flow {
        let Nest { target, rolls, removes, .. } = scope.source.plan.get(nest);
        let count = scope.source.plan.draw(rng, rolls, scope.args);
        if count == 0 {
            self.sink.no_rolls();
        }
        scope.enter(target, |scope, index| {
            match removes {
                Removes::Nothing => {}
                Removes::Entry => return self.unique(rng, scope, index, count),
                Removes::Item(groups) => {
                    return self.unique_items(rng, scope, index, count, groups);
                }
            }
            let step = scope.source.plan.table_view(index).step();
            for _ in 0..count {
                self.open(rng, scope, step)?;
            }
            Flow::Continue(())
        })
    }

    #[inline(always)]
    pub(super) fn table<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
    ) -> Flow {
        match scope.source.plan.table_view(index).cap() {
            Some(cap) => self.capped(rng, scope, index, cap),
            None => self.rows(rng, scope, index),
        }
    }

    #[inline(always)]
    fn rows<R: Rng + ?Sized>(&mut self, rng: &mut R, scope: &Scope<'_, I>, index: u32) -> Flow {
        match scope.source.plan.table_view(index).kind() {
            Kind::One => self.one_row(rng, scope, index),
            Kind::All => self.every_row(rng, scope, index),
            Kind::First => self.first_row(rng, scope, index),
        }
    }

    #[inline(never)]
    fn capped<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
        cap: u32,
    ) -> Flow {
        let (filter, modifier) = (self.filter(), self.modifier());
        let mut sink = Capped::new(&mut self.sink, cap);
        // No pity lies beneath a cap.
        _ = AnyWalker { sink: &mut sink, filter, counters: ByName::OFF, modifier }
            .rows(rng, scope, index);
        sink.finish()
    }

    #[inline(never)]
    fn one_row<R: Rng + ?Sized>(&mut self, rng: &mut R, scope: &Scope<'_, I>, index: u32) -> Flow {
        let pick = scope.pick(index);
        let picked = match self.filter().and_then(|filter| filter.refusals(scope, index)) {
            Some(refusals) => pick.adjusted(refusals).roll(rng, &mut self.counters),
            None => pick.roll(rng, &mut self.counters),
        };
        self.picked(rng, scope, picked)
    }

    #[inline(never)]
    fn first_row<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        index: u32,
    ) -> Flow {
        let pick = scope.pick(index);
        let picked = match self.filter() {
            Some(filter) => {
                let adjustment: AnyAdjustment<'_> =
                    &|row, written| filter.adjust(scope, row, written);
                pick.adjusted(adjustment).first(rng, &mut self.counters)
            }
            None => pick.first(rng, &mut self.counters),
        };
        self.picked(rng, scope, picked)
    }

    #[inline(always)]
    fn picked<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        row: Option<Ref<Row>>,
    ) -> Flow {
        let Some(row) = row else { return Flow::Continue(()) };
        let drawn = Drawn::of(row, self.counters.take_guarantee());
        self.row(rng, scope, scope.source.plan.view(row).step(), drawn)
    }
}
