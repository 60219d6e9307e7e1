//! `cargo loot report`: the page as one file, with answers saved in it.

mod archive;
mod contents;
mod links;

use std::sync::Arc;

use super::api::{Answers, require_fit};
use super::page;
use crate::answers::read_prices;
use crate::cli::Report;
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{Level, Log, Output, counted};
use crate::project::Inputs;
use crate::project::paths::identity;

/// The size past which nothing more is saved than each table's and item's own page needs.
const PAGE_BYTES: usize = 4_900_000;

pub fn run(command: &Report, out: &mut Output) -> Result {
    let game = Game::open(&Inputs { salvages: true, ..command.mods.over(&command.paths) })?;
    require_fit(&game, &command.settings.args)?;
    let problems = game.problems();
    let errors = problems.iter().filter(|problem| problem.level == Level::Error);
    errors.for_each(|error| out.error(&error.text));
    out.first_warnings(&problems);
    let (path, output) = (command.output.display(), identity(&command.output));
    let is_printed = command.output.as_os_str() == "-";
    let mut read = game.read_from().iter().chain(&command.values.sheet);
    if !is_printed && read.any(|read| read.is_file() && identity(read) == output) {
        let advice = "write the report to another file";
        return Err(Error::Misuse(format!("{path} holds tables or prices: {advice}")));
    }

    let (tables, prices) = (game.tables().len(), read_prices(command.values.sheet.as_deref())?);
    let answers = Answers::new(Arc::new(game), command.settings.args.clone(), Ok(prices));
    // Base64 takes four bytes for three.
    let budget = PAGE_BYTES.saturating_sub(page::html(Some("")).len()) / 4 * 3;
    let saved = contents::save(&answers, budget, out)?;
    let html = page::html(Some(&saved));
    if is_printed {
        return out.data(html.as_bytes());
    }
    std::fs::write(&command.output, html)
        .map_err(|error| Error::Misuse(format!("cannot write {path}: {error}")))?;
    out.line(format_args!("wrote {} to {path}", counted(tables, "table")))
}
