//! The odds of a table as the rows of a sheet.

use loot_table::odds::{Figure, Rate};

use crate::answers::{ItemOdds, PityOdds, TableOdds, WaitSummary, base_chance};
use crate::render::csv::as_text;
use crate::render::document::{cell, headed};

/// A fraction takes two columns, since a spreadsheet reads `1/4` as a date.
pub const COLUMNS: [&str; 21] = [
    "name",
    "chance",
    "one_in",
    "mean_quantity",
    "mean_stacks",
    "base_chance",
    "kind",
    "mean_wait",
    "worst_case",
    "rolls_for_50",
    "rolls_for_90",
    "rolls_for_99",
    "numerator",
    "denominator",
    "min_quantity",
    "max_quantity",
    "price",
    "mean_value",
    "deviation",
    "share_of_stacks",
    "rule",
];

/// How many of those the short form has, without pity and with it.
const SHORT_WIDTHS: [usize; 2] = [6, 12];

/// A cell for each of the [`COLUMNS`].
pub struct Row(pub Vec<String>);

impl Row {
    pub fn new(kind: &str, name: &str) -> Self {
        Self(vec![String::new(); COLUMNS.len()]).with("kind", [kind]).with("name", [as_text(name)])
    }

    /// Fills the cells from `column` on.
    pub fn with(mut self, column: &str, cells: impl IntoIterator<Item = impl ToString>) -> Self {
        let from = self.0.iter_mut().zip(COLUMNS).skip_while(|(_, name)| *name != column);
        from.zip(cells).for_each(|((place, _), cell)| *place = cell.to_string());
        self
    }

    pub fn rule(self, words: &str) -> Self {
        self.with("rule", [as_text(words)])
    }

    fn chance(self, figure: &Figure) -> Self {
        let (chance, fraction) = (figure.to_f64(), figure.fraction());
        self.with("chance", [chance.to_string(), cell((chance > 0.0).then(|| 1.0 / chance))])
            .with("numerator", fraction.iter().flat_map(|fraction| fraction.split('/')))
    }

    pub fn rate(self, rate: &Rate) -> Self {
        let others = [&rate.mean_quantity, &rate.mean_stacks, base_chance(rate)];
        self.chance(&rate.chance).with("mean_quantity", others.map(Figure::to_f64))
    }

    pub fn wait(self, wait: &WaitSummary) -> Self {
        self.with(
            "mean_wait",
            [cell(wait.mean.as_ref().map(Figure::to_f64)), cell(wait.worst_case)],
        )
        .with("rolls_for_50", wait.milestones.map(cell))
    }
}

/// The short form, with its heading: a row for each item, and then one for each entry with pity.
/// Without those, their columns are left out too.
pub fn short(table: &TableOdds<'_>) -> Vec<Vec<String>> {
    let mut rows = headed(&COLUMNS, items(table).chain(pity(table, &[])).map(|row| row.0));
    let width = SHORT_WIDTHS[usize::from(!table.pity.is_empty())];
    rows.iter_mut().for_each(|row| row.truncate(width));
    rows
}

/// The long form, with no heading. An export has a rule for each entry with pity.
pub fn long(table: &TableOdds<'_>, pity_rules: &[String]) -> Vec<Row> {
    let mut rows: Vec<_> = items(table).chain(pity(table, pity_rules)).collect();
    rows.extend(table.nothing.iter().map(|chance| Row::new("nothing", "").chance(chance)));
    rows.extend(table.worth.iter().map(|worth| {
        Row::new("value", "").with("mean_value", [Some(worth.mean), worth.deviation].map(cell))
    }));
    rows
}

fn items(table: &TableOdds<'_>) -> impl Iterator<Item = Row> {
    table.items.iter().map(|ItemOdds { name, rate, range, .. }| {
        let ends = range.iter().flat_map(|range| [range.start(), range.end()]);
        let row = Row::new("item", name).rate(rate).with("min_quantity", ends);
        let Some(worth) = &table.worth else { return row };
        match worth.items.iter().find(|item| item.name == name) {
            Some(item) => row.with("price", [item.price, item.mean]),
            None if worth.unpriced.contains(&name.as_str()) => row.rule("no price"),
            None => row,
        }
    })
}

fn pity(table: &TableOdds<'_>, rules: &[String]) -> impl Iterator<Item = Row> {
    table.pity.iter().enumerate().map(|(at, PityOdds { entry, rate, wait, .. })| {
        // With the table's name in front, a look-up of an item by name does not find this row.
        Row::new("pity", &format!("{}.{}", table.call.handle.name(), entry.label()))
            .rate(rate)
            .wait(wait)
            .rule(rules.get(at).map_or("", String::as_str))
    })
}
