//! A table's figures for a reader, in a terminal or as Markdown.

use loot_compiler::grouped;
use loot_odds::layout;
use loot_odds::short_fraction;
use loot_odds::text;
use loot_table::odds::Figure;

use super::base;
use super::figures::{Figures, ItemFigures, PityFigures, Value};
use super::rules::Rules;
use crate::args;
use crate::commands::data::cell;
use crate::commands::page::{Last, Page, headed};
use crate::commands::values;
use crate::error::Result;
use crate::output::counted;
use crate::words::MILESTONES;

/// A longer fraction tells a reader nothing. CSV and JSON have them all.
const FRACTION_WIDTH: usize = 32;
const BAR_WIDTH: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Only the rows that were asked for.
    Targets,
    Table,
    Export,
}

pub fn write(figures: &Figures, form: Form, page: &mut Page<'_>) -> Result {
    items(figures, form, page)?;
    if let Some(nothing) = figures.nothing.as_ref().filter(|_| form != Form::Targets) {
        let exact = fraction(nothing).filter(|_| form == Form::Export);
        let exact = cell(exact.map(|exact| format!(" ({exact})")));
        page.paragraph(&format!("Chance of nothing: {}{exact}", nothing.percent()))?;
    }
    if !figures.pity.is_empty() {
        page.out.line("")?;
        page.out.table(&pity_rows(&figures.pity), page.as_markdown)?;
    }
    figures.value.iter().try_for_each(|value| worth(value, page))
}

pub fn export(figures: &Figures, rules: &Rules<'_>, page: &mut Page<'_>) -> Result {
    page.heading(&rules.table.label)?;
    let mut words = format!("A roll {}.", rules.does);
    if !figures.args.is_empty() {
        words += &format!(" The figures are for {}", page.text(&args::listed(&figures.args)));
        words += &match &rules.chosen[..] {
            [] => ".".into(),
            chosen => format!(", where no value was given for {}.", page.text(&chosen.join(", "))),
        };
    }
    page.paragraph(&words)?;
    page.out.line("")?;
    write(figures, Form::Export, page)?;
    if !rules.elsewhere.is_empty() {
        let rows = rules.elsewhere.iter().map(|(others, rate)| {
            let (chance, mean) = (rate.chance.percent(), rate.mean_quantity.to_string());
            vec![rate.name.into(), chance, mean, cell(fraction(&rate.chance)), args::listed(others)]
        });
        let heading = ["At other arguments", "Chance", "Mean quantity", "Exact", "With"];
        page.out.line("")?;
        page.table(headed(&heading, rows), Last::Words)?;
    }
    if !rules.properties.is_empty() {
        let rows = rules.properties.iter().map(|property| {
            let (chance, share) = (&property.rate.chance, text::percent(property.share));
            vec![property.label(), chance.percent(), cell(fraction(chance)), share]
        });
        page.out.line("")?;
        page.table(headed(&["Property", "Chance", "Exact", "Of its stacks"], rows), Last::Figures)?;
    }
    let point = |depth, name: &str, words: &str| (depth, format!("{}: {words}", page.text(name)));
    let pity = figures.pity.iter().zip(&rules.pity);
    let pity: Vec<_> = pity.map(|(own, rule)| point(0, &own.entry.label(), rule)).collect();
    let caps: Vec<_> = rules.caps.iter().map(|&(table, own)| point(0, table, &cap(own))).collect();
    let entries = rules.entries.iter().map(|entry| (entry, entry.path.len() - 1));
    let entries: Vec<_> =
        entries.map(|(entry, depth)| point(depth, entry.path[depth], &entry.rule)).collect();
    let gaps: Vec<_> = figures.gaps.iter().map(|gap| (0, page.text(gap))).collect();
    page.list("Pity rules:", pity)?;
    page.list("Caps:", caps)?;
    page.list("Entries:", entries)?;
    page.list("Left out:", gaps)
}

pub fn cap(cap: u32) -> String {
    format!("one roll gives at most {}", counted(cap as usize, "stack"))
}

/// Never and always need none.
fn fraction(chance: &Figure) -> Option<String> {
    short_fraction(chance, FRACTION_WIDTH).filter(|exact| !exact.ends_with("/1"))
}

fn items(figures: &Figures, form: Form, page: &mut Page<'_>) -> Result {
    let has_pity = figures.items.iter().any(|item| item.rate.base_chance.is_some());
    let likeliest = figures.items.first().map_or(1.0, |item| item.rate.chance.to_f64());
    let has_bars = form == Form::Table && !page.as_markdown;
    let row = |ItemFigures { name, rate, range }: &ItemFigures| {
        let chance = rate.chance.to_f64();
        let range = match range.clone().map(|range| range.into_inner()) {
            Some((1, 1)) if form != Form::Export => None,
            Some((least, most)) if least == most => Some(grouped(most)),
            range => range.map(|(least, most)| format!("{} to {}", grouped(least), grouped(most))),
        };
        vec![
            name.clone(),
            rate.chance.percent(),
            cell(has_pity.then(|| base(rate).percent())),
            text::one_in(chance),
            rate.mean_quantity.to_string(),
            cell(range),
            cell((form == Form::Export).then(|| fraction(&rate.chance)).flatten()),
            cell(has_bars.then(|| layout::bar(chance / likeliest, BAR_WIDTH))),
        ]
    };
    if figures.items.is_empty() {
        return page.out.line("It gives no items.");
    }
    let heading = ["Item", "Chance", "Without pity", "Odds", "Mean quantity", "Range", "Exact", ""];
    page.table(headed(&heading, figures.items.iter().map(row)), Last::Words)
}

fn pity_rows(pity: &[PityFigures]) -> Vec<Vec<String>> {
    let heading =
        ["Pity", "Base", "Long run", "Mean wait", "50% by", "90% by", "99% by", "Worst case"];
    let row = |PityFigures { entry, rate, wait }: &PityFigures| {
        let mut row = vec![
            entry.label(),
            base(rate).percent(),
            rate.chance.percent(),
            wait.mean().map_or("never".into(), Figure::to_string),
        ];
        row.extend(MILESTONES.map(|chance| wait.rolls_for(chance).map_or("never".into(), grouped)));
        row.push(wait.worst_case().map_or("no limit".into(), grouped));
        row
    };
    headed(&heading, pity.iter().map(row))
}

fn worth(value: &Value, page: &mut Page<'_>) -> Result {
    let worth = &value.worth;
    let (mean, deviation) = (text::number(worth.mean), values::deviation(worth.deviation));
    page.paragraph(&format!(
        "Worth of a roll: {mean} on average, with a deviation of {deviation}"
    ))?;
    // With costs among the prices, a share of the total means nothing.
    let has_shares = worth.mean > 0.0 && worth.items.iter().all(|item| item.mean >= 0.0);
    let rows = value.items().filter(|(item, _)| item.mean != 0.0).map(|(item, price)| {
        let share = has_shares.then(|| text::percent((item.mean / worth.mean).min(1.0)));
        vec![item.name.into(), text::number(price), text::number(item.mean), cell(share)]
    });
    let rows = headed(&["From", "Price", "Mean worth", "Share"], rows);
    if rows.len() > 1 {
        page.out.line("")?;
        page.table(rows, Last::Figures)?;
    }
    unpriced(&worth.unpriced, page)
}

pub fn unpriced(names: &[&str], page: &mut Page<'_>) -> Result {
    let names: Vec<_> = names.iter().map(|name| page.text(name)).collect();
    values::unpriced(&names).map_or(Ok(()), |words| page.paragraph(&words))
}
