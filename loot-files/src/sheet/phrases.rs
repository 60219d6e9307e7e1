//! Cells that hold a name and a word or two: `with Affix`, `Clothes with Wear` and `Five or better`.

use std::collections::HashSet;
use std::rc::Rc;

use super::row::Row;

const OR_BETTER: &str = " or better";

/// The names in a sheet. A phrase that is one of them, like `Jacks or better`, is just that name.
#[derive(Default)]
pub(super) struct Names {
    pub(super) tables: HashSet<String>,
    /// The tables outside the sheet whose names have the word `with`.
    pub(super) elsewhere: Rc<HashSet<String>>,
    /// The entries that end in [`OR_BETTER`], each after its table.
    entries: HashSet<(String, String)>,
}

/// A name with ordinary spaces.
pub(crate) fn spaced(name: &str) -> String {
    name.replace(['\u{a0}', '\u{202f}'], " ")
}

/// What stands before and after each `with` that has something after it.
fn around_with(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices(' ').filter_map(|(space, _)| {
        let (before, word) = text[..space].rsplit_once(' ').unwrap_or(("", &text[..space]));
        word.eq_ignore_ascii_case("with").then(|| (before.trim_end(), text[space..].trim_start()))
    })
}

/// Whether a table's name could be taken for a phrase.
pub(crate) fn has_with(text: &str) -> bool {
    around_with(text).next().is_some()
}

/// A `subtable` that names a table of properties.
pub(super) struct With {
    /// The table whose stacks get them, unless the row is an item.
    pub(super) table: Option<String>,
    pub(super) properties: String,
    /// The arguments in parentheses after that name, since the column `args` is for `table`.
    pub(super) args: Option<String>,
}

fn before_or_better(text: &str) -> Option<&str> {
    let (name, end) = text.split_at_checked(text.len().checked_sub(OR_BETTER.len())?)?;
    end.eq_ignore_ascii_case(OR_BETTER).then(|| name.trim_end())
}

impl Names {
    /// Takes note of a row, before any is read.
    pub(super) fn observe(&mut self, row: &Row<'_>) {
        let Some(table) = row.raw("table").map(|table| spaced(table.text)) else { return };
        let entry = row.raw("name").map(|name| spaced(name.text));
        if let Some(entry) = entry.filter(|entry| before_or_better(entry).is_some()) {
            self.entries.insert((table.clone(), entry));
        }
        self.tables.insert(table);
    }

    fn is_table(&self, text: &str) -> bool {
        self.tables.contains(text) || self.elsewhere.contains(text)
    }

    /// The parts of a `subtable`, if it names a table of properties.
    pub(super) fn with(&self, cell: &str) -> Option<With> {
        let text = Some(spaced(cell)).filter(|text| !self.is_table(text))?;
        around_with(&text).take(16).find_map(|(table, rest)| {
            if table.is_empty() {
                return Some(With { table: None, properties: rest.into(), args: None });
            }
            let call = rest.strip_suffix(')').and_then(|call| call.split_once('('));
            let (name, args) = match call.filter(|_| !self.is_table(rest)) {
                Some((name, args)) => (name.trim_end(), Some(args.into())),
                None => (rest, None),
            };
            // Otherwise this `with` is a part of the first name.
            (self.is_table(name) || !has_with(name)).then(|| With {
                table: Some(table.into()),
                properties: name.into(),
                args,
            })
        })
    }

    /// The siblings in a `pity_reset_by` of `table`, each with whether it is "or better". Those
    /// words reach back over commas, as in `Five, Six or better`, but not over a `;`.
    pub(super) fn siblings(&self, table: &str, cell: &str) -> Vec<(String, bool)> {
        let mut siblings: Vec<(String, bool)> = Vec::new();
        let mut group_start = 0;
        for piece in spaced(cell).split_inclusive([';', ',']).take(256) {
            let text = piece.strip_suffix([';', ',']).unwrap_or(piece).trim();
            let better = before_or_better(text)
                .filter(|_| !self.entries.contains(&(spaced(table), text.into())));
            siblings.push((better.unwrap_or(text).into(), false));
            if better.is_some() {
                siblings[group_start..].iter_mut().for_each(|(_, is_better)| *is_better = true);
            }
            if piece.ends_with(';') {
                group_start = siblings.len();
            }
        }
        siblings
    }
}
