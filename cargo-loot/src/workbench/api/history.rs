//! The tables from one save to the next, and which of them stand at their last good figures.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::marks::{Before, Save};
use super::snapshot::{Snapshot, TableVersion};
use crate::output::Level;
use crate::project::paths::shown;

/// A table as the page lists it.
#[derive(Clone)]
pub struct Entry {
    pub now: TableVersion,
    /// Whether an error took it away, so that `now` is its last good version.
    pub is_stale: bool,
}

#[derive(Clone, Default)]
pub struct History {
    pub entries: Vec<Entry>,
    /// The position of each entry, by its id.
    positions: HashMap<String, usize>,
    /// The last save that changed a table or a price.
    pub last_save: Option<Arc<Save>>,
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
        let save = Save::between(&self.entries, &entries, snapshot).map(Arc::new);
        let positions = entries.iter().map(|entry| entry.now.id().into()).zip(0..).collect();
        Self { entries, positions, last_save: save.or_else(|| self.last_save.clone()) }
    }

    /// What a table was before the last save, if that can have moved its figures.
    pub fn before(&self, id: &str) -> Option<&Before> {
        self.last_save.as_ref()?.before.get(id)
    }

    pub fn marks(&self) -> Value {
        self.last_save.as_ref().map(|save| save.marks().clone()).into()
    }

    /// The tables of a snapshot, and the last good versions of those that its errors took away.
    fn merged(&self, snapshot: &Arc<Snapshot>) -> Vec<Entry> {
        let (versions, game) = (snapshot.versions(), snapshot.game());
        let mut errors = game.problems();
        errors.retain(|problem| problem.level == Level::Error);
        let ids: HashSet<_> = versions.iter().map(TableVersion::id).collect();
        let sound = versions.iter().filter(|version| version.has_figures());
        let sound_files: HashSet<_> = sound.map(|version| &version.table().file).collect();
        // A table was deleted on purpose, unless an error names its file or kept that from being read.
        let is_hidden = |Entry { now, .. }: &&Entry| {
            let file = &now.table().file;
            let is_named = || errors.iter().any(|error| error.text.contains(&shown(file)));
            now.has_figures()
                && !ids.contains(now.id())
                && !sound_files.contains(file)
                && !errors.is_empty()
                && file.exists()
                && (is_named() || !game.read_from().contains(file))
        };
        let hidden: Vec<_> = self.entries.iter().filter(is_hidden).map(Entry::stale).collect();
        let entries = versions.into_iter().map(|now| match self.get(now.id()) {
            Some(old) if old.now.has_figures() && !now.has_figures() => old.stale(),
            _ => Entry { now, is_stale: false },
        });
        entries.chain(hidden).collect()
    }
}

impl Entry {
    fn stale(&self) -> Self {
        Self { is_stale: true, ..self.clone() }
    }
}

/// Entries in runs that belong to one snapshot.
pub fn by_snapshot(entries: &[Entry]) -> impl Iterator<Item = (&Arc<Snapshot>, &[Entry])> {
    let runs = entries.chunk_by(|a, b| Arc::ptr_eq(&a.now.snapshot, &b.now.snapshot));
    runs.map(|run| (&run[0].now.snapshot, run))
}
