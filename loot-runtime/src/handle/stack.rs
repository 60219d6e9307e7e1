//! Stacks with all that a roll knows of them.

use core::fmt;

use super::Source;
use super::sink::{Drawn, Flow, Sink};
use crate::plan::{Gives, MAX_DEPTH, Plan, RowView};
use crate::properties::{Properties, Property, Siblings};

/// One stack of a roll by handle: an item and its quantity, with its properties and its origin.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::Stack; }
/// fn tooltip(stack: loot_table::Stack<'_>) -> String {
///     let mut text = format!("{} x{}", stack.item(), stack.quantity());
///     for property in stack.properties() {
///         text += &format!(", {} {}", property.item(), property.quantity());
///     }
///     text
/// }
/// ```
pub struct Stack<'a, I = &'static str> {
    source: &'a Source<'a, I>,
    name: u32,
    quantity: u32,
    properties: Option<&'a Properties>,
    path: &'a [Option<&'static str>],
    is_guaranteed: bool,
}

impl<'a, I> Stack<'a, I> {
    /// Its item.
    #[inline]
    pub fn item(&self) -> I {
        self.source.make(self.name)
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
    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> + Clone + use<'a, I> {
        self.siblings()
    }

    /// The names of the entries that led to it, from that of the table that was rolled down to
    /// the item's own.
    pub fn path(&self) -> impl DoubleEndedIterator<Item = &'static str> + Clone + use<'a, I> {
        self.path.iter().flatten().copied()
    }

    /// Whether pity made one of the entries on its [path](Self::path) certain.
    pub fn guaranteed(&self) -> bool {
        self.is_guaranteed
    }

    #[inline]
    fn siblings(&self) -> Siblings<'a> {
        self.properties.map_or(Siblings::NONE, Properties::iter)
    }
}

impl<I> Clone for Stack<'_, I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Stack<'_, I> {}

impl<I: fmt::Debug> fmt::Debug for Stack<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.siblings().debug(f, &self.item(), self.quantity)
    }
}

/// Hands each [`Stack`] to a function.
pub(super) struct EachStack<F> {
    each: F,
    /// Set up only once a stack has any.
    properties: Option<Properties>,
    trail: Trail,
}

/// The entries that a roll is inside.
struct Trail {
    names: [Option<&'static str>; MAX_DEPTH],
    len: usize,
    /// For each row that was entered, how many names there were before it.
    starts: [u8; MAX_DEPTH],
    entered: usize,
    /// A bit for each row that was entered, set if pity made it certain.
    guaranteed: u64,
}

impl<F> EachStack<F> {
    #[inline]
    pub(super) fn new(each: F) -> Self {
        let (names, starts) = ([None; MAX_DEPTH], [0; MAX_DEPTH]);
        let trail = Trail { names, len: 0, starts, entered: 0, guaranteed: 0 };
        Self { each, properties: None, trail }
    }
}

impl Trail {
    fn enter(&mut self, plan: &Plan<'_>, drawn: Drawn) {
        self.starts[self.entered] = self.len as u8;
        self.guaranteed |= u64::from(matches!(drawn, Drawn::Guaranteed(_))) << self.entered;
        self.entered += 1;
        let row = plan.view(drawn.place(plan));
        // The row that is drawn beneath a flattened one names it as its parent.
        if !matches!(row.gives(), Gives::Flattened(_)) {
            self.name(plan, row);
        }
    }

    fn name(&mut self, plan: &Plan<'_>, row: RowView<'_>) {
        if let Some(parent) = row.parent() {
            self.name(plan, plan.view(parent));
        }
        self.names[self.len] = Some(plan.name(row.name()));
        self.len += 1;
    }

    fn leave(&mut self, count: usize) {
        if count != 0 {
            self.entered -= count;
            self.len = self.starts[self.entered].into();
            self.guaranteed &= (1 << self.entered) - 1;
        }
    }
}

impl<I, F: FnMut(Stack<'_, I>)> Sink<I> for EachStack<F> {
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow {
        self.trail.enter(&source.plan, drawn);
        let (path, is_guaranteed) =
            (&self.trail.names[..self.trail.len], self.trail.guaranteed != 0);
        let properties = self.properties.as_ref();
        (self.each)(Stack { source, name, quantity, properties, path, is_guaranteed });
        self.trail.leave(1);
        if let Some(properties) = &mut self.properties {
            properties.clear();
        }
        Flow::Continue(())
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        Some(self.properties.get_or_insert(Properties::EMPTY))
    }

    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.trail.enter(&source.plan, drawn);
    }

    fn leave(&mut self, count: usize) {
        self.trail.leave(count);
    }
}
