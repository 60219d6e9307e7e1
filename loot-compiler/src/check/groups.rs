//! Which rows a unique pick takes out together.

use std::collections::HashMap;

use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{Gives, Model, Name, Row, Table, Unique};

/// Checks a table's groups, and gives each row the group that any row of its name has.
pub(super) fn share_among_namesakes(table: &mut Table, report: &mut Report) {
    let mut groups = HashMap::<usize, &Name>::new();
    for (row, group) in table.rows.iter().filter_map(|row| Some((row, row.group.as_deref()?))) {
        let message = if !table.kind.shares_odds() {
            "a group is for `unique` picks, which only come from a table of weights or chances that picks one entry: remove it"
        } else if matches!(row.gives, Gives::Nothing) {
            "`Nothing` is never taken out, so it is in no group: remove this"
        } else if group.text.trim().is_empty() {
            "a group needs a name"
        } else {
            let first = *groups.entry(row.entry).or_insert(group);
            if first.text != group.text {
                let message = format!(
                    "the rows of {} are taken out together, and an earlier one is in the group {}: give them one group, or different names",
                    quoted(&row.name.text),
                    quoted(&first.text)
                );
                table.error(report, Some(row), group.span, message);
                report.other_end(first.span, "the first group is here");
            }
            continue;
        };
        table.error(report, Some(row), group.span, message);
    }
    let groups: HashMap<_, _> =
        groups.into_iter().map(|(entry, name)| (entry, name.clone())).collect();
    for row in table.rows.iter_mut().filter(|row| row.group.is_none()) {
        row.group = groups.get(&row.entry).cloned().map(Box::new);
    }
}

/// What a group goes by.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Written(String),
    /// A name, and its `#[item]`.
    Item(String, Option<String>),
    Table(String),
}

fn key(row: &Row) -> Option<Key> {
    let name = row.name.text.clone();
    Some(match (&row.gives, &row.group) {
        (Gives::Nothing, _) => return None,
        (_, Some(group)) => Key::Written(group.text.clone()),
        (Gives::Nested(_), None) => Key::Table(name),
        (Gives::Item(_) | Gives::Broken, None) => {
            Key::Item(name, row.item.as_ref().map(|item| item.text.clone()))
        }
    })
}

/// Fills in [`Row::group_number`].
pub(super) fn number(model: &mut Model) {
    let mut numbers = HashMap::new();
    // Also beneath a plain `unique`, so that a lint can tell whether `unique items` would do.
    let pools = model.rows().filter_map(|row| row.unique().and(row.nested_table()));
    for id in model.drained(pools.map(|id| (id, Unique::Items)).collect()) {
        let table = &mut model.tables[id];
        for rows in table.entries() {
            let (key, next) = (key(&table.rows[rows[0]]), numbers.len() as u32);
            let number = key.map(|key| *numbers.entry(key).or_insert(next));
            rows.into_iter().for_each(|at| table.rows[at].group_number = number);
        }
    }
    model.groups = numbers.len() as u32;
}
