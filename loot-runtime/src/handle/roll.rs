use core::fmt;

use rand_core::Rng;

use super::error::Fault;
use super::filter::Filter;
use super::walker::{Each, Walker};
use super::{Arg, Arguments, RollError, Table};
use crate::pity::{ByName, PityState};

/// A roll of a [`Table`] that is being given its arguments, pity state and filter.
#[must_use = "nothing drops until `roll` or `roll_into` is called"]
pub struct Roll<'a, I = &'static str, F = fn(&I) -> bool> {
    table: Table<'a, I>,
    arguments: Arguments,
    pity: Pity<'a>,
    keep: Option<F>,
}

enum Pity<'a> {
    Unsaid,
    Off,
    On(&'a mut dyn PityState),
}

impl<'a, I> From<Table<'a, I>> for Roll<'a, I> {
    fn from(table: Table<'a, I>) -> Self {
        Self { table, arguments: Arguments::default(), pity: Pity::Unsaid, keep: None }
    }
}

impl<'a, I> Roll<'a, I> {
    /// Keeps only the items for which `keep` is true, at any depth.
    ///
    /// A refused item acts as a false guard: weights, or else `rest`, take its share, and no
    /// chance grows. A sub-table with nothing left drops out of its parent in the same way.
    pub fn filter<F: Fn(&I) -> bool>(self, keep: F) -> Roll<'a, I, F> {
        Roll { table: self.table, arguments: self.arguments, pity: self.pity, keep: Some(keep) }
    }
}

impl<'a, I, F: Fn(&I) -> bool> Roll<'a, I, F> {
    /// Gives the parameter `name` a value. A table without that parameter ignores it, so one
    /// call site can serve every table of a game.
    pub fn arg<'v>(mut self, name: &str, value: impl Into<Arg<'v>>) -> Self {
        self.arguments.set(&self.table.source.plan, self.table.index, name, value.into());
        self
    }

    /// Rolls with pity, and moves the counters in `state`. A table without pity ignores it.
    pub fn pity<'s>(self, state: &'s mut dyn PityState) -> Roll<'s, I, F>
    where
        'a: 's,
    {
        Roll {
            table: self.table,
            arguments: self.arguments,
            pity: Pity::On(state),
            keep: self.keep,
        }
    }

    /// Rolls at the written odds, even if the table has pity.
    pub fn without_pity(mut self) -> Self {
        self.pity = Pity::Off;
        self
    }

    /// Rolls the table, and calls `each` with every item and its quantity.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit, or the table has pity and no state holds its
    /// counters. Nothing is drawn then. A filter that passes its work limit ends the roll early.
    pub fn roll<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        mut each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        self.walk(rng, &mut |source, name, quantity| each(source.make(name), quantity))
    }

    fn walk<R: Rng + ?Sized>(&mut self, rng: &mut R, each: Each<'_, I>) -> Result<(), RollError> {
        let Table { source, index, .. } = &self.table;
        let plan = source.plan;
        let fail = |subject, fault| Err(RollError::new(self.table.name(), subject, fault));
        let args = self.arguments.frame(&plan, *index)?;
        let mut counters = plan.iter(plan.table(*index).counters).map(|id| plan.counter_name(id));
        let state: Option<&mut dyn PityState> = match &mut self.pity {
            Pity::Unsaid if counters.len() != 0 => return fail("", Fault::NoPityState),
            Pity::Unsaid | Pity::Off => None,
            Pity::On(state) => match counters.find(|name| state.misses(name).is_none()) {
                Some(name) => return fail(name, Fault::NoSuchCounter),
                None => Some(&mut **state),
            },
        };
        let with_pity = state.is_some();
        let mut counters = ByName { plan, state };
        let mut walk = |filter: Option<&Filter<'_, I>>| {
            let mut walker = Walker { counters: &mut counters, filter, each };
            walker.table(rng, source, *index, args);
        };
        match &self.keep {
            None => walk(None),
            Some(keep) => {
                if !Filter::run(&plan, keep, with_pity, &mut |filter| walk(Some(filter))) {
                    return fail("", Fault::FilterWork);
                }
            }
        }
        Ok(())
    }

    /// Rolls the table, and adds every item and its quantity to `drops`.
    ///
    /// Use this when the filter reads the inventory that the drops will go into.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn roll_into<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        drops: &mut impl Extend<(I, u32)>,
    ) -> Result<(), RollError> {
        self.roll(rng, |item, quantity| drops.extend([(item, quantity)]))
    }
}

impl<I, F> fmt::Debug for Roll<'_, I, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roll").field("table", &self.table).finish_non_exhaustive()
    }
}

/// Rolls a table for the names of its items, whatever their type. No state means no pity.
pub fn roll_names<'a, I, R: Rng + ?Sized>(
    table: Table<'a, I>,
    arguments: Arguments,
    state: Option<&'a mut dyn PityState>,
    rng: &mut R,
    mut each: impl FnMut(&'static str, u32),
) -> Result<(), RollError> {
    let mut roll = Roll { arguments, pity: state.map_or(Pity::Off, Pity::On), ..Roll::from(table) };
    roll.walk(rng, &mut |source, name, quantity| each(source.plan.name(name), quantity))
}
