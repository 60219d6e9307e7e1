//! `cargo loot serve`: the page, live.
//!
//! One thread speaks HTTP, a few blocking ones answer questions about a shared game, and one more
//! reads the game again after each save.

mod guard;
mod http;
mod questions;
mod reply;
mod watch;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::SystemTime;

use self::questions::Questions;
use self::reply::BUG;
use self::watch::{Touched, Watch};
use crate::answers::read_prices;
use crate::cli::Serve;
use crate::error::{Error, Result};
use crate::game::{Game, STACK_BYTES};
use crate::output::{Level, Log, Output, warn_of_usage};
use crate::project::Inputs;
use crate::workbench::api::{Answers, require_fit};

pub fn run(command: Serve, out: &mut Output) -> Result {
    let listener = bind(command.port)?;
    let inputs = Inputs { salvages: true, ..command.mods.over(&command.paths) };
    let began = SystemTime::now();
    let game = Arc::new(Game::open(&inputs)?);
    // With an error in the tables, the page is the place to mend it.
    if game.problems().iter().all(|problem| problem.level != Level::Error) {
        require_fit(&game, &command.settings.args)?;
    }
    let prices = match read_prices(command.values.sheet.as_deref()) {
        Err(misuse @ Error::Misuse(_)) => return Err(misuse),
        prices => prices,
    };
    let answers = Answers::new(Arc::clone(&game), command.settings.args.clone(), prices);

    let named = inputs.paths.iter().chain(&inputs.patches).chain(&command.values.sheet);
    let mut watch = Watch::new(named.cloned().collect());
    watch.follow(game.read_from().clone(), began).unwrap_or_else(|why| warn_of_usage(&why));
    // From here the answers own it, and free it after a save.
    drop(game);
    let questions = Arc::new(Questions::new(answers));
    let followed = Arc::clone(&questions);
    let follow = move || follow_saves(watch, &inputs, &command, &followed);
    thread::Builder::new().stack_size(STACK_BYTES).spawn(follow).map_err(cannot_serve)?;

    out.line(format_args!("http://{}/", listener.local_addr().map_err(cannot_serve)?))?;
    out.flush()?;
    out.note("open that address in a browser. The page follows your saves, and Ctrl-C ends it.");
    http::listen(listener, questions).map_err(cannot_serve)
}

fn bind(port: u16) -> Result<TcpListener> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        let fault = match error.kind() {
            ErrorKind::AddrInUse => format!("port {port} is taken"),
            _ => format!("cannot listen on port {port} ({error})"),
        };
        Error::Misuse(format!("{fault}: give `--port` another, or 0 for any that is free"))
    })
}

fn cannot_serve(error: std::io::Error) -> Error {
    Error::Misuse(format!("cannot start the server: {error}"))
}

fn follow_saves(mut watch: Watch, inputs: &Inputs, command: &Serve, questions: &Questions) {
    loop {
        let touched = watch.wait();
        let (began, earlier) = (SystemTime::now(), questions.answers());
        // What could not be read is still worth watching, since it may come back.
        let mut read_from = watch.read_from().clone();
        let prices = || read_prices(command.values.sheet.as_deref());
        let reread = catch_unwind(AssertUnwindSafe(|| {
            let game = Game::open(inputs).inspect(|game| read_from.clone_from(game.read_from()));
            earlier.after_save(game.map(Arc::new), prices())
        }));
        let answers =
            reread.unwrap_or_else(|_| earlier.after_save(Err(Error::Fault(BUG.into())), prices()));
        let is_news = touched == Touched::Input || read_from != *watch.read_from();
        watch.follow(read_from, began).unwrap_or_else(|why| warn_of_usage(&why));
        questions.replace(answers, is_news);
    }
}
