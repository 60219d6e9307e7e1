//! Which rows the cap of their named table can cut off, whatever the arguments.

use super::stated::always_passes;
use crate::model::{Amount, Gives, Kind, Model, Nest, Row, Table, TableId, Target};

/// What a cap can do to one row, in a roll of the row's own table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// Nothing.
    Never,
    /// The row is always tried, but the table that it rolls may be stopped.
    Within(u32),
    /// The stacks before it may reach this cap.
    Sometimes(u32),
    /// The stacks before it always reach this cap.
    Always(u32),
}

/// Bounds on a number of stacks that count against a cap.
#[derive(Clone, Copy, Default)]
struct Stacks {
    least: u32,
    most: u32,
}

impl Stacks {
    fn plus(self, other: Self) -> Self {
        Self {
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

/// The [`Cut`] of every row of a model that has no errors.
pub(super) struct Cuts(Vec<Vec<Cut>>);

impl Cuts {
    pub(super) fn of(model: &Model) -> Self {
        let mut cuts = vec![Vec::new(); model.tables.len()];
        if model.tables.iter().all(|table| table.cap.is_none()) {
            return Self(cuts);
        }
        let mut sizes = vec![Stacks::default(); model.tables.len()];
        for &id in &model.bottom_up {
            sizes[id] = of_table(&model.tables[id], &sizes);
        }
        // For each table under a cap: the cap, and the stacks given before a roll of it begins.
        let mut starts: Vec<_> =
            model.tables.iter().map(|table| Some((table.cap?, Stacks::default()))).collect();
        for &id in model.bottom_up.iter().rev() {
            let (table, Some((cap, mut before))) = (&model.tables[id], starts[id]) else {
                continue;
            };
            for row in &table.rows {
                let own = of_row(row, &sizes);
                let cut = match row.gives {
                    _ if before.least >= cap => Cut::Always(cap),
                    _ if before.most >= cap => Cut::Sometimes(cap),
                    Gives::Nested(_) if before.plus(own).most > cap => Cut::Within(cap),
                    _ => Cut::Never,
                };
                cuts[id].push(cut);
                if let Gives::Nested(Nest { target: Target::Inline(inner), .. }) = row.gives {
                    // A roll that has begun has room for one stack.
                    let earlier_rolls = own.most.saturating_sub(sizes[inner].most);
                    let most = before.most.saturating_add(earlier_rolls).min(cap - 1);
                    let least = if before.least < cap { before.least } else { 0 };
                    starts[inner] = Some((cap, Stacks { least, most }));
                }
                match table.kind {
                    Kind::All => before = before.plus(if_tried(row, own)),
                    Kind::One | Kind::First => {}
                }
            }
        }
        Self(cuts)
    }

    pub(super) fn get(&self, table: TableId, row: usize) -> Cut {
        self.0[table].get(row).copied().unwrap_or(Cut::Never)
    }
}

fn of_table(table: &Table, sizes: &[Stacks]) -> Stacks {
    let rows = table.rows.iter().map(|row| (row, of_row(row, sizes)));
    let Stacks { least, most } = match table.kind {
        Kind::All => rows.fold(Stacks::default(), |sum, (row, own)| sum.plus(if_tried(row, own))),
        Kind::One | Kind::First => {
            let least = rows.clone().map(|(_, own)| own.least).min();
            Stacks {
                least: least.filter(|_| table.rows.iter().any(Row::is_sure)).unwrap_or(0),
                most: rows.map(|(_, own)| own.most).max().unwrap_or(0),
            }
        }
    };
    let cap = table.cap.unwrap_or(u32::MAX);
    Stacks { least: least.min(cap), most: most.min(cap) }
}

/// What a row gives once it is selected.
fn of_row(row: &Row, sizes: &[Stacks]) -> Stacks {
    match &row.gives {
        Gives::Nothing | Gives::Broken => Stacks::default(),
        Gives::Item(quantity) => {
            let quantity = quantity.as_ref().unwrap_or(&Amount::ONE).bounds();
            Stacks { least: quantity.least.min(1), most: quantity.most.min(1) }
        }
        Gives::Nested(Nest { rolls, .. }) => {
            let linked = Stacks { least: 0, most: u32::MAX };
            let each = row.nested_table().map_or(linked, |id| sizes[id]);
            let count = rolls.as_ref().map_or(&Amount::ONE, |rolls| &rolls.count).bounds();
            // Unique picks can run out.
            let is_unique = rolls.as_ref().is_some_and(|rolls| rolls.unique);
            let fewest = if is_unique { count.least.min(1) } else { count.least };
            Stacks {
                least: each.least.saturating_mul(fewest),
                most: each.most.saturating_mul(count.most),
            }
        }
    }
}

/// What a row of a roll-all table gives, if it gives `own` when it passes.
fn if_tried(row: &Row, own: Stacks) -> Stacks {
    if row.guard.is_none() && always_passes(row) { own } else { Stacks { least: 0, ..own } }
}
