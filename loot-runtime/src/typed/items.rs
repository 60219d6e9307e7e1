//! Iterating the items of a result.
//!
//! Every place in a result that can hold a stack has a slot number, and the iterator is only a
//! cursor over those. Nested iterator types would grow exponentially with shared sub-tables.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::Outcome;

/// One stack of a result.
#[derive(Debug)]
pub struct Stack<I> {
    slot: u32,
    item: I,
    quantity: u32,
}

/// A result whose items are `I`.
pub trait Contents<I>: Outcome {
    /// The first stack in slot `from` or later.
    fn stack(&self, from: u32) -> Option<Stack<I>>;
}

/// The stack of a leaf that lies in `slot`, unless it is empty or before `from`.
#[inline(always)]
pub fn leaf<I>(from: u32, slot: u32, quantity: u32, item: impl FnOnce() -> I) -> Option<Stack<I>> {
    (from <= slot && quantity != 0).then(|| Stack { slot, item: item(), quantity })
}

/// The first stack at `from` or later of a part whose slots start at `start`.
#[inline]
pub fn within<I, T: Contents<I>>(from: u32, start: u32, part: &T) -> Option<Stack<I>> {
    if from >= start + T::SLOTS {
        return None;
    }
    let stack = part.stack(from.saturating_sub(start))?;
    Some(Stack { slot: start + stack.slot, ..stack })
}

/// The `(item, quantity)` pairs of a result, in declaration order.
#[derive(Debug)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct Items<T, I> {
    result: T,
    cursor: u32,
    item: PhantomData<fn() -> I>,
}

impl<T, I> Items<T, I> {
    #[doc(hidden)]
    #[inline]
    pub fn new(result: T) -> Self {
        Self { result, cursor: 0, item: PhantomData }
    }
}

impl<T: Copy, I> Clone for Items<T, I> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T: Contents<I>, I> Iterator for Items<T, I> {
    type Item = (I, u32);

    #[inline]
    fn next(&mut self) -> Option<(I, u32)> {
        let stack = within(self.cursor, 0, &self.result)?;
        self.cursor = stack.slot + 1;
        Some((stack.item, stack.quantity))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some((T::SLOTS - self.cursor) as usize))
    }
}

impl<T: Contents<I>, I> FusedIterator for Items<T, I> {}
