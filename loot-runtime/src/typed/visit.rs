//! How generated code lays a result open.

use core::fmt::Debug;
use core::hash::Hash;

use super::fields::Leaf;
use super::{Home, Slots};
use crate::handle::{ItemMaker, Source};
use crate::plan::Plan;
use crate::properties::Properties;

/// A result whose items are `I`, as generated code lays it open.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a table whose items are `{I}`",
    label = "a nested table needs the same `type Item` as this `loot_table!`"
)]
pub trait Parts<I>: Slots + Debug + Eq + Hash + 'static {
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

/// Makes the items of one invocation from the ids of their names.
pub trait Maker<I>: Copy {
    /// The item.
    fn item(self, name: u32) -> I;

    /// The plan that has the names.
    fn plan(self) -> Plan<'static>;

    /// The same as [`item`](Self::item), to keep for later. It also takes the name's text.
    fn function(self) -> fn(&'static str, u32) -> I;
}

impl Maker<&'static str> for Plan<'static> {
    #[inline(always)]
    fn item(self, name: u32) -> &'static str {
        self.name(name)
    }

    #[inline(always)]
    fn plan(self) -> Plan<'static> {
        self
    }

    #[inline(always)]
    fn function(self) -> fn(&'static str, u32) -> &'static str {
        |text, _| text
    }
}

impl<I> Maker<I> for Source<'static, I> {
    #[inline(always)]
    fn item(self, name: u32) -> I {
        self.make(name)
    }

    #[inline(always)]
    fn plan(self) -> Plan<'static> {
        self.plan
    }

    #[inline(always)]
    fn function(self) -> fn(&'static str, u32) -> I {
        match self.item {
            ItemMaker::Function(make) => make,
            ItemMaker::List(_) => unreachable!("a generated type makes its items by a function"),
        }
    }
}

/// The `type Item` of one invocation. It is a type of its own so that making an item is no call
/// through a pointer.
pub trait ItemType<I>: Home {
    /// The item of a leaf, from the id of its name.
    fn make(name: u32) -> I;
}

/// The source of an invocation with a `type Item`, before its links.
pub const fn source<I, T: ItemType<I>>() -> Source<'static, I> {
    Source::unlinked(*T::PLAN, ItemMaker::Function(|_, name| T::make(name)))
}

impl<I, T: ItemType<I>> Maker<I> for &T {
    #[inline(always)]
    fn item(self, name: u32) -> I {
        T::make(name)
    }

    #[inline(always)]
    fn plan(self) -> Plan<'static> {
        *T::PLAN
    }

    #[inline(always)]
    fn function(self) -> fn(&'static str, u32) -> I {
        |_, name| T::make(name)
    }
}

/// Goes through the parts of a result.
pub trait Visitor<I>: Sized {
    /// Passes one slot. `properties` adds those of its stack to a list.
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    );

    /// Passes one slot that has no properties.
    #[inline(always)]
    fn leaf(&mut self, quantity: u32, name: u32, maker: impl Maker<I>) {
        self.stack(quantity, name, maker, None::<fn(&mut Properties)>);
    }

    /// Passes a row of a struct that is one bare stack.
    #[inline(always)]
    fn field(&mut self, field: impl Leaf, name: u32, maker: impl Maker<I>) {
        self.leaf(field.quantity(), name, maker);
    }

    /// Meets what a variant or a field holds, if that is the result of a table. `open` passes its
    /// slots.
    #[inline(always)]
    fn held<Item>(&mut self, _: &impl Parts<Item>, open: impl FnOnce(&mut Self)) {
        open(self);
    }

    /// Passes the slots of a sub-table's result.
    #[inline(always)]
    fn part<T: Parts<I>>(&mut self, part: &T) {
        part.visit(self);
    }

    /// Passes the slots of several results of one table.
    #[inline(always)]
    fn parts<T: Parts<I>>(&mut self, parts: &[T]) {
        for part in parts {
            part.visit(self);
        }
    }
}

/// Shows `visitor` the result of a variant's sub-table.
#[inline(always)]
pub fn visit_held<I>(visitor: &mut impl Visitor<I>, held: &impl Parts<I>) {
    visitor.held(
        held,
        #[inline(always)]
        |visitor| held.visit(visitor),
    );
}

/// Shows `visitor` the result of a field's sub-table.
#[inline(always)]
pub fn visit_part<I>(visitor: &mut impl Visitor<I>, part: &impl Parts<I>) {
    visitor.held(
        part,
        #[inline(always)]
        |visitor| visitor.part(part),
    );
}

/// Shows `visitor` a stack with what its braces gave.
#[inline(always)]
pub fn visit_stack<I>(
    visitor: &mut impl Visitor<I>,
    braces: &impl Parts<&'static str>,
    quantity: u32,
    name: u32,
    maker: impl Maker<I>,
) {
    let add = |list: &mut Properties| braces.visit(list);
    visitor.held(
        braces,
        #[inline(always)]
        |visitor| visitor.stack(quantity, name, maker, Some(add)),
    );
}

/// Takes every stack as a property.
impl Visitor<&'static str> for Properties {
    #[inline]
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<&'static str>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) {
        if quantity != 0 {
            let mark = self.mark();
            if let Some(add) = properties {
                add(self);
            }
            self.push(mark, maker.item(name), quantity);
        }
    }
}

/// Shows `visitor` a result inside braces, where it gives names whatever its items are.
#[inline(always)]
pub fn visit_names<I>(visitor: &mut impl Visitor<&'static str>, part: &impl Parts<I>) {
    visitor.held(
        part,
        #[inline(always)]
        |visitor| part.visit(&mut AsNames(visitor)),
    );
}

struct AsNames<'a, V>(&'a mut V);

impl<I, V: Visitor<&'static str>> Visitor<I> for AsNames<'_, V> {
    #[inline(always)]
    fn stack(
        &mut self,
        quantity: u32,
        name: u32,
        maker: impl Maker<I>,
        properties: Option<impl FnOnce(&mut Properties)>,
    ) {
        self.0.stack(quantity, name, maker.plan(), properties);
    }
}
