//! A table's figures as JSON.

use loot_table::odds::{Figure, Rate};
use serde::Serialize;

use super::base;
use super::figures::{Figures, ItemFigures, PityFigures};
use super::rules::{self, Rules};
use crate::commands::data::{Args, by_name};
use crate::words::{MILESTONES, kind};

#[derive(Serialize)]
pub struct Document<'a> {
    table: &'a str,
    args: Args<'a>,
    items: Vec<Item>,
    pity: Vec<Pity<'a>>,
    nothing: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<Value<'a>>,
    #[serde(flatten)]
    exported: Option<Exported<'a>>,
}

#[derive(Serialize)]
struct Rates {
    name: String,
    chance: f64,
    exact: Option<String>,
    mean_quantity: f64,
    mean_stacks: f64,
    base_chance: f64,
}

#[derive(Serialize)]
struct Item {
    #[serde(flatten)]
    rates: Rates,
    min_quantity: Option<u64>,
    max_quantity: Option<u64>,
}

#[derive(Serialize)]
struct Pity<'a> {
    #[serde(flatten)]
    rates: Rates,
    path: &'a [&'a str],
    mean_wait: Option<f64>,
    worst_case: Option<u64>,
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
}

#[derive(Serialize)]
struct Value<'a> {
    mean: f64,
    deviation: Option<f64>,
    items: Vec<Share<'a>>,
    unpriced: &'a [&'a str],
}

#[derive(Serialize)]
struct Share<'a> {
    name: &'a str,
    price: f64,
    mean: f64,
}

#[derive(Serialize)]
struct Exported<'a> {
    file: String,
    kind: &'static str,
    is_root: bool,
    chosen_args: &'a [&'a str],
    nothing_exact: Option<String>,
    caps: Vec<Cap<'a>>,
    entries: Vec<Entry<'a>>,
    properties: Vec<Property<'a>>,
    elsewhere: Vec<Elsewhere<'a>>,
    gaps: &'a [String],
}

#[derive(Serialize)]
struct Elsewhere<'a> {
    #[serde(flatten)]
    rates: Rates,
    args: Args<'a>,
}

#[derive(Serialize)]
struct Cap<'a> {
    table: &'a str,
    cap: u32,
}

#[derive(Serialize)]
struct Entry<'a> {
    path: &'a [&'a str],
    rule: &'a str,
}

#[derive(Serialize)]
struct Property<'a> {
    #[serde(flatten)]
    rates: Rates,
    path: &'a [&'a str],
    share_of_stacks: f64,
}

pub fn document<'a>(figures: &'a Figures, rules: Option<&'a Rules<'a>>) -> Document<'a> {
    let item = |ItemFigures { name, rate, range }: &ItemFigures| Item {
        rates: rates(name.clone(), rate),
        min_quantity: range.as_ref().map(|range| *range.start()),
        max_quantity: range.as_ref().map(|range| *range.end()),
    };
    let pity = |(at, PityFigures { entry, rate, wait }): (usize, &'a PityFigures)| {
        let [rolls_for_50, rolls_for_90, rolls_for_99] =
            MILESTONES.map(|chance| wait.rolls_for(chance));
        Pity {
            rates: rates(rate.name.into(), rate),
            path: entry.path(),
            mean_wait: wait.mean().map(Figure::to_f64),
            worst_case: wait.worst_case(),
            rolls_for_50,
            rolls_for_90,
            rolls_for_99,
            rule: rules.map(|rules| rules.pity[at].as_str()),
        }
    };
    Document {
        table: rules.map_or(figures.table, |rules| &rules.table.name),
        args: by_name(&figures.args),
        items: figures.items.iter().map(item).collect(),
        pity: figures.pity.iter().enumerate().map(pity).collect(),
        nothing: figures.nothing.as_ref().map(Figure::to_f64),
        value: figures.value.as_ref().map(|value| Value {
            mean: value.worth.mean,
            deviation: value.worth.deviation,
            items: (value.items())
                .map(|(item, price)| Share { name: item.name, price, mean: item.mean })
                .collect(),
            unpriced: &value.worth.unpriced,
        }),
        exported: rules.map(|rules| exported(figures, rules)),
    }
}

fn exported<'a>(figures: &'a Figures, rules: &'a Rules<'a>) -> Exported<'a> {
    let entry = |entry: &'a rules::Entry<'a>| Entry { path: &entry.path, rule: &entry.rule };
    let property = |property: &'a rules::Property<'a>| Property {
        rates: rates(property.label(), &property.rate),
        path: &property.path,
        share_of_stacks: property.share,
    };
    Exported {
        file: crate::project::paths::shown(&rules.table.file),
        kind: kind(rules.kind),
        is_root: rules.table.rolled_by.is_empty(),
        chosen_args: &rules.chosen,
        nothing_exact: figures.nothing.as_ref().and_then(Figure::fraction),
        caps: rules.caps.iter().map(|&(table, cap)| Cap { table, cap }).collect(),
        entries: rules.entries.iter().map(entry).collect(),
        properties: rules.properties.iter().map(property).collect(),
        elsewhere: (rules.elsewhere.iter())
            .map(|(args, rate)| Elsewhere {
                rates: rates(rate.name.into(), rate),
                args: by_name(args),
            })
            .collect(),
        gaps: &figures.gaps,
    }
}

fn rates(name: String, rate: &Rate) -> Rates {
    Rates {
        name,
        chance: rate.chance.to_f64(),
        exact: rate.chance.fraction(),
        mean_quantity: rate.mean_quantity.to_f64(),
        mean_stacks: rate.mean_stacks.to_f64(),
        base_chance: base(rate).to_f64(),
    }
}
