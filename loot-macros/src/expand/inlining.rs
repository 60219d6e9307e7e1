//! Which tables have their code inlined by force.
//!
//! The optimiser counts every arm of a `match` that later becomes one look-up, so it leaves even a
//! quick table behind a call, with the generator and an iterator's cursor in memory.

use loot_compiler::model::{Model, Row, TableId};

/// Each place that rolls such a table gets a copy of it, so it has at most this many rows, counting
/// those of the tables beneath.
const MOST_ROWS: usize = 128;

/// For each table, whether it is short and at most one row rolls it. Copies of shared tables would
/// make a large game slower, both to build and to roll.
pub(crate) fn forced(model: &Model) -> Vec<bool> {
    let mut uses = vec![0; model.tables.len()];
    let rows = model.tables.iter().flat_map(|table| &table.rows);
    rows.flat_map(Row::inner_tables).for_each(|inner| uses[inner] += 1);
    (0..uses.len()).map(|id| uses[id] <= 1 && rows_left(model, id, MOST_ROWS).is_some()).collect()
}

/// `None` if the table and those beneath have more rows than `allowed`, or roll another invocation's.
fn rows_left(model: &Model, id: TableId, allowed: usize) -> Option<usize> {
    let table = Some(&model.tables[id]).filter(|table| table.first_link.is_none())?;
    let left = allowed.checked_sub(table.rows.len())?;
    let mut inner = table.rows.iter().flat_map(Row::inner_tables);
    inner.try_fold(left, |left, inner| rows_left(model, inner, left))
}
