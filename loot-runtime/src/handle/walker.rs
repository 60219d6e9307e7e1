//! Rolls a plan from top to bottom. Generated types draw in this same order.

use rand_core::Rng;

use super::filter::Filter;
use super::{Source, Table};
use crate::pick::{Pick, Share};
use crate::pity::ByName;
use crate::plan::{Gives, NO_GATE, Nest, Row, Target};
use crate::sample::{between, quantity_bounds};

/// Rolls a table that has no parameters and no pity.
#[inline(always)]
pub(super) fn roll_plain<I, R: Rng + ?Sized>(
    table: &Table<'_, I>,
    rng: &mut R,
    each: &mut impl FnMut(I, u32),
) {
    let Table { source, index } = table;
    let plan = &source.plan;
    // One pick of one item is the commonest roll, and needs no walker.
    let picked = plan.table(*index).alias.map(|alias| plan.sample(rng, alias));
    let mut each = |source: &Source<'_, I>, name, quantity| each(source.make(name), quantity);
    if let Some(Row { name, gives: Gives::Item(low, high), .. }) = picked {
        return give(source, name, between(rng, (low, high)), &mut each);
    }
    let counters = &mut ByName { plan: *plan, state: None };
    let mut walker = Walker { counters, filter: None, each: &mut each };
    match picked {
        Some(row) => walker.row(rng, source, &row, &[]),
        None => walker.table(rng, source, *index, &[]),
    }
}

/// Takes the plan, the name id and the quantity of each stack.
pub(super) type Each<'a, I> = &'a mut dyn FnMut(&Source<'_, I>, u32, u32);

#[inline(always)]
fn give<I>(source: &Source<'_, I>, name: u32, quantity: u32, each: Each<'_, I>) {
    if quantity != 0 {
        each(source, name, quantity);
    }
}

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
        filtered(self.filter, source, index, args, |pick| {
            if pick.table.all {
                self.every_row(rng, source, pick);
            } else if let Some(row) = pick.roll(rng, self.counters) {
                self.row(rng, source, &row, args);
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
        give(source, row.name, between(rng, bounds), self.each);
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
    let amend;
    match filter {
        Some(filter) if pick.table.all || !filter.leaves_whole(source, &pick) => {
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
