//! The table that a name on the command line stands for.

use loot_compiler::{nearest, quoted};

use super::{Library, Place};
use crate::discover::shown;
use crate::output::{Done, Failure, some_of};

impl Library<'_> {
    /// With no name, it is the one table that no other rolls.
    pub fn find(&self, name: Option<&str>) -> Done<Place> {
        let tables = self.tables();
        let listed = |tables: &[(Place, &str)]| some_of(tables.iter().map(|(_, name)| *name));
        let found: Vec<_> = match name {
            Some(wanted) => {
                let is_wanted = |&(Place { set, id }, name): &(Place, &str)| {
                    name == wanted || self.sets[set].model().tables[id].name.text == wanted
                };
                tables.iter().copied().filter(is_wanted).collect()
            }
            None => self
                .sets()
                .into_iter()
                .enumerate()
                .flat_map(|(set, own)| {
                    own.outermost().map(move |(id, name)| (Place { set, id }, name))
                })
                .collect(),
        };
        Err(Failure::Misuse(match (&found[..], name) {
            ([(place, _)], _) => return Ok(*place),
            _ if tables.is_empty() => "there are no tables here".into(),
            (_, None) => format!("choose a table with `--table`: there are {}", listed(&tables)),
            ([], Some(name)) => match suggest_table(name, tables.iter().map(|(_, name)| *name)) {
                Some(meant) => {
                    format!("there is no table {}: did you mean {}?", quoted(name), quoted(meant))
                }
                None => {
                    format!("there is no table {}: there are {}", quoted(name), listed(&tables))
                }
            },
            (_, Some(name)) => {
                let files: Vec<_> = found
                    .iter()
                    .map(|&(Place { set, id }, _)| shown(self.sets[set].file_of(id)))
                    .collect();
                let (Place { set, id }, _) = found[0];
                let choice = match &self.sets[set].model().tables[id].name.text {
                    private if private != name => format!("choose one like {}", quoted(private)),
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
