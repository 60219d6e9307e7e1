use std::hash::{BuildHasher, RandomState};

use loot_compiler::printable;
use loot_table::{LootRng, PityMap, Property};
use serde::Serialize;

use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{self, Output};
use crate::{args, cli};

#[derive(Serialize)]
struct Stack {
    name: &'static str,
    quantity: u32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    properties: Vec<Stack>,
}

impl Stack {
    fn new<'a>(
        name: &'static str,
        quantity: u32,
        properties: impl Iterator<Item = Property<'a>>,
    ) -> Self {
        let properties =
            properties.map(|own| Self::new(own.item(), own.quantity(), own.properties()));
        Self { name, quantity, properties: properties.collect() }
    }
}

/// Like `Sword x1 { Damage x7, Keen x1 }, Gold x20`.
fn listed(stacks: &[Stack]) -> String {
    let text = |Stack { name, quantity, properties }: &Stack| match &properties[..] {
        [] => format!("{} x{quantity}", printable(name)),
        _ => format!("{} x{quantity} {{ {} }}", printable(name), listed(properties)),
    };
    stacks.iter().map(text).collect::<Vec<_>>().join(", ")
}

/// A seed that is short enough to type again.
fn pick_seed() -> u64 {
    let seed = RandomState::new().hash_one(()) >> 32;
    output::tell_always(&format!("rolling with --seed {seed}"));
    seed
}

pub fn run(command: &cli::Roll, out: &mut Output) -> Result {
    let subject = &command.subject;
    let game = Game::open(&subject.inputs())?;
    let table = super::subject::table(&game, subject, out)?;
    let seed = command.seed.unwrap_or_else(pick_seed);
    let mut rng = match &command.key {
        Some((label, id)) => LootRng::keyed(seed, label, *id),
        None => LootRng::new(seed),
    };
    let mut pity = PityMap::new();
    let pity = (!subject.without_pity).then_some(&mut pity);
    let mut roll = args::roll(table, &subject.settings.args, pity);
    for _ in 0..command.rolls {
        let mut stacks = Vec::new();
        roll.roll_stacks(&mut rng, |stack| {
            stacks.push(Stack::new(stack.item(), stack.quantity(), stack.properties()));
        })
        .map_err(|error| Error::Misuse(error.to_string()))?;
        if command.json {
            out.data(
                (serde_json::to_string(&stacks).map_err(std::io::Error::from)? + "\n").as_bytes(),
            )?;
        } else if stacks.is_empty() {
            out.line("Nothing")?;
        } else {
            out.line(listed(&stacks))?;
        }
    }
    Ok(())
}
