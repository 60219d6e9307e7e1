//! Saving a list of stacks by name.
//!
//! A stack is `(name, quantity, properties, namesakes)` and a property is `(name, quantity,
//! properties)`. `namesakes` counts the entries of that name that the table reaches before the
//! item's first, since two entries of one name can have different items.

use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::ControlFlow;

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::capped::{Home, source_of};
use super::{Handle, Kept};
use crate::bits::{Bits, with_bits};
use crate::handle::{Source, Table};
use crate::plan::{Plan, Target};
use crate::properties::{Properties, Siblings};

/// Takes an item's home, its plan and the id of its name.
type EachLeaf<'a, I> = &'a mut dyn FnMut(Home<I>, &Plan<'static>, u32) -> ControlFlow<()>;

/// Goes through the entries of a table that are items, at any depth.
struct Leaves<'a, I: 'static> {
    each: EachLeaf<'a, I>,
    /// Whether to go into braces too.
    braces: bool,
}

impl<I> Leaves<'_, I> {
    fn of(&mut self, home: Home<I>, table: Table<'static, I>) -> ControlFlow<()> {
        let ((source, index), mut flow) = (Source::of(table), ControlFlow::Continue(()));
        with_bits(source.plan.header().tables as usize, &mut |seen| {
            flow = self.beneath(home, &source, index, seen.bits());
        });
        flow
    }

    fn beneath(
        &mut self,
        home: Home<I>,
        source: &Source<'static, I>,
        table: u32,
        seen: Bits<'_>,
    ) -> ControlFlow<()> {
        if seen.contains(table as usize) {
            return ControlFlow::Continue(());
        }
        seen.insert(table as usize);
        let plan = &source.plan;
        for row in plan.views(plan.table_view(table).rows()) {
            if row.is_item() {
                (self.each)(home, plan, row.name())?;
            }
            if let Some(braces) = row.properties().filter(|_| self.braces) {
                self.beneath(home, source, braces, seen)?;
            }
            match plan.rolled_by(row) {
                Some(Target::Sharing(inner) | Target::Passing(inner, _)) => {
                    self.beneath(home, source, inner, seen)?;
                }
                Some(Target::Linked(link, _)) => {
                    let linked = &source.links[link as usize];
                    self.of(Some(linked), *linked)?;
                }
                None => {}
            }
        }
        ControlFlow::Continue(())
    }
}

/// The first thing that `find` makes of an item of `table`.
fn find_leaf<I, F>(
    table: Table<'static, I>,
    braces: bool,
    mut find: impl FnMut(Home<I>, &Plan<'static>, u32) -> Option<F>,
) -> Option<F> {
    let mut found = None;
    let each = &mut |home, plan: &Plan<'static>, name| {
        found = find(home, plan, name);
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    _ = Leaves { each, braces }.of(None, table);
    found
}

impl<T: Handle<I>, I, const L: usize, const P: usize> Serialize for Kept<T, I, L, P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (text, id, mut namesakes) = (self.text(), (self.source().plan.id(), self.name), 0u32);
        find_leaf(T::HANDLE, false, |_, plan, name| {
            let is_this = (plan.id(), name) == id;
            namesakes += u32::from(!is_this && plan.name(name) == text);
            is_this.then_some(())
        });
        (text, self.quantity, self.siblings(), namesakes).serialize(serializer)
    }
}

impl Serialize for Siblings<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.clone().count()))?;
        for property in self.clone() {
            list.serialize_element(&(property.item(), property.quantity(), property.siblings()))?;
        }
        list.end()
    }
}

impl<'de, T: Handle<I>, I, const L: usize, const P: usize> Deserialize<'de> for Kept<T, I, L, P> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_tuple(4, ReadStack(PhantomData))
    }
}

fn next<'de, A: SeqAccess<'de>, S: DeserializeSeed<'de>>(
    parts: &mut A,
    seed: S,
) -> Result<S::Value, A::Error> {
    parts.next_element_seed(seed)?.ok_or_else(|| de::Error::custom("a stack is cut short"))
}

struct ReadStack<K>(PhantomData<K>);

impl<'de, T: Handle<I>, I, const L: usize, const P: usize> Visitor<'de>
    for ReadStack<Kept<T, I, L, P>>
{
    type Value = Kept<T, I, L, P>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stack")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let table = source_of::<T, I>(None).named().table(Source::of(T::HANDLE).1);
        let text = next(&mut parts, ReadName { table, braces: false })?;
        let quantity: NonZeroU32 = next(&mut parts, PhantomData)?;
        let mut tree = Tree { table, list: Properties::EMPTY, remaining: P };
        next(&mut parts, ReadProperties(&mut tree))?;
        let (namesakes, mut passed): (u32, _) = (next(&mut parts, PhantomData)?, 0);
        let leaf = find_leaf(T::HANDLE, false, |home, plan, name| {
            passed += u64::from(plan.name(name) == text);
            (passed > namesakes.into()).then_some((home, name))
        });
        let (home, name) = leaf.ok_or_else(|| unknown(table, "item", text))?;
        Ok(Kept::new(home, name, quantity.get(), tree.list.nodes()))
    }
}

fn unknown<E: de::Error>(table: Table<'_>, what: &str, name: &str) -> E {
    E::custom(format_args!("the table `{}` has no {what} {name:?}", table.name()))
}

/// Gives the table's own copy of a name.
struct ReadName {
    table: Table<'static>,
    braces: bool,
}

impl<'de> DeserializeSeed<'de> for ReadName {
    type Value = &'static str;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<&'static str, D::Error> {
        from.deserialize_str(self)
    }
}

impl Visitor<'_> for ReadName {
    type Value = &'static str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of an entry")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<&'static str, E> {
        let Self { table, braces } = self;
        find_leaf(table, braces, |_, plan, name| Some(plan.name(name)).filter(|name| *name == text))
            .ok_or_else(|| unknown(table, if braces { "property" } else { "item" }, text))
    }
}

/// The properties of one stack, as far as they are read.
struct Tree {
    table: Table<'static>,
    list: Properties,
    /// Taken as a property begins, so that it also bounds how deep they nest.
    remaining: usize,
}

struct ReadProperties<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for ReadProperties<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for ReadProperties<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of properties")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(ReadProperty(self.0))?.is_some() {}
        Ok(())
    }
}

struct ReadProperty<'a>(&'a mut Tree);

impl<'de> DeserializeSeed<'de> for ReadProperty<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        from.deserialize_tuple(3, self)
    }
}

impl<'de> Visitor<'de> for ReadProperty<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a property")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<(), A::Error> {
        let (mark, tree) = (self.0.list.mark(), self.0);
        let too_many = || de::Error::custom("a stack has more properties than its table can give");
        tree.remaining = tree.remaining.checked_sub(1).ok_or_else(too_many)?;
        let name = next(&mut parts, ReadName { table: tree.table, braces: true })?;
        let quantity: NonZeroU32 = next(&mut parts, PhantomData)?;
        next(&mut parts, ReadProperties(tree))?;
        tree.list.push(mark, name, quantity.get());
        Ok(())
    }
}
