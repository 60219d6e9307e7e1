//! One table's parameters and figures.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use loot_compiler::model::ParamKind;
use loot_odds::short_fraction;
use loot_table::odds::{Figure, Odds, OddsError, OddsErrorKind, Rate, Rates, Worth};
use serde_json::{Value, json};

use super::question::{Answer, Question, spelled};
use super::reading::{Game, Listing};
use super::{Answers, Change, Entry, rows};
use crate::args::{Setting, usual_values};
use crate::words::does;

/// A longer fraction tells a reader nothing.
const FRACTION_LENGTH: usize = 25;

impl Answers {
    pub(super) fn table(&self, question: &Question<'_>) -> Answer {
        let entry = self.entry(question.one("table")?)?;
        let table = &entry.now.listing;
        let mut answer = json!({
            "id": table.id, "name": table.name, "file": table.file, "docs": table.docs,
            "rolled_by": table.rolled_by, "has_pity": table.has_pity, "stale": entry.is_stale,
            "params": [], "rows": [], "items": [], "removed": [], "pity": [],
            "set_size": 0, "nothing": null, "value": null, "error": null,
        });
        entry.now.with(|game, table| {
            let model = game.models.table(table.place);
            (answer["does"], answer["cap"]) = (does(model).into(), model.cap.into());
            if let Err(why) = entry.require_figures() {
                answer["error"] = why.to_string().into();
                return Ok(answer);
            }
            let settings = entry.now.settings(question);
            answer["params"] = params(game, table, &settings).into();
            answer["rows"] = rows::of(game, table.place).into();
            let pity = loot_odds::PityEntries::of(game.handles[&table.place]).entries;
            answer["pity"] = super::wait::pity_names(&pity, game, table).into();
            let figures = game.odds(table, &settings, question.with_pity, |odds| {
                self.add_figures(&mut answer, odds)
            });
            match figures {
                Ok(rates) => {
                    add_hints(&mut answer, &rates, game, table, question);
                    add_changes(&mut answer, &rates, entry, &settings, question);
                }
                Err(error) if error.kind() == OddsErrorKind::Argument => return Err(error.into()),
                Err(error) => answer["error"] = error.to_string().into(),
            }
            Ok(answer)
        })
    }

    pub(super) fn worth(&self, odds: &mut Odds<'_>) -> Result<Option<Worth>, OddsError> {
        self.prices.as_ref().map(|prices| odds.worth(|name| prices.get(name))).transpose()
    }

    fn add_figures(&self, answer: &mut Value, odds: &mut Odds<'_>) -> Result<Rates, OddsError> {
        let rates = odds.items()?;
        // The chances stand even if a further figure passes the work limit.
        answer["nothing"] = odds.nothing().ok().map(|nothing| nothing.to_f64()).into();
        let worth = self.worth(odds).unwrap_or_else(|error| {
            answer["value_error"] = error.to_string().into();
            None
        });
        let shares = worth.iter().flat_map(|worth| &worth.items);
        let shares: HashMap<_, _> = shares.map(|item| (item.name, item.mean)).collect();
        answer["value"] = json!(worth.map(|worth| {
            json!({ "mean": worth.mean, "deviation": worth.deviation, "unpriced": worth.unpriced })
        }));
        let ranges = odds.quantity_ranges().unwrap_or_default();
        let item = |rate: &Rate| {
            let range = ranges.get(rate.name);
            json!({
                "name": rate.name, "chance": rate.chance.to_f64(), "exact": rate.chance.is_exact(),
                "fraction": short_fraction(&rate.chance, FRACTION_LENGTH),
                "mean": rate.mean_quantity.to_f64(),
                "least": range.map(RangeInclusive::start),
                "most": range.map(RangeInclusive::end),
                "base_chance": rate.base_chance.as_ref().map(Figure::to_f64),
                "worth": shares.get(rate.name), "was": null,
            })
        };
        answer["items"] = rates.iter().map(item).collect();
        answer["set_size"] = set_size(&rates).into();
        Ok(rates)
    }
}

