//! The page's roll button.

use loot_table::LootRng;
use serde_json::json;

use super::Answers;
use super::question::{Answer, Question, Refusal};
use crate::answers::random_seed;

const MOST_ROLLS: u64 = 1_000;
/// Of stacks and properties in one answer.
const MOST_STACKS: usize = 50_000;

impl Answers {
    pub(super) fn roll(&self, question: &Question<'_>) -> Answer {
        let subject = &self.subject(question)?.now;
        let count = question.number("rolls", 1..=MOST_ROLLS)?.unwrap_or(1);
        let seed = question.number("seed", 0..=u64::MAX)?.unwrap_or_else(random_seed);
        let (mut rolls, mut stacks) = (Vec::new(), 0);
        subject.with_call(&question.args, question.with_pity, |_, call| {
            call.roll(LootRng::new(seed), count, |drops| {
                if stacks > MOST_STACKS {
                    let why = "these rolls drop too much to list: ask for fewer";
                    return Err(Refusal::Unfit(why.into()));
                }
                stacks += drops.iter().map(|dropped| dropped.stack.size()).sum::<usize>();
                rolls.push(drops);
                question.check_time("ask for fewer rolls")
            })
        })?;
        Ok(json!({ "seed": seed.to_string(), "rolls": rolls }))
    }
}
