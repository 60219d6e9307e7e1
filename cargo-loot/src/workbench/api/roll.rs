//! The page's roll button.

use loot_table::LootRng;
use serde_json::json;

use super::question::{Answer, Question, Refusal};
use crate::answers::{Calculator, Call};

const MOST_ROLLS: u64 = 1_000;
/// How many stacks and properties one answer may hold.
const MOST_STACKS: usize = 50_000;

pub fn roll(_: &mut Calculator<'_>, call: &Call<'_>, question: &Question<'_>) -> Answer {
    let count = question.number("rolls", 1..=MOST_ROLLS)?.unwrap_or(1);
    let seed = question.number("seed", 0..=u64::MAX)?;
    let seed = seed.ok_or_else(|| Refusal::Unfit("this question needs `seed`".into()))?;
    let (mut rolls, mut stacks) = (Vec::new(), 0);
    call.roll(LootRng::new(seed), count, |drops| {
        if stacks > MOST_STACKS {
            return Err(Refusal::Unfit("these rolls drop too much to list: ask for fewer".into()));
        }
        stacks += drops.iter().map(|dropped| dropped.stack.size()).sum::<usize>();
        rolls.push(drops);
        Ok(())
    })?;
    Ok(json!({ "rolls": rolls }))
}
