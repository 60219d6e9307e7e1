//! Rolls a plan from top to bottom. Generated types draw in this same order.

use rand_core::Rng;

use super::Source;
use super::filter::Filter;
use crate::pick::{Pick, Share};
use crate::pity::ByName;
use crate::plan::{Gives, Kind, NO_GATE, Nest, Ref, Row, Target};
use crate::sample::{between, quantity_bounds};

/// Finishes a roll that has picked `row`, and has no arguments, no pity and no filter.
#[inline(never)]
pub(super) fn follow<I, R: Rng + ?Sized>(
    source: &Source<'_, I>,
    row: Ref<Row>,
    rng: &mut R,
    mut each: impl FnMut(I, u32),
) {
    let counters = &mut ByName { plan: source.plan, state: None };
    let each = &mut |source: &Source<'_, I>, name, quantity| each(source.make(name), quantity);
    Walker { counters, filter: None, each }.row(rng, source, &source.plan.get(row), &[]);
}

/// Takes the plan, the name id and the quantity of each stack.
pub(super) type Each<'a, I> = &'a mut dyn FnMut(&Source<'_, I>, u32, u32);

pub(super) struct Walker<'w, 'c, 'f, I> {
    pub(super) counters: &'w mut ByName<'c>,
    pub(super) filter: Option<&'w Filter<'f, I>>,
    pub(super) each: Each<'w, I>,
}

impl<I> Walker<'_, '_, '_, I> {
    pub(super) fn table<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        source: &Source<'_, I>,
        index: u32,
        args: &[i64],
    ) {
        filtered(self.filter, source, index, args, |pick| match pick.table.kind {
            Kind::All => self.every_row(rng, source, pick),
            Kind::One => {
                if let Some(row) = pick.roll(rng, self.counters) {
                    self.row(rng, source, &row, args);
                }
            }
        });
    }

    fn every_row<R: Rng + ?Sized>(&mut self, rng: &mut R, source: &Source<'_, I>, all: &Pick<'_>) {
        let gates = all.open_gates(rng, self.counters);
        for row in all.rows() {
            let drops = match row.outcome {
                NO_GATE => matches!(all.share(&row), Share::Chance(chance) if chance.happens(rng)),
                gate => gates.opened(gate),
            };
            if drops {
                self.row(rng, source, &row, all.args);
            }
        }
    }

    fn row<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        source: &Source<'_, I>,
        row: &Row,
        args: &[i64],
    ) {
        let plan = &source.plan;
        let bounds = match row.gives {
            Gives::Nothing => return,
            Gives::Flattened(table) => return self.table(rng, source, table, args),
            Gives::Nested(nest) => return self.nest(rng, source, plan.get(nest), args),
            Gives::Item(low, high) => (low, high),
            Gives::ItemOf(low, high) => {
                quantity_bounds(plan.evaluate(low, args), plan.evaluate(high, args))
            }
        };
        let quantity = between(rng, bounds);
        if quantity != 0 {
            (self.each)(source, row.name, quantity);
        }
    }

    fn nest<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        source: &Source<'_, I>,
        nest: Nest,
        args: &[i64],
    ) {
        let count = between(rng, (nest.low.into(), nest.high.into()));
        source.enter(nest.target, args, |source, index, args| {
            if nest.unique {
                filtered(self.filter, source, index, args, |pick| {
                    pick.unique(rng, count, &mut |rng, row| self.row(rng, source, &row, args));
                });
            } else {
                for _ in 0..count {
                    self.table(rng, source, index, args);
                }
            }
        });
    }
}

/// Calls `body` with a table less the rows that the filter refuses.
#[inline]
fn filtered<I>(
    filter: Option<&Filter<'_, I>>,
    source: &Source<'_, I>,
    index: u32,
    args: &[i64],
    body: impl FnOnce(&Pick<'_>),
) {
    let pick = Pick::new(&source.plan, index, args);
    let is_amended = |filter: &Filter<'_, I>| match pick.table.kind {
        Kind::All => true,
        Kind::One => !filter.leaves_whole(source, &pick),
    };
    let amend;
    match filter {
        Some(filter) if is_amended(filter) => {
            amend = move |row: &Row, share| filter.amend(source, row, share, args);
            body(&Pick { amend: Some(&amend), ..pick });
        }
        _ => body(&pick),
    }
}

impl<'a, I> Source<'a, I> {
    /// Calls `body` with the table that `target` names and the arguments that it gets.
    #[inline]
    pub fn enter<T>(
        &self,
        target: Target,
        args: &[i64],
        body: impl FnOnce(&Source<'a, I>, u32, &[i64]) -> T,
    ) -> T {
        let frame;
        let (source, index, args) = match target {
            Target::Inline(index) => (self, index, args),
            Target::Named(index, passed) => {
                frame = self.plan.frame(passed, args);
                (self, index, &frame[..passed.len()])
            }
            Target::Linked(link) => {
                let table = &self.links[link as usize];
                (&table.source, table.index, &[][..])
            }
        };
        body(source, index, args)
    }
}
