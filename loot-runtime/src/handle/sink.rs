//! What the walker tells of a roll.

use core::ops::ControlFlow;

use super::Source;
use crate::plan::{Plan, Ref, Row};
use crate::properties::Properties;
use crate::sample::alias::Landing;

/// Whether a roll goes on.
pub type Flow = ControlFlow<()>;

/// Sees the tables that a roll enters and the stacks that it makes, and can stop it.
pub trait Sink<I> {
    /// Takes a stack that is not empty, of the item with the id `name` in `source`.
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow;

    /// Where to put the properties of the next stack, which has some, if they are wanted. They
    /// are added before [`stack`](Self::stack) is called.
    #[inline(always)]
    fn properties(&mut self) -> Option<&mut Properties> {
        None
    }

    /// A row was drawn that is `Nothing`, or whose quantity came to 0.
    #[inline(always)]
    fn empty(&mut self, _: &Source<'_, I>, _: Drawn) {}

    /// The row that was entered last rolls its table 0 times.
    #[inline(always)]
    fn no_rolls(&mut self) {}

    /// A row with a table was drawn. Until it is left, all that follows comes from that table.
    #[inline(always)]
    fn enter(&mut self, _: &Source<'_, I>, _: Drawn) {}

    /// The last `count` rows that were entered are finished.
    #[inline(always)]
    fn leave(&mut self, _count: usize) {}
}

impl<I, S: Sink<I> + ?Sized> Sink<I> for &mut S {
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow {
        (**self).stack(source, drawn, name, quantity)
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        (**self).properties()
    }

    fn empty(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        (**self).empty(source, drawn);
    }

    fn no_rolls(&mut self) {
        (**self).no_rolls();
    }

    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        (**self).enter(source, drawn);
    }

    fn leave(&mut self, count: usize) {
        (**self).leave(count);
    }
}

/// A row that was drawn. It costs nothing unless a sink looks at it.
#[derive(Clone, Copy, Debug)]
pub enum Drawn {
    /// By an alias pick.
    Landing(Landing),
    /// By pity that made it certain.
    Guaranteed(Ref<Row>),
    /// In any other way.
    Row(Ref<Row>),
}

impl Drawn {
    /// The row, in the plan of the source that came with it.
    pub fn row(self, plan: &Plan<'_>) -> Row {
        plan.get(self.place(plan))
    }

    #[inline]
    pub(super) fn place(self, plan: &Plan<'_>) -> Ref<Row> {
        match self {
            Self::Landing(landing) => plan.landed_on(landing),
            Self::Guaranteed(row) | Self::Row(row) => row,
        }
    }

    #[inline(always)]
    pub(super) fn of(row: Ref<Row>, is_guaranteed: bool) -> Self {
        if is_guaranteed { Self::Guaranteed(row) } else { Self::Row(row) }
    }
}

/// Hands each item and its quantity to a function.
pub(super) struct EachItem<F>(pub(super) F);

impl<I, F: FnMut(I, u32)> Sink<I> for EachItem<F> {
    #[inline(always)]
    fn stack(&mut self, source: &Source<'_, I>, _: Drawn, name: u32, quantity: u32) -> Flow {
        (self.0)(source.make(name), quantity);
        Flow::Continue(())
    }
}

/// Passes a roll on, and stops it at a cap.
pub(super) struct Capped<'a, I> {
    inner: &'a mut dyn Sink<I>,
    remaining: u32,
    entered: usize,
    /// What the inner sink last said. A cap ends only its own table's roll.
    flow: Flow,
}

impl<'a, I> Capped<'a, I> {
    pub(super) fn new(inner: &'a mut dyn Sink<I>, cap: u32) -> Self {
        Self { inner, remaining: cap, entered: 0, flow: Flow::Continue(()) }
    }

    /// Leaves the rows that the cap cut short.
    pub(super) fn finish(self) -> Flow {
        self.inner.leave(self.entered);
        self.flow
    }
}

impl<I> Sink<I> for Capped<'_, I> {
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow {
        self.flow = self.inner.stack(source, drawn, name, quantity);
        self.remaining -= 1;
        if self.remaining == 0 { Flow::Break(()) } else { self.flow }
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        self.inner.properties()
    }

    fn empty(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.inner.empty(source, drawn);
    }

    fn no_rolls(&mut self) {
        self.inner.no_rolls();
    }

    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.entered += 1;
        self.inner.enter(source, drawn);
    }

    fn leave(&mut self, count: usize) {
        self.entered -= count;
        self.inner.leave(count);
    }
}

/// Takes what the braces of one stack give as its properties, if they are wanted.
pub(super) struct Braces<'a> {
    list: Option<&'a mut Properties>,
    /// Where the properties of the next property start, if it has any.
    mark: Option<usize>,
}

impl<'a> Braces<'a> {
    pub(super) fn new(list: Option<&'a mut Properties>) -> Self {
        Self { list, mark: None }
    }
}

impl Sink<&'static str> for Braces<'_> {
    fn stack(
        &mut self,
        source: &Source<'_, &'static str>,
        _: Drawn,
        name: u32,
        quantity: u32,
    ) -> Flow {
        if let Some(list) = &mut self.list {
            list.push(self.mark.take().unwrap_or(list.mark()), source.plan.name(name), quantity);
        }
        Flow::Continue(())
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        let list = self.list.as_deref_mut()?;
        self.mark = Some(list.mark());
        Some(list)
    }
}
