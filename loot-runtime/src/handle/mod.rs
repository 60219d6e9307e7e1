//! Tables as values.

mod args;
mod error;
mod filter;
mod roll;
mod walker;

use core::fmt;

use rand_core::Rng;

pub use args::{Arg, Arguments};
pub use error::RollError;
pub use roll::{Roll, roll_names};

use crate::pity::PityState;
use crate::plan::{Landing, Plan};
use crate::sample::alias::land;

/// A `Copy` handle to any table whose items are `I`: inline, baked or loaded.
///
/// Rolling never allocates, and gives the same drops for the same words as the typed `roll`.
/// [`arg`](Self::arg), [`pity`](Self::pity) and [`filter`](Self::filter) start a [`Roll`] that
/// takes more.
pub struct Table<'a, I = &'static str> {
    source: Source<'a, I>,
    index: u32,
    /// What the commonest roll reads, found in advance.
    columns: (&'a [u8], u32),
}

/// A plan, with what it needs to yield items of type `I`.
pub struct Source<'a, I> {
    /// The tables.
    pub plan: Plan<'a>,
    /// Makes the item of a leaf from the text and the id of its name.
    pub item: fn(&'static str, u32) -> I,
    /// The tables of other plans that this one rolls.
    pub links: &'a [Table<'a, I>],
}

impl<'a> Source<'a, &'static str> {
    /// A plan whose items are its names.
    pub const fn of_names(plan: Plan<'a>) -> Self {
        Self { plan, item: |name, _| name, links: &[] }
    }
}

impl<'a, I> Source<'a, I> {
    /// The handle of the table with this index.
    pub const fn table(self, index: u32) -> Table<'a, I> {
        Table { source: self, index, columns: self.plan.plain_columns(index) }
    }

    #[inline(always)]
    fn make(&self, name: u32) -> I {
        (self.item)(self.plan.name(name), name)
    }

    /// Takes a handle apart.
    pub const fn of(table: Table<'a, I>) -> (Self, u32) {
        (table.source, table.index)
    }
}

impl<'a, I> Table<'a, I> {
    /// The table's name.
    pub fn name(&self) -> &'static str {
        let plan = &self.source.plan;
        plan.name(plan.table(self.index).name)
    }

    /// The names of the table's parameters, in order.
    pub fn params(&self) -> impl Iterator<Item = &'static str> + use<'a, I> {
        let plan = self.source.plan;
        plan.iter(plan.table(self.index).params).map(move |param| plan.name(param.name))
    }

    /// Whether a roll can reach an entry with pity.
    pub fn has_pity(&self) -> bool {
        !self.source.plan.table(self.index).counters.is_empty()
    }

    /// Rolls the table, and calls `each` with every item and its quantity.
    ///
    /// # Errors
    ///
    /// If the table has parameters or pity. Nothing is drawn then.
    #[inline]
    pub fn roll<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        mut each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        // One pick of one item is the commonest roll, and needs no walker.
        let Self { source, index, columns: (bytes, count @ 1..) } = self else {
            return self.walk(rng, each);
        };
        let tie_digit =
            |word, depth| source.plan.tie_digit(source.plan.table(*index).alias?, word, depth);
        let Landing { row, single } = land(rng, bytes, *count as usize, tie_digit);
        match source.plan.names.get(single as usize) {
            Some(name) => each((source.item)(name, single), 1),
            None => walker::follow(source, row, rng, each),
        }
        Ok(())
    }

    #[inline(never)]
    fn walk<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        Roll::from(*self).roll(rng, each)
    }

    /// Rolls the table, and adds every item and its quantity to `drops`.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn roll_into<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        drops: &mut impl Extend<(I, u32)>,
    ) -> Result<(), RollError> {
        self.roll(rng, |item, quantity| drops.extend([(item, quantity)]))
    }

    /// Starts a roll with an argument. See [`Roll::arg`].
    pub fn arg<'v>(self, name: &str, value: impl Into<Arg<'v>>) -> Roll<'a, I> {
        Roll::from(self).arg(name, value)
    }

    /// Starts a roll with a pity state. See [`Roll::pity`].
    pub fn pity(self, state: &'a mut dyn PityState) -> Roll<'a, I> {
        Roll::from(self).pity(state)
    }

    /// Starts a roll at the written odds. See [`Roll::without_pity`].
    pub fn without_pity(self) -> Roll<'a, I> {
        Roll::from(self).without_pity()
    }

    /// Starts a roll with a filter. See [`Roll::filter`].
    pub fn filter<F: Fn(&I) -> bool>(self, keep: F) -> Roll<'a, I, F> {
        Roll::from(self).filter(keep)
    }
}

impl<I> Clone for Source<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Source<'_, I> {}

impl<I> fmt::Debug for Source<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

impl<I> Clone for Table<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Table<'_, I> {}

impl<I> fmt::Debug for Table<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
