//! Appends records to a plan.

use std::collections::HashMap;

use loot_runtime::plan::{List, Plan, Record, Ref};

#[derive(Debug, Default)]
pub(super) struct Writer {
    pub(super) bytes: Vec<u8>,
    /// Small records that were written already, by their encoding.
    shared: HashMap<Vec<u8>, u32>,
}

impl Writer {
    /// What has been written so far, without its names.
    pub(super) fn plan(&self) -> Plan<'_> {
        Plan { bytes: &self.bytes, names: &[] }
    }

    /// Makes room for records that are filled in later.
    pub(super) fn reserve<T: Record>(&mut self, count: usize) -> List<T> {
        let start = self.bytes.len();
        self.bytes.resize(start + count * T::SIZE, 0);
        List::new(Ref::at(start as u32), count as u32)
    }

    pub(super) fn align(&mut self, multiple: u32) {
        self.bytes.resize(self.bytes.len().next_multiple_of(multiple as usize), 0);
    }

    pub(super) fn set<T: Record>(&mut self, at: Ref<T>, record: T) {
        record.write(&mut self.bytes[at.offset() as usize..]);
    }

    pub(super) fn list<T: Record>(&mut self, records: &[T]) -> List<T> {
        let list = self.reserve(records.len());
        for (index, record) in records.iter().enumerate() {
            self.set(list.at(index), *record);
        }
        list
    }

    /// Appends a record, unless the same bytes were appended this way before.
    pub(super) fn push<T: Record>(&mut self, record: T) -> Ref<T> {
        let at = self.list(&[record]).at(0);
        let encoding = &self.bytes[at.offset() as usize..];
        if let Some(&earlier) = self.shared.get(encoding) {
            self.bytes.truncate(at.offset() as usize);
            return Ref::at(earlier);
        }
        self.shared.insert(encoding.to_vec(), at.offset());
        at
    }
}
