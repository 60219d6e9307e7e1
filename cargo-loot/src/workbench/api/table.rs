//! A table's page: its parameters and its figures.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use loot_compiler::model::ParamKind;
use loot_odds::text::{grouped, number, one_in, percent};
use loot_odds::{counters, short_fraction};
use loot_table::odds::{Figure, Rate};
use serde_json::{Value, json};

use super::Answers;
use super::marks::{Before, note, rate_notes};
use super::question::{Answer, Question, spelled};
use crate::answers::{Calculator, Call, ItemOdds, TableOdds, TableQuestion, Worth, words};
use crate::arguments::{Setting, usual_values};
use crate::diff::Shift;

/// A longer fraction tells a reader nothing.
const FRACTION_WIDTH: usize = 25;
/// The page first offers to collect every item of a table that has up to this many.
const WHOLE_SET: usize = 6;
/// From a larger table it offers this many of the rarest.
const RARE_SET: usize = 3;

/// A table's figures before the last save.
#[derive(Default)]
struct OldFigures {
    rates: Vec<Rate>,
    quantities: HashMap<String, String>,
    worth: Option<f64>,
}

impl Answers {
    pub(super) fn table(&self, question: &Question<'_>) -> Answer {
        let entry = self.subject(question)?;
        let (now, table) = (&entry.now, entry.now.table());
        let rolled_by: Vec<_> = table.rolled_by.iter().map(|id| &now.snapshot.ids[id]).collect();
        let mut answer = json!({
            "id": now.id(), "name": table.name, "file": now.file(), "docs": table.docs,
            "does": words::action(now.game().table(table.id)), "rolled_by": rolled_by,
            "has_pity": now.has_pity(), "stale": entry.is_stale, "params": [], "rows": [],
        });
        let before = self.history.before(now.id()).and_then(|it| old_figures(it, question));
        let added = now.with_call(question, |calculator, call| {
            let usual = calculator.defaults.for_table(table.id, question.given);
            answer["rows"] = super::written::rows(now);
            answer["params"] = params(calculator, call, &usual).into();
            answer["args"] = spelled(&call.args, &usual).into();
            answer["counters"] = counters(call.handle).into();
            let odds = calculator.table_odds(call, listing())?;
            answer["items"] = items(&odds, before.as_ref(), &usual, calculator, question).into();
            add_facts(&mut answer, &odds, calculator);
            let is_gone = |old: &&Rate| odds.items.iter().all(|item| item.name != old.name);
            let removed = before.iter().flat_map(|old| &old.rates).filter(is_gone);
            answer["removed"] = removed.map(|old| old.name).collect();
            // The chances stand even if the worth passes the work limit.
            answer["worth"] = match now.prices().map(|prices| calculator.worth(call, prices)) {
                Some(Ok(worth)) => worth_json(&worth, before.as_ref().and_then(|old| old.worth)),
                Some(Err(error)) => json!({ "error": error.to_string() }),
                None => Value::Null,
            };
            Ok(())
        });
        // A table without figures still has its controls, with which to mend an argument.
        answer["error"] = added.err().map(|why| why.to_string()).into();
        Ok(answer)
    }
}

fn listing() -> TableQuestion<'static> {
    TableQuestion { with_waits: false, ..TableQuestion::everything(None) }
}

fn old_figures(before: &Before, question: &Question<'_>) -> Option<OldFigures> {
    let Before::Was(old) = before else { return Some(OldFigures::default()) };
    let figures = old.with_call(question, |calculator, call| {
        let items = calculator.table_odds(call, listing())?.items;
        let worth = old.prices().and_then(|prices| calculator.worth(call, prices).ok());
        let quantities = items.iter().filter_map(|item| Some((item.name.clone(), quantity(item)?)));
        Ok(OldFigures {
            quantities: quantities.collect(),
            rates: items.into_iter().map(|item| item.rate).collect(),
            worth: worth.map(|worth| worth.mean),
        })
    });
    figures.ok()
}

pub fn chance_json(chance: &Figure) -> Value {
    json!({ "chance": chance.percent(), "one_in": one_in(chance.to_f64()) })
}

pub fn rate_json(rate: &Rate) -> Value {
    let mut json = chance_json(&rate.chance);
    json["mean"] = rate.mean_quantity.to_string().into();
    json["base"] = rate.base_chance.as_ref().map(Figure::percent).into();
    json
}

pub fn rarest_json(odds: &TableOdds<'_>) -> Value {
    let Some(item) = odds.rarest_first().into_iter().next() else { return Value::Null };
    let mut json = chance_json(&item.rate.chance);
    json["name"] = item.name.as_str().into();
    json
}

