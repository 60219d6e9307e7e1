//! What `unique` can pick from, and how many picks it can ask for.

use std::collections::HashMap;

use super::coverage;
use crate::diagnostic::quoted;
use crate::model::{
    AmountForm, Gives, Health, Kind, Model, Rolls, Row, Search, Table, TableId, Unique,
};
use crate::numbers::text::grouped;
use crate::{Report, Span, limits};

/// Why picks cannot be made, and the place that is to blame if there is one to show.
#[derive(Clone)]
struct Fault {
    message: String,
    other_end: Option<(Span, String)>,
}

impl Fault {
    fn of_table(model: &Model, id: TableId, message: String) -> Self {
        let table = &model.tables[id];
        let label = format!("the table {} is declared here", quoted(&table.path));
        Self { message, other_end: (table.owner == id).then_some((table.name.span, label)) }
    }

    fn of_row(row: &Row, message: String) -> Self {
        let label = format!("the entry {} is here", quoted(&row.name.text));
        Self { message, other_end: Some((row.name.span, label)) }
    }
}

pub(super) fn check(model: &Model, search: &mut Search, report: &mut Report) {
    // One search for each table answers all the rows that pick from it.
    let mut most_wanted = HashMap::<_, usize>::new();
    for row in model.rows() {
        if let Some((pool, count)) = row.nested_table().zip(row.unique()).zip(row.amount()) {
            let most = most_wanted.entry(pool).or_default();
            *most = (count.bounds().most as usize).max(*most);
        }
    }
    let mut capacities = HashMap::new();
    for table in &model.tables {
        for row in &table.rows {
            let Some(&Rolls { unique: Some(unique), ref count, span }) = row.rolls() else {
                continue;
            };
            let words = unique.words();
            let Some(id) = row.nested_table() else {
                let message =
                    format!("`{words}` needs a table of this `loot_table!`: declare it here");
                table.error(report, Some(row), span, message);
                continue;
            };
            let capacity = capacities
                .entry((id, unique))
                .or_insert_with(|| capacity(model, id, unique, most_wanted[&(id, unique)], search));
            let most = count.bounds().most;
            let Fault { message, other_end } = match *capacity {
                Err(ref fault) => fault.clone(),
                Ok(capacity) if most as usize <= capacity => continue,
                Ok(capacity) => {
                    let fewer = match count.form() {
                        AmountForm::Range(_) => "ask for fewer".into(),
                        _ => format!("bound the number with `min(.., {capacity})`"),
                    };
                    let (picks, gives) = match unique {
                        Unique::Entries => ("unique picks", "can always give only"),
                        Unique::Items => ("unique items", "is sure to give only"),
                    };
                    let message = format!(
                        "this asks for {most} {picks}, and {} {gives} {capacity}: {fewer}, or give it a `Nothing`, which takes a share of every pick",
                        quoted(&model.tables[id].path)
                    );
                    Fault::of_table(model, id, message)
                }
            };
            table.error(report, Some(row), span, message);
            if let Some((span, label)) = other_end {
                report.other_end(span, label);
            }
        }
    }
}

/// Whether `[picks unique items]` of a table would pass the checks.
pub(crate) fn can_pick_items(
    model: &Model,
    id: TableId,
    picks: usize,
    search: &mut Search,
) -> bool {
    capacity(model, id, Unique::Items, picks, search).is_ok_and(|capacity| capacity >= picks)
}

/// How many picks a table can supply, up to `wanted`.
fn capacity(
    model: &Model,
    id: TableId,
    unique: Unique,
    wanted: usize,
    search: &mut Search,
) -> Result<usize, Fault> {
    let tables = model.drained(vec![(id, unique)]);
    for &id in &tables {
        if let Some(message) = unfit(&model.tables[id], unique) {
            return Err(Fault::of_table(model, id, message));
        }
    }
    if unique == Unique::Items {
        rows_give_one_item(model, &tables)?;
        if has_too_many_paths(model, id) {
            let message = format!(
                "{} has over {} entries beneath it, counting one once for each way to reach it, which is the limit for `unique items`: pick from a smaller table",
                quoted(&model.tables[id].path),
                grouped(limits::UNIQUE_PATHS)
            );
            return Err(Fault::of_table(model, id, message));
        }
    }
    let is_whole = tables.iter().all(|&id| model.tables[id].health == Health::Whole);
    Ok(if is_whole { coverage::picks_supplied(model, id, unique, wanted, search) } else { wanted })
}

