use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use loot_compiler::grouped;
use loot_table::LootRng;

use crate::args::Analyst;
use crate::cli::Simulate;
use crate::error::Result;
use crate::game::Game;
use crate::output::Output;

/// A shorter run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);
const BATCH: u64 = 10_000;

pub fn run(command: &Simulate, out: &mut Output) -> Result {
    let subject = &command.subject;
    let game = Game::open(&subject.inputs())?;
    let table = super::subject::table(&game, subject, out)?;
    let mut simulation = Analyst::default()
        .odds(table, &subject.settings.args, !subject.without_pity)
        .simulation()?;
    let (mut rng, start, mut bar) = (LootRng::new(command.seed), Instant::now(), None);
    while simulation.rolls() < command.rolls {
        simulation.run(&mut rng, BATCH.min(command.rolls - simulation.rolls()));
        if start.elapsed() > PATIENCE && !out.is_quiet() {
            // It draws on standard error, and only if that is a terminal.
            bar.get_or_insert_with(|| ProgressBar::new(command.rolls))
                .set_position(simulation.rolls());
        }
    }
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
    out.headed(&simulation.to_string())?;
    let surprising = simulation.tallies().iter().filter(|tally| tally.surprising).count();
    out.line(format_args!(
        "\n{} rolls with seed {}; surprising rows: {surprising}",
        grouped(command.rolls),
        command.seed
    ))
}
