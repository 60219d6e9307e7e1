//! The plan: checked tables as plain data.
//!
//! The compiler writes a plan and the same version of this crate reads it. It is never stored,
//! so its layout is no promise.

mod expr;
mod kind;
mod layout;
pub(crate) mod record;

pub use expr::{Expr, Op};
pub use kind::{Kind, ResultShape};
pub use layout::*;
pub use record::{List, Record, Ref};

/// The most parameters that a table may take.
pub const MAX_PARAMS: usize = 16;

/// The most bytes in the name of a pity counter. Reading a save keeps one name on the stack.
pub const MAX_COUNTER_NAME: usize = 1024;

/// The values of a table's parameters, in order, padded with zeros.
///
/// A `bool` is 0 or 1. An enum is the name id of its variant, or [`UNTESTED_VARIANT`].
pub type Frame = [i64; MAX_PARAMS];

/// The value of every enum variant that no `is` mentions.
pub const UNTESTED_VARIANT: i64 = -1;

/// A set of tables, baked or loaded.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// The records, starting with a [`Header`].
    pub bytes: &'a [u8],
    /// The text of each name id.
    pub names: &'a [&'static str],
}

impl<'a> Plan<'a> {
    /// Reads one record.
    #[inline(always)]
    pub fn get<T: Record>(&self, at: Ref<T>) -> T {
        let start = at.offset() as usize;
        T::read(&self.bytes[start..start + T::SIZE])
    }

    /// Reads the records of a list.
    #[inline]
    pub fn iter<T: Record>(
        &self,
        list: List<T>,
    ) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        let start = list.at(0).offset() as usize;
        self.bytes[start..start + list.len() * T::SIZE].chunks_exact(T::SIZE).map(T::read)
    }

    /// Reads the header.
    #[inline]
    pub fn header(&self) -> Header {
        self.get(Ref::at(0))
    }

    /// Reads the table with this index.
    #[inline(always)]
    pub fn table(&self, index: u32) -> TableDef {
        self.get(Self::table_at(index))
    }

    const fn table_at(index: u32) -> Ref<TableDef> {
        Ref::at(Header::SIZE as u32 + index * TableDef::SIZE as u32)
    }

    /// The bytes from a table's [`TableDef::plain_columns`] on, and their number. A handle is made in
    /// a `const`, where [`Record::read`] cannot run.
    pub const fn plain_columns(&self, index: u32) -> (&'a [u8], u32) {
        let start = Self::table_at(index).offset() as usize;
        // After an error in the tables, the plan is empty.
        let Some((_, &[a, b, c, d, e, f, g, h, ..])) = self.bytes.split_at_checked(start) else {
            return (&[], 0);
        };
        (
            self.bytes.split_at(u32::from_le_bytes([a, b, c, d]) as usize).1,
            u32::from_le_bytes([e, f, g, h]),
        )
    }

    /// The text of a name id.
    #[inline]
    pub fn name(&self, id: u32) -> &'static str {
        self.names[id as usize]
    }

    /// The name under which a pity counter is read and saved.
    pub fn counter_name(&self, counter: u32) -> &'static str {
        self.name(self.get(self.header().counters.at(counter as usize)))
    }

    /// The index of the named table called `name`.
    pub fn find(&self, name: &str) -> Option<u32> {
        let sorted = self.header().by_name;
        let (mut low, mut high) = (0, sorted.len());
        while low < high {
            let middle = low.midpoint(high);
            let index = self.get(sorted.at(middle));
            match self.name(self.table(index).name).cmp(name) {
                core::cmp::Ordering::Less => low = middle + 1,
                core::cmp::Ordering::Equal => return Some(index),
                core::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}