/// How many of its rarest items the page first offers to collect: all of a few, or else three.
fn set_size(rates: &Rates) -> usize {
    let droppable = rates.iter().filter(|rate| rate.chance.to_f64() > 0.0).count();
    if droppable <= 6 { droppable } else { 3 }
}

fn params(game: &Game<'_>, table: &Listing, settings: &[Setting]) -> Vec<Value> {
    let params = game.models.params(table.place).iter().zip(settings).enumerate();
    let param = params.map(|(at, (param, Setting { name, value }))| match param.kind {
        ParamKind::Integer(min, max) => {
            let (low, high) = game.showing.borrow_mut().span(table.place, at, settings).into_inner();
            json!({
                "name": name, "value": value, "type": "integer",
                "min": min, "max": max, "low": low, "high": high,
            })
        }
        ParamKind::Bool => json!({ "name": name, "value": value, "type": "bool" }),
        ParamKind::Enum(_) | ParamKind::Invalid => {
            json!({ "name": name, "value": value, "type": "enum", "variants": usual_values(&param.kind) })
        }
    });
    param.collect()
}

/// Gives each item that cannot drop here the arguments at which it can, as `drops_at`.
fn add_hints(
    answer: &mut Value,
    rates: &Rates,
    game: &Game<'_>,
    table: &Listing,
    question: &Question<'_>,
) {
    let absent = rates.iter().enumerate().filter(|(_, rate)| rate.chance.to_f64() == 0.0);
    for (at, rate) in absent.take_while(|_| !table.params.is_empty() && !question.is_overdue()) {
        if let Some(settings) = game.showing.borrow_mut().item(table.place, rate.name, &[]) {
            answer["items"][at]["drops_at"] = settings.iter().map(spelled).collect();
        }
    }
}

fn add_changes(
    answer: &mut Value,
    rates: &Rates,
    entry: &Entry,
    settings: &[Setting],
    question: &Question<'_>,
) {
    let Some(old) = entry.rates_before(settings, question) else { return };
    let before: HashMap<_, _> = old.iter().map(|rate| (rate.name, rate)).collect();
    for (at, rate) in rates.iter().enumerate() {
        let old = before.get(rate.name).copied();
        answer["items"][at]["was"] = was(old, rate).into();
        let mean = old.map(|old| old.mean_quantity.to_f64());
        if let Some(mean) = mean.filter(|&old| differ(old, rate.mean_quantity.to_f64())) {
            answer["items"][at]["mean_was"] = mean.into();
        }
    }
    let kept: HashSet<_> = rates.iter().map(|rate| rate.name).collect();
    answer["removed"] =
        old.iter().map(|rate| rate.name).filter(|own| !kept.contains(own)).collect();
}

/// The chance before the last save if it moved, and 0 for an item that is new.
pub fn was(old: Option<&Rate>, new: &Rate) -> Option<f64> {
    let Some(old) = old else { return Some(0.0) };
    Some(old.chance.to_f64()).filter(|&old| differ(old, new.chance.to_f64()))
}

/// By more than the rounding of an approximate figure.
fn differ(old: f64, new: f64) -> bool {
    (old - new).abs() > 1e-12 * old.max(new)
}

impl Entry {
    /// Its figures before the last save, if that changed it and they can be told.
    pub(super) fn rates_before(
        &self,
        settings: &[Setting],
        question: &Question<'_>,
    ) -> Option<Vec<Rate>> {
        match &self.change {
            Change::None => None,
            Change::Added => Some(Vec::new()),
            Change::From(old) => old.with(|game, table| {
                let settings = game.showing.borrow_mut().table(table.place, settings);
                let rates = game.odds(table, &settings, question.with_pity, Odds::items);
                Some(rates.ok()?.into_iter().collect())
            }),
        }
    }
}
