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
    fn new(quantity: u32, name: u32, maker: impl Maker<I>) -> Self;

    /// Takes its properties, once it lies where it will stay: it may be slow to move.
    #[inline(always)]
    fn add(&mut self, _: Option<impl FnOnce(&mut Properties)>) {}
}

impl<I> Found<I> for (I, u32) {
    #[inline(always)]
    fn new(quantity: u32, name: u32, maker: impl Maker<I>) -> Self {
        (maker.item(name), quantity)
    }
}

/// Looks for the first stack in slot `from` or later.
///
/// `FOLDS` gives a fold its own copy of `visit`, since one with two callers is not inlined.
struct Seek<'a, F, const FOLDS: bool> {
    from: u32,
    /// The next slot, until a stack is found. Then the slot after that stack.
    slot: u32,
    /// Whether `found` is filled. The optimiser follows a flag, but cannot know that a name is not null.
    is_done: bool,
    found: &'a mut Option<F>,
}

impl<I, F: Found<I>, const FOLDS: bool> Visitor<I> for Seek<'_, F, FOLDS> {
    #[inline(always)]
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) {
        if !self.is_done {
            if self.slot >= self.from && quantity != 0 {
                self.found.insert(F::new(quantity, name, maker)).add(properties);
                self.is_done = true;
            }
            self.slot += 1;
        }
    }

    #[inline(always)]
    fn part<T: Parts<I>>(&mut self, part: &T) {
        if self.is_done {
            return;
        }
        let end = self.slot + T::SIZE.slots;
        if self.from < end {
            part.visit(self);
        }
        if !self.is_done {
            self.slot = end;
        }
    }

    #[inline(always)]
    fn parts<T: Parts<I>>(&mut self, parts: &[T]) {
        if self.is_done {
            return;
        }
        let mut position = self.from.saturating_sub(self.slot) / T::SIZE.slots.max(1);
        self.slot += position * T::SIZE.slots;
        while let Some(part) = parts.get(position as usize) {
            let end = self.slot + T::SIZE.slots;
            if T::SIZE.slots == 1 {
                // No part of it was passed yet, and this tells the optimiser so.
                self.from = 0;
            }
            part.visit(self);
            if self.is_done {
                return;
            }
            (self.slot, position) = (end, position + 1);
        }
    }
}

/// Folds every stack into one value, each as an `S`.
struct Fold<S, B, F> {
    /// `None` only while `step` has it.
    value: Option<B>,
    step: F,
    stack: PhantomData<S>,
}

impl<I, S: Found<I>, B, F: FnMut(B, S) -> B> Visitor<I> for Fold<S, B, F> {
    #[inline(always)]
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) {
        if quantity != 0 {
            let mut stack = S::new(quantity, name, maker);
            stack.add(properties);
            if let Some(value) = self.value.take() {
                self.value = Some((self.step)(value, stack));
            }
        }
    }
}

/// The `(item, quantity)` pairs of a result, in declaration order.
///
/// ```
/// use loot_table::loot_table;
///
/// loot_table! { struct Goblin { Gold(1..=9), Bones, Dagger: 10% } }
///
/// let drop = Goblin { gold: 4, dagger: false };
/// assert_eq!(drop.items().collect::<Vec<_>>(), [("Gold", 4), ("Bones", 1)]);
/// ```
#[derive(Debug)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct Items<T, I> {
    result: T,
    cursor: u32,
    item: PhantomData<fn() -> I>,
}

/// Starts on the items of a result.
#[inline]
pub fn items<T: Copy, I>(result: &T) -> Items<T, I> {
    Items { result: *result, cursor: 0, item: PhantomData }
}

impl<T, I> Items<T, I> {
    /// The stacks that are left, each with its properties.
    #[inline]
    pub fn stacks(self) -> Stacks<T, I> {
        Stacks(self)
    }

    #[inline(always)]
    pub(super) fn seek<F: Found<I>, const FOLDS: bool>(&mut self) -> Option<F>
    where
        T: Parts<I>,
    {
        let mut found = None;
        let mut seek =
            Seek::<F, FOLDS> { from: self.cursor, slot: 0, is_done: false, found: &mut found };
        seek.part(&self.result);
        // Spelt out for one slot, so that the optimiser sees that a loop runs at most once.
        self.cursor = if T::SIZE.slots == 1 { 1 } else { seek.slot };
        found
    }

    #[inline(always)]
    pub(super) fn fold_as<S: Found<I>, B>(
        mut self,
        mut value: B,
        mut step: impl FnMut(B, S) -> B,
    ) -> B
    where
        T: Parts<I>,
    {
        if self.cursor != 0 {
            while let Some(stack) = self.seek::<S, true>() {
                value = step(value, stack);
            }
            return value;
        }
        let mut fold = Fold { value: Some(value), step, stack: PhantomData };
        self.result.visit(&mut fold);
        fold.value.expect("each step gives the value back")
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
        self.seek::<_, false>()
    }

    #[inline]
    fn fold<B, F: FnMut(B, (I, u32)) -> B>(self, value: B, step: F) -> B {
        self.fold_as(value, step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some((T::SIZE.slots - self.cursor) as usize))
    }
}

impl<T: Parts<I>, I> FusedIterator for Items<T, I> {}
