//! The properties of one stack: a small tree of names, which needs no allocation.

use core::fmt;
use core::iter::FusedIterator;

use crate::plan::MAX_PROPERTIES;

/// One property. Those that belong to it follow it directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node {
    /// `None` in unused room, which is then all zeros and quick to set up.
    name: Option<&'static str>,
    quantity: u32,
    descendants: u32,
}

impl Node {
    /// Storage for a property.
    pub(crate) const UNUSED: Self = Self { name: None, quantity: 0, descendants: 0 };
}

/// Most stacks have no more properties than this.
const FEW: usize = 8;

/// Storage for the properties of one stack.
#[derive(Clone, Copy)]
pub struct Properties {
    storage: Storage,
    len: usize,
}

/// Setting up all the room would take longer than a roll, so it starts small.
#[derive(Clone, Copy)]
#[expect(clippy::large_enum_variant, reason = "nothing may be allocated")]
enum Storage {
    Few([Node; FEW]),
    Many([Node; MAX_PROPERTIES]),
}

impl Storage {
    #[cold]
    #[inline(never)]
    fn widen(&mut self) {
        if let Self::Few(few) = self {
            let mut many = [Node::UNUSED; MAX_PROPERTIES];
            many[..FEW].copy_from_slice(few);
            *self = Self::Many(many);
        }
    }
}

impl Properties {
    /// None yet.
    pub const EMPTY: Self = Self::new();

    /// The same as [`EMPTY`](Self::EMPTY), which is copied whole where this writes only what it must.
    #[inline(always)]
    pub(crate) const fn new() -> Self {
        Self { storage: Storage::Few([Node::UNUSED; FEW]), len: 0 }
    }

    /// Makes room for those of another stack.
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Where the next property will go.
    #[inline]
    pub fn mark(&self) -> usize {
        self.len
    }

    /// Adds a property, which owns all that were added since `mark`.
    #[inline(always)]
    pub fn push(&mut self, mark: usize, name: &'static str, quantity: u32) {
        let descendants = self.len - mark;
        let nodes = &mut self.grow(1)[mark..];
        if descendants != 0 {
            nodes.copy_within(..descendants, 1);
        }
        nodes[0] = Node { name: Some(name), quantity, descendants: descendants as u32 };
    }

    /// Adds properties with all that belong to them.
    #[inline]
    pub(crate) fn extend(&mut self, Siblings(nodes): Siblings<'_>) {
        let start = self.len;
        self.grow(nodes.len())[start..][..nodes.len()].copy_from_slice(nodes);
    }

    /// Takes `more` nodes into use, and gives the whole room. The checks see that it is enough.
    #[inline(always)]
    fn grow(&mut self, more: usize) -> &mut [Node] {
        self.len += more;
        if self.len > FEW {
            self.storage.widen();
        }
        match &mut self.storage {
            Storage::Few(nodes) => nodes,
            Storage::Many(nodes) => nodes,
        }
    }

    #[inline]
    pub(crate) fn nodes(&self) -> &[Node] {
        match &self.storage {
            Storage::Few(nodes) => &nodes[..self.len],
            Storage::Many(nodes) => &nodes[..self.len],
        }
    }

    /// The outermost ones.
    #[inline]
    pub fn iter(&self) -> Siblings<'_> {
        Siblings(self.nodes())
    }
}

/// The properties that belong to one stack or to one property.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Siblings<'a>(&'a [Node]);

impl<'a> Siblings<'a> {
    /// Those that come before the unused part of `room`.
    #[inline]
    pub(crate) fn used(slots: &'a [Node]) -> Self {
        Self(&slots[..slots.partition_point(|node| node.name.is_some())])
    }

    /// The total quantity of those called `name`.
    #[inline]
    pub fn total(self, name: &str) -> u32 {
        let named = self.filter(|property| property.item() == name);
        named.fold(0, |total, property| total.saturating_add(property.quantity()))
    }

    /// Writes like `Sword(2) { Damage(7), Keen }`, as a target would name it.
    pub(crate) fn debug(
        self,
        f: &mut fmt::Formatter<'_>,
        owner: &dyn fmt::Debug,
        quantity: u32,
    ) -> fmt::Result {
        write!(f, "{owner:?}")?;
        if quantity != 1 {
            write!(f, "({quantity})")?;
        }
        if self.0.is_empty() {
            return Ok(());
        }
        f.write_str(" ")?;
        f.debug_set().entries(self).finish()
    }
}

impl<'a> Iterator for Siblings<'a> {
    type Item = Property<'a>;

    #[inline]
    fn next(&mut self) -> Option<Property<'a>> {
        let (node, rest) = self.0.split_first()?;
        let (descendants, rest) = rest.split_at(node.descendants as usize);
        self.0 = rest;
        Some(Property { node, descendants })
    }
}

impl FusedIterator for Siblings<'_> {}

/// One property of a stack: a name with a quantity, and perhaps properties of its own.
///
/// ```
/// # mod loot_table { pub use loot_runtime::properties::Property; }
/// fn print_tree(property: loot_table::Property<'_>, indent: usize) {
///     println!("{:indent$}{} {}", "", property.item(), property.quantity());
///     for inner in property.properties() {
///         print_tree(inner, indent + 2);
///     }
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Property<'a> {
    node: &'a Node,
    descendants: &'a [Node],
}

impl<'a> Property<'a> {
    /// Its name, as the table writes it.
    #[inline]
    pub fn item(&self) -> &'static str {
        self.node.name.unwrap_or_default()
    }

    /// Its quantity, which is at least 1.
    #[inline]
    pub fn quantity(&self) -> u32 {
        self.node.quantity
    }

    /// The total quantity of its own properties called `name`, or 0 if it has none.
    #[inline]
    pub fn property(&self, name: &str) -> u32 {
        self.siblings().total(name)
    }

    /// Its own properties, in the order that they were rolled.
    #[inline]
    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> + Clone + use<'a> {
        self.siblings()
    }

    #[inline]
    pub(crate) fn siblings(&self) -> Siblings<'a> {
        Siblings(self.descendants)
    }
}

impl fmt::Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.siblings().debug(f, &self.item(), self.quantity())
    }
}
