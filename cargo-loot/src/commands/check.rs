//! `cargo loot check`: every error and warning, and everything that was not read.

use std::collections::HashSet;

use crate::cli::Check;
use crate::error::{Error, Result};
use crate::output::{Level, Log, Output, counted};
use crate::project::paths::{identity, shown};
use crate::project::{Project, Unit};

pub fn run(check: &Check, out: &mut Output) -> Result {
    let project = Project::read(&check.mods.over(&check.paths))?;
    out.messages(&project.messages);
    let units = &project.units;
    units.iter().for_each(|unit| out.messages(&unit.messages()));
    // Those that follow are about the tool's own limit, which no author can mend or allow.
    let deniable = out.warnings();
    out.messages(&project.templates);
    note_unread_columns(units, out);
    project.notes.iter().for_each(|note| out.note(note));
    if units.is_empty() {
        return Err(project.nothing_found());
    }

    let files = units.iter().flat_map(|unit| &unit.files);
    let files = counted(files.map(|file| identity(file)).collect::<HashSet<_>>().len(), "file");
    let tables = counted(units.iter().flat_map(|unit| unit.listed()).count(), "table");
    let over = |level| if units.iter().any(|unit| unit.hides_some(level)) { "over " } else { "" };
    let errors = format!("{}{}", over(Level::Error), counted(out.errors(), "error"));
    let warnings = format!("{}{}", over(Level::Warning), counted(out.warnings(), "warning"));
    let summary = format!("checked {tables} in {files}: {errors}, {warnings}");
    let printed = out.line(summary).and_then(|()| out.flush());
    if check.deny_warnings && deniable > 0 {
        let warnings = counted(deniable, "warning");
        return Err(Error::Fault(format!(
            "`--deny-warnings` refuses {warnings}: mend the tables, or allow by its name a warning that you mean"
        )));
    }
    printed
}

fn note_unread_columns(units: &[Unit], out: &mut Output) {
    let mut seen = HashSet::new();
    for (path, columns) in units.iter().flat_map(Unit::unread_columns) {
        if !columns.is_empty() && seen.insert(identity(path)) {
            let columns: Vec<_> = columns.iter().map(ToString::to_string).collect();
            let count = counted(columns.len(), "column");
            out.note(&format!("{}: {count} not read: {}", shown(path), columns.join(", ")));
        }
    }
}
