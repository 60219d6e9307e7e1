//! `cargo loot serve`, over HTTP on loopback.

mod client;
mod marks;
mod questions;
mod requests;
mod saves;

pub use client::Server;

use crate::Folder;

impl Folder {
    pub fn serve(&self, words: &str) -> Server {
        Server::start(self.command(format!("serve {words}").trim()))
    }
}

/// A table in which a gem has one chance in `odds`.
fn chest(odds: u32) -> String {
    format!("enum Chest {{ Gem: 1, Coin: {} }}", odds - 1)
}

/// The chance of a gem from the chest, as a fraction.
fn gem(server: &Server) -> String {
    let table = server.ask("table?table=Chest");
    let gem = table["items"].as_array().unwrap().iter().find(|item| item["name"] == "Gem");
    gem.unwrap()["fraction"].as_str().unwrap().into()
}
