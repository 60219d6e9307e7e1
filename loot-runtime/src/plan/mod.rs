//! The plan: checked tables as plain data.
//!
//! The compiler writes a plan and the same version of this crate reads it. It is never stored,
//! so its layout is no promise.

mod amount;
mod expr;
mod kind;
mod layout;
pub(crate) mod record;
mod size;
mod step;
pub(crate) mod view;

pub use amount::Amount;
pub use expr::{Expr, Op, place_in_list, within};
pub use kind::{Kind, ResultShape};
pub use layout::*;
pub use record::{List, Record, Ref};
pub use size::Size;
pub use step::{Columns, Step};
pub use view::{View, Views};

pub(crate) use expr::linear;

/// The most parameters that a table may take.
pub const MAX_PARAMS: usize = 16;

/// The most tables on one path of nesting, the outermost included.
pub const MAX_DEPTH: usize = 64;

/// The most properties that a stack may have, nested ones included.
pub const MAX_PROPERTIES: usize = 64;

/// The most bytes in the name of a pity counter that a table names.
pub const MAX_COUNTER_NAME: usize = 1024;

/// How many rows one mask stands for.
pub const MASK_ROWS: usize = u64::BITS as usize;

/// The values of a table's parameters, in order, padded with zeros.
///
/// A `bool` is 0 or 1. An enum is the name id of its variant, or [`UNTESTED_VARIANT`].
pub type Frame = [i64; MAX_PARAMS];

/// The value of every enum variant that no `is` mentions.
pub const UNTESTED_VARIANT: i64 = -1;

/// A set of tables, baked or loaded.
#[derive(Clone, Copy, Debug)]
pub struct Plan<'a> {
    /// The records, starting with a [`Header`]. They lie in a `static` or an allocation of their
    /// own, never in a literal, which rustc may merge with an equal one or copy.
    pub bytes: &'a [u8],
    /// The text of each name id.
    pub names: &'a [&'static str],
}

/// Tells apart the plans that exist at one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlanId(usize);

impl<'a> Plan<'a> {
    /// Its identity. Two plans with the same records can have different names and items.
    #[inline]
    pub fn id(&self) -> PlanId {
        PlanId(self.bytes.as_ptr().addr())
    }

    /// Reads one record.
    #[inline(always)]
    pub fn get<T: Record>(&self, at: Ref<T>) -> T {
        T::read(self.bytes_of(List::new(at, 1)))
    }

    #[inline(always)]
    pub(crate) fn bytes_of<T: Record>(&self, list: List<T>) -> &'a [u8] {
        let start = list.at(0).offset() as usize;
        &self.bytes[start..start + list.len() * T::SIZE]
    }

    /// Reads the records of a list.
    #[inline(always)]
    pub fn iter<T: Record>(
        &self,
        list: List<T>,
    ) -> impl ExactSizeIterator<Item = T> + Clone + use<'a, T> {
        self.bytes_of(list).chunks_exact(T::SIZE).map(T::read)
    }

    /// Reads the header.
    #[inline(always)]
    pub fn header(&self) -> Header {
        self.get(Ref::at(0))
    }

    /// Reads the table with this index.
    #[inline(always)]
    pub fn table(&self, index: u32) -> TableDef {
        self.get(Self::table_at(index))
    }

    /// The table with this index, in place.
    #[inline(always)]
    pub fn table_view(&self, index: u32) -> TableView<'a> {
        self.view(Self::table_at(index))
    }

    /// Where the table with this index lies.
    #[inline(always)]
    pub const fn table_at(index: u32) -> Ref<TableDef> {
        Ref::at(Header::SIZE as u32 + index * TableDef::SIZE as u32)
    }

    /// A table's [`TableDef::step`], if it [is plain](TableDef::is_plain), else [`Step::NOTHING`].
    /// A handle is made in a `const`, where [`Record::read`] cannot run.
    pub const fn opening(&self, index: u32) -> Step {
        match self.bytes.split_at_checked(Self::table_at(index).offset() as usize) {
            Some((_, &[a, b, c, d, 1, ..])) => Step::from_bits(u32::from_le_bytes([a, b, c, d])),
            _ => Step::NOTHING,
        }
    }

    /// The table that a row rolls, whether it is flattened or not. Braces do not count.
    pub fn rolled_by(&self, row: RowView<'_>) -> Option<Target> {
        match row.gives() {
            Gives::Nothing | Gives::Item(_) => None,
            Gives::Flattened(table) => Some(Target::Sharing(table)),
            Gives::Nested(nest) => Some(self.get(nest).target),
        }
    }

    /// A row, and then each row that it is flattened into, from the inside out.
    #[inline(always)]
    pub(crate) fn with_parents<'r>(&self, row: RowView<'r>) -> impl Iterator<Item = RowView<'r>>
    where
        'a: 'r,
    {
        let plan: Plan<'r> = *self;
        core::iter::successors(Some(row), move |row| Some(plan.view(row.parent()?)))
    }

    /// The text of a name id.
    #[inline]
    pub fn name(&self, id: u32) -> &'static str {
        self.names[id as usize]
    }

    /// The name under which a pity counter is read and saved.
    #[inline(always)]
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