fn unfit(table: &Table, unique: Unique) -> Option<String> {
    let (shown, words) = (quoted(&table.path), unique.words());
    Some(match table.kind {
        Kind::All => format!(
            "`{words}` removes what was picked, and {shown} rolls every entry: remove `{words}`"
        ),
        Kind::First => format!(
            "`{words}` shares out the odds of what was picked, and {shown} tries its entries in order: remove `{words}`, or pick from a table of weights"
        ),
        Kind::One if table.cap.is_some() => {
            format!("`{words}` cannot pick from {shown}, which has a cap: remove one or the other")
        }
        Kind::One if !table.counters.is_empty() => {
            format!("`{words}` cannot pick from {shown}, which has pity: remove one or the other")
        }
        Kind::One => return None,
    })
}

/// Whether each pick from these tables comes to one item, and takes out one group that has all its rows.
fn rows_give_one_item(model: &Model, tables: &[TableId]) -> Result<(), Fault> {
    let mut items = HashMap::new();
    for table in tables.iter().map(|&id| &model.tables[id]) {
        let mut rolls_table = HashMap::new();
        for row in &table.rows {
            let shown = || quoted(&format!("{}.{}", table.path, row.name.text));
            let is_nested = matches!(row.gives, Gives::Nested(_));
            let message = match &row.gives {
                _ if *rolls_table.entry(row.entry).or_insert(is_nested) != is_nested => format!(
                    "`unique items` goes by names, and {} is both an item and a table: rename one",
                    shown()
                ),
                Gives::Nested(_) if row.nested_table().is_none() => format!(
                    "`unique items` needs every table beneath it in this `loot_table!`, and {} rolls one of another: declare it here",
                    shown()
                ),
                Gives::Nested(_) if row.amount().is_some_and(|it| it.constant() != Some(1)) => {
                    format!(
                        "`unique items` takes one item for each pick, and {} has rolls of its own: remove them, or write `unique`",
                        shown()
                    )
                }
                Gives::Nested(_) if row.modifies_stacks() => format!(
                    "`unique items` picks straight through the tables beneath it, and {} is a table with a quantity or properties: put them on its items, or on the entry that makes the picks",
                    shown()
                ),
                Gives::Nested(_) if row.group.is_some() => format!(
                    "`unique items` takes out the groups of items, and {} is a table with a group: put the group on its items, or write `unique`",
                    shown()
                ),
                Gives::Item(_) => {
                    let item = row.item.as_ref().map(|item| &item.text).ok_or(&row.name.text);
                    let (first_table, first) = *items.entry(item).or_insert((table, row));
                    if (&first.name.text, group(first)) == (&row.name.text, group(row))
                        || group(row).is_some() && group(first) == group(row)
                    {
                        continue;
                    }
                    format!(
                        "{} and {} are one item, which `unique items` must take out together: give them one group",
                        quoted(&format!("{}.{}", first_table.path, first.name.text)),
                        shown()
                    )
                }
                Gives::Nested(_) | Gives::Nothing | Gives::Broken => continue,
            };
            return Err(Fault::of_row(row, message));
        }
    }
    Ok(())
}

fn group(row: &Row) -> Option<&str> {
    row.group.as_ref().map(|group| group.text.as_str())
}

/// Whether too many rows lie beneath a table, where one counts once for each way to reach it.
fn has_too_many_paths(model: &Model, id: TableId) -> bool {
    let (mut pending, mut count) = (vec![id], 0);
    while let Some(id) = pending.pop().filter(|_| count <= limits::UNIQUE_PATHS) {
        count += model.tables[id].rows.len();
        pending.extend(model.tables[id].rows.iter().filter_map(Row::nested_table));
    }
    count > limits::UNIQUE_PATHS
}
