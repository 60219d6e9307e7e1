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
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table whose items are `{I}`",
    label = "a nested table needs the same `type Item` as this `loot_table!`"
)]
pub trait Contents<I>: Outcome {
    /// The first stack in slot `from` or later.
    fn stack(&self, from: u32) -> Option<Stack<I>>;
}

impl<I, T: Contents<I>> Contents<I> for Option<T> {
    #[inline]
    fn stack(&self, from: u32) -> Option<Stack<I>> {
        self.as_ref()?.stack(from)
    }
}

/// Goes through the parts of a result in order, for the first stack in slot `from` or later.
#[derive(Debug)]
pub struct Seek<I> {
    from: u32,
    start: u32,
    /// That stack, once a part has had it.
    pub found: Option<Stack<I>>,
}

impl<I> Seek<I> {
    /// Starts before the first part.
    #[inline(always)]
    pub fn new(from: u32) -> Self {
        Self { from, start: 0, found: None }
    }

    /// Passes a leaf, whose item `make` makes from the id of its name.
    #[inline(always)]
    pub fn leaf(&mut self, quantity: u32, name: u32, make: fn(u32) -> I) {
        if self.found.is_none() && self.from <= self.start && quantity != 0 {
            self.found = Some(Stack { slot: self.start, item: make(name), quantity });
        }
        self.start += 1;
    }

    /// Passes the result of a sub-table.
    #[inline]
    pub fn part<T: Contents<I>>(&mut self, part: &T) {
        if self.found.is_none() {
            self.found = within(self.from, self.start, part);
        }
        self.start += T::SLOTS;
    }
}

/// The first stack at `from` or later of a part whose slots start at `start`.
#[inline]
pub(super) fn within<I, T: Contents<I>>(from: u32, start: u32, part: &T) -> Option<Stack<I>> {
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