/// Like `2–6`, or `3` if that is both ends.
pub fn range_text(range: RangeInclusive<u64>) -> String {
    let [least, most] = [range.start(), range.end()].map(grouped);
    if least == most { most } else { format!("{least}–{most}") }
}

fn quantity(item: &ItemOdds) -> Option<String> {
    item.range.clone().map(range_text)
}

fn items(
    odds: &TableOdds<'_>,
    before: Option<&OldFigures>,
    usual: &[Setting],
    calculator: &mut Calculator<'_>,
    question: &Question<'_>,
) -> Vec<Value> {
    let rates = || Vec::from_iter(odds.items.iter().map(|item| item.rate.clone()));
    let mut notes = before.map(|old| rate_notes(&old.rates, &rates())).unwrap_or_default();
    let item = |item: &ItemOdds| {
        let (mut json, quantity) = (rate_json(&item.rate), quantity(item));
        let [was, mean_was] = notes.remove(item.rate.name).unwrap_or_default();
        let old_quantity = before.and_then(|old| old.quantities.get(&item.name));
        let old_quantity =
            old_quantity.filter(|&old| quantity.as_ref().is_some_and(|it| it != old));
        json["name"] = item.name.as_str().into();
        json["fraction"] = short_fraction(&item.rate.chance, FRACTION_WIDTH).into();
        json["quantity"] = quantity.into();
        json["was"] = was.into();
        json["mean_was"] = mean_was.into();
        json["quantity_was"] = old_quantity.map(|old| format!("was {old}")).into();
        json["hint"] = hint(item, &odds.call, usual, calculator, question).into();
        json
    };
    odds.items.iter().map(item).collect()
}

/// For an item that cannot drop here, the arguments at which it can.
fn hint(
    item: &ItemOdds,
    call: &Call<'_>,
    usual: &[Setting],
    calculator: &mut Calculator<'_>,
    question: &Question<'_>,
) -> Option<Value> {
    if item.can_drop() || call.args.is_empty() || !question.has_work_left() {
        return None;
    }
    let args = calculator.defaults.for_item(call.table.id, &item.name, &[])?;
    Some(json!({ "needs": spelled(&args, &call.args).join(", "), "args": spelled(&args, usual) }))
}

/// Adds the headline figures, and what the panels start with.
fn add_facts(answer: &mut Value, odds: &TableOdds<'_>, calculator: &Calculator<'_>) {
    let rare = odds.rarest_first();
    let entries = calculator.pity_names(&odds.call).into_iter().map(|(_, entry)| entry.label());
    let entries: Vec<_> = entries.collect();
    let set_size = if rare.len() <= WHOLE_SET { rare.len() } else { RARE_SET };
    answer["nothing"] = odds.nothing.as_ref().map(chance_json).into();
    answer["rarest"] = rarest_json(odds);
    answer["first_item"] = entries.first().or(rare.first().map(|item| &item.name)).cloned().into();
    answer["first_set"] = rare[..set_size].iter().map(|item| item.name.as_str()).collect();
    answer["pity_entries"] = entries.into();
}

fn worth_json(worth: &Worth, before: Option<f64>) -> Value {
    let items = worth.items.iter().filter(|item| item.mean != 0.0).map(|item| {
        let (price, mean, share) = (number(item.price), number(item.mean), worth.share(item));
        json!({ "name": item.name, "price": price, "mean": mean, "share": share.map(percent) })
    });
    json!({
        "mean": number(worth.mean), "deviation": worth.deviation.map(number),
        "was": before.and_then(|old| note(Shift::of_floats(old, worth.mean), number)),
        "items": items.collect::<Value>(), "unpriced": worth.unpriced,
    })
}

/// Integers are text too, since JavaScript would round the largest.
fn params(calculator: &mut Calculator<'_>, call: &Call<'_>, usual: &[Setting]) -> Vec<Value> {
    let params = calculator.game.params(call.table.id).iter().enumerate().map(|(at, param)| {
        let mut json = match param.kind {
            ParamKind::Integer(min, max) => {
                let (low, high) = calculator.defaults.span(call.table.id, at).into_inner();
                let [min, max, low, high] = [min, max, low, high].map(|end| end.to_string());
                json!({ "type": "integer", "min": min, "max": max, "low": low, "high": high })
            }
            _ => json!({
                "type": if matches!(param.kind, ParamKind::Bool) { "bool" } else { "enum" },
                "choices": usual_values(param).iter().map(ToString::to_string).collect::<Value>(),
            }),
        };
        json["name"] = param.name.text.as_str().into();
        json["value"] = call.args[at].value.to_string().into();
        json["usual"] = usual[at].value.to_string().into();
        json
    });
    params.collect()
}
