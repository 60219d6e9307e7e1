//! The quantity and the braces of a row with a table, which apply to each stack from that table.

use core::iter::successors;

use rand_core::Rng;

use super::every_row::roll_properties;
use super::{AnyWalker, Walker};
use crate::handle::Scope;
use crate::handle::sink::{Drawn, Flow, Sink};
use crate::plan::{Amount, Nest, Ref, RowView};

/// What one row does to the stacks beneath it. The walker carries it down to them.
pub(in crate::handle) struct Modifier<'a> {
    /// That of the row.
    scope: Scope<'a, &'static str>,
    multiplier: Amount,
    braces: Option<u32>,
    /// That of the nearest row above which has one.
    outer: Option<&'a Modifier<'a>>,
}

impl<I, S: Sink<I> + ?Sized, const FILTERS: bool> Walker<'_, I, S, FILTERS> {
    /// Rolls the table of a row that modifies its stacks.
    #[inline(never)]
    pub(super) fn enter_modified<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        row: RowView<'_>,
        (nest, multiplier): (Ref<Nest>, Ref<Amount>),
        drawn: Drawn,
    ) -> Flow {
        let source = &scope.source.named();
        let modifier = &Modifier {
            scope: Scope { source, args: scope.args },
            multiplier: scope.source.plan.get(multiplier),
            braces: row.properties(),
            outer: self.modifier(),
        };
        let (filter, counters) = (self.filter(), self.counters.reborrow());
        let mut walker =
            AnyWalker { sink: &mut self.sink, filter, counters, modifier: Some(modifier) };
        walker.enter(rng, scope, row.step(), Some(nest), drawn)
    }

    /// Gives a stack that lies beneath modifiers, from its own quantity and its own `braces`.
    ///
    /// The quantity is settled first, so that a stack of 0 rolls no braces and moves no pity.
    #[inline(never)]
    pub(super) fn give_modified<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        scope: &Scope<'_, I>,
        drawn: Drawn,
        (name, mut quantity): (u32, u32),
        braces: Option<u32>,
    ) -> Flow {
        let modifiers = successors(self.modifier(), |modifier| modifier.outer);
        for Modifier { scope, multiplier, .. } in modifiers.clone() {
            if quantity != 0 {
                let factor = scope.source.plan.draw(rng, *multiplier, scope.args);
                quantity = quantity.saturating_mul(factor);
            }
        }
        if quantity != 0 && (braces.is_some() || modifiers.clone().any(|it| it.braces.is_some())) {
            let mut list = self.sink.properties();
            if let Some(table) = braces {
                roll_properties(rng, scope, table, self.counters.reborrow(), list.as_deref_mut());
            }
            for (scope, table) in modifiers.filter_map(|it| Some((&it.scope, it.braces?))) {
                roll_properties(rng, scope, table, self.counters.reborrow(), list.as_deref_mut());
            }
        }
        self.give(scope, drawn, name, quantity)
    }
}
