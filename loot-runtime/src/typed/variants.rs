//! What generated enums share. rustc's own derives cost build time for every variant, and memory
//! with its square, so an enum only takes itself apart and the rest is done here.

use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Maker, Visitor};
use crate::UnknownName;
use crate::plan::record::record;
use crate::plan::{Plan, Record};

record! {
    /// One variant of a generated enum.
    struct VariantDef {
        /// The id of its name as written.
        name: u32,
        /// Where its identifier starts in [`Names::idents`].
        start: u32,
        /// Where its identifier ends.
        end: u32,
        /// Whether it holds a quantity.
        has_quantity: bool,
        /// Whether it is an item that holds no quantity, and so gives one.
        gives_one: bool,
    }
}

/// The names of an enum's variants.
#[derive(Clone, Copy, Debug)]
pub struct Names {
    /// The enum's plan.
    pub plan: &'static Plan<'static>,
    /// Its index there.
    pub table: u32,
    /// A [`VariantDef`] for each variant.
    pub variants: &'static [u8],
    /// The identifiers, side by side.
    pub idents: &'static str,
}

impl Names {
    #[inline(always)]
    fn variant(self, position: usize) -> VariantDef {
        VariantDef::read(&self.variants[position * VariantDef::SIZE..][..VariantDef::SIZE])
    }

    /// A variant's name as it was written.
    #[inline]
    pub fn written(self, position: usize) -> &'static str {
        self.plan.name(self.variant(position).name)
    }

    /// A variant's identifier.
    pub fn ident(self, position: usize) -> &'static str {
        let VariantDef { start, end, .. } = self.variant(position);
        &self.idents[start as usize..end as usize]
    }

    /// The one of `all` the entries that was written as `name`.
    pub fn parse<E: Copy>(self, all: &[E], name: &str) -> Result<E, UnknownName> {
        let found = (0..all.len()).find(|&position| self.written(position) == name);
        let unknown = || UnknownName::entry(self.plan.name(self.plan.table(self.table).name));
        found.map(|position| all[position]).ok_or_else(unknown)
    }
}

/// A generated enum.
pub trait Variants: Sized {
    /// The names of its variants.
    fn names() -> Names;

    /// The variant's position, and the quantity that it holds, or 0.
    fn split(&self) -> (usize, u32);

    /// The result of the variant's sub-table.
    fn nested(&self) -> Option<&dyn Nested> {
        None
    }
}

/// The result of a sub-table, whatever its type.
pub trait Nested: fmt::Debug {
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

/// The result of a sub-table, with its type erased.
pub fn nested(result: &impl Nested) -> Option<&dyn Nested> {
    Some(result)
}

/// Formats a value as `derive(Debug)` would.
pub fn debug<T: Variants>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (names, (position, quantity)) = (T::names(), value.split());
    let mut tuple = f.debug_tuple(names.ident(position));
    match value.nested() {
        Some(result) => tuple.field(&result).finish(),
        None if names.variant(position).has_quantity => tuple.field(&quantity).finish(),
        None => tuple.finish(),
    }
}

/// Compares two values as `derive(PartialEq)` would.
pub fn equals<T: Variants>(left: &T, right: &T) -> bool {
    left.split() == right.split()
        && left.nested().zip(right.nested()).is_none_or(|(left, right)| left.equals(right))
}

/// Hashes a value.
#[inline]
pub fn hash<T: Variants>(value: &T, hasher: &mut impl Hasher) {
    let (position, quantity) = value.split();
    hasher.write_u64((position as u64) << 32 | u64::from(quantity));
    if let Some(result) = value.nested() {
        result.feed(hasher);
    }
}

/// Shows `visitor` a variant without a sub-table.
#[inline(always)]
pub fn visit_leaf<T: Variants, I>(value: &T, visitor: &mut impl Visitor<I>, maker: impl Maker<I>) {
    let (position, quantity) = value.split();
    let variant = T::names().variant(position);
    visitor.leaf(quantity + u32::from(variant.gives_one), variant.name, maker);
}
