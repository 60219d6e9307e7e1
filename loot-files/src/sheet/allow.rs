//! The column `allow`, which is read if it names warnings.

use loot_compiler::syntax::ast::Name;
use loot_compiler::{Lint, nearest};

use super::header::Header;
use super::row::Row;
use crate::values;

/// The place of the column, whatever it holds.
pub(super) fn place(header: &Header) -> Option<usize> {
    header.headings.iter().position(|heading| heading == "allow")
}

/// The names in a row's cell at `place`.
pub(super) fn names(row: &Row<'_>, place: Option<usize>) -> impl Iterator<Item = Name> {
    let cell = place.and_then(|at| row.value_at(at));
    cell.into_iter().flat_map(|cell| {
        let names = cell.text.split([';', ',', ' ', '\n']).filter(|name| !name.is_empty());
        names.take(Lint::ALL.len()).map(move |name| values::warning_name(cell.spelt(name)))
    })
}

/// Whether that cell holds the names of warnings, perhaps misspelt, and nothing else.
pub(super) fn has_warnings(row: &Row<'_>, place: Option<usize>) -> bool {
    let names = Vec::from_iter(names(row, place));
    let is_near = |name: &Name| {
        name.text.contains(['_', '-'])
            && nearest(&name.text, Lint::ALL.iter().map(|lint| lint.name())).is_some()
            || Lint::RETIRED.contains(&&*name.text)
    };
    !names.is_empty() && names.iter().all(is_near)
}

/// Whether a warning is about a whole sheet, so that any row may allow it.
pub(super) fn is_for_sheet(name: &Name) -> bool {
    Lint::named(&name.text) == Some(Lint::UnreadColumn)
}
