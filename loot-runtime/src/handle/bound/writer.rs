//! The plan that binding writes.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::MOST_BYTES;
use crate::plan::{Expr, Header, List, Plan, PlanId, Record, Ref, TableDef};

/// Why binding stopped.
pub(super) enum Overflow {
    /// There are more tables than were reserved.
    Tables,
    Bytes,
    Filter,
}

/// A table of some plan: whether it gives properties, and its arguments.
pub(super) type Call = (u32, PlanId, bool, Box<[i64]>);

pub(super) struct Writer {
    bytes: Vec<u8>,
    pub(super) names: Vec<&'static str>,
    /// The index of each table that has been bound.
    pub(super) known: BTreeMap<Call, u32>,
    /// The new number of each pity counter by its old one, and the ids of their names.
    counter_numbers: BTreeMap<u32, u32>,
    counter_names: Vec<u32>,
    tables: u32,
    reserved_tables: u32,
    /// The guard of a row that is out of its table.
    pub(super) never: Ref<Expr>,
}

impl Writer {
    pub(super) fn new(reserved_tables: u32) -> Self {
        let mut writer = Self {
            bytes: Vec::with_capacity(4096),
            names: Vec::with_capacity(64),
            known: BTreeMap::new(),
            counter_numbers: BTreeMap::new(),
            counter_names: Vec::new(),
            tables: 0,
            reserved_tables,
            never: Ref::at(0),
        };
        writer.reserve::<Header>(1);
        writer.reserve::<TableDef>(reserved_tables as usize);
        writer.never = writer.push(Expr::Number(0));
        writer
    }

    /// What has been written so far.
    pub(super) fn plan(&self) -> Plan<'_> {
        Plan { bytes: &self.bytes, names: &self.names }
    }

    /// Lets the same tables be bound again, by another rule.
    pub(super) fn forget_tables(&mut self) {
        self.known.clear();
    }

    /// The index of a table that is yet to be written.
    pub(super) fn next_table(&mut self) -> Result<u32, Overflow> {
        if self.bytes.len() > MOST_BYTES {
            return Err(Overflow::Bytes);
        } else if self.tables == self.reserved_tables {
            return Err(Overflow::Tables);
        }
        self.tables += 1;
        Ok(self.tables - 1)
    }

    /// A new id for a name. A row has one of its own, which is quicker than looking for another's.
    #[inline]
    pub(super) fn name(&mut self, name: &'static str) -> u32 {
        self.names.push(name);
        self.names.len() as u32 - 1
    }

    /// The new number of a counter of `plan`, and the id of its name. Only one plan has any.
    pub(super) fn counter(&mut self, plan: &Plan<'_>, number: u32) -> (u32, u32) {
        let next = self.counter_names.len() as u32;
        let new_number = *self.counter_numbers.entry(number).or_insert(next);
        if new_number == next {
            let name = self.name(plan.counter_name(number));
            self.counter_names.push(name);
        }
        (new_number, self.counter_names[new_number as usize])
    }

    /// Makes space for records that are filled in later.
    #[inline]
    pub(super) fn reserve<T: Record>(&mut self, count: usize) -> List<T> {
        let start = self.bytes.len();
        self.bytes.resize(start + count * T::SIZE, 0);
        List::new(Ref::at(start as u32), count as u32)
    }

    pub(super) fn align(&mut self, multiple: u32) {
        self.bytes.resize(self.bytes.len().next_multiple_of(multiple as usize), 0);
    }

    #[inline]
    pub(super) fn set<T: Record>(&mut self, at: Ref<T>, record: T) {
        record.write(&mut self.bytes[at.offset() as usize..][..T::SIZE]);
    }

    #[inline]
    pub(super) fn push<T: Record>(&mut self, record: T) -> Ref<T> {
        let at = self.reserve(1).at(0);
        self.set(at, record);
        at
    }

    pub(super) fn list<T: Record>(&mut self, records: &[T]) -> List<T> {
        let list = self.reserve(records.len());
        for (at, record) in records.iter().enumerate() {
            self.set(list.at(at), *record);
        }
        list
    }

    /// Copies records that refer to no others.
    pub(super) fn copy<T: Record>(&mut self, plan: &Plan<'_>, list: List<T>) -> List<T> {
        let start = Ref::at(self.bytes.len() as u32);
        self.bytes.extend_from_slice(plan.bytes_of(list));
        List::new(start, list.len() as u32)
    }

    /// The bytes and the names.
    pub(super) fn finish(mut self) -> (Box<[u8]>, Box<[&'static str]>) {
        let names = core::mem::take(&mut self.counter_names);
        let counters = self.list(&names);
        let header =
            Header { tables: self.tables, named: List::EMPTY, by_name: List::EMPTY, counters };
        self.set(Ref::at(0), header);
        (self.bytes.into(), self.names.into())
    }
}
