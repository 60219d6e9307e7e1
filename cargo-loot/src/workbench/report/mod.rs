//! `cargo loot report`: the page as one file, with answers saved in it.

mod archive;
mod choice;
mod compact;
mod view;

use super::answers::{Answers, Reading};
use super::page;
use crate::cli::Report;
use crate::commands::values;
use crate::error::{Error, Result};
use crate::output::{Level, Log, Output, counted};
use crate::project::paths::identity;

/// The size past which nothing more is saved than each table's and item's own page needs.
const PAGE_BYTES: usize = 4_900_000;

pub fn run(command: &Report, out: &mut Output) -> Result {
    let reading = Reading::of(&command.mods.over(&command.paths))?;
    reading.require_fit(&command.settings.args)?;
    let messages = reading.messages();
    messages.iter().filter(|own| own.level == Level::Error).for_each(|own| out.error(&own.text));
    out.first_warnings(&messages);
    let (path, output) = (command.output.display(), identity(&command.output));
    let is_printed = command.output.as_os_str() == "-";
    let mut read = reading.read_from().into_iter().chain(command.values.sheet.clone());
    if !is_printed && read.any(|read| read.is_file() && identity(&read) == output) {
        let advice = "write the report to another file";
        return Err(Error::Misuse(format!("{path} holds tables or prices: {advice}")));
    }

    let mut answers = Answers::new(reading, values::read(&command.values)?);
    (answers.is_live, answers.given) = (false, command.settings.args.clone());
    // Base64 takes four bytes for three.
    let room = PAGE_BYTES.saturating_sub(page::html(Some("")).len()) / 4 * 3;
    let (saved, tables) = choice::save(&answers, room, out)?;
    let html = page::html(Some(&saved));
    if is_printed {
        return out.data(html.as_bytes());
    }
    std::fs::write(&command.output, html)
        .map_err(|error| Error::Misuse(format!("cannot write {path}: {error}")))?;
    out.line(format_args!("wrote {} to {path}", counted(tables, "table")))
}
