//! Iterating the items of a result.
//!
//! Every place in a result that can hold a stack has a slot number, and the iterator is only a
//! cursor over those. Nested iterator types would grow exponentially with shared sub-tables.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use super::{Maker, Parts, Stacks, Visitor};
use crate::properties::Properties;

/// What an iterator makes of a stack.
pub(super) trait Found<I> {
    fn new(
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) -> Self;
}

impl<I> Found<I> for (I, u32) {
    #[inline(always)]
    fn new(
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        _: Option<impl FnOnce(&mut Properties)>,
    ) -> Self {
        (maker.item(name), quantity)
    }
}

/// Looks for the first stack in slot `from` or later.
struct Seek<F> {
    from: u32,
    /// The next slot, until a stack is found. Then the slot after that stack.
    slot: u32,
    found: Option<F>,
}

impl<I, F: Found<I>> Visitor<I> for Seek<F> {
    #[inline(always)]
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) {
        if self.found.is_none() {
            if self.slot >= self.from && quantity != 0 {
                self.found = Some(F::new(quantity, name, maker, properties));
            }
            self.slot += 1;
        }
    }

    #[inline(always)]
    fn part<T: Parts<I>>(&mut self, part: &T) {
        if self.found.is_some() {
            return;
        }
        let end = self.slot + T::SIZE.slots;
        if self.from < end {
            part.visit(self);
        }
        if self.found.is_none() {
            self.slot = end;
        }
    }

    #[inline(always)]
    fn parts<T: Parts<I>>(&mut self, parts: &[T]) {
        let mut position = self.from.saturating_sub(self.slot) / T::SIZE.slots.max(1);
        self.slot += position * T::SIZE.slots;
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
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        _: Option<impl FnOnce(&mut Properties)>,
    ) {
        if quantity != 0 {
            self.value =
                self.value.take().map(|value| (self.step)(value, (maker.item(name), quantity)));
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

    /// The stacks that are left, each with its properties.
    #[inline]
    pub fn stacks(self) -> Stacks<T, I> {
        Stacks(self)
    }

    #[inline(always)]
    pub(super) fn seek<F: Found<I>>(&mut self) -> Option<F>
    where
        T: Parts<I>,
    {
        let mut seek = Seek { from: self.cursor, slot: 0, found: None };
        seek.part(&self.result);
        // Spelt out for one slot, so that the optimiser sees that a loop runs at most once.
        self.cursor = if T::SIZE.slots == 1 { 1 } else { seek.slot };
        seek.found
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
        self.seek()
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
        (0, Some((T::SIZE.slots - self.cursor) as usize))
    }
}

impl<T: Parts<I>, I> FusedIterator for Items<T, I> {}
