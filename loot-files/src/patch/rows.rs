//! Removing and adding the rows of one table.

use std::collections::{HashMap, HashSet};

use loot_compiler::syntax::ast::{Body, Entry, Kind, Name, Patch, Table};
use loot_compiler::{Lint, Report, Span, quoted};

/// All that one layer does to the rows of one table, in however many files and blocks.
pub(super) struct Edit {
    /// Where the layer first names the table.
    pub(super) table: Name,
    remove: Vec<Name>,
    add: Vec<Entry>,
}

/// Where each name was last removed from a table.
pub(super) type Removals<'a> = HashMap<&'a str, Span>;

/// The name that the checks will give a row.
fn row_name(name: &Name) -> &str {
    if name.text.eq_ignore_ascii_case("nothing") { "Nothing" } else { &name.text }
}

impl From<Patch> for Edit {
    fn from(Patch { table, remove, add }: Patch) -> Self {
        Self { table, remove, add }
    }
}

impl Edit {
    pub(super) fn join(&mut self, patch: Patch) {
        self.remove.extend(patch.remove);
        self.add.extend(patch.add);
    }

    pub(super) fn apply(&self, body: &mut Body) {
        let removed: HashSet<_> = self.remove.iter().map(row_name).collect();
        let stays = |entry: &Entry| !removed.contains(row_name(&entry.name));
        let kept_last = match body.kind {
            Kind::One | Kind::All => 0,
            // A patch that removes the fallback brings its own.
            Kind::First => usize::from(body.entries.last().is_some_and(stays)),
        };
        if !removed.is_empty() {
            body.entries.retain(stays);
        }
        let at = body.entries.len() - kept_last;
        body.entries.splice(at..at, self.add.iter().cloned());
    }

    /// Warns of each name to remove that `table`, as the layer finds it, has no row of.
    pub(super) fn warn_of_missing_rows<'a>(
        &'a self,
        table: &Table,
        removals: &mut Removals<'a>,
        report: &mut Report,
    ) {
        if self.remove.is_empty() {
            return;
        }
        let rows = || table.body.entries.iter().map(|entry| row_name(&entry.name));
        let (present, mut seen) = (HashSet::<_>::from_iter(rows()), HashSet::new());
        for name in self.remove.iter().filter(|name| seen.insert(row_name(name))) {
            if present.contains(row_name(name)) {
                removals.insert(row_name(name), name.span);
                continue;
            }
            let (mark, shown) = (report.mark(), quoted(&name.text));
            let earlier = removals.get(row_name(name));
            let advice = match earlier {
                Some(_) => "an earlier patch has removed it".into(),
                None => report.suggest(&name.text, rows()).unwrap_or_else(|| {
                    "`remove` names the table's own entries, and not those of the tables that it rolls".into()
                }),
            };
            let message = format!("there is no entry {shown} to remove: {advice}");
            report.warning(Lint::NothingToRemove, name.span, message);
            if let Some(&earlier) = earlier {
                report.other_end(earlier, format!("{shown} is removed here"));
            }
            report.attribute(mark, &table.name.text, None);
        }
    }
}
