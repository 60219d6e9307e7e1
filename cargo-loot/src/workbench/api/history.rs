//! The tables from one save to the next: which moved, and which stand at their last good figures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use loot_table::odds::Rate;

use super::snapshot::{Snapshot, Version};
use crate::answers::{Call, TableQuestion};
use crate::diff::digests::moved_items;
use crate::output::Level;

/// What the last save that changed anything did to a table.
#[derive(Clone)]
pub enum Change {
    None,
    Added,
    From(Version),
}

/// A table as the page lists it.
#[derive(Clone)]
pub struct Entry {
    pub now: Version,
    pub change: Change,
    /// Whether an error took it away, so that `now` is its last good version.
    pub is_stale: bool,
}

#[derive(Clone, Default)]
pub struct History {
    pub entries: Vec<Entry>,
    /// The position of each entry, by its id.
    positions: HashMap<String, usize>,
    pub moved_items: HashSet<String>,
}

impl History {
    pub fn get(&self, id: &str) -> Option<&Entry> {
        self.positions.get(id).map(|&at| &self.entries[at])
    }

    /// After a save that left nothing to read.
    pub fn all_stale(&self) -> Self {
        Self { entries: self.entries.iter().map(Entry::stale).collect(), ..self.clone() }
    }

    pub fn after_save(&self, snapshot: Arc<Snapshot>) -> Self {
        let entries = self.merged(&snapshot);
        let positions = entries.iter().map(|entry| entry.now.id().into()).zip(0..).collect();
        let mut next = Self { entries, positions, moved_items: self.moved_items.clone() };
        // A save that changes no table leaves the marks of the one before it.
        let before = self.digests();
        if !before.is_empty() && before != next.digests() {
            for entry in &mut next.entries {
                entry.change = match self.good(entry.now.id()) {
                    _ if entry.now.digest.is_none() => Change::None,
                    None => Change::Added,
                    Some(old) if old.now.digest == entry.now.digest => Change::None,
                    Some(old) => Change::From(old.now.clone()),
                };
            }
            next.moved_items = next.entries.iter().flat_map(Entry::moved_items).collect();
        }
        next
    }

    /// The entry with this id, if it has figures.
    fn good(&self, id: &str) -> Option<&Entry> {
        self.get(id).filter(|entry| entry.now.digest.is_some())
    }

    fn digests(&self) -> HashMap<&str, u64> {
        self.entries.iter().filter_map(|entry| Some((entry.now.id(), entry.now.digest?))).collect()
    }

    /// The tables of a snapshot, and the last good versions of those that its errors took away.
    fn merged(&self, snapshot: &Arc<Snapshot>) -> Vec<Entry> {
        let versions = snapshot.versions();
        let mut vanished = Vec::new();
        if snapshot.game().problems().iter().any(|problem| problem.level == Level::Error) {
            let ids: HashSet<_> = versions.iter().map(Version::id).collect();
            let good = versions.iter().filter(|version| version.digest.is_some());
            let sound_files: HashSet<_> = good.map(Version::file).collect();
            let has_vanished = |Entry { now, .. }: &&Entry| {
                now.digest.is_some()
                    && !ids.contains(now.id())
                    && !sound_files.contains(&now.file())
            };
            vanished.extend(self.entries.iter().filter(has_vanished).map(Entry::stale));
        }
        let entries = versions.into_iter().map(|now| match self.good(now.id()) {
            Some(old) if now.digest.is_none() => old.stale(),
            Some(old) => Entry { now, change: old.change.clone(), is_stale: false },
            None => Entry { now, change: Change::None, is_stale: false },
        });
        entries.chain(vanished).collect()
    }
}

impl Entry {
    fn stale(&self) -> Self {
        Self { is_stale: true, ..self.clone() }
    }

    fn moved_items(&self) -> HashSet<String> {
        let now = &self.now;
        match &self.change {
            Change::None => HashSet::new(),
            Change::Added => now.items().map(String::from).collect(),
            Change::From(old) => {
                moved_items((old.game(), old.table().id), (now.game(), now.table().id))
            }
        }
    }

    /// Its items' figures before the last save, if that changed it and they can be worked out.
    pub fn rates_before(&self, call: &Call<'_>) -> Option<Vec<Rate>> {
        match &self.change {
            Change::None => None,
            Change::Added => Some(Vec::new()),
            Change::From(old) => (old.with_call(&call.args, call.with_pity, |calculator, call| {
                let items = calculator.table_odds(call, TableQuestion::default())?.items;
                Ok(items.into_iter().map(|item| item.rate).collect())
            }))
            .ok(),
        }
    }
}
