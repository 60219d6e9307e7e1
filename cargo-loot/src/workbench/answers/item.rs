//! Where an item comes from.

use serde_json::json;

use super::question::{Answer, Question, Refusal, spelled};
use super::table::was;
use super::{Answers, mistaken};

impl Answers {
    pub(super) fn item(&self, question: &Question<'_>) -> Answer {
        let name = question.one("item")?;
        let (mut sources, mut unknown, mut is_named) = (Vec::new(), Vec::new(), false);
        for entry in &self.entries {
            let found = entry.now.with(|game, table| {
                let number = game.models.item_number(name);
                number.filter(|&number| table.items.contains(number))?;
                is_named = true;
                let settings = game.showing.borrow_mut().item(table.place, name, &question.args)?;
                let rate = question.go_on("open the table to see its figures").and_then(|()| {
                    Ok(game.odds(table, &settings, question.with_pity, |odds| odds.rate(name))?)
                });
                Some((settings, rate))
            });
            let table = &entry.now.listing;
            match found {
                Some((settings, Ok(rate))) if rate.chance.to_f64() > 0.0 => {
                    let before = entry.rates_before(&settings, question);
                    let source = json!({
                        "table": table.id, "is_root": table.is_root,
                        "chance": rate.chance.to_f64(), "mean": rate.mean_quantity.to_f64(),
                        "exact": rate.chance.is_exact(),
                        "args": settings.iter().map(spelled).collect::<Vec<_>>(),
                        "was": before.and_then(|old| was(old.iter().find(|old| old.name == name), &rate)),
                    });
                    sources.push((rate, source));
                }
                Some((_, Err(why))) => {
                    unknown.push(json!({ "table": table.id, "error": why.to_string() }));
                }
                Some((_, Ok(_))) | None => {}
            }
        }
        if !is_named {
            let meant = self.entries.first().and_then(|entry| {
                entry.now.with(|game, _| {
                    loot_compiler::nearest(name, game.items.iter().map(String::as_str))
                        .map(String::from)
                })
            });
            let name = mistaken(name, meant.as_deref());
            return Err(Refusal::Unknown(format!("no table has an item {name}")));
        }
        sources.sort_by(|(left, _), (right, _)| {
            let [left, right] =
                [left, right].map(|own| (own.chance.to_f64(), own.mean_quantity.to_f64()));
            right.0.total_cmp(&left.0).then(right.1.total_cmp(&left.1))
        });
        let sources: Vec<_> = sources.into_iter().map(|(_, source)| source).collect();
        let price = self.prices.as_ref().and_then(|prices| prices.get(name));
        Ok(json!({ "name": name, "price": price, "sources": sources, "unknown": unknown }))
    }
}
