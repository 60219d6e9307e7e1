//! `cargo loot check`: every error and warning, and everything that was not read.

use std::collections::HashSet;

use crate::cli::Check;
use crate::discover::{self, identity, shown};
use crate::log::Log;
use crate::output::{Done, Failure, Output, counted};
use crate::set::Set;
use crate::workspace::Cargo;

pub fn run(check: &Check, out: &mut Output) -> Done {
    let findings = discover::search(&check.mods.over(&check.paths), &mut Cargo::default())?;
    out.pass_on(&findings.messages);
    let sets: Vec<_> = findings.sets.iter().chain(&findings.near_misses).collect();
    sets.iter().for_each(|set| out.pass_on(&set.messages()));
    // Those that follow are about the tool's own limit, which no author can mend or allow.
    let deniable = out.warnings();
    findings.warn_of_templates(out);
    note_unread_columns(&findings.sets, out);
    findings.notes.iter().for_each(|note| out.note(note));
    if sets.is_empty() {
        return Err(findings.nothing_found());
    }

    let files = sets.iter().flat_map(|set| set.files());
    let files = counted(files.map(identity).collect::<HashSet<_>>().len(), "file");
    let tables = counted(sets.iter().flat_map(|set| set.named()).count(), "table");
    let (errors, warnings) = (counted(out.errors(), "error"), counted(out.warnings(), "warning"));
    let summary = format!("checked {tables} in {files}: {errors}, {warnings}");
    let printed = out.line(summary).and_then(|()| out.flush());
    if check.deny_warnings && deniable > 0 {
        let warnings = counted(deniable, "warning");
        return Err(Failure::Fault(format!(
            "`--deny-warnings` refuses {warnings}: mend the tables, or allow by its name a warning that you mean"
        )));
    }
    printed
}

fn note_unread_columns(sets: &[Set], out: &mut Output) {
    let mut seen = HashSet::new();
    for unread in sets.iter().flat_map(Set::unread_columns) {
        if !unread.columns.is_empty() && seen.insert(identity(unread.path)) {
            let columns: Vec<_> = unread.columns.iter().map(ToString::to_string).collect();
            let count = counted(columns.len(), "column");
            out.note(&format!("{}: {count} not read: {}", shown(unread.path), columns.join(", ")));
        }
    }
}
