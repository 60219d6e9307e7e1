//! What generated enums share. rustc's own derives cost build time for every variant, and memory
//! with its square, so an enum only takes itself apart and the rest is done here.

use core::any::Any;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::facts::{member, member_ident};
use super::{Facts, Home, Maker, Parts, Slots, Visitor};
use crate::UnknownName;
use crate::plan::Plan;
use crate::properties::Properties;

/// A generated enum.
pub trait Variants: Slots {
    /// Its invocation.
    type Home: Home;

    /// The variant's position, and the quantity that it holds, or 0.
    fn split(&self) -> (usize, u32);
}

/// `value` if its variant holds a quantity, or else `empty`, which holds 0. A match on the result
/// always goes one way, so it is predicted.
#[inline(always)]
pub fn holder<'a, T: Variants>(value: &'a T, position: usize, empty: &'a T) -> &'a T {
    // Indexing, where a choice between the two would become a branch.
    [empty, value][usize::from(member::<T>(position).has_quantity)]
}

/// The plan of an enum, and its index there.
#[inline(always)]
pub(super) fn place<T: Variants>() -> (&'static Plan<'static>, u32) {
    (T::Home::PLAN, const { Facts::read(T::FACTS).table })
}

/// The one of `all` the entries that `value` is.
#[inline]
pub fn entry<E: Copy, const N: usize>(value: &impl Variants, all: &[E; N]) -> E {
    all[value.split().0]
}

/// An entry's name as it was written.
#[inline]
pub fn entry_name<T: Variants>(position: usize) -> &'static str {
    T::Home::PLAN.name(member::<T>(position).name)
}

/// The one of `all` the entries that was written as `name`.
pub fn parse_entry<T: Variants, E: Copy>(all: &[E], name: &str) -> Result<E, UnknownName> {
    let (plan, table) = place::<T>();
    let found = (0..all.len()).find(|&position| entry_name::<T>(position) == name);
    let unknown = || UnknownName::entry(plan.name(plan.table(table).name));
    found.map(|position| all[position]).ok_or_else(unknown)
}

/// Formats an entry as `derive(Debug)` would.
pub fn debug_entry<T: Variants>(position: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(member_ident::<T>(position))
}

/// Hashes an entry as `derive(Hash)` would.
#[inline]
pub fn hash_entry(position: isize, hasher: &mut impl Hasher) {
    hasher.write_isize(position);
}

/// Compares entries by their positions.
#[inline]
pub fn order(position: usize, other: usize) -> Ordering {
    position.cmp(&other)
}

/// The same, for `PartialOrd`.
#[inline]
pub fn partial_order(position: usize, other: usize) -> Option<Ordering> {
    Some(order(position, other))
}

/// The result of a sub-table, whatever its type.
trait Nested: fmt::Debug {
    /// The result, to compare with another.
    fn as_any(&self) -> &dyn Any;
    /// Whether `other` is the same.
    fn equals(&self, other: &dyn Nested) -> bool;
    /// Hashes it.
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: fmt::Debug + Eq + Hash + Any> Nested for T {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Nested) -> bool {
        other.as_any().downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

/// Calls `each` if the variant holds the result of a table.
#[inline]
fn with_nested<I>(value: &impl Parts<I>, each: impl FnMut(&dyn Nested)) {
    value.visit(&mut WithNested(each));
}

struct WithNested<F>(F);

impl<I, F: FnMut(&dyn Nested)> Visitor<I> for WithNested<F> {
    #[inline(always)]
    fn stack(&mut self, _: u32, _: u32, _: impl Maker<I>, _: Option<impl FnOnce(&mut Properties)>) {
    }

    #[inline(always)]
    fn held<Item>(&mut self, held: &impl Parts<Item>, _: impl FnOnce(&mut Self)) {
        (self.0)(held);
    }
}

/// Formats a value as `derive(Debug)` would.
pub fn debug<T: Variants + Parts<I>, I>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (position, quantity) = value.split();
    let mut tuple = f.debug_tuple(member_ident::<T>(position));
    if member::<T>(position).has_quantity {
        tuple.field(&quantity);
    }
    with_nested(value, |result| _ = tuple.field(&result));
    tuple.finish()
}

/// Compares two values as `derive(PartialEq)` would.
pub fn equals<T: Variants + Parts<I>, I>(left: &T, right: &T) -> bool {
    let mut is_equal = left.split() == right.split();
    with_nested(left, |left| with_nested(right, |right| is_equal = is_equal && left.equals(right)));
    is_equal
}

/// Hashes a value.
#[inline]
pub fn hash<T: Variants + Parts<I>, I>(value: &T, hasher: &mut impl Hasher) {
    let (position, quantity) = value.split();
    hasher.write_u64((position as u64) << 32 | u64::from(quantity));
    with_nested(value, |result| result.feed(hasher));
}

/// Shows `visitor` a variant without a sub-table.
#[inline(always)]
pub fn visit_leaf<T: Variants, I>(visitor: &mut impl Visitor<I>, value: &T, maker: impl Maker<I>) {
    let (position, quantity) = value.split();
    let variant = member::<T>(position);
    visitor.leaf(quantity + u32::from(variant.gives_one), variant.name, maker);
}
