//! `cargo loot`: check, roll, compare and chart drop tables.

mod answers;
mod arguments;
mod cli;
mod commands;
mod diff;
mod error;
mod game;
mod output;
mod project;
mod render;
mod workbench;

use std::process::ExitCode;

use clap::{ColorChoice, Parser};

use cli::{Cli, Command};
use error::Error;
use game::STACK_BYTES;
use output::{Log, Output};

fn main() -> ExitCode {
    // Cargo passes the subcommand's own name first. Run directly, there is none.
    let mut words: Vec<_> = std::env::args_os().collect();
    if words.get(1).is_some_and(|word| word == "loot") {
        words.remove(1);
    }
    let Cli { command, common, .. } = Cli::parse_from(words);
    match common.color {
        ColorChoice::Auto => {}
        ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    let work = move || run(command, &mut Output::new(common.quiet));
    let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
    worker.expect("a thread can be started").join().unwrap_or(ExitCode::from(101))
}

fn run(command: Command, out: &mut Output) -> ExitCode {
    let done = match command {
        Command::Check(check) => commands::check::run(&check, out),
        Command::List(list) => commands::game::list(&list, out),
        Command::Odds(odds) => commands::table::odds(&odds, out),
        Command::Sources(sources) => commands::game::sources(&sources, out),
        Command::Export(export) => commands::game::export(&export, out),
        Command::Collect(collect) => commands::table::collect(&collect, out),
        Command::Total(total) => commands::table::total(&total, out),
        Command::Roll(roll) => commands::table::roll(&roll, out),
        Command::Simulate(simulate) => commands::table::simulate(&simulate, out),
        Command::Solve(solve) => commands::table::solve(&solve, out),
        Command::Diff(diff) => commands::diff::run(&diff, out),
        Command::Report(report) => workbench::report::run(&report, out),
        Command::Serve(serve) => workbench::serve::run(serve, out),
    };
    match done.and_then(|()| out.flush()) {
        Ok(()) | Err(Error::Reported | Error::ClosedPipe) => {
            ExitCode::from(u8::from(out.errors() > 0))
        }
        Err(Error::Fault(message)) => {
            out.error(&message);
            ExitCode::from(1)
        }
        Err(Error::Misuse(message)) => {
            out.error(&message);
            ExitCode::from(2)
        }
    }
}
