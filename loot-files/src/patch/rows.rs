//! Removing and adding the rows of one table.

use std::collections::{HashMap, HashSet};

use loot_compiler::syntax::ast::{Body, Entry, Name, Patch, Table};
use loot_compiler::{Lint, Report, Span, quoted};

/// Where each name was last removed from a table.
pub(super) type Removals<'a> = HashMap<&'a str, Span>;

/// The name that the checks will give a row.
fn row_name(name: &Name) -> &str {
    if name.text.eq_ignore_ascii_case("nothing") { "Nothing" } else { &name.text }
}

/// Removes and adds the rows that `patch` lists.
pub(super) fn apply(patch: &Patch, body: &mut Body) {
    let removed: HashSet<_> = patch.remove.iter().map(row_name).collect();
    let stays = |entry: &Entry| !removed.contains(row_name(&entry.name));
    // Where rows are tried in order, the fallback stays last. A patch that removes it brings its own.
    let keeps_fallback = body.kind.is_ordered() && body.entries.last().is_some_and(stays);
    if !removed.is_empty() {
        body.entries.retain(stays);
    }
    let at = body.entries.len() - usize::from(keeps_fallback);
    body.entries.splice(at..at, patch.add.iter().cloned());
}

/// Warns of each name to remove that `table`, as the layer finds it, has no row of.
pub(super) fn warn_of_missing_rows<'a>(
    patch: &'a Patch,
    table: &Table,
    removals: &mut Removals<'a>,
    report: &mut Report,
) {
    if patch.remove.is_empty() {
        return;
    }
    let rows = || table.body.entries.iter().map(|entry| row_name(&entry.name));
    let (present, mut seen) = (HashSet::<_>::from_iter(rows()), HashSet::new());
    for name in patch.remove.iter().filter(|name| seen.insert(row_name(name))) {
        if present.contains(row_name(name)) {
            removals.insert(row_name(name), name.span);
            continue;
        }
        let (mark, shown) = (report.mark(), quoted(&name.text));
        let earlier = removals.get(row_name(name));
        let advice = match earlier {
            Some(_) => "an earlier patch has removed it".into(),
            None => report.suggest(&name.text, rows()).unwrap_or_else(|| {
                "`remove` names the table's own entries, and not those of the tables that it rolls"
                    .into()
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
