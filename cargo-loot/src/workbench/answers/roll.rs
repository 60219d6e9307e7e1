//! The drops for a seed.

use std::hash::{BuildHasher, RandomState};

use loot_table::{LootRng, PityMap, Property};
use serde_json::{Value, json};

use super::Answers;
use super::question::{Answer, Question, Refusal};
use crate::args;

const MOST_ROLLS: usize = 1_000;
/// Of stacks and properties in one answer.
const MOST_STACKS: usize = 50_000;

impl Answers {
    pub(super) fn roll(&self, question: &Question<'_>) -> Answer {
        let subject = self.subject(question)?;
        let count = question.number("rolls", 1..=MOST_ROLLS)?.unwrap_or(1);
        // Short enough to read out.
        let picked = || RandomState::new().hash_one(()) % 1_000_000_000;
        let seed = question.number("seed", 0..=u64::MAX)?.unwrap_or_else(picked);
        let settings = subject.settings(question);
        subject.with(|game, table| {
            let (mut rng, mut pity) = (LootRng::new(seed), PityMap::new());
            let pity = question.with_pity.then_some(&mut pity);
            let mut roll = args::roll(game.handles[&table.place], &settings, pity);
            let (mut rolls, mut made) = (Vec::new(), 0);
            for _ in 0..count {
                question.go_on("ask for fewer rolls")?;
                if made > MOST_STACKS {
                    return Err(Refusal::Unfit(
                        "these rolls drop too much to list: ask for fewer".into(),
                    ));
                }
                let mut stacks = Vec::new();
                roll.roll_stacks(&mut rng, |stack| {
                    made += 1;
                    stacks.push(json!({
                        "item": stack.item(), "quantity": stack.quantity(),
                        "path": stack.path().collect::<Vec<_>>(), "guaranteed": stack.guaranteed(),
                        "properties": listed(stack.properties(), &mut made),
                    }));
                })
                .map_err(|error| Refusal::Unfit(error.to_string()))?;
                rolls.push(stacks);
            }
            Ok(json!({ "seed": seed.to_string(), "rolls": rolls }))
        })
    }
}

fn listed<'a>(properties: impl Iterator<Item = Property<'a>>, made: &mut usize) -> Vec<Value> {
    let property = |own: Property<'a>| {
        *made += 1;
        let properties = listed(own.properties(), made);
        json!({ "item": own.item(), "quantity": own.quantity(), "properties": properties })
    };
    properties.map(property).collect()
}
