//! `patch _`, which removes items from every table.
//!
//! The checker is the judge of which tables can lose a row: the rows are taken out, and each table
//! that this breaks gets its rows back, emptied, until the game is sound.

use std::collections::{HashMap, HashSet};

use loot_compiler::model::{Model, TableId};
use loot_compiler::syntax::ast::{Body, Name, Nested, Patch};
use loot_compiler::{Diagnostic, Report, quoted};

use super::history::{History, Stage};
use super::rows::warn_of_missing;
use super::{items, refusals};

/// Applies the `patch _`s of the last layer of `history`. `allowed` is what whole files allow.
pub(super) fn remove(
    history: &mut History,
    patches: &[Patch],
    allowed: &[Name],
    report: &mut Report,
) {
    let (stage, names) = (history.last(), names_to_remove(patches, report));
    if names.is_empty() || report.error_count() > 0 {
        return;
    }
    let (found, game) = (history.before_patches(stage), history.game(stage, None));
    // A row that the layer adds is not removed, but it does tell how a table is rolled.
    let of_properties = items::tables_of_properties(&game.tables);
    let (mut roots, mut present) = (Vec::new(), HashSet::new());
    for table in found.iter().filter(|table| !of_properties.contains(&*table.name.text)) {
        let held = HashSet::<_>::from_iter(
            items::rows(&table.body).into_iter().map(|row| &*row.name.text),
        );
        let removed =
            Vec::from_iter(held.iter().filter_map(|name| names.get(name).copied().cloned()));
        present.extend(held);
        if !removed.is_empty() {
            history.remove_items(&table.name, removed);
            roots.push(&*table.name.text);
        }
    }
    for name in names.values().filter(|name| !present.contains(&*name.text)) {
        let fault = format!("no table has an item {} to remove", quoted(&name.text));
        let advice = "for a property, or an entry with a sub-table, patch its table by name";
        let earlier = history.removal_of(&name.text);
        warn_of_missing(name, earlier, present.iter().copied(), [&fault, advice], report);
    }
    if !roots.is_empty() {
        let reliant = game.tables.iter().filter(|table| relies_on_others(&table.body));
        roots.extend(reliant.map(|table| &*table.name.text));
        keep_needed_rows(history, stage, &roots, allowed);
    }
}

/// The first mention of each name.
fn names_to_remove<'a>(patches: &'a [Patch], report: &mut Report) -> HashMap<&'a str, &'a Name> {
    let mut names = HashMap::new();
    for patch in patches {
        if let Some(added) = patch.add.first() {
            let message = format!(
                "{} stands for every table, and can only remove: add {} in a patch that names its table",
                quoted(&patch.table.text),
                quoted(&added.name.text)
            );
            report.error(added.name.span, message);
        }
        for name in &patch.remove {
            if items::is_nothing(name) {
                let message = "`Nothing` is no item: remove it in a patch that names its table";
                report.error(name.span, message);
            }
            names.entry(&*name.text).or_insert(name);
        }
    }
    names
}

/// Whether a change to another table can break this one: through `unique`, or a shared counter.
fn relies_on_others(body: &Body) -> bool {
    body.entries.iter().any(|entry| {
        let mut pity = entry.extras.iter().flat_map(|extras| &extras.pity);
        entry.rolls.as_ref().is_some_and(|rolls| rolls.unique.is_some())
            || pity.any(|pity| pity.counter.is_some())
            || entry.properties.as_ref().is_some_and(|braces| relies_on_others(&braces.body))
            || matches!(entry.nested.as_deref(), Some(Nested::Inline(inner, _)) if relies_on_others(inner))
    })
}

fn keep_needed_rows(history: &mut History, stage: Stage, roots: &[&str], allowed: &[Name]) {
    loop {
        let (model, errors) = refusals(history.part(stage, roots), allowed);
        let is_shortened = |id: &TableId| history.drops_rows(model.tables[*id].name.span);
        let causes =
            Vec::from_iter(errors.iter().flat_map(|error| causes(error, &model, &is_shortened)));
        if causes.is_empty() {
            return;
        }
        for table in causes.into_iter().map(|id| &model.tables[id]) {
            history.keep_rows(&model.tables[table.owner].name.text, table.name.span);
        }
    }
}

/// The tables that have lost rows, and that `error` is most likely due to.
fn causes(
    error: &Diagnostic,
    model: &Model,
    is_shortened: &dyn Fn(&TableId) -> bool,
) -> Vec<TableId> {
    let Some(id) = table_of(error, model) else { return Vec::new() };
    let mut rows = model.tables[id].rows.iter();
    let Some(picks) = rows
        .find(|row| row.unique().is_some() && row.rolls().is_some_and(|it| it.span == error.span))
    else {
        if is_shortened(&id) {
            return vec![id];
        }
        // A shared counter ties the rate of one table to that of another.
        let counters = |id: TableId| {
            model.tables[id].rows.iter().filter_map(|row| Some(&row.pity.as_ref()?.counter))
        };
        let shares = |other: &TableId| {
            counters(*other).any(|theirs| counters(id).any(|ours| ours == theirs))
        };
        return (0..model.tables.len()).filter(shares).filter(is_shortened).collect();
    };
    // Picks run short in the table that they are from, or else in those beneath it.
    let (mut level, mut seen) = (Vec::from_iter(picks.nested_table()), HashSet::new());
    while !level.is_empty() && !level.iter().any(is_shortened) {
        let rows = level.iter().flat_map(|&id| &model.tables[id].rows);
        level = rows.filter_map(|row| row.nested_table()).filter(|&id| seen.insert(id)).collect();
    }
    level.into_iter().filter(is_shortened).collect()
}

/// The table that an error belongs to. Inline tables can share a path, and then its place tells.
fn table_of(error: &Diagnostic, model: &Model) -> Option<TableId> {
    let path = &error.context.as_ref()?.table;
    let ids = (0..model.tables.len()).filter(|&id| model.tables[id].path == *path);
    ids.max_by_key(|&id| Some(model.tables[id].name.span).filter(|start| *start <= error.span))
}
