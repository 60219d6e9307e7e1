//! An item's page: where it comes from.

use std::collections::HashMap;

use loot_compiler::nearest;
use loot_odds::text::number;
use serde_json::{Value, json};

use super::question::{Answer, Question, Refusal, spelled};
use super::table::{add_old_chance, rate_json};
use super::{Answers, with_suggestion};
use crate::answers::{Source, SourcesQuestion};

impl Answers {
    pub(super) fn item(&self, question: &Question<'_>) -> Answer {
        let name = question.one("item")?;
        let wanted =
            SourcesQuestion { target: name, given: &question.args, with_pity: question.with_pity };
        let (mut sources, mut unknown, mut is_named) = (Vec::new(), Vec::new(), false);
        for (snapshot, entries) in self.entries_by_snapshot() {
            let game = snapshot.game();
            let entries = entries.iter().filter(|entry| {
                game.item_number(name).is_some() && wanted.may_be_in(game, entry.now.table())
            });
            let by_table: HashMap<_, _> =
                entries.clone().map(|entry| (entry.now.table().id, entry)).collect();
            is_named |= !by_table.is_empty();
            snapshot.with_calculator(|calculator| {
                let tables = calculator.game.tables();
                let in_time = entries.filter(|entry| {
                    let time = question.check_time("open the table to see its figures");
                    time.map_err(|why| unknown.push(failure(entry.now.id(), why))).is_ok()
                });
                let found =
                    calculator.sources(&wanted, in_time.map(|entry| &tables[entry.now.position]));
                for (call, error) in found.unknown {
                    unknown.push(failure(&snapshot.ids[&call.table.id], error));
                }
                for Source { call, rate } in found.found {
                    let (entry, mut json) = (by_table[&call.table.id], rate_json(&rate));
                    json["table"] = entry.now.id().into();
                    json["is_root"] = call.table.rolled_by.is_empty().into();
                    json["args"] = spelled(&call.args).into();
                    if let Some(before) = entry.rates_before(&call) {
                        add_old_chance(
                            &mut json,
                            before.iter().find(|old| old.name == name),
                            &rate,
                        );
                    }
                    sources.push(json);
                }
            });
        }
        if !is_named {
            let first = self.history.entries.first().map(|entry| entry.now.game().items());
            let meant = nearest(name, first.into_iter().flatten().map(String::as_str));
            let name = with_suggestion(name, meant);
            return Err(Refusal::Unknown(format!("no table has an item {name}")));
        }
        // Each snapshot's are in order already, but the last good tables come from other snapshots.
        sources
            .sort_by_key(|source| std::cmp::Reverse(source["chance"].as_f64().map(f64::to_bits)));
        let price = self.price_text(name);
        Ok(json!({ "name": name, "price_text": price, "sources": sources, "unknown": unknown }))
    }

    pub fn price_text(&self, item: &str) -> Option<String> {
        self.prices.as_ref()?.get(item).map(number)
    }
}

fn failure(table: &str, why: impl ToString) -> Value {
    json!({ "table": table, "error": why.to_string() })
}
