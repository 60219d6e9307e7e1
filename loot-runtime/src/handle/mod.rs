//! Tables as values.

mod args;
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
mod bound;
mod by_leaf;
mod error;
mod filter;
mod leaves;
#[cfg(feature = "alloc")]
mod listed;
#[cfg(feature = "alloc")]
mod prepared;
mod remaining;
mod roll;
mod sink;
mod source;
mod stack;
mod verdicts;
mod walker;

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use rand_core::Rng;

pub use args::{Arg, Arguments};
#[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
pub use bound::BoundTable;
pub use by_leaf::LeafFilter;
pub use error::{RollError, RollErrorKind};
pub use leaves::PossibleItems;
#[cfg(feature = "alloc")]
pub use listed::Listed;
#[cfg(feature = "alloc")]
pub use prepared::Filtered;
pub(crate) use remaining::Remaining;
pub(crate) use roll::roll_with_frame;
pub use roll::{Roll, roll_into_sink};
pub use sink::{Drawn, Flow, Sink};
pub use source::{ItemList, ItemMaker, Scope, Source};
pub use stack::Stack;

use crate::pity::{ByName, PityState};
use crate::plan::Step;
use crate::sample::alias::Landing;
use crate::typed::traits::Generator;
use sink::EachItem;
use walker::Walker;

/// A `Copy` handle to any table whose items are `I`: inline, baked or loaded.
///
/// Rolling never allocates, and gives the same drops for the same words as the typed `roll`.
/// [`arg`](Self::arg), [`pity`](Self::pity) and [`filter`](Self::filter) start a [`Roll`] that
/// takes more.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::{RollError, Table}; }
/// use loot_table::{RollError, Table};
/// # use rand_core::Rng;
///
/// struct Monster {
///     loot: Table<'static>, // such as `Goblin::table()`
/// }
///
/// fn on_death(monster: &Monster, rng: &mut impl Rng) -> Result<(), RollError> {
///     monster.loot.roll(rng, |item, quantity| println!("{quantity} x {item}"))
/// }
/// ```
pub struct Table<'a, I = &'static str> {
    source: Source<'a, I>,
    index: u32,
    /// How a roll starts, or [`Step::NOTHING`] if it needs arguments or a pity state.
    opening: Step,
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
    pub fn roll<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        mut each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        let Some(columns) = self.opening.pick() else { return self.walk(rng, None, each) };
        // One pick of one stack is the commonest roll, and is done before a walker could be set up.
        let (step, landing) = self.source.plan.land(rng, columns);
        match step.stack() {
            Some((_, 0)) => {}
            Some((name, quantity)) => each(self.source.make(name), quantity),
            None => return self.walk(rng, Some((step, landing)), each),
        }
        Ok(())
    }

    /// Rolls the table, or finishes the roll whose first pick has `landed`.
    #[inline(never)]
    fn walk<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        landed: Option<(Step, Landing)>,
        each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        let (sink, scope) = (&mut EachItem(each), &Scope { source: &self.source, args: &[] });
        let mut walker = Walker::<_, _, false>::new(sink, None, ByName::OFF);
        _ = match landed {
            Some((step, landing)) => walker.row(rng, scope, step, Drawn::Landing(landing)),
            None if self.opening == Step::NOTHING => return Err(self.missing_input()),
            None => walker.table(rng, scope, self.index),
        };
        Ok(())
    }

    /// What a roll with no arguments and no pity state lacks.
    #[cold]
    fn missing_input(&self) -> RollError {
        let missing = Arguments::default().frame(&self.source.plan, self.index).err();
        missing.unwrap_or(RollError::new(self.name(), "", error::Fault::NoPityState))
    }

    /// Rolls the table, and adds every item and its quantity to `drops`.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn roll_into<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        drops: &mut impl Extend<(I, u32)>,
    ) -> Result<(), RollError> {
        self.roll(rng, |item, quantity| drops.extend([(item, quantity)]))
    }

    /// Rolls the table, and gives every item and its quantity in a new list (feature `alloc`).
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    #[cfg(feature = "alloc")]
    pub fn drops<R: Generator + ?Sized>(&self, rng: &mut R) -> Result<Vec<(I, u32)>, RollError> {
        let mut drops = Vec::new();
        self.roll_into(rng, &mut drops).map(|()| drops)
    }

    /// Rolls the table, and calls `each` with every [`Stack`]. The items are those that
    /// [`roll`](Self::roll) gives for the same words.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn roll_stacks<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        each: impl FnMut(Stack<'_, I>),
    ) -> Result<(), RollError> {
        Roll::from(*self).roll_stacks(rng, each)
    }

    /// Starts a roll with an argument. See [`Roll::arg`].
    #[inline(always)]
    pub fn arg<'v>(self, name: &str, value: impl Into<Arg<'v>>) -> Roll<'a, I> {
        Roll::from(self).arg(name, value)
    }

    /// Starts a roll with a pity state. See [`Roll::pity`].
    #[inline(always)]
    pub fn pity(self, state: &'a mut dyn PityState) -> Roll<'a, I> {
        Roll::from(self).pity(state)
    }

    /// Starts a roll at the written odds. See [`Roll::without_pity`].
    pub fn without_pity(self) -> Roll<'a, I> {
        Roll::from(self).without_pity()
    }

    /// Starts a roll with a filter. See [`Roll::filter`].
    #[inline(always)]
    pub fn filter<F: Fn(&I) -> bool>(self, keep: F) -> Roll<'a, I, F> {
        Roll::from(self).with_filter(|_| keep)
    }
}

impl<I> Clone for Table<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Table<'_, I> {}

/// Handles are equal if they come from one declaration, or from one table of one loaded `Tables`.
impl<I> PartialEq for Table<'_, I> {
    fn eq(&self, other: &Self) -> bool {
        (self.source.plan.id(), self.index) == (other.source.plan.id(), other.index)
    }
}

impl<I> Eq for Table<'_, I> {}

impl<I> Hash for Table<'_, I> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.source.plan.id(), self.index).hash(hasher);
    }
}

impl<I> fmt::Debug for Table<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Table").field(&self.name()).finish()
    }
}
