//! Figures against one parameter.

use loot_compiler::model::ParamKind;
use loot_compiler::{nearest, quoted};
use serde_json::json;

use super::question::{Answer, Question, Refusal};
use super::{Answers, mistaken};
use crate::args::{Value, usual_values};

const MOST_STEPS: i128 = 100;
/// How many items may be named. With none, the answer has all that the table has, up to this many.
const MOST_ITEMS: usize = 1_000;

impl Answers {
    pub(super) fn sweep(&self, question: &Question<'_>) -> Answer {
        let (subject, name) = (self.subject(question)?, question.one("param")?);
        let mut settings = subject.settings(question);
        let mut items = question.all("item", MOST_ITEMS)?;
        subject.with(|game, table| {
            let at = table.params.iter().position(|own| own == name).ok_or_else(|| {
                let meant = nearest(name, table.params.iter().map(String::as_str));
                let table = quoted(&table.name);
                Refusal::Unfit(format!("{table} has no parameter {}", mistaken(name, meant)))
            })?;
            let mut values = match &game.models.params(table.place)[at].kind {
                &ParamKind::Integer(min, max) => {
                    let span = game.showing.borrow_mut().span(table.place, at, &settings);
                    let from = question.number("from", min..=max)?.unwrap_or(*span.start());
                    let to = question.number("to", from..=max)?.unwrap_or(from.max(*span.end()));
                    steps(from, to).map(Value::Integer).collect()
                }
                kind => usual_values(kind),
            };
            values.truncate(MOST_STEPS as usize + 1);
            let is_of_all = items.is_empty();
            if is_of_all {
                let rates = game.odds(table, &settings, question.with_pity, |odds| odds.items())?;
                items.extend(rates.iter().take(MOST_ITEMS).map(|rate| rate.name));
            }
            let mut series = vec![(Vec::new(), Vec::new()); items.len()];
            let (mut nothing, mut worth) = (Vec::new(), Vec::new());
            for value in &values {
                question.go_on("ask about fewer items or a narrower range")?;
                settings[at].value = value.clone();
                game.odds(table, &settings, question.with_pity, |odds| -> Answer<()> {
                    let all = is_of_all.then(|| odds.items()).transpose()?;
                    for (&item, (chances, means)) in items.iter().zip(&mut series) {
                        let rate = match all.as_ref().and_then(|all| all.item(item)) {
                            Some(rate) => rate,
                            None => &odds.rate(item)?,
                        };
                        chances.push(rate.chance.to_f64());
                        means.push(rate.mean_quantity.to_f64());
                    }
                    nothing.push(odds.nothing()?.to_f64());
                    worth.push(self.worth(odds)?.map(|worth| worth.mean));
                    Ok(())
                })?;
            }
            let items = items.iter().zip(series);
            let items = items.map(|(name, (chances, means))| {
                json!({ "name": name, "chances": chances, "means": means })
            });
            Ok(json!({
                "param": name, "values": values, "items": items.collect::<Vec<_>>(),
                "nothing": nothing, "worth": worth.into_iter().collect::<Option<Vec<_>>>(),
            }))
        })
    }
}

/// Evenly spaced, with both ends.
fn steps(from: i64, to: i64) -> impl Iterator<Item = i64> {
    let width = i128::from(to) - i128::from(from);
    let count = width.min(MOST_STEPS);
    (0..=count).map(move |step| (i128::from(from) + width * step / count.max(1)) as i64)
}
