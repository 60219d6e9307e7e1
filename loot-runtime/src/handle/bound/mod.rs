//! A table with its arguments and its filter worked in.
//!
//! Binding writes a plan of its own, with no parameters, links or filter. The one walker rolls that
//! like any other, so no rule is written a second time.

mod amounts;
mod binder;
mod picks;
mod pity_pick;
mod writer;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use rand_core::Rng;

use self::binder::Binder;
use self::pity_pick::PityPick;
use self::writer::{Overflow, Writer};
use super::error::Fault;
use super::filter::{Filter, Keep};
use super::roll::joined;
use super::sink::{Drawn, Flow, Sink};
use super::stack::EachStack;
use super::verdicts::Verdicts;
use super::walker::Walker;
use super::{ItemMaker, Listed, Roll, RollError, Scope, Source, Stack, Table};
use crate::pity::{PityMap, Store};
use crate::plan::{Plan, Ref, Step};
use crate::properties::Properties;
use crate::typed::traits::Generator;

/// The largest plan that is bound.
pub(super) const MOST_BYTES: usize = 128 << 20;

/// A table to keep, with its arguments and its filter worked in (feature `alloc`).
///
/// It borrows nothing, can be shared between threads, and is cheap to clone. It keeps its odds when
/// the tables that it came from are reloaded or dropped. A roll cannot fail, and gives the drops of
/// the [`Roll`] that it was bound from. It allocates nothing, except that a [`PityMap`] does the
/// first time that a counter moves.
///
/// ```
/// # mod loot_table { pub use loot_runtime::{handle::{BoundTable, RollError, Table}, pity::PityMap}; }
/// use loot_table::{BoundTable, PityMap, RollError, Table};
/// # use rand_core::Rng;
///
/// struct Monster {
///     loot: BoundTable,
/// }
///
/// fn spawn(orc: Table<'_>, depth: u8) -> Result<Monster, RollError> {
///     Ok(Monster { loot: orc.arg("depth", depth).filter(|item| *item != "Map").bind()? })
/// }
///
/// fn on_death(monster: &Monster, rng: &mut impl Rng, pity: &mut PityMap) {
///     monster.loot.roll(rng, pity, |item, quantity| println!("{quantity} x {item}"));
/// }
/// ```
pub struct BoundTable<I = &'static str>(Arc<Bound<I>>);

struct Bound<I> {
    bytes: Box<[u8]>,
    names: Box<[&'static str]>,
    items: Listed<I>,
    name: &'static str,
    /// How a roll starts with pity, unless it has none or was bound without.
    with_pity: Option<Step>,
    /// A filter can treat a row otherwise when only pity would draw it.
    without_pity: Step,
    /// The first pick of a roll with pity, if that pity is simple.
    pity_pick: Option<PityPick>,
}

impl<I: Clone + Sync + 'static> Table<'_, I> {
    /// Makes a table to keep (feature `alloc`). See [`Roll::bind`].
    ///
    /// # Errors
    ///
    /// If the table has parameters.
    pub fn bind(self) -> Result<BoundTable<I>, RollError> {
        Roll::from(self).bind()
    }
}

impl<I: Clone + Sync + 'static, F: Fn(&I) -> bool> Roll<'_, I, F> {
    /// Does once all that does not depend on the generator, and gives a table to keep (feature `alloc`).
    ///
    /// It copies the tables that a roll can reach, with their odds at these arguments and without
    /// what the filter refuses. When the filter would answer differently, bind again. A pity state
    /// is not kept, but [`without_pity`](Self::without_pity) is.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit, or the filter or the copy passes its work limit.
    pub fn bind(&self) -> Result<BoundTable<I>, RollError> {
        let Table { source, index, .. } = &self.table;
        let scope = &Scope { source, args: self.arguments.frame(&source.plan, *index)? };
        let with_pity = self.table.has_pity() && !matches!(self.pity, Some(Store::Off));
        let mut both = None;
        let keep = joined(self.keep.as_ref(), self.prepared, &mut both);
        let job = Job { scope, index: *index, with_pity, keep, rescales: self.rescales };
        let bound = job.run().map_err(|fault| RollError::new(self.table.name(), "", fault))?;
        Ok(BoundTable(Arc::new(bound)))
    }
}

/// What is to be bound. It has no type of a filter, so that each use does not compile a binder.
struct Job<'a, I> {
    scope: &'a Scope<'a, I>,
    index: u32,
    with_pity: bool,
    keep: Option<&'a dyn Keep<I>>,
    rescales: bool,
}

impl<I: Clone + Sync + 'static> Job<'_, I> {
    fn run(&self) -> Result<Bound<I>, Fault> {
        // A plan's tables lie at its start, and their number is only known at its end.
        let mut tables = 16;
        loop {
            match self.attempt(Writer::new(tables)) {
                Ok(bound) => return Ok(bound),
                Err(Overflow::Tables) => tables *= 8,
                Err(Overflow::Bytes) => return Err(Fault::BindWork),
                Err(Overflow::Filter) => return Err(Fault::FilterWork),
            }
        }
    }

    fn attempt(&self, mut writer: Writer) -> Result<Bound<I>, Overflow> {
        let mut items = Vec::new();
        let without_pity = self.root(&mut writer, &mut items, false)?;
        let with_pity = match (self.with_pity, self.keep) {
            (true, Some(_)) => Some(self.root(&mut writer, &mut items, true)?),
            (with_pity, _) => with_pity.then_some(without_pity),
        };
        let pity_pick = with_pity.and_then(|step| PityPick::of(&writer.plan(), step));
        let plan = &self.scope.source.plan;
        let (name, (bytes, names)) = (plan.name(plan.table(self.index).name), writer.finish());
        Ok(Bound {
            bytes,
            names,
            items: Listed::new(items),
            name,
            with_pity,
            without_pity,
            pity_pick,
        })
    }

