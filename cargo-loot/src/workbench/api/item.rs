//! An item's page: where it comes from.

use std::cmp::Reverse;
use std::collections::HashMap;

use loot_compiler::nearest;
use loot_odds::text::number;
use serde_json::{Value, json};

use super::history::{Entry, by_snapshot};
use super::marks::{Before, rate_notes};
use super::question::{Answer, Question, Refusal, spelled};
use super::table::rate_json;
use super::{Answers, with_suggestion};
use crate::answers::{Calculator, Source, SourcesQuestion};

impl Answers {
    /// Ranks the top tables as `sources` does, and with `inner` the others too.
    pub(super) fn item(&self, question: &Question<'_>) -> Answer {
        let (name, with_inner) =
            (question.one("item")?, question.number("inner", 0..=1)? == Some(1));
        let given = &[question.given, &question.args].concat();
        let wanted = SourcesQuestion { target: name, given, with_pity: question.with_pity };
        let (mut sources, mut unknown, mut never, mut inner) = (Vec::new(), Vec::new(), 0, 0);
        for (snapshot, entries) in by_snapshot(&self.history.entries) {
            let game = snapshot.game();
            let has_item = |Entry { now, .. }: &&Entry| {
                game.item_number(name).is_some() && wanted.may_be_in(game, now.table())
            };
            let is_top = |entry: &&Entry| entry.now.table().rolled_by.is_empty();
            inner += entries.iter().filter(has_item).filter(|entry| !is_top(entry)).count();
            let ranked = entries.iter().filter(has_item).filter(|it| with_inner || is_top(it));
            let ids: HashMap<_, _> =
                ranked.clone().map(|it| (it.now.table().id, it.now.id())).collect();
            snapshot.with_calculator(|calculator| {
                let tables = calculator.game.tables();
                let within_limit = ranked.filter(|entry| {
                    let work = question.check_work("open the table to see its figures");
                    work.map_err(|why| unknown.push(failure(entry.now.id(), why))).is_ok()
                });
                let found =
                    calculator.sources(&wanted, within_limit.map(|it| &tables[it.now.position]));
                never += found.never.len();
                unknown.extend(
                    found.unknown.iter().map(|(call, why)| failure(ids[&call.table.id], why)),
                );
                for source in &found.found {
                    let json =
                        self.source_json(ids[&source.call.table.id], source, calculator, question);
                    sources.push((source.rate.chance.to_f64(), json));
                }
            });
        }
        if sources.len() + unknown.len() + never + inner == 0 {
            let first = self.history.entries.first().map(|entry| entry.now.game().items());
            let meant = nearest(name, first.into_iter().flatten().map(String::as_str));
            let name = with_suggestion(name, meant);
            return Err(Refusal::Unknown(format!("no table has an item {name}")));
        }
        // Each snapshot's are in order already, but the last good tables come from other snapshots.
        sources.sort_by_key(|(chance, _)| Reverse(chance.to_bits()));
        Ok(json!({
            "sources": sources.into_iter().map(|(_, json)| json).collect::<Value>(),
            "price": self.prices.as_ref().and_then(|prices| prices.get(name)).map(number),
            "unknown": unknown, "never": never, "has_inner": inner > 0,
        }))
    }

    fn source_json(
        &self,
        id: &str,
        Source { call, rate }: &Source<'_>,
        calculator: &mut Calculator<'_>,
        question: &Question<'_>,
    ) -> Value {
        let old_rates = self.history.before(id).and_then(|before| {
            let Before::Was(old) = before else { return Some(Vec::new()) };
            if old.items().all(|item| item != rate.name) {
                return Some(Vec::new());
            }
            let old_rate = old.with_call(&question.at(&call.args), |calculator, call| {
                Ok(calculator.rate(call, rate.name)?)
            });
            old_rate.ok().map(|rate| vec![rate])
        });
        let notes = old_rates.map(|old| rate_notes(&old, std::slice::from_ref(rate)));
        let [was, mean_was] = notes.and_then(|mut all| all.remove(rate.name)).unwrap_or_default();
        let usual = calculator.defaults.for_table(call.table.id, question.given);
        let mut json = rate_json(rate);
        json["table"] = id.into();
        json["at"] = spelled(&call.args, &[]).into();
        json["args"] = spelled(&call.args, &usual).into();
        json["was"] = was.into();
        json["mean_was"] = mean_was.into();
        json
    }
}

fn failure(table: &str, why: impl ToString) -> Value {
    json!({ "table": table, "error": why.to_string() })
}
