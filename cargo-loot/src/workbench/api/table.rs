//! A table's page: its parameters, its rows and its figures.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use loot_compiler::model::ParamKind;
use loot_odds::short_fraction;
use loot_odds::text::{number, one_in};
use loot_table::odds::{Figure, OddsErrorKind, Rate};
use serde_json::{Value, json};

use super::Answers;
use super::history::Entry;
use super::question::{Answer, Question, spelled};
use super::snapshot::Snapshot;
use crate::answers::{Calculator, Call, ItemOdds, Rules, TableOdds, TableQuestion, Worth, words};
use crate::arguments::{Setting, usual_values};

/// A longer fraction tells a reader nothing.
const FRACTION_WIDTH: usize = 25;
/// The page first offers to collect every item of a table that has up to this many.
const WHOLE_SET: usize = 6;
/// From a larger table it offers this many of the rarest.
const RARE_SET: usize = 3;

impl Answers {
    pub(super) fn table(&self, question: &Question<'_>) -> Answer {
        let entry = self.subject(question)?;
        let (now, table) = (&entry.now, entry.now.table());
        let model = now.game().table(table.id);
        let rolled_by: Vec<_> = table.rolled_by.iter().map(|id| &now.snapshot.ids[id]).collect();
        let mut answer = json!({
            "id": now.id(), "name": table.name, "file": now.file(), "docs": table.docs,
            "does": words::action(model), "cap": model.cap,
            "rolled_by": rolled_by, "has_pity": now.has_pity(), "stale": entry.is_stale,
            "params": [], "rows": [], "items": [], "removed": [], "pity": [], "first_set": [],
        });
        let added = now.with_call(&question.args, question.with_pity, |calculator, call| {
            let written =
                now.snapshot.with_rulebook(|book| rows(&book.rules(table.id), &now.snapshot));
            answer["rows"] = written.into();
            answer["params"] = params(calculator, call).into();
            answer["pity"] =
                calculator.pity_names(call).into_iter().map(|(name, _)| name).collect();
            let wanted = TableQuestion { with_waits: false, ..TableQuestion::everything(None) };
            match calculator.table_odds(call, wanted) {
                Ok(odds) => {
                    add_odds(&mut answer, &odds);
                    add_hints(&mut answer, &odds, calculator, question);
                    add_changes(&mut answer, &odds, entry);
                    // The chances stand even if the worth passes the work limit.
                    match self.prices.as_ref().map(|prices| calculator.worth(call, prices)) {
                        Some(Ok(worth)) => add_worth(&mut answer, &odds, &worth),
                        Some(Err(error)) => answer["value_error"] = error.to_string().into(),
                        None => {}
                    }
                }
                Err(error) if error.kind() == OddsErrorKind::Argument => return Err(error.into()),
                Err(error) => answer["error"] = error.to_string().into(),
            }
            Ok(())
        });
        match added {
            // A table that is lost to an error still has a page.
            Err(why) if now.digest.is_none() => answer["error"] = why.to_string().into(),
            added => added?,
        }
        Ok(answer)
    }
}

pub fn chance_json(chance: &Figure) -> Value {
    let value = chance.to_f64();
    json!({ "chance": value, "chance_text": chance.percent(), "one_in": one_in(value) })
}

pub fn rate_json(rate: &Rate) -> Value {
    let mut json = chance_json(&rate.chance);
    json["mean"] = rate.mean_quantity.to_f64().into();
    json["mean_text"] = rate.mean_quantity.to_string().into();
    json
}

pub fn rarest_json(item: &ItemOdds) -> Value {
    let mut json = chance_json(&item.rate.chance);
    json["name"] = item.name.as_str().into();
    json
}

fn add_odds(answer: &mut Value, odds: &TableOdds<'_>) {
    let item = |ItemOdds { name, rate, range, .. }: &ItemOdds| {
        let mut json = rate_json(rate);
        json["name"] = name.as_str().into();
        json["fraction"] = short_fraction(&rate.chance, FRACTION_WIDTH).into();
        json["least"] = range.as_ref().map(RangeInclusive::start).copied().into();
        json["most"] = range.as_ref().map(RangeInclusive::end).copied().into();
        if let Some(base) = &rate.base_chance {
            json["base_chance"] = base.to_f64().into();
            json["base_chance_text"] = base.percent().into();
        }
        json
    };
    answer["items"] = odds.items.iter().map(item).collect();
    answer["nothing"] = odds.nothing.as_ref().map(chance_json).into();

    // What the page starts with: a wait for the rarest item that pity helps, and a set.
    let rare = odds.rarest_first();
    let is_helped = |ItemOdds { rate, .. }: &ItemOdds| {
        rate.base_chance
            .as_ref()
            .is_some_and(|base| *base < rate.chance && differ(base, &rate.chance))
    };
    let first_wait = rare.iter().find(|item| is_helped(item)).or(rare.first());
    let set_size = if rare.len() <= WHOLE_SET { rare.len() } else { RARE_SET };
    answer["rarest"] = rare.first().map(|item| rarest_json(item)).into();
    answer["first_wait"] = first_wait.map(|item| item.name.as_str()).into();
    answer["first_set"] = rare[..set_size].iter().map(|item| item.name.as_str()).collect();
}