    fn root(
        &self,
        writer: &mut Writer,
        items: &mut Vec<Option<I>>,
        with_pity: bool,
    ) -> Result<Step, Overflow> {
        let mut root = Err(Overflow::Filter);
        writer.forget_tables();
        let is_within_limit = Verdicts::lend(&self.scope.source.plan, |verdicts| {
            let filter =
                self.keep.map(|keep| Filter { keep, with_pity, rescales: self.rescales, verdicts });
            let mut binder = Binder { writer, filter: filter.as_ref(), items: Some(items) };
            root = binder.table(self.scope, self.index, None);
        });
        match is_within_limit {
            true => Ok(writer.plan().table_view(root?).step()),
            false => Err(Overflow::Filter),
        }
    }
}

impl<I> BoundTable<I> {
    /// The table's name.
    pub fn name(&self) -> &'static str {
        self.0.name
    }
}

impl<I: Clone> BoundTable<I> {
    /// Rolls the table, and calls `each` with every item and its quantity. It moves the counters in
    /// `pity`, if the table has any.
    #[inline]
    pub fn roll<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        pity: &mut PityMap,
        each: impl FnMut(I, u32),
    ) {
        self.0.roll(rng, Some(pity), each);
    }

    /// Rolls the table at its written odds.
    #[inline]
    pub fn roll_without_pity<R: Generator + ?Sized>(&self, rng: &mut R, each: impl FnMut(I, u32)) {
        self.0.roll(rng, None, each);
    }

    /// Rolls the table, and calls `each` with every [`Stack`]. The items are those that
    /// [`roll`](Self::roll) gives for the same words.
    #[inline]
    pub fn roll_stacks<R: Generator + ?Sized>(
        &self,
        rng: &mut R,
        pity: &mut PityMap,
        each: impl FnMut(Stack<'_, I>),
    ) {
        let source = &Source::unlinked(self.0.plan(), ItemMaker::List(self.0.items.erased()));
        let properties = &mut Properties::new();
        self.0.walk(rng, source, Some(pity), None, &mut EachStack::new(source, properties, each));
    }

    /// Rolls the table, and gives every item and its quantity in a new list.
    #[must_use = "the roll has moved the generator and the counters, so these are its only drops"]
    pub fn drops<R: Generator + ?Sized>(&self, rng: &mut R, pity: &mut PityMap) -> Vec<(I, u32)> {
        let mut drops = Vec::new();
        self.roll(rng, pity, |item, quantity| drops.push((item, quantity)));
        drops
    }
}

impl<I: Clone> Bound<I> {
    /// Picks that end in one stack are the commonest roll, and are done before a walker could be set up.
    #[inline(always)]
    fn roll<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        mut pity: Option<&mut PityMap>,
        mut each: impl FnMut(I, u32),
    ) {
        let plan = &self.plan();
        let mut step = match (&self.pity_pick, pity.as_deref_mut()) {
            (Some(pick), Some(pity)) => pick.roll(rng, plan, pity),
            _ if self.with_pity.is_none() && self.without_pity.pick().is_some() => {
                self.without_pity
            }
            _ => return self.finish(rng, pity, None, each),
        };
        while let Some(columns) = step.pick() {
            step = plan.land_or_walk(rng, columns).0;
        }
        match step.stack() {
            Some((_, 0)) => {}
            Some((name, quantity)) => each(self.items.get(name).clone(), quantity),
            None => self.finish(rng, pity, Some(step), each),
        }
    }

    #[inline(never)]
    fn finish<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        pity: Option<&mut PityMap>,
        picked: Option<Step>,
        each: impl FnMut(I, u32),
    ) {
        let sink = &mut EachItem { items: &self.items, each };
        self.walk(rng, &Source::of_names(self.plan()), pity, picked, sink);
    }

    #[inline(always)]
    fn plan(&self) -> Plan<'_> {
        Plan { bytes: &self.bytes, names: &self.names }
    }

    /// Rolls the table, or goes on from the step that its first picks gave.
    #[inline(always)]
    fn walk<Item, R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        source: &Source<'_, Item>,
        pity: Option<&mut PityMap>,
        picked: Option<Step>,
        sink: &mut impl Sink<Item>,
    ) {
        let (step, mut store) = match self.with_pity.zip(pity) {
            Some((step, pity)) => (step, Store::Map(pity)),
            None => (self.without_pity, Store::Off),
        };
        let mut walker = Walker::<_, _, false>::new(sink, None, store.by_name());
        let scope = &Scope { source, args: &[] };
        _ = match picked {
            // Only the sink of items comes this way, and that never asks which row was drawn.
            Some(step) => walker.row(rng, scope, step, Drawn::Row(Ref::at(0))),
            None => walker.open(rng, scope, step),
        };
    }
}

/// Hands each item to a function. Unlike a handle, it knows the type of its list, which saves a call.
struct EachItem<'a, I, F> {
    items: &'a Listed<I>,
    each: F,
}

impl<I: Clone, F: FnMut(I, u32)> Sink<&'static str> for EachItem<'_, I, F> {
    #[inline(always)]
    fn stack(&mut self, _: &Source<'_, &'static str>, _: Drawn, name: u32, quantity: u32) -> Flow {
        (self.each)(self.items.get(name).clone(), quantity);
        Flow::Continue(())
    }
}

impl<I> Clone for BoundTable<I> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<I> fmt::Debug for BoundTable<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("BoundTable").field(&self.0.name).finish()
    }
}
