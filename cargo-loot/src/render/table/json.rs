//! The odds of a table as JSON.

use loot_table::odds::{Figure, Rate};
use serde::Serialize;

use crate::answers::{ItemOdds, PityOdds, TableOdds, Worth, base_chance};
use crate::render::json::CallJson;
use crate::render::waits::WaitJson;

#[derive(Serialize)]
pub struct TableJson<'a> {
    #[serde(flatten)]
    pub call: CallJson<'a>,
    items: Vec<ItemJson>,
    pub pity: Vec<PityJson<'a>>,
    nothing: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<&'a Worth>,
}

#[derive(Serialize)]
pub struct RateJson {
    name: String,
    chance: f64,
    exact: Option<String>,
    mean_quantity: f64,
    mean_stacks: f64,
    base_chance: f64,
}

#[derive(Serialize)]
struct ItemJson {
    #[serde(flatten)]
    rate: RateJson,
    min_quantity: Option<u64>,
    max_quantity: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_chance: Option<f64>,
}

#[derive(Serialize)]
pub struct PityJson<'a> {
    #[serde(flatten)]
    rate: RateJson,
    path: &'a [&'a str],
    #[serde(skip_serializing_if = "Option::is_none")]
    next_chance: Option<f64>,
    #[serde(flatten)]
    wait: WaitJson,
    /// Only an export has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'a str>,
}

impl<'a> TableJson<'a> {
    pub fn of(table: &'a TableOdds<'_>) -> Self {
        let items =
            table.items.iter().map(|ItemOdds { name, rate, range, next_chance }| ItemJson {
                next_chance: *next_chance,
                rate: RateJson::new(name, rate),
                min_quantity: range.as_ref().map(|range| *range.start()),
                max_quantity: range.as_ref().map(|range| *range.end()),
            });
        let pity = table.pity.iter().map(|PityOdds { entry, rate, wait, next_chance }| PityJson {
            next_chance: *next_chance,
            rate: RateJson::new(rate.name, rate),
            path: entry.path(),
            wait: WaitJson::of(wait),
            rule: None,
        });
        Self {
            call: CallJson::of(&table.call),
            items: items.collect(),
            pity: pity.collect(),
            nothing: table.nothing.as_ref().map(Figure::to_f64),
            value: table.worth.as_ref(),
        }
    }
}

impl RateJson {
    pub fn new(name: &str, rate: &Rate) -> Self {
        Self {
            name: name.into(),
            chance: rate.chance.to_f64(),
            exact: rate.chance.fraction(),
            mean_quantity: rate.mean_quantity.to_f64(),
            mean_stacks: rate.mean_stacks.to_f64(),
            base_chance: base_chance(rate).to_f64(),
        }
    }
}
