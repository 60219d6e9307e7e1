//! A list of stacks, which the walker fills: the result of a table with a cap, or of an entry that
//! modifies the stacks of its table.

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use rand_core::Rng;

use super::{Drops, Handle, Parts, Size, Slots, Visitor};
use crate::handle::{Drawn, Flow, Sink, Source, Table, roll_with_frame};
use crate::pity::{PityState, Store};
use crate::plan::{Gives, MAX_DEPTH, Target};
use crate::properties::{Node, Properties, Siblings};

/// The table of another invocation that a stack came from, if it did.
pub(super) type Home<I> = Option<&'static Table<'static, I>>;

/// One stack in a list of the type `T`, with room for `PROPERTIES` properties. `LINKS`
/// is 1 if the table reaches another invocation, and else 0.
pub struct Kept<T, I: 'static, const LINKS: usize, const PROPERTIES: usize> {
    home: [Home<I>; LINKS],
    pub(super) name: u32,
    pub(super) quantity: u32,
    properties: [Node; PROPERTIES],
    table: PhantomData<fn() -> T>,
}

/// What has the names and makes the items of a table's own stacks.
pub(super) fn source_of<T: Handle<I>, I>(home: Home<I>) -> Source<'static, I> {
    Source::of(home.copied().unwrap_or(T::HANDLE)).0
}

impl<T: Handle<I>, I, const L: usize, const P: usize> Kept<T, I, L, P> {
    #[inline]
    pub(super) fn new(home: Home<I>, name: u32, quantity: u32, nodes: &[Node]) -> Self {
        let mut kept = Self { home: [home; L], name, quantity, ..Self::BLANK };
        kept.properties[..nodes.len()].copy_from_slice(nodes);
        kept
    }

    #[inline]
    pub(super) fn source(&self) -> Source<'static, I> {
        source_of::<T, I>(self.home.first().copied().flatten())
    }

    pub(super) fn text(&self) -> &'static str {
        self.source().plan.name(self.name)
    }

    pub(super) fn siblings(&self) -> Siblings<'_> {
        Siblings::used(&self.properties)
    }
}

/// Rolls the capped table `T`.
#[inline]
pub fn capped<R: Rng + ?Sized, T: Handle<I>, I, const L: usize, const P: usize, const N: usize>(
    rng: &mut R,
    args: &[i64],
) -> Drops<Kept<T, I, L, P>, N> {
    fill(rng, None, args, Store::Off)
}

/// Rolls the entry at position `row`, in the table that `T` has the handle of. `counts` are those
/// of the invocation's pity state, or none.
#[inline]
pub fn modified<
    R: Rng + ?Sized,
    T: Handle<I>,
    I,
    const L: usize,
    const P: usize,
    const N: usize,
>(
    rng: &mut R,
    row: usize,
    args: &[i64],
    counts: &mut [u32],
) -> Drops<Kept<T, I, L, P>, N> {
    let state = &mut Counts(counts);
    fill(rng, Some(row), args, if state.0.is_empty() { Store::Off } else { Store::Any(state) })
}

/// The state of the plan that is rolled. It has every counter by number, so no name is asked for.
struct Counts<'a>(&'a mut [u32]);

impl PityState for Counts<'_> {
    fn misses(&self, _: &str) -> Option<u32> {
        None
    }

    fn set_misses(&mut self, _: &str, _: u32) {}

    fn __count_mut(&mut self, number: u32, _: &'static str) -> Option<&mut u32> {
        self.0.get_mut(number as usize)
    }
}

#[inline]
fn fill<R: Rng + ?Sized, T: Handle<I>, I, const L: usize, const P: usize, const N: usize>(
    rng: &mut R,
    row: Option<usize>,
    args: &[i64],
    pity: Store<'_>,
) -> Drops<Kept<T, I, L, P>, N> {
    let mut list = StackList {
        stacks: Drops::BLANK,
        properties: None,
        homes: [[None; L]; MAX_DEPTH + 1],
        entered: 0,
    };
    roll_with_frame(&T::HANDLE, row, args, pity, rng, &mut list);
    list.stacks
}

struct StackList<T, I: 'static, const L: usize, const P: usize, const N: usize> {
    stacks: Drops<Kept<T, I, L, P>, N>,
    /// Set up only once a stack has any.
    properties: Option<Properties>,
    /// The home beneath each row that was entered. The walker only lends its sources.
    homes: [[Home<I>; L]; MAX_DEPTH + 1],
    entered: usize,
}

impl<T: Handle<I>, I, const L: usize, const P: usize, const N: usize> Sink<I>
    for StackList<T, I, L, P, N>
{
    fn stack(&mut self, _: &Source<'_, I>, _: Drawn, name: u32, quantity: u32) -> Flow {
        let home = self.homes[self.entered].first().copied().flatten();
        let nodes = self.properties.as_ref().map_or(&[][..], Properties::nodes);
        self.stacks.push(Kept::new(home, name, quantity, nodes));
        if let Some(properties) = &mut self.properties {
            properties.clear();
        }
        Flow::Continue(())
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        Some(self.properties.get_or_insert(Properties::EMPTY))
    }

    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.homes[self.entered + 1] = self.homes[self.entered].map(|home| {
            let Gives::Nested(nest) = drawn.row(&source.plan).gives else { return home };
            match source.plan.get(nest).target {
                Target::Linked(link, _) => Some(&source_of::<T, I>(home).links[link as usize]),
                Target::Sharing(_) | Target::Passing(..) => home,
            }
        });
        self.entered += 1;
    }

    fn leave(&mut self, count: usize) {
        self.entered -= count;
    }
}

impl<T, I, const L: usize, const P: usize> Slots for Kept<T, I, L, P> {
    const BLANK: Self = Self {
        home: [None; L],
        name: 0,
        quantity: 0,
        properties: [Node::UNUSED; P],
        table: PhantomData,
    };
    const SIZE: Size = Size::ITEM;
}

impl<T: Handle<I> + 'static, I, const L: usize, const P: usize> Parts<I> for Kept<T, I, L, P> {
    #[inline]
    fn visit(&self, visitor: &mut impl Visitor<I>) {
        let add = |list: &mut Properties| list.extend(self.siblings());
        visitor.stack(self.quantity, self.name, self.source(), (P != 0).then_some(add));
    }
}

impl<T, I, const L: usize, const P: usize> Clone for Kept<T, I, L, P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, I, const L: usize, const P: usize> Copy for Kept<T, I, L, P> {}

impl<T: Handle<I>, I, const L: usize, const P: usize> fmt::Debug for Kept<T, I, L, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.siblings().debug(f, &self.text(), self.quantity)
    }
}

impl<T: Handle<I>, I, const L: usize, const P: usize> Ord for Kept<T, I, L, P> {
    /// The id and the plan come last, to tell apart two items of one name.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |kept: &Self| {
            let plan = kept.source().plan.bytes.as_ptr();
            (kept.text(), kept.quantity, kept.properties, kept.name, plan)
        };
        key(self).cmp(&key(other))
    }
}

impl<T: Handle<I>, I, const L: usize, const P: usize> PartialOrd for Kept<T, I, L, P> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: Handle<I>, I, const L: usize, const P: usize> PartialEq for Kept<T, I, L, P> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T: Handle<I>, I, const L: usize, const P: usize> Eq for Kept<T, I, L, P> {}

impl<T: Handle<I>, I, const L: usize, const P: usize> Hash for Kept<T, I, L, P> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.text(), self.quantity, self.siblings()).hash(hasher);
    }
}
