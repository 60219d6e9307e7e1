//! `cargo loot`: check, roll, compare and chart drop tables.

mod args;
mod cli;
mod commands;
mod discover;
mod library;
mod output;
mod report;
mod set;

use std::process::ExitCode;

use clap::Parser;

use cli::{Cli, Command};
use output::{Failure, Output};

fn main() -> ExitCode {
    // Cargo passes the subcommand's own name first. Run directly, there is none.
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "loot") {
        words.remove(1);
    }
    let out = &mut Output::new();
    let done = match Cli::parse_from(words).command {
        Command::Check(check) => commands::check::run(&check, out),
        Command::Odds(odds) => commands::odds::run(&odds, out),
        Command::Roll(roll) => commands::roll::run(&roll, out),
        Command::Simulate(simulate) => commands::simulate::run(&simulate, out),
        Command::Diff(diff) => commands::diff::run(&diff, out),
        Command::Report(report) => report::run(&report, out),
    };
    match done.and_then(|()| out.flush()) {
        Ok(()) | Err(Failure::Reported | Failure::ClosedPipe) => {
            ExitCode::from(u8::from(out.errors() > 0))
        }
        Err(Failure::Fault(message)) => {
            out.error(&message);
            ExitCode::from(1)
        }
        Err(Failure::Misuse(message)) => {
            out.error(&message);
            ExitCode::from(2)
        }
    }
}
