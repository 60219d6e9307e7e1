#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::fmt;

use rand_core::Rng;

use super::error::Fault;
use super::filter::{Both, Filter, Keep};
use super::sink::{Drawn, EachItem, Sink};
use super::stack::EachStack;
use super::verdicts::Verdicts;
use super::walker::{AnyWalker, Walker};
use super::{Arg, Arguments, LeafFilter, RollError, Scope, Source, Stack, Table};
use crate::pity::{ByName, Counters, PityState, Store};
use crate::properties::Properties;
use crate::typed::traits::Generator;

/// A roll of a [`Table`] that is being given its arguments, pity state and filter.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::{RollError, Table}; }
/// use loot_table::{RollError, Table};
/// # use rand_core::Rng;
///
/// fn open_ten(chest: Table<'_>, level: u8, rng: &mut impl Rng) -> Result<(), RollError> {
///     // A `Roll` can be kept, and rolled again.
///     let mut roll = chest.arg("level", level).filter(|item| *item != "Map");
///     for _ in 0..10 {
///         roll.roll(rng, |item, quantity| println!("{quantity} x {item}"))?;
///     }
///     Ok(())
/// }
/// ```
#[must_use = "nothing drops until `roll` or `roll_into` is called"]
pub struct Roll<'a, I = &'static str, F = fn(&I) -> bool> {
    pub(super) table: Table<'a, I>,
    pub(super) arguments: Arguments,
    pub(super) pity: Option<Store<'a>>,
    /// Whether a roll has found the arguments and the state complete, so the next need not look.
    pub(super) is_checked: bool,
    pub(super) keep: Option<F>,
    pub(super) rescales: bool,
    pub(super) prepared: Option<&'a (dyn Keep<I> + Sync)>,
}

impl<'a, I> From<Table<'a, I>> for Roll<'a, I> {
    #[inline]
    fn from(table: Table<'a, I>) -> Self {
        Self {
            table,
            arguments: Arguments::default(),
            pity: None,
            is_checked: false,
            keep: None,
            rescales: false,
            prepared: None,
        }
    }
}

impl<'a, I, F: Fn(&I) -> bool> Roll<'a, I, F> {
    /// Keeps only the items for which `keep` is true, at any depth. With several filters, an item
    /// must pass them all.
    ///
    /// A refused item acts as a false guard: weights, or else `rest`, take its share, and no
    /// chance grows. A sub-table with nothing left drops out of its parent in the same way.
    ///
    /// `keep` is asked about a table's entries at each pick from it. Where its answers seldom change,
    /// ask once with `Table::prepare_filter` (feature `alloc`).
    #[inline]
    pub fn filter<G: Fn(&I) -> bool>(
        self,
        keep: G,
    ) -> Roll<'a, I, impl Fn(&I) -> bool + use<I, F, G>> {
        self.with_filter(|earlier| {
            move |item: &I| earlier.as_ref().is_none_or(|earlier| earlier(item)) && keep(item)
        })
    }

    /// Replaces the filter with what `make` builds from it.
    #[inline(always)]
    pub(super) fn with_filter<G>(self, make: impl FnOnce(Option<F>) -> G) -> Roll<'a, I, G> {
        let Self { table, arguments, pity, is_checked, keep, rescales, prepared } = self;
        Roll { table, arguments, pity, is_checked, keep: Some(make(keep)), rescales, prepared }
    }

    /// Gives the parameter `name` a value. A table without that parameter ignores it, so one
    /// call site can serve every table of a game. If it is given twice, the last value counts.
    #[inline(always)]
    pub fn arg<'v>(mut self, name: &str, value: impl Into<Arg<'v>>) -> Self {
        self.arguments.set(&self.table.source.plan, self.table.index, name, value.into());
        self.is_checked = false;
        self
    }

    /// Rolls with pity, and moves the counters in `state`. A table without pity ignores it.
    #[inline(always)]
    pub fn pity<'s>(self, state: &'s mut dyn PityState) -> Roll<'s, I, F>
    where
        'a: 's,
    {
        let Self { table, arguments, keep, rescales, prepared, .. } = self;
        let pity = Some(Store::of(state));
        Roll { table, arguments, pity, is_checked: false, keep, rescales, prepared }
    }

    /// Lets chances share the odds of what a [filter](Self::filter) refuses, in an enum where no
    /// weight and no `rest` is left to take them. Without it, such a roll can give nothing.
    ///
    /// Of `{ Ruby: 50%, Opal: 30%, Jade: 20% }` without the ruby, an opal then drops at 60%.
    pub fn rescale(self) -> Self {
        Self { rescales: true, ..self }
    }

    /// Rolls at the written odds, even if the table has pity.
    pub fn without_pity(mut self) -> Self {
        self.pity = Some(Store::Off);
        self
    }

    /// Rolls the table, and calls `each` with every item and its quantity.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit, or the table has pity and no state holds its
    /// counters. Nothing is drawn then. A filter that passes its work limit ends the roll early.
    #[inline]
    pub fn roll<R: Generator + ?Sized>(
        &mut self,
        rng: &mut R,
        each: impl FnMut(I, u32),
    ) -> Result<(), RollError> {
        self.walk(rng, &mut EachItem(each))
    }

    /// Rolls the table, and calls `each` with every [`Stack`]. The items are those that
    /// [`roll`](Self::roll) gives for the same words.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    #[inline]
    pub fn roll_stacks<R: Generator + ?Sized>(
        &mut self,
        rng: &mut R,
        each: impl FnMut(Stack<'_, I>),
    ) -> Result<(), RollError> {
        let (source, properties) = (&{ self.table.source }, &mut Properties::new());
        self.walk(rng, &mut EachStack::new(source, properties, each))
    }

    /// Sees that every argument is there, and that the state has all the counters that can move.
    #[inline]
    fn check(&mut self) -> Result<(), RollError> {
        let Table { source: Source { plan, .. }, index, .. } = &self.table;
        self.arguments.frame(plan, *index)?;
        let reached = plan.table_view(*index).counters();
        let fault = match &mut self.pity {
            _ if reached.is_empty() => None,
            None => Some(("", Fault::NoPityState)),
            Some(store) => store.lacks(plan, reached).map(|name| (name, Fault::NoSuchCounter)),
        };
        fault.map_or(Ok(()), |(name, fault)| Err(RollError::new(self.table.name(), name, fault)))
    }

    #[inline(always)]
    fn walk<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
        sink: &mut impl Sink<I>,
    ) -> Result<(), RollError> {
        if !self.is_checked {
            self.check()?;
            self.is_checked = true;
        }
        let Table { source, index, .. } = &self.table;
        let scope = &Scope { source, args: self.arguments.values() };
        let mut both = None;
        let Some(keep) = joined(self.keep.as_ref(), self.prepared, &mut both) else {
            let counters = self.pity.as_mut().map_or(ByName::OFF, Store::by_name);
            let mut walker = Walker::<_, _, false>::new(sink, None, counters);
            _ = walker.open(rng, scope, source.plan.table_view(*index).step());
            return Ok(());
        };
        walk_filtered(rng, scope, *index, &mut self.pity, (keep, self.rescales), sink)
    }

    /// Rolls the table, and adds every item and its quantity to `drops`.
    ///
    /// Use this when the filter reads the inventory that the drops will go into.
    ///
    /// # Errors
    ///
    /// As for [`roll`](Self::roll).
    pub fn roll_into<R: Generator + ?Sized>(
        &mut self,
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
    pub fn drops<R: Generator + ?Sized>(
        &mut self,
        rng: &mut R,
    ) -> Result<Vec<(I, u32)>, RollError> {
        let mut drops = Vec::new();
        self.roll_into(rng, &mut drops).map(|()| drops)
    }
}

