//! A plan with its items and links, and the arguments that one of its tables is rolled with.

use core::any::Any;
use core::fmt;
use core::panic::RefUnwindSafe;

use super::Table;
use crate::pick::Pick;
use crate::plan::{Frame, ParamKind, Plan, Target};

/// How the name of a leaf becomes an item.
pub enum ItemMaker<'a, I> {
    /// By a function of the name's text and id.
    Function(fn(&'static str, u32) -> I),
    /// From a list that was made at run time.
    List(&'a ItemList<I>),
}

/// Items by the ids of their names.
///
/// The list's type is erased, so that a [`Table`] is covariant in `I`, and is `Send`, `Sync` and
/// unwind safe whatever `I` is. A trait object that names `I` would be invariant.
pub struct ItemList<I, Items: ?Sized = dyn Any + Sync + RefUnwindSafe> {
    /// Takes `items` and the id of a leaf's name.
    pub item: fn(&dyn Any, u32) -> I,
    /// The list.
    pub items: Items,
}

impl<I> Clone for ItemMaker<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for ItemMaker<'_, I> {}

/// A plan, with what it needs to yield items of type `I`. The links lie behind a second
/// reference to keep a handle small.
pub struct Source<'a, I> {
    /// The tables.
    pub plan: Plan<'a>,
    /// Makes its items.
    pub item: ItemMaker<'a, I>,
    /// The tables of other plans that this one rolls. One that is only rolled inside braces is
    /// never read here, so any handle can hold its place.
    pub links: &'a &'a [Table<'a, I>],
    /// The same tables [by their names](Self::named), for the rolls inside braces.
    pub named_links: &'a &'a [Table<'a>],
}

impl<'a> Source<'a, &'static str> {
    /// A plan whose items are its names.
    pub const fn of_names(plan: Plan<'a>) -> Self {
        Self::unlinked(plan, ItemMaker::Function(|name, _| name))
    }
}

impl<'a, I> Source<'a, I> {
    /// A plan that rolls no other.
    pub const fn unlinked(plan: Plan<'a>, item: ItemMaker<'a, I>) -> Self {
        let (links, named_links) = (const { &(&[] as &[_]) }, const { &(&[] as &[_]) });
        Self { plan, item, links, named_links }
    }

    /// The handle of the table with this index.
    pub const fn table(self, index: u32) -> Table<'a, I> {
        Table { source: self, index, opening: self.plan.opening(index) }
    }

    /// The same tables, with names as their items.
    #[inline(always)]
    pub const fn named(self) -> Source<'a, &'static str> {
        let Self { plan, named_links, .. } = self;
        Source { links: named_links, named_links, ..Source::of_names(plan) }
    }

    /// The item of a leaf, from the id of its name.
    #[inline(always)]
    pub fn make(&self, name: u32) -> I {
        match self.item {
            ItemMaker::Function(make) => make(self.plan.name(name), name),
            ItemMaker::List(list) => (list.item)(&list.items, name),
        }
    }

    /// Takes a handle apart.
    pub const fn of(table: Table<'a, I>) -> (Self, u32) {
        (table.source, table.index)
    }
}

impl<I> Clone for Source<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Source<'_, I> {}

impl<I> fmt::Debug for Source<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").finish_non_exhaustive()
    }
}

/// The plan that a table belongs to, and the arguments that it is rolled with.
pub struct Scope<'s, I> {
    /// The plan.
    pub source: &'s Source<'s, I>,
    /// The values of the table's parameters. Any further ones mean nothing.
    pub args: &'s [i64],
}

impl<I> Scope<'_, I> {
    /// Calls `body` with the scope and the index of the table that `target` names.
    #[inline(always)]
    pub fn enter<T>(&self, target: Target, body: impl FnOnce(&Scope<'_, I>, u32) -> T) -> T {
        let (frame, inner);
        let (scope, index) = match target {
            Target::Sharing(index) => (self, index),
            Target::Passing(index, passed) => {
                frame = self.source.plan.frame(passed, self.args);
                inner = Scope { source: self.source, args: &frame };
                (&inner, index)
            }
            Target::Linked(link, passed) => {
                let Table { source, index, .. } = &self.source.links[link as usize];
                frame = fitted(self.source.plan.frame(passed, self.args), &source.plan, *index);
                inner = Scope { source, args: &frame };
                (&inner, *index)
            }
        };
        body(scope, index)
    }

    #[inline(always)]
    pub(super) fn pick(&self, index: u32) -> Pick<'_> {
        Pick::new(&self.source.plan, index, self.args)
    }
}

/// Clamps arguments to the types of a table's parameters.
#[inline(never)]
fn fitted(mut frame: Frame, plan: &Plan<'_>, table: u32) -> Frame {
    for (arg, param) in frame.iter_mut().zip(plan.views(plan.table_view(table).params())) {
        if let ParamKind::Integer(min, max) = param.kind() {
            *arg = (*arg).clamp(min, max);
        }
    }
    frame
}
