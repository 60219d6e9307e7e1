//! The odds of a table for a reader, in a terminal or as Markdown.

use loot_odds::layout;
use loot_odds::short_fraction;
use loot_odds::text::{grouped, one_in, percent};
use loot_table::odds::{Figure, Rate};

use crate::answers::{ItemOdds, PityOdds, TableOdds, WaitSummary, base_chance};
use crate::error::Result;
use crate::render::document::{Document, LastColumn, cell, headed};
use crate::render::waits::{or_never, starting_point};
use crate::render::worth;

/// A longer fraction tells a reader nothing. CSV and JSON have them all.
const FRACTION_WIDTH: usize = 32;
const BAR_WIDTH: usize = 24;
/// The columns of a [`wait_row`], after its label.
pub const WAIT_HEADING: &[&str] =
    &["Base", "Long run", "Next roll", "Mean wait", "50% by", "90% by", "99% by", "Worst case"];

/// How much is said about a table.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    /// Only the rows that were asked for.
    Targets,
    /// Bars and the chance of nothing too.
    Table,
    /// Fractions and every range, in place of the bars.
    Export,
}

pub fn write(table: &TableOdds<'_>, detail: Detail, document: &mut Document<'_>) -> Result {
    write_items(&table.items, detail, document)?;
    if let Some(nothing) = table.nothing.as_ref().filter(|_| detail != Detail::Targets) {
        let exact = fraction(nothing).filter(|_| detail == Detail::Export);
        let exact = cell(exact.map(|exact| format!(" ({exact})")));
        document.paragraph(&format!("Chance of nothing: {}{exact}", nothing.percent()))?;
    }
    write_waits("Pity", table.pity.iter().map(pity_row).collect(), document)?;
    if table.call.start.is_some() {
        let start = document.text(&starting_point(&table.call));
        document.paragraph(&format!("The next roll and the waits are for one player{start}."))?;
    }
    table.worth.iter().try_for_each(|value| worth::write(value, document))
}

/// A chance as a short fraction. Never and always need none.
pub fn fraction(chance: &Figure) -> Option<String> {
    short_fraction(chance, FRACTION_WIDTH).filter(|exact| !exact.ends_with("/1"))
}

fn write_items(items: &[ItemOdds], detail: Detail, document: &mut Document<'_>) -> Result {
    let Some(likeliest) = items.first().map(|item| item.rate.chance.to_f64()) else {
        return document.out.line("It gives no items.");
    };
    let has_pity = items.iter().any(|item| item.rate.base_chance.is_some());
    let has_bars = detail == Detail::Table && !document.as_markdown;
    let rows = items.iter().map(|ItemOdds { name, rate, range, next_chance }| {
        let chance = rate.chance.to_f64();
        let range = match range.clone().map(|range| range.into_inner()) {
            Some((1, 1)) if detail != Detail::Export => None,
            Some((least, most)) if least == most => Some(grouped(most)),
            range => range.map(|(least, most)| format!("{} to {}", grouped(least), grouped(most))),
        };
        vec![
            name.clone(),
            rate.chance.percent(),
            cell(has_pity.then(|| base_chance(rate).percent())),
            cell(next_chance.map(percent)),
            one_in(chance),
            rate.mean_quantity.to_string(),
            cell(range),
            cell((detail == Detail::Export).then(|| fraction(&rate.chance)).flatten()),
            cell(has_bars.then(|| layout::bar(chance / likeliest, BAR_WIDTH))),
        ]
    });
    let heading = [
        "Item",
        "Chance",
        "Without pity",
        "Next roll",
        "Odds",
        "Mean quantity",
        "Range",
        "Exact",
        "",
    ];
    document.table(headed(&heading, rows), LastColumn::Words)
}

/// A table of [`wait_row`]s, if there are any.
pub fn write_waits(title: &str, rows: Vec<Vec<String>>, document: &mut Document<'_>) -> Result {
    document.further_table(headed(&[&[title], WAIT_HEADING].concat(), rows), LastColumn::Mixed)
}

pub fn pity_row(odds: &PityOdds) -> Vec<String> {
    wait_row(odds.entry.label(), &odds.rate, odds.next_chance, &odds.wait)
}

pub fn wait_row(
    label: String,
    rate: &Rate,
    next_chance: Option<f64>,
    wait: &WaitSummary,
) -> Vec<String> {
    let mut row = vec![label, base_chance(rate).percent(), rate.chance.percent()];
    row.push(cell(next_chance.map(percent)));
    row.push(or_never(wait.mean.as_ref()));
    row.extend(wait.milestones.map(|rolls| or_never(rolls.map(grouped))));
    row.push(wait.worst_case.map_or("no limit".into(), grouped));
    row
}
