//! Removing and adding the rows of one table.

use std::collections::{HashMap, HashSet};

use loot_compiler::syntax::ast::{Body, Entry, Name, Nested, Patch, Table};
use loot_compiler::{Lint, Report, Span, quoted};

use super::items;

/// Where each name was last removed from a table.
pub(super) type Removals<'a> = HashMap<&'a str, Span>;

/// The name that the checks will give a row.
fn row_name(name: &Name) -> &str {
    if items::is_nothing(name) { "Nothing" } else { &name.text }
}

/// All that one layer does to the rows of one table.
#[derive(Default)]
pub(super) struct Change {
    /// The patches that name the table, joined.
    pub(super) patch: Option<Patch>,
    /// The items that `patch _` removes from it and from its inline tables.
    pub(super) items: Vec<Name>,
    /// Which of those tables cannot do without the rows, and keep them empty.
    pub(super) keeping_rows: HashSet<Span>,
}

impl Change {
    /// Where the layer makes it.
    pub(super) fn name(&self) -> Option<&Name> {
        self.patch
            .as_ref()
            .map(|patch| &patch.table)
            .or(self.items.iter().min_by_key(|name| name.span))
    }

    /// Makes the change, and gives the tables that lose rows to `patch _`.
    pub(super) fn apply<'a>(
        &'a self,
        table: &mut Table,
        mut findings: Option<(&mut Removals<'a>, &mut Report)>,
    ) -> HashSet<Span> {
        // The rows are emptied first and dropped last, so that what the layer adds is spared.
        let removals: HashMap<_, _> = self.items.iter().map(|it| (&*it.text, it.span)).collect();
        if !removals.is_empty() {
            items::edit_bodies(&mut table.body, table.name.span, &mut |body, _| {
                let is_item = |entry: &&mut Entry| {
                    entry.nested.is_none() && items::emptied_at(entry).is_none()
                };
                for entry in body.entries.iter_mut().filter(is_item) {
                    if let Some(&removal) = removals.get(&*entry.name.text) {
                        items::empty(entry, removal);
                    }
                }
            });
        }
        if let Some(patch) = &self.patch {
            if let Some((earlier, report)) = &mut findings {
                check_removals(patch, table, earlier, report);
            }
            apply(patch, &mut table.body);
        }
        let mut shortened = HashSet::new();
        if !removals.is_empty() {
            let stays = |entry: &Entry| {
                items::emptied_at(entry)
                    .is_none_or(|at| removals.get(&*entry.name.text) != Some(&at))
            };
            items::edit_bodies(&mut table.body, table.name.span, &mut |body, span| {
                if !self.keeping_rows.contains(&span) && !body.entries.iter().all(stays) {
                    body.entries.retain(stays);
                    shortened.insert(span);
                }
            });
        }
        if let Some((earlier, _)) = findings {
            earlier.extend(removals);
        }
        shortened
    }
}

/// Removes and adds the rows that `patch` lists.
fn apply(patch: &Patch, body: &mut Body) {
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

/// The first row of each item in the inline tables that `patch` leaves in `table`.
fn inline_items<'t>(patch: &Patch, table: &'t Table) -> HashMap<&'t str, Span> {
    let removed: HashSet<_> = patch.remove.iter().map(row_name).collect();
    let mut found = HashMap::new();
    for entry in table.body.entries.iter().filter(|it| !removed.contains(row_name(&it.name))) {
        if let Some(Nested::Inline(inner, _)) = entry.nested.as_deref() {
            for row in items::rows(inner) {
                found.entry(&*row.name.text).or_insert(row.name.span);
            }
        }
    }
    found
}

fn still_inline(name: &Name, table: &Table, has_own_row: bool) -> String {
    let (shown, table) = (quoted(&name.text), quoted(&table.name.text));
    let everywhere = match name.span.has_keys() {
        true => "move it under `\"*\"`, which is JSON for `patch _`".into(),
        false => format!("write {}", quoted(&format!("patch _ {{ remove {:?}; }}", name.text))),
    };
    let otherwise = match has_own_row {
        true => format!("to remove only the outer row, declare {table} again without it"),
        false => format!("to change only this table, declare {table} again"),
    };
    format!(
        "{shown} would still drop from an inline table of {table}, which `remove` does not reach: \
         to take it out of every table, {everywhere}; {otherwise}"
    )
}

/// Reports each name to remove that `table`, as the layer finds it, has no row of or would still drop.
fn check_removals<'a>(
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
    let added: HashSet<_> = patch.add.iter().map(|entry| row_name(&entry.name)).collect();
    let inline = inline_items(patch, table);
    for name in patch.remove.iter().filter(|name| seen.insert(row_name(name))) {
        let (mark, shown) = (report.mark(), quoted(&name.text));
        let is_present = present.contains(row_name(name));
        // To remove a row and add it again is to change it, and the item is meant to stay.
        let is_changed = is_present && added.contains(row_name(name));
        if let Some(&row) = inline.get(&*name.text).filter(|_| !is_changed) {
            let message = still_inline(name, table, is_present);
            report.conflict(name.span, message, row, format!("{shown} is still here"));
        } else if is_present {
            removals.insert(row_name(name), name.span);
        } else {
            let fault = format!("there is no entry {shown} to remove");
            let advice =
                "`remove` names the table's own entries, and not those of the tables that it rolls";
            let earlier = removals.get(row_name(name)).copied();
            warn_of_missing(name, earlier, rows(), [&fault, advice], report);
        }
        report.attribute(mark, &table.name.text, None);
    }
}

/// Warns of a name to remove that is not among those `present`. The `advice` is for one that is
/// no misspelling, and was not removed `earlier`.
pub(super) fn warn_of_missing<'a>(
    name: &Name,
    earlier: Option<Span>,
    present: impl Iterator<Item = &'a str>,
    [fault, advice]: [&str; 2],
    report: &mut Report,
) {
    let advice = match earlier {
        Some(_) => "an earlier patch has removed it".into(),
        None => report.suggest(&name.text, present).unwrap_or_else(|| advice.into()),
    };
    report.warning(Lint::NothingToRemove, name.span, format!("{fault}: {advice}"));
    if let Some(earlier) = earlier {
        report.other_end(earlier, format!("{} is removed here", quoted(&name.text)));
    }
}
