//! A table's figures as the rows of a sheet.

use loot_table::odds::{Figure, Rate};

use super::base;
use super::figures::{Figures, ItemFigures, PityFigures};
use super::rules::Rules;
use crate::commands::data::{as_text, cell};
use crate::commands::page::headed;
use crate::words::MILESTONES;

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

pub struct Row(pub Vec<String>);

impl Row {
    pub fn new(kind: &str, name: &str) -> Self {
        Self(vec![String::new(); COLUMNS.len()]).with("kind", [kind]).with("name", [as_text(name)])
    }

    /// Fills the cells from `column` on.
    fn with(mut self, column: &str, cells: impl IntoIterator<Item = impl ToString>) -> Self {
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

    fn rate(self, rate: &Rate) -> Self {
        let others = [&rate.mean_quantity, &rate.mean_stacks, base(rate)];
        self.chance(&rate.chance).with("mean_quantity", others.map(Figure::to_f64))
    }
}

/// The short form, with its heading: a row for each item, and then one for each entry with pity.
/// Without those, their columns are left out too.
pub fn short(figures: &Figures) -> Vec<Vec<String>> {
    let rows = items(figures).chain(pity(figures)).map(|row| row.0);
    let mut rows = headed(&COLUMNS, rows);
    let width = SHORT_WIDTHS[usize::from(!figures.pity.is_empty())];
    rows.iter_mut().for_each(|row| row.truncate(width));
    rows
}

/// The long form, with no heading.
pub fn long(figures: &Figures, rules: Option<&Rules<'_>>) -> Vec<Row> {
    let mut rows: Vec<_> = items(figures).collect();
    let words = |at: usize| rules.map_or("", |rules| &rules.pity[at]);
    rows.extend(pity(figures).enumerate().map(|(at, row)| row.rule(words(at))));
    rows.extend(figures.nothing.iter().map(|chance| Row::new("nothing", "").chance(chance)));
    if let Some(value) = &figures.value {
        rows.push(
            Row::new("value", "")
                .with("mean_value", [Some(value.worth.mean), value.worth.deviation].map(cell)),
        );
    }
    let Some(rules) = rules else { return rows };
    rows.extend(rules.properties.iter().map(|property| {
        let row = Row::new("property", &property.label()).rate(&property.rate);
        row.with("share_of_stacks", [property.share])
    }));
    rows.extend(rules.elsewhere.iter().map(|(args, rate)| {
        Row::new("elsewhere", rate.name).rate(rate).rule(&crate::args::listed(args))
    }));
    rows.push(Row::new("table", "").rule(&rules.does));
    rows.extend(rules.entries.iter().map(|entry| {
        Row::new("entry", &format!("{}.{}", figures.table, entry.path.join("."))).rule(&entry.rule)
    }));
    let cap = |(table, cap): &(&str, u32)| {
        Row::new("cap", "").rule(&format!("{table}: {}", super::text::cap(*cap)))
    };
    rows.extend(rules.caps.iter().map(cap));
    rows.extend(figures.gaps.iter().map(|gap| Row::new("gap", "").rule(gap)));
    rows
}

fn items(figures: &Figures) -> impl Iterator<Item = Row> {
    figures.items.iter().map(|ItemFigures { name, rate, range }| {
        let ends = range.iter().flat_map(|range| [range.start(), range.end()]);
        let row = Row::new("item", name).rate(rate).with("min_quantity", ends);
        let Some(value) = &figures.value else { return row };
        match value.items().find(|(item, _)| item.name == name) {
            Some((item, price)) => row.with("price", [price, item.mean]),
            None if value.worth.unpriced.contains(&name.as_str()) => row.rule("no price"),
            None => row,
        }
    })
}

fn pity(figures: &Figures) -> impl Iterator<Item = Row> {
    figures.pity.iter().map(|PityFigures { entry, rate, wait }| {
        // With the table's name in front, a look-up of an item by name does not find this row.
        Row::new("pity", &format!("{}.{}", figures.table, entry.label()))
            .rate(rate)
            .with("mean_wait", [cell(wait.mean().map(Figure::to_f64)), cell(wait.worst_case())])
            .with("rolls_for_50", MILESTONES.map(|chance| cell(wait.rolls_for(chance))))
    })
}
