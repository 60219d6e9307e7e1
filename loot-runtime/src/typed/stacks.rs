//! The stacks of a result, with their properties.

use core::fmt;
use core::iter::FusedIterator;

use super::items::Found;
use super::{Items, Maker, Parts};
use crate::properties::{Properties, Property, Siblings};

/// One stack of a result: an item and its quantity, with its properties. It borrows nothing, and
/// needs no allocation. [`Items::stacks`] gives it.
///
/// ```
/// use loot_table::{LootRng, OwnedStack, loot_table};
///
/// loot_table! { struct Knight { Sword { Damage(5..=9) } } }
///
/// let mut inventory: Vec<OwnedStack> = Vec::new();
/// inventory.extend(Knight::roll(&mut LootRng::new(7)).items().stacks());
///
/// let sword = inventory[0];
/// assert_eq!((sword.item(), sword.quantity()), ("Sword", 1));
/// assert!((5..=9).contains(&sword.property("Damage")));
/// ```
pub struct OwnedStack<I = &'static str> {
    make: fn(&'static str, u32) -> I,
    text: &'static str,
    name: u32,
    quantity: u32,
    properties: Properties,
}

impl<I> OwnedStack<I> {
    /// Its item.
    #[inline]
    pub fn item(&self) -> I {
        (self.make)(self.text, self.name)
    }

    /// Its quantity, which is at least 1.
    #[inline]
    pub fn quantity(&self) -> u32 {
        self.quantity
    }

    /// The total quantity of its own properties called `name`, or 0 if it has none.
    #[inline]
    pub fn property(&self, name: &str) -> u32 {
        self.siblings().total(name)
    }

    /// Its own properties, in the order that they were rolled.
    #[inline]
    pub fn properties(&self) -> impl Iterator<Item = Property<'_>> + Clone {
        self.siblings()
    }

    #[inline]
    fn siblings(&self) -> Siblings<'_> {
        self.properties.iter()
    }
}

impl<I> Found<I> for OwnedStack<I> {
    #[inline(always)]
    fn new(quantity: u32, name: u32, maker: impl Maker<I>) -> Self {
        let (make, text) = (maker.function(), maker.plan().name(name));
        Self { make, text, name, quantity, properties: Properties::new() }
    }

    #[inline(always)]
    fn add(&mut self, properties: Option<impl FnOnce(&mut Properties)>) {
        if let Some(add) = properties {
            add(&mut self.properties);
        }
    }
}

impl<I> Clone for OwnedStack<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for OwnedStack<I> {}

impl<I: PartialEq> PartialEq for OwnedStack<I> {
    fn eq(&self, other: &Self) -> bool {
        (self.item(), self.quantity, self.siblings())
            == (other.item(), other.quantity, other.siblings())
    }
}

impl<I: Eq> Eq for OwnedStack<I> {}

impl<I: fmt::Debug> fmt::Debug for OwnedStack<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.siblings().debug(f, &self.item(), self.quantity)
    }
}

/// The [`OwnedStack`]s of a result, in declaration order.
///
/// ```
/// use loot_table::{LootRng, loot_table};
///
/// loot_table! { struct Knight { Gold(10..=20), Sword { Damage(5..=9) }: 50% } }
///
/// for stack in Knight::roll(&mut LootRng::new(7)).items().stacks() {
///     println!("{} x{}", stack.item(), stack.quantity());
///     for property in stack.properties() {
///         println!("  {} {}", property.item(), property.quantity());
///     }
/// }
/// ```
#[derive(Debug)]
#[must_use = "iterators do nothing until they are consumed"]
pub struct Stacks<T, I>(pub(super) Items<T, I>);

impl<T: Copy, I> Clone for Stacks<T, I> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Parts<I>, I> Iterator for Stacks<T, I> {
    type Item = OwnedStack<I>;

    #[inline(always)]
    fn next(&mut self) -> Option<OwnedStack<I>> {
        self.0.seek::<_, false>()
    }

    #[inline]
    fn fold<B, F: FnMut(B, OwnedStack<I>) -> B>(self, value: B, step: F) -> B {
        self.0.fold_as(value, step)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T: Parts<I>, I> FusedIterator for Stacks<T, I> {}
