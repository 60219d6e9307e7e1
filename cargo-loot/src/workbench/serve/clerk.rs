//! A thread that reads the game and answers questions. Tables cannot pass between threads, so
//! each clerk has its own.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use hyper::StatusCode;

use super::desk::{Desk, Job, Question};
use super::reply::{BUG, Reply};
use crate::answers::read_prices;
use crate::cli::Serve;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::Level;
use crate::project::Inputs;
use crate::workbench::api::{Answers, Refusal, require_fit};

/// What a clerk read.
pub struct Receipt {
    pub save: u64,
    pub began: SystemTime,
    pub read_from: Result<BTreeSet<PathBuf>>,
}

/// Only the clerk who `opens` judges the command line, so that it is warned of once.
pub fn work(command: &Serve, desk: &Desk, receipts: &Sender<Receipt>, opens: bool) {
    let (mut answers, mut read) = (None, None);
    loop {
        match desk.next_job(read) {
            Job::Read(save) => {
                let began = SystemTime::now();
                let read_from = catch_unwind(AssertUnwindSafe(|| {
                    reread(command, &mut answers, opens && save == 0)
                }));
                let read_from = read_from.unwrap_or_else(|_| Err(Error::Fault(BUG.into())));
                if opens || save > 0 {
                    _ = receipts.send(Receipt { save, began, read_from });
                }
                read = Some(save);
            }
            Job::Answer(question) => {
                let answer = || answers.as_ref().map_or_else(Reply::bug, |it| reply(it, &question));
                let reply = catch_unwind(AssertUnwindSafe(answer)).unwrap_or_else(|_| {
                    // Figures that were half worked out must not be built on.
                    read = None;
                    Reply::bug()
                });
                _ = question.reply.send(reply);
            }
        }
    }
}

/// A panic leaves no answers, rather than some that are half replaced.
fn reread(
    command: &Serve,
    answers: &mut Option<Answers>,
    checks_args: bool,
) -> Result<BTreeSet<PathBuf>> {
    let earlier = answers.take();
    let reading =
        Game::open(&Inputs { salvages: true, ..command.mods.over(&command.paths) }).map(Arc::new);
    let prices = read_prices(&command.values);
    let (mut next, read_from) = match (earlier, reading) {
        (None, reading) => {
            let reading = reading?;
            // With an error in the tables, the page is the place to mend it.
            if checks_args && reading.problems().iter().all(|message| message.level != Level::Error)
            {
                require_fit(&reading, &command.settings.args)?;
            }
            if let Err(misuse @ Error::Misuse(_)) = prices {
                return Err(misuse);
            }
            let read_from = reading.read_from().clone();
            let first = Answers::new(reading, command.settings.args.clone(), None);
            (first, Ok(read_from))
        }
        (Some(earlier), Ok(reading)) => {
            let read_from = reading.read_from().clone();
            (earlier.after_save(Ok(reading)), Ok(read_from))
        }
        (Some(earlier), Err(failure)) => {
            (earlier.after_save(Err(words(&failure).into())), Err(failure))
        }
    };
    match prices {
        Ok(prices) => next.prices = prices,
        Err(failure) => next.add_error(words(&failure)),
    }
    *answers = Some(next);
    read_from
}

fn words(failure: &Error) -> &str {
    match failure {
        Error::Fault(why) | Error::Misuse(why) => why,
        Error::Reported | Error::ClosedPipe => "the files cannot be read",
    }
}

fn reply(answers: &Answers, question: &Question) -> Reply {
    match answers.ask(&question.name, &question.params) {
        Ok(mut game) if question.name == "game" => {
            // A clerk that was busy has skipped saves, so its own count will not do.
            game["version"] = question.version.into();
            Reply::answer(&game)
        }
        Ok(answer) => Reply::answer(&answer),
        Err(Refusal::Unknown(why)) => Reply::error(StatusCode::NOT_FOUND, &why),
        Err(Refusal::Unfit(why)) => Reply::error(StatusCode::BAD_REQUEST, &why),
    }
}
