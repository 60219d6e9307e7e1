//! Cells that hold a name and a word or two: `with Affix`, and `Five or better`.

use std::collections::HashSet;
use std::rc::Rc;

use super::row::Row;

const OR_BETTER: &str = " or better";

/// The names in a sheet. A phrase that is one of them, like `Jacks or better`, is just that name.
#[derive(Default)]
pub(super) struct Names {
    pub(super) tables: HashSet<String>,
    /// The tables outside the sheet whose names start with `with`.
    pub(super) elsewhere: Rc<HashSet<String>>,
    /// The entries that end in [`OR_BETTER`], each after its table.
    entries: HashSet<(String, String)>,
}

/// A name with ordinary spaces.
pub(crate) fn spaced(name: &str) -> String {
    name.replace(['\u{a0}', '\u{202f}'], " ")
}

/// What follows a leading `with`.
pub(crate) fn after_with(text: &str) -> Option<&str> {
    let (word, rest) = text.split_once(' ')?;
    word.eq_ignore_ascii_case("with").then(|| rest.trim_start())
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

    /// The table that gives the properties, if a `subtable` names one.
    pub(super) fn after_with(&self, cell: &str) -> Option<String> {
        let text = spaced(cell);
        let is_name = self.tables.contains(&text) || self.elsewhere.contains(&text);
        after_with(&text).filter(|_| !is_name).map(Into::into)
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
