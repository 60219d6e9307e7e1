//! What generated structs share. One lays itself open once, for its items, `Debug` and `Hash`.

use core::fmt::{self, DebugStruct};
use core::hash::Hasher;

use super::facts::{member_ident, type_ident};
use super::{Maker, Parts, Visitor};
use crate::properties::Properties;

/// A field that is one bare stack.
pub trait Leaf: Copy + fmt::Debug {
    /// Its quantity, or 0 if it did not drop.
    fn quantity(self) -> u32;
}

impl Leaf for u32 {
    #[inline(always)]
    fn quantity(self) -> u32 {
        self
    }
}

impl Leaf for bool {
    #[inline(always)]
    fn quantity(self) -> u32 {
        self.into()
    }
}

impl Leaf for Option<u32> {
    #[inline(always)]
    fn quantity(self) -> u32 {
        self.unwrap_or(0)
    }
}

/// A tuple of `N` of those, up to [`MOST_LEAVES`].
pub trait Leaves<const N: usize> {
    /// Shows each to `visitor`. It is no loop, so that every name is a constant.
    fn visit<I>(self, names: [u32; N], visitor: &mut impl Visitor<I>, maker: impl Maker<I>);
}

/// The longest tuple that is `Leaves`.
pub const MOST_LEAVES: usize = 12;

macro_rules! tuples {
    ([$($at:tt $leaf:ident)*]) => {};
    ([$($at:tt $leaf:ident)*] $last:tt $last_leaf:ident $($longer:tt)*) => {
        impl<$($leaf: Leaf,)* $last_leaf: Leaf> Leaves<{ $last + 1 }> for ($($leaf,)* $last_leaf,) {
            #[inline(always)]
            fn visit<I>(
                self,
                names: [u32; $last + 1],
                visitor: &mut impl Visitor<I>,
                maker: impl Maker<I>,
            ) {
                $(visitor.field(self.$at, names[$at], maker);)*
                visitor.field(self.$last, names[$last], maker);
            }
        }

        tuples!([$($at $leaf)* $last $last_leaf] $($longer)*);
    };
}
tuples!([] 0 L0 1 L1 2 L2 3 L3 4 L4 5 L5 6 L6 7 L7 8 L8 9 L9 10 L10 11 L11);

/// Shows `visitor` neighbouring fields, with the ids of their names. A call for each would cost
/// build time.
#[inline(always)]
pub fn visit_leaves<I, const N: usize>(
    visitor: &mut impl Visitor<I>,
    leaves: impl Leaves<N>,
    names: [u32; N],
    maker: impl Maker<I>,
) {
    leaves.visit(names, visitor, maker);
}

/// Hashes a struct.
#[inline]
pub fn hash_fields<I>(value: &impl Parts<I>, hasher: &mut impl Hasher) {
    value.visit(&mut Hashing(hasher));
}

struct Hashing<'a, H>(&'a mut H);

impl<I, H: Hasher> Visitor<I> for Hashing<'_, H> {
    #[inline(always)]
    fn stack(
        &mut self,
        quantity: u32,
        _: u32,
        _: impl Maker<I>,
        _: Option<impl FnOnce(&mut Properties)>,
    ) {
        self.0.write_u32(quantity);
    }

    #[inline(always)]
    fn held<Item>(&mut self, held: &impl Parts<Item>, _: impl FnOnce(&mut Self)) {
        held.hash(self.0);
    }
}

/// Formats a struct as `derive(Debug)` would.
pub fn debug_fields<T: Parts<I>, I>(value: &T, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let fields = f.debug_struct(type_ident::<T>());
    let mut printing = Printing { fields, ident: member_ident::<T>, position: 0 };
    value.visit(&mut printing);
    printing.fields.finish()
}

struct Printing<'a, 'b> {
    fields: DebugStruct<'a, 'b>,
    ident: fn(usize) -> &'static str,
    position: usize,
}

impl Printing<'_, '_> {
    fn print(&mut self, value: &dyn fmt::Debug) {
        let ident = (self.ident)(self.position);
        if !ident.is_empty() {
            self.fields.field(ident, value);
        }
        self.position += 1;
    }
}

impl<I> Visitor<I> for Printing<'_, '_> {
    fn stack(&mut self, _: u32, _: u32, _: impl Maker<I>, _: Option<impl FnOnce(&mut Properties)>) {
    }

    fn field(&mut self, field: impl Leaf, _: u32, _: impl Maker<I>) {
        self.print(&field);
    }

    fn held<Item>(&mut self, held: &impl Parts<Item>, _: impl FnOnce(&mut Self)) {
        self.print(held);
    }
}
