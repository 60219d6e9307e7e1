//! The table that a name on the command line stands for.

use loot_compiler::{nearest, quoted};

use super::{Game, NamedTable};
use crate::error::{Error, Result};
use crate::output::some_of;
use crate::project::paths::shown;

impl Game {
    /// With no name, it is the one table that no other of its unit rolls.
    pub fn find(&self, name: Option<&str>) -> Result<&NamedTable> {
        let names = || self.tables().iter().map(|table| table.name.as_str());
        // A private table also goes by a name like `Common (bosses.json)`.
        let unique_name = |table: &NamedTable| &self.table(table.id).name.text;
        let is_wanted = |table: &&NamedTable| match name {
            Some(name) => table.name == name || unique_name(table) == name,
            None => table.rolled_by.iter().all(|outer| outer.unit != table.id.unit),
        };
        let found: Vec<_> = self.tables().iter().filter(is_wanted).collect();
        Err(Error::Misuse(match (&found[..], name) {
            ([table], _) => return Ok(table),
            _ if self.tables().is_empty() => "there are no tables here".into(),
            (_, None) => format!("choose a table with `--table`: there are {}", some_of(names())),
            ([], Some(name)) => {
                let advice = match suggest_table(name, names()) {
                    Some(meant) => format!("did you mean {}?", quoted(meant)),
                    None => format!("there are {}", some_of(names())),
                };
                format!("there is no table {}: {advice}", quoted(name))
            }
            ([first, ..], Some(name)) => {
                let files: Vec<_> = found.iter().map(|table| shown(&table.file)).collect();
                let choice = match unique_name(first) {
                    unique if unique != name => format!("choose one like {}", quoted(unique)),
                    _ => "name one file or folder".into(),
                };
                format!(
                    "several tables are named {}, in {}: {choice}, or rename a table",
                    quoted(name),
                    files.join(" and ")
                )
            }
        }))
    }
}

/// The table that `name` most likely stands for: one whose name ends in it, as `blocks/diamond_ore`
/// does in `diamond_ore`, or else one that it is a misspelling of, whole or in its last part.
pub fn suggest_table<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const SEPARATORS: [char; 4] = ['/', '\\', ':', '.'];
    let last_part = |name: &'a str| name.rsplit(SEPARATORS).next().unwrap_or(name);
    let (names, lowered): (Vec<_>, _) = (names.into_iter().collect(), name.to_lowercase());
    let ends_in_it = |known: &&str| {
        let known = known.to_lowercase();
        known
            .strip_suffix(&lowered)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with(SEPARATORS))
    };
    let by_ending = names.iter().copied().filter(ends_in_it).min_by_key(|known| known.len());
    by_ending.or_else(|| nearest(name, names.iter().copied())).or_else(|| {
        let part = nearest(name.rsplit(SEPARATORS).next()?, names.iter().copied().map(last_part))?;
        names.iter().copied().find(|known| last_part(known) == part)
    })
}
