//! The drops of a roll, and a simulation.

use std::io;

use loot_compiler::printable;
use loot_odds::text::grouped;
use loot_table::odds::Simulation;

use super::document::Document;
use crate::answers::{Dropped, Stack};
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

pub fn print_simulation(simulation: &Simulation<'_>, seed: u64, out: &mut Output) -> Result {
    Document::for_terminal(out).laid_out(&simulation.to_string())?;
    let rolls = grouped(simulation.rolls());
    let surprising = simulation.tallies().iter().filter(|tally| tally.surprising).count();
    out.line(format_args!("\n{rolls} rolls with seed {seed}; surprising rows: {surprising}"))
}
