//! `cargo loot serve`: the page, live.
//!
//! One thread speaks HTTP and leaves questions at the desk, clerks answer them, and one more
//! thread watches the files.

mod clerk;
mod desk;
mod guard;
mod http;
mod reply;
mod watch;

use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread;

use self::clerk::Receipt;
use self::desk::Desk;
use self::watch::{Touched, Watch};
use crate::cli::Serve;
use crate::error::{Error, Result};
use crate::output::{Log, Output, warn_of_usage};

/// While one works on a slow question, the other answers the rest.
const CLERKS: usize = 2;

pub fn run(command: Serve, out: &mut Output) -> Result {
    let listener = bind(command.port)?;
    let (command, desk) = (Arc::new(command), Arc::new(Desk::default()));
    let (sender, receipts) = channel();
    for number in 0..CLERKS {
        let (command, desk, sender) = (command.clone(), desk.clone(), sender.clone());
        let work = move || clerk::work(&command, &desk, &sender, number == 0);
        thread::Builder::new()
            .stack_size(crate::game::STACK_BYTES)
            .spawn(work)
            .map_err(cannot_serve)?;
    }

    let Receipt { began, read_from, .. } = receipts.recv().expect("there is still a sender");
    let inputs = command.mods.over(&command.paths);
    let named = inputs.paths.into_iter().chain(inputs.patches).chain(command.values.sheet.clone());
    let mut watch = Watch::new(named.collect());
    watch.follow(read_from?, began).unwrap_or_else(|why| warn_of_usage(&why));
    let watched = desk.clone();
    thread::spawn(move || follow_saves(watch, &watched, &receipts));

    out.line(format_args!("http://{}/", listener.local_addr().map_err(cannot_serve)?))?;
    out.flush()?;
    out.note("open that address in a browser. The page follows your saves, and Ctrl-C ends it.");
    http::listen(listener, desk).map_err(cannot_serve)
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

fn follow_saves(mut watch: Watch, desk: &Desk, receipts: &Receiver<Receipt>) {
    loop {
        let touched = watch.wait();
        let save = desk.note_save();
        let Some(receipt) = receipts.iter().find(|receipt| receipt.save == save) else { return };
        let before = watch.read_from().clone();
        // What could not be read is still worth watching, since it may come back.
        let read_from = receipt.read_from.unwrap_or_else(|_| before.clone());
        let is_news = touched == Touched::Input || read_from != before;
        watch.follow(read_from, receipt.began).unwrap_or_else(|why| warn_of_usage(&why));
        if is_news {
            desk.announce();
        }
    }
}
