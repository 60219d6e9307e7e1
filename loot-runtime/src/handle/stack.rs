//! Stacks with all that a roll knows of them.

use core::fmt;

use super::Source;
use super::sink::{Drawn, Flow, Sink};
use crate::plan::{Gives, MAX_DEPTH, Plan, Ref, Row, RowView, Target};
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
    properties: &'a Properties,
    trail: &'a Trail<'a, I>,
    drawn: Drawn,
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
        let mut path = Path { names: [""; MAX_DEPTH], len: 0 };
        let mut source = self.trail.root;
        for &row in &self.trail.rows[..self.trail.entered] {
            let row = source.plan.view(row);
            // The row that is drawn beneath a flattened one names it as its parent.
            let Gives::Nested(nest) = row.gives() else { continue };
            path.push(&source.plan, row);
            if let Target::Linked(link, _) = source.plan.get(nest).target {
                source = &source.links[link as usize].source;
            }
        }
        path.push(&source.plan, source.plan.view(self.drawn.place(&source.plan)));
        path.names.into_iter().take(path.len)
    }

    /// Whether pity made one of the entries on its [path](Self::path) certain.
    pub fn guaranteed(&self) -> bool {
        self.trail.guaranteed != 0 || matches!(self.drawn, Drawn::Guaranteed(_))
    }

    #[inline]
    fn siblings(&self) -> Siblings<'a> {
        self.properties.iter()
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

struct Path {
    names: [&'static str; MAX_DEPTH],
    len: usize,
}

impl Path {
    fn push(&mut self, plan: &Plan<'_>, row: RowView<'_>) {
        if let Some(parent) = row.parent() {
            self.push(plan, plan.view(parent));
        }
        self.names[self.len] = plan.name(row.name());
        self.len += 1;
    }
}

/// The rows that a roll is inside. Their names are looked up only for [`Stack::path`].
struct Trail<'a, I> {
    /// That of the table that was rolled.
    root: &'a Source<'a, I>,
    rows: [Ref<Row>; MAX_DEPTH],
    entered: usize,
    /// A bit for each row, set if pity made it certain.
    guaranteed: u64,
}

/// Hands each [`Stack`] to a function.
pub(super) struct EachStack<'a, I, F> {
    each: F,
    properties: &'a mut Properties,
    trail: Trail<'a, I>,
}

impl<'a, I, F> EachStack<'a, I, F> {
    #[inline(always)]
    pub(super) fn new(root: &'a Source<'a, I>, properties: &'a mut Properties, each: F) -> Self {
        let trail = Trail { root, rows: [Ref::at(0); MAX_DEPTH], entered: 0, guaranteed: 0 };
        Self { each, properties, trail }
    }
}

impl<I, F: FnMut(Stack<'_, I>)> Sink<I> for EachStack<'_, I, F> {
    #[inline]
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, name: u32, quantity: u32) -> Flow {
        let Self { each, properties, trail } = self;
        each(Stack { source, name, quantity, properties, trail, drawn });
        properties.clear();
        Flow::Continue(())
    }

    #[inline]
    fn properties(&mut self) -> Option<&mut Properties> {
        Some(self.properties)
    }

    #[inline]
    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        let Trail { rows, entered, guaranteed, .. } = &mut self.trail;
        rows[*entered] = drawn.place(&source.plan);
        *guaranteed |= u64::from(matches!(drawn, Drawn::Guaranteed(_))) << *entered;
        *entered += 1;
    }

    #[inline]
    fn leave(&mut self, count: usize) {
        self.trail.entered -= count;
        self.trail.guaranteed &= (1 << self.trail.entered) - 1;
    }
}
