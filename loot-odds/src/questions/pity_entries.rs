//! The entries with pity that a table reaches, each by its path.

use std::collections::{HashSet, VecDeque};

use loot_runtime::handle::{Source, Table};
use loot_runtime::plan::{self, Gives, Plan};

use crate::Target;

/// An entry with pity, as one path reaches it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PityEntry {
    path: Vec<&'static str>,
    has_table: bool,
}

impl PityEntry {
    /// The names that lead to it, from the table's own entries down to its own.
    pub fn path(&self) -> &[&'static str] {
        &self.path
    }

    /// Its own name.
    pub fn name(&self) -> &'static str {
        self.path[self.path.len() - 1]
    }

    /// Its path as an assertion writes it, like `FiveStar.Featured`.
    pub fn label(&self) -> String {
        self.path.join(".")
    }

    /// What to ask [`Odds`](super::Odds) about.
    pub fn target(&self) -> Target<'_> {
        if self.has_table { Target::SubTable(&self.path) } else { Target::Path(&self.path) }
    }
}

/// The entries with pity that a roll of a table can reach, whatever its arguments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PityEntries {
    /// One for each path, the shortest paths first.
    pub entries: Vec<PityEntry>,
    /// Whether paths were left out because of [`REPEATS`](Self::REPEATS).
    pub is_cut_short: bool,
}

/// A table that is still to be listed.
struct Visit {
    table: u32,
    path: Vec<&'static str>,
}

impl PityEntries {
    /// How often the listing enters a table that it has entered before, since shared tables can
    /// have billions of paths. Past that, each entry is still listed by its shortest path.
    pub const REPEATS: usize = 200;

    /// Lists the entries with pity that `table` reaches.
    pub fn of<I>(table: Table<'_, I>) -> Self {
        let (Source { plan, .. }, root) = Source::of(table);
        let mut found = Self::default();
        let (mut listed, mut entered, mut repeats) = (HashSet::new(), HashSet::new(), 0);
        let mut pending = VecDeque::from([Visit { table: root, path: Vec::new() }]);
        while let Some(Visit { table, path }) = pending.pop_front() {
            for row in plan.iter(plan.table(table).rows) {
                let path = || [&path[..], &[plan.name(row.name)]].concat();
                if row.pity {
                    let has_table = !matches!(row.gives, Gives::Nothing | Gives::Item(_));
                    let entry = PityEntry { path: path(), has_table };
                    found.entries.extend(listed.insert(entry.clone()).then_some(entry));
                }
                let Some(table) = table_with_pity(&plan, row.gives) else { continue };
                let is_repeat = !entered.insert(table);
                repeats += usize::from(is_repeat);
                if is_repeat && repeats > Self::REPEATS {
                    found.is_cut_short = true;
                } else {
                    pending.push_back(Visit { table, path: path() });
                }
            }
        }
        found
    }
}

/// The table that a row rolls, if it reaches any pity. One of another plan never does.
fn table_with_pity(plan: &Plan<'_>, gives: Gives) -> Option<u32> {
    let table = match gives {
        Gives::Nothing | Gives::Item(_) => return None,
        Gives::Flattened(table) => table,
        Gives::Nested(nest) => match plan.get(nest).target {
            plan::Target::Sharing(table) | plan::Target::Passing(table, _) => table,
            plan::Target::Linked(..) => return None,
        },
    };
    (!plan.table(table).counters.is_empty()).then_some(table)
}
