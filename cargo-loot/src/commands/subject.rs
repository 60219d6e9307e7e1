//! The one table that a command is about.

use loot_table::Table;

use crate::args;
use crate::cli::Subject;
use crate::error::Result;
use crate::game::Game;
use crate::output::{Log, Output};

/// Checks its arguments, and tells the errors and the warnings that bear on it.
pub fn table<'g>(game: &'g Game, subject: &Subject, out: &mut Output) -> Result<Table<'g>> {
    let found = game.subject(subject.table.as_deref(), out)?;
    args::refuse_unknown(&subject.settings.args, [found.handle])?;
    args::require(found.handle, &subject.settings.args)?;
    out.first_warnings(&found.warnings);
    Ok(found.handle)
}
