use loot_compiler::printable;
use loot_table::{LootRng, PityMap, Roll};
use serde::Serialize;

use crate::cli;
use crate::library::Library;
use crate::output::{Done, Failure, Output};

#[derive(Serialize)]
struct Stack {
    name: &'static str,
    quantity: u32,
}

pub fn run(command: &cli::Roll, out: &mut Output) -> Done {
    let subject = &command.subject;
    let table = Library::subject(subject, out)?;
    let mut rng = match &command.key {
        Some((label, id)) => LootRng::keyed(command.seed, label, *id),
        None => LootRng::new(command.seed),
    };
    let mut pity = PityMap::new();
    let roll = subject
        .settings
        .args
        .iter()
        .fold(Roll::from(table), |roll, setting| roll.arg(&setting.name, setting.arg()));
    let mut roll = if subject.without_pity { roll.without_pity() } else { roll.pity(&mut pity) };
    for _ in 0..command.rolls {
        let mut stacks = Vec::new();
        roll.roll(&mut rng, |name, quantity| stacks.push(Stack { name, quantity }))
            .map_err(|error| Failure::Misuse(error.to_string()))?;
        if command.json {
            out.data(
                (serde_json::to_string(&stacks).map_err(std::io::Error::from)? + "\n").as_bytes(),
            )?;
        } else if stacks.is_empty() {
            out.line("Nothing")?;
        } else {
            let stacks: Vec<_> = stacks
                .iter()
                .map(|stack| format!("{} x{}", printable(stack.name), stack.quantity))
                .collect();
            out.line(stacks.join(", "))?;
        }
    }
    Ok(())
}
