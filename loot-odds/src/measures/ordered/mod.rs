//! Rolls followed stack by stack, for whatever depends on their order or on several names at once.
//!
//! [`Ordered`] knows how choices, sequences, repeats, unique picks and caps put events together. A
//! [`Tracker`] knows what is kept of one event.

mod by_stacks;
mod unique;

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;

pub(super) use self::by_stacks::Sum;
pub(crate) use self::by_stacks::{ByStacks, Capacity};
pub(super) use self::unique::picked;
use self::unique::unique;
use crate::analysis::Analysis;
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::{self, At, Case, In, Measure, Memo};
use crate::graph::{NodeId, Part, Row, Stack};
use crate::numbers::Fraction;
use crate::pool::Pool;

/// Something that may happen in a roll: its chance, and whatever is measured of it.
pub(crate) trait Event: Clone + Eq + Hash {
    /// It is certain, and nothing counts in it.
    fn blank() -> Self;
    fn is_blank(&self) -> bool;
    fn is_possible(&self) -> bool;
    /// One of some events that exclude each other, each with its chance times a part of `whole`.
    fn mix(terms: &[(&BigUint, &Self)], whole: &BigUint, budget: &mut Budget) -> OddsResult<Self>;
}

/// What is measured of a sequence of stacks.
pub(crate) trait Tracker {
    /// What counts in one table.
    type View: Clone + Eq + Hash;
    type Event: Event;

    /// What the work on its unique picks is put down to.
    const UNIQUE: Task = Task::OrderedUnique;

    /// The event that a row's stack is not empty, given that the row is drawn.
    fn stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        row: &Row,
        stack: &Stack,
        view: &Self::View,
    ) -> OddsResult<Self::Event>;

    /// The certain event of reaching any other row.
    fn reach(&mut self, _: &Row, _: &Self::View, _: &mut Budget) -> OddsResult<Self::Event> {
        Ok(Event::blank())
    }

    /// What counts in a row's table.
    fn inside(&self, _: &Row, view: &Self::View) -> Self::View {
        view.clone()
    }

    /// The event that two independent ones both happen.
    fn both(
        &mut self,
        first: &Self::Event,
        second: &Self::Event,
        budget: &mut Budget,
    ) -> OddsResult<Self::Event>;

    /// For a table of one stack at most, the chance and the event of that stack, if they are known
    /// without going through its rows.
    fn only_stack(
        &mut self,
        _: &mut Analysis<'_>,
        _: NodeId,
        _: &Self::View,
    ) -> OddsResult<Option<(Fraction, Self::Event)>> {
        Ok(None)
    }

    /// Unique picks, if it has a quicker way than through every set of rows.
    fn race(
        &mut self,
        _: &Pool<Rc<ByStacks<Self::Event>>>,
        _: &Distribution,
        _: Capacity,
        _: &mut Budget,
    ) -> OddsResult<Option<ByStacks<Self::Event>>> {
        Ok(None)
    }
}

/// The measure of a tracker.
pub(crate) struct Ordered<T: Tracker> {
    pub(super) tracker: T,
    memo: HashMap<(NodeId, View<T>), Value<T>>,
}

type View<T> = (<T as Tracker>::View, Capacity);
type Value<T> = Rc<ByStacks<<T as Tracker>::Event>>;

impl<T: Tracker> Ordered<T> {
    pub(crate) fn new(tracker: T) -> Self {
        Self { tracker, memo: HashMap::new() }
    }

    /// Everything that one roll of a table, or of a part of it, can do, as one event.
    pub(crate) fn event(
        &mut self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        part: Option<Part>,
        view: &T::View,
    ) -> OddsResult<T::Event> {
        let (node, view) = (analysis.node(id)?, (view.clone(), Capacity::Unlimited));
        let value = match part {
            Some(_) => fold::rows(self, analysis, &node, part, &view)?,
            None => fold::table(self, analysis, id, &view)?,
        };
        value.merged(&mut analysis.budget)
    }

    fn reached(&mut self, at: &mut At<'_, '_, Self>) -> OddsResult<ByStacks<T::Event>> {
        at.analysis.budget.spend(4 * Budget::OVERHEAD)?;
        self.tracker
            .reach(at.row, &at.view.0, &mut at.analysis.budget)
            .map(ByStacks::without_stacks)
    }
}

