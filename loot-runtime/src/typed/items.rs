//! Iterating the items of a result.
//!
//! Every place in a result that can hold a stack has a slot number, and the iterator is only a
//! cursor over those. Nested iterator types would grow exponentially with shared sub-tables.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::Slots;

/// A result whose items are `I`, as generated code lays it open.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table whose items are `{I}`",
    label = "a nested table needs the same `type Item` as this `loot_table!`"
)]
pub trait Parts<I>: Slots {
    /// Shows `visitor` what the result holds, in order.
    fn visit(&self, visitor: &mut impl Visitor<I>);
}

impl<I, T: Parts<I>> Parts<I> for Option<T> {
    #[inline(always)]
    fn visit(&self, visitor: &mut impl Visitor<I>) {
        if let Some(result) = self {
            result.visit(visitor);
        }
    }
}

/// Goes through the parts of a result.
pub trait Visitor<I> {
    /// Passes one slot. `make` makes its item from the id of its name.
    fn leaf(&mut self, quantity: u32, name: u32, make: impl FnOnce(u32) -> I);

    /// Passes the slots of a sub-table's result.
    fn part<T: Parts<I>>(&mut self, part: &T);

    /// Passes the slots of several results of one table.
    fn parts<T: Parts<I>>(&mut self, parts: &[T]);
}

/// Looks for the first stack in slot `from` or later.
struct Seek<I> {
    from: u32,
    /// The next slot, until a stack is found. Then the slot after that stack.
    slot: u32,
    found: Option<(I, u32)>,
}

impl<I> Visitor<I> for Seek<I> {
    #[inline(always)]
    fn leaf(&mut self, quantity: u32, name: u32, make: impl FnOnce(u32) -> I) {
        if self.found.is_none() {
            if self.slot >= self.from && quantity != 0 {
                self.found = Some((make(name), quantity));
            }
            self.slot += 1;
        }
    }

    #[inline(always)]
    fn part<T: Parts<I>>(&mut self, part: &T) {
        if self.found.is_some() {
            return;
        }
        let end = self.slot + T::SLOTS;
        if self.from < end {
            part.visit(self);
        }
        if self.found.is_none() {
            self.slot = end;
        }
    }

    #[inline(always)]
    fn parts<T: Parts<I>>(&mut self, parts: &[T]) {
        let mut position = self.from.saturating_sub(self.slot) / T::SLOTS.max(1);
        self.slot += position * T::SLOTS;
        while let (None, Some(part)) = (&self.found, parts.get(position as usize)) {
            self.part(part);
            position += 1;
        }
    }
}

/// Folds every stack into one value.
struct Fold<B, F> {
    /// `None` only while `step` has it.
    value: Option<B>,
    step: F,
}

impl<I, B, F: FnMut(B, (I, u32)) -> B> Visitor<I> for Fold<B, F> {
    #[inline(always)]
    fn leaf(&mut self, quantity: u32, name: u32, make: impl FnOnce(u32) -> I) {
        if quantity != 0 {
            self.value = self.value.take().map(|value| (self.step)(value, (make(name), quantity)));
        }
    }

    #[inline(always)]
    fn part<T: Parts<I>>(&mut self, part: &T) {
        part.visit(self);
    }

    #[inline(always)]
    fn parts<T: Parts<I>>(&mut self, parts: &[T]) {
        for part in parts {
            part.visit(self);
        }
    }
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

impl<T: Parts<I>, I> Iterator for Items<T, I> {
    type Item = (I, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<(I, u32)> {
        let mut seek = Seek { from: self.cursor, slot: 0, found: None };
        seek.part(&self.result);
        // Spelt out for one slot, so that the optimiser sees that a loop runs at most once.
        self.cursor = if T::SLOTS == 1 { 1 } else { seek.slot };
        seek.found
    }

    #[inline]
    fn fold<B, F: FnMut(B, (I, u32)) -> B>(mut self, mut value: B, mut step: F) -> B {
        if self.cursor != 0 {
            for stack in self.by_ref() {
                value = step(value, stack);
            }
            return value;
        }
        let mut fold = Fold { value: Some(value), step };
        self.result.visit(&mut fold);
        fold.value.expect("each step gives the value back")
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some((T::SLOTS - self.cursor) as usize))
    }
}

impl<T: Parts<I>, I> FusedIterator for Items<T, I> {}
