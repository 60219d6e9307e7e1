//! What the walker tells of a roll.

use core::ops::ControlFlow;

use super::Source;
use crate::plan::{Plan, Ref, Row};
use crate::sample::alias::Landing;

/// Whether a roll goes on.
pub type Flow = ControlFlow<()>;

/// Sees the tables that a roll enters and the stacks that it makes, and can stop it.
pub trait Sink<I> {
    /// Takes a stack that is not empty, of the item with the id `name` in `source`.
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow;

    /// A row with a table was drawn. Until it is left, all that follows comes from that table.
    #[inline(always)]
    fn enter(&mut self, _: &Source<'_, I>, _: Drawn) {}

    /// The last `count` rows that were entered are finished.
    #[inline(always)]
    fn leave(&mut self, _count: usize) {}
}

/// A row that was drawn. It costs nothing unless a sink looks at it.
#[derive(Clone, Copy, Debug)]
pub enum Drawn {
    /// By an alias pick.
    Landing(Landing),
    /// In any other way.
    Row(Ref<Row>),
}

impl Drawn {
    /// The row, in the plan of the source that came with it.
    pub fn row(self, plan: &Plan<'_>) -> Row {
        plan.get(match self {
            Self::Landing(landing) => plan.landed_on(landing),
            Self::Row(row) => row,
        })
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
