//! The drops of a roll, and a simulation.

use std::io;

use loot_compiler::printable;
use loot_odds::text::grouped;

use super::document::Document;
use crate::answers::{Dropped, Simulated, Stack};
use crate::error::Result;
use crate::output::Output;

/// Prints one roll on one line.
pub fn print_roll(drops: Vec<Dropped>, as_json: bool, out: &mut Output) -> Result {
    let stacks: Vec<_> = drops.into_iter().map(|dropped| dropped.stack).collect();
    if as_json {
        out.data((serde_json::to_string(&stacks).map_err(io::Error::from)? + "\n").as_bytes())
    } else if stacks.is_empty() {
        out.line("Nothing")
    } else {
        out.line(listed(&stacks))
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

pub fn print_simulation(simulated: &Simulated<'_>, seed: u64, out: &mut Output) -> Result {
    let (table, rolls, verdict) = match simulated {
        Simulated::BesideOdds(simulation) => {
            let surprising = simulation.tallies().iter().filter(|tally| tally.surprising).count();
            (simulation.to_string(), simulation.rolls(), format!("surprising rows: {surprising}"))
        }
        Simulated::Alone(sample, why) => {
            let why = printable(&why.to_string());
            (sample.to_string(), sample.rolls(), format!("no exact odds beside them: {why}"))
        }
    };
    Document::for_terminal(out).laid_out(&table)?;
    out.line(format_args!("\n{} rolls with seed {seed}; {verdict}", grouped(rolls)))
}