impl<I, F> fmt::Debug for Roll<'_, I, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roll").field("table", &self.table).finish_non_exhaustive()
    }
}

/// A roll's filters as one, if it has any. `both` only holds it.
#[inline(always)]
pub(super) fn joined<'k, I>(
    keep: Option<&'k impl Keep<I>>,
    prepared: Option<&'k (dyn Keep<I> + Sync)>,
    both: &'k mut Option<Both<'k, I>>,
) -> Option<&'k dyn Keep<I>> {
    Some(match (keep, prepared) {
        (None, None) => return None,
        (Some(keep), None) => keep,
        (None, Some(prepared)) => prepared,
        (Some(keep), Some(prepared)) => both.insert(Both(prepared, keep)),
    })
}

#[inline(never)]
fn walk_filtered<I, R: Rng + ?Sized>(
    rng: &mut R,
    scope: &Scope<'_, I>,
    index: u32,
    pity: &mut Option<Store<'_>>,
    (keep, rescales): (&dyn Keep<I>, bool),
    sink: &mut dyn Sink<I>,
) -> Result<(), RollError> {
    let plan = &scope.source.plan;
    let is_within_limit = Verdicts::lend(
        plan,
        #[inline(always)]
        |verdicts| {
            let counters = pity.as_mut().map_or(ByName::OFF, Store::by_name);
            let filter = Filter { keep, with_pity: counters.enabled(), rescales, verdicts };
            let mut walker = AnyWalker::new(&mut *sink, Some(&filter), counters);
            _ = walker.open(rng, scope, plan.table_view(index).step());
        },
    );
    if is_within_limit {
        return Ok(());
    }
    Err(RollError::new(plan.name(plan.table_view(index).name()), "", Fault::FilterWork))
}

/// Rolls a table for a sink, whatever the type of its items. No state means no pity.
///
/// # Errors
///
/// As for [`Roll::roll`].
pub fn roll_into_sink<'a, I, R: Rng + ?Sized>(
    table: Table<'a, I>,
    arguments: Arguments,
    state: Option<&'a mut dyn PityState>,
    filter: Option<&'a LeafFilter<'a>>,
    rng: &mut R,
    sink: &mut impl Sink<I>,
) -> Result<(), RollError> {
    let pity = Some(state.map_or(Store::Off, Store::of));
    let rescales = filter.is_some_and(|filter| filter.rescales);
    let prepared = filter.map(|filter| filter as _);
    Roll { arguments, pity, prepared, rescales, ..Roll::from(table) }.walk(rng, sink)
}

/// Rolls a table for a sink, with arguments that are known to fit. With the position of a `row`,
/// it gives only what that row does once it is drawn.
#[inline]
pub(crate) fn roll_with_frame<I, R: Rng + ?Sized>(
    Table { source, index, .. }: &Table<'_, I>,
    row: Option<usize>,
    args: &[i64],
    mut pity: Store<'_>,
    rng: &mut R,
    sink: &mut dyn Sink<I>,
) {
    let (scope, plan) = (&Scope { source, args }, &source.plan);
    let mut walker = AnyWalker::new(sink, None, pity.by_name());
    _ = match row.map(|at| plan.table_view(*index).rows().at(at)) {
        Some(row) => walker.row(rng, scope, plan.view(row).step(), Drawn::Row(row)),
        None => walker.table(rng, scope, *index),
    };
}
