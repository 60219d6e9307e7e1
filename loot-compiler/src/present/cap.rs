//! Which rows the cap of their named table can cut off, whatever the arguments.

use crate::model::{Bounds, Gives, Model, TableId};

/// What a cap can do to one row, in a roll of the row's own table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
    /// Nothing.
    Never,
    /// The row is always tried, but the table that it rolls may be stopped.
    Within(u32),
    /// The stacks before it may reach this cap.
    Sometimes(u32),
    /// The stacks before it always reach this cap.
    Always(u32),
}

/// The [`Cut`] of every row of a model that has no errors.
pub(crate) struct Cuts(Vec<Vec<Cut>>);

impl Cuts {
    pub(crate) fn of(model: &Model) -> Self {
        let mut cuts = vec![Vec::new(); model.tables.len()];
        if model.tables.iter().all(|table| table.cap.is_none()) {
            return Self(cuts);
        }
        let sizes: Vec<_> = model.tables.iter().map(|table| table.size).collect();
        // For each table under a cap: the cap, and the drops that come before a roll of it begins.
        let none = Bounds { least: 0, most: 0 };
        let mut starts: Vec<_> =
            model.tables.iter().map(|table| Some((table.cap?, none))).collect();
        // Beneath a quantity that may be 0, no stack is sure to count.
        let mut may_be_emptied = vec![false; model.tables.len()];
        for &id in model.bottom_up.iter().rev() {
            let (table, Some((cap, mut before))) = (&model.tables[id], starts[id]) else {
                continue;
            };
            for row in &table.rows {
                let size = row.size(&sizes, &[]);
                let most_after = before.most.saturating_add(size.most_drops);
                cuts[id].push(match row.gives {
                    _ if before.least >= cap => Cut::Always(cap),
                    _ if before.most >= cap => Cut::Sometimes(cap),
                    Gives::Nested(_) if most_after > cap => Cut::Within(cap),
                    _ => Cut::Never,
                });
                if let Some(inner) = row.inline_table() {
                    // A roll that has begun has room for one stack.
                    let earlier_rolls = size.most_drops.saturating_sub(sizes[inner].most_drops);
                    let most = before.most.saturating_add(earlier_rolls).min(cap - 1);
                    let least = if before.least < cap { before.least } else { 0 };
                    starts[inner] = Some((cap, Bounds { least, most }));
                    may_be_emptied[inner] = may_be_emptied[id] || row.may_empty_stacks();
                }
                if !table.kind.is_exclusive() {
                    let is_sure = row.always_passes() && !may_be_emptied[id];
                    let fewest = if is_sure { size.fewest_drops } else { 0 };
                    before =
                        Bounds { least: before.least.saturating_add(fewest), most: most_after };
                }
            }
        }
        Self(cuts)
    }

    pub(crate) fn get(&self, table: TableId, row: usize) -> Cut {
        self.0[table].get(row).copied().unwrap_or(Cut::Never)
    }
}