impl<T: Tracker> Measure for Ordered<T> {
    type View = View<T>;
    type Value = Value<T>;

    fn memo<'m>(&'m mut self, _: &'m mut Analysis<'_>) -> &'m mut Memo<Self> {
        &mut self.memo
    }

    fn shortcut(
        &mut self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        (view, capacity): &Self::View,
    ) -> OddsResult<Option<Value<T>>> {
        let Some((chance, stack)) = self.tracker.only_stack(analysis, id, view)? else {
            return Ok(None);
        };
        Ok(Some(Rc::new(ByStacks::of_stack(&chance, stack, *capacity, &mut analysis.budget)?)))
    }

    fn nothing(&mut self, mut at: At<'_, '_, Self>) -> OddsResult<Value<T>> {
        self.reached(&mut at).map(Rc::new)
    }

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<Value<T>> {
        let At { analysis, row, view: (view, capacity) } = at;
        analysis.budget.spend(4 * Budget::OVERHEAD)?;
        let chance = analysis.outline(row.name, stack)?.chance_positive();
        let event = self.tracker.stack(analysis, row, stack, view)?;
        ByStacks::of_stack(&chance, event, *capacity, &mut analysis.budget).map(Rc::new)
    }

    fn enter(&mut self, row: &Row, view: &Self::View) -> ControlFlow<Value<T>, Self::View> {
        ControlFlow::Continue((self.tracker.inside(row, &view.0), view.1))
    }

    fn repeat(
        &mut self,
        mut at: At<'_, '_, Self>,
        once: Value<T>,
        times: &Distribution,
    ) -> OddsResult<Value<T>> {
        let mut so_far = self.reached(&mut at)?;
        if so_far.is_blank() && (once.is_blank() || times.constant() == Some(1)) {
            return Ok(once);
        }
        let (budget, whole) = (&mut at.analysis.budget, times.whole());
        let mut sum = Sum::default();
        // With no rolls, the row is not reached.
        sum.add(times.weight(0), &whole, &ByStacks::blank(), budget)?;
        for count in 1..=times.greatest() {
            so_far = so_far.then(&once, at.view.1, &mut self.tracker, budget)?;
            sum.add(times.weight(count), &whole, &so_far, budget)?;
        }
        sum.total(budget).map(Rc::new)
    }

    fn unique(
        &mut self,
        mut at: At<'_, '_, Self>,
        pool: Pool<Value<T>>,
        picks: &Distribution,
    ) -> OddsResult<Value<T>> {
        if pool.picks.iter().all(|pick| pick.value.is_blank()) {
            return self.repeat(at, Rc::new(ByStacks::blank()), picks);
        }
        let (reached, capacity) = (self.reached(&mut at)?, at.view.1);
        let value = at.analysis.budget.on(T::UNIQUE, |budget| match reached.is_blank() {
            true => picked(pool, picks, capacity, &mut self.tracker, budget),
            false => unique(reached, pool, picks, capacity, &mut self.tracker, budget),
        });
        value.map(Rc::new)
    }

    fn choice(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value<T>>>,
        whole: &BigUint,
    ) -> OddsResult<Value<T>> {
        let cases = cases.iter().map(|case| (case.part, &*case.value)).collect();
        ByStacks::one_of(cases, whole, &mut table.analysis.budget).map(Rc::new)
    }

    fn sequence(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value<T>>>,
    ) -> OddsResult<Value<T>> {
        let (budget, mut so_far) = (&mut table.analysis.budget, ByStacks::blank());
        for case in cases.iter().filter(|case| !case.value.is_blank()) {
            let Fraction { part, whole } = case.row.chance();
            let tried = ByStacks::one_of(vec![(&part, &*case.value)], &whole, budget)?;
            so_far = so_far.then(&tried, table.view.1, &mut self.tracker, budget)?;
        }
        Ok(Rc::new(so_far))
    }

    fn cap(&mut self, table: In<'_, '_, Self>, cap: u32) -> OddsResult<Value<T>> {
        let In { analysis, node, view } = table;
        if Capacity::Of(cap) >= view.1 || analysis.cap(node)?.is_none() {
            return fold::rows(self, analysis, node, None, view);
        }
        let value = fold::rows(self, analysis, node, None, &(view.0.clone(), Capacity::Of(cap)))?;
        Rc::unwrap_or_clone(value).capped(cap, view.1, &mut analysis.budget).map(Rc::new)
    }
}
