//! The column `allow`, which is notes unless it names warnings.

use loot_compiler::syntax::ast::Name;
use loot_compiler::{Lint, nearest};

use super::Origin;
use super::header::Header;
use super::looks::is_placeholder;
use super::records::Record;
use crate::values;

/// The place of the column, whatever it holds.
pub(super) fn place(header: &Header) -> Option<usize> {
    header.headings.iter().position(|heading| heading == "allow")
}

/// The names in a row's cell at `at`.
pub(super) fn names(record: &Record<'_>, at: usize, origin: Origin) -> Vec<Name> {
    let span = origin.cell(record.row, at);
    let cell = record.cells.get(at).filter(|cell| !is_placeholder(cell));
    cell.into_iter()
        .flat_map(|cell| cell.split([';', ',', ' ', '\n']))
        .filter(|name| !name.is_empty())
        .take(Lint::ALL.len())
        .map(|name| values::warning_name(name, span))
        .collect()
}

/// Whether they are all warnings, perhaps misspelt.
pub(super) fn are_warnings(names: &[Name]) -> bool {
    let is_near = |name: &Name| {
        name.text.contains(['_', '-'])
            && nearest(&name.text, Lint::ALL.iter().map(|lint| lint.name())).is_some()
    };
    !names.is_empty() && names.iter().all(is_near)
}

/// Whether a warning is about a whole sheet, so that any row may allow it.
pub(super) fn is_for_sheet(name: &Name) -> bool {
    matches!(Lint::named(&name.text), Some(Lint::UnreadColumn | Lint::LegacyEncoding))
}