fn add_worth(answer: &mut Value, odds: &TableOdds<'_>, worth: &Worth) {
    answer["value"] = json!({
        "mean": worth.mean, "mean_text": number(worth.mean),
        "deviation": worth.deviation, "deviation_text": worth.deviation.map(number),
        "unpriced": worth.unpriced,
    });
    let means: HashMap<_, _> = worth.items.iter().map(|item| (item.name, item.mean)).collect();
    for (at, item) in odds.items.iter().enumerate() {
        if let Some(&mean) = means.get(item.rate.name) {
            answer["items"][at]["worth"] = mean.into();
            answer["items"][at]["worth_text"] = number(mean).into();
        }
    }
}

/// Gives each item that cannot drop here the arguments at which it can, as `drops_at`.
fn add_hints(
    answer: &mut Value,
    odds: &TableOdds<'_>,
    calculator: &mut Calculator<'_>,
    question: &Question<'_>,
) {
    let absent = odds.items.iter().enumerate().filter(|(_, item)| !item.can_drop());
    for (at, item) in absent.take_while(|_| !odds.call.args.is_empty() && !question.is_overdue()) {
        if let Some(args) = calculator.defaults.for_item(odds.call.table.id, &item.name, &[]) {
            answer["items"][at]["drops_at"] = spelled(&args).into();
        }
    }
}

/// Adds what the last save did to each item, and the items that it removed.
fn add_changes(answer: &mut Value, odds: &TableOdds<'_>, entry: &Entry) {
    let Some(before) = entry.rates_before(&odds.call) else { return };
    let mut by_name: HashMap<_, _> = before.iter().map(|rate| (rate.name, rate)).collect();
    for (at, ItemOdds { rate, .. }) in odds.items.iter().enumerate() {
        let (json, old) = (&mut answer["items"][at], by_name.remove(rate.name));
        add_old_chance(json, old, rate);
        if let Some(old) = old.filter(|old| differ(&old.mean_quantity, &rate.mean_quantity)) {
            json["mean_was"] = old.mean_quantity.to_f64().into();
            json["mean_was_text"] = old.mean_quantity.to_string().into();
        }
    }
    answer["removed"] =
        before.iter().map(|rate| rate.name).filter(|name| by_name.contains_key(name)).collect();
}

/// Adds the chance before the last save as `was`, if it moved. It is 0 for an item that is new.
pub fn add_old_chance(json: &mut Value, old: Option<&Rate>, new: &Rate) {
    match old {
        None => json["was"] = 0.0.into(),
        Some(Rate { chance, .. }) if differ(chance, &new.chance) => {
            json["was"] = chance.to_f64().into();
            json["was_text"] = chance.percent().into();
        }
        Some(_) => {}
    }
}

/// By more than the rounding of an approximate figure.
fn differ(left: &Figure, right: &Figure) -> bool {
    let (left, right) = (left.to_f64(), right.to_f64());
    (left - right).abs() > 1e-12 * left.max(right)
}

fn params(calculator: &mut Calculator<'_>, call: &Call<'_>) -> Vec<Value> {
    let params = calculator.game.params(call.table.id).iter().zip(&call.args).enumerate();
    let params = params.map(|(at, (param, Setting { name, value }))| match param.kind {
        ParamKind::Integer(min, max) => {
            let (low, high) = calculator.defaults.span(call.table.id, at, &call.args).into_inner();
            json!({
                "name": name, "value": value, "type": "integer",
                "min": min, "max": max, "low": low, "high": high,
            })
        }
        ParamKind::Bool => json!({ "name": name, "value": value, "type": "bool" }),
        ParamKind::Enum(_) | ParamKind::Invalid => {
            json!({ "name": name, "value": value, "type": "enum", "variants": usual_values(param) })
        }
    });
    params.collect()
}

/// A table's rows in words, with inline tables unfolded and named ones linked.
fn rows(rules: &Rules<'_>, snapshot: &Snapshot) -> Vec<Value> {
    let all = rules.rows.iter().map(|row| {
        let (odds, gives) = (&row.text.odds, &row.text.gives);
        let words = if gives.is_empty() { odds } else { &format!("{odds}: {gives}") };
        let mut words = snapshot.paths.relative(words);
        let link = row.link.and_then(|id| snapshot.ids.get(&id));
        let mut json = json!({ "name": row.name, "table": link });
        if let Some(inner) = &row.inner {
            json["rows"] = rows(inner, snapshot).into();
            words.extend((!inner.is_plain_pick).then(|| format!(", which {}", inner.action)));
        }
        if let Some(properties) = &row.properties {
            json["properties"] = rows(properties, snapshot).into();
        }
        json["words"] = words.into();
        json
    });
    all.collect()
}
