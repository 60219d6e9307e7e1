//! The quantity and the braces of an entry with a table.
//!
//! Both are carried down to each stack, so they act from inside any cap or `unique` on the way.

use crate::Report;
use crate::diagnostic::quoted;
use crate::model::{Model, Row};

/// What lies between an entry and its stacks.
#[derive(Clone, Copy, Default)]
struct Beneath<'m> {
    /// The name of a table that has a cap.
    cap: Option<&'m str>,
    /// The name of an entry with `unique` rolls.
    unique: Option<&'m str>,
    /// The path of a table of another invocation, which may have either.
    link: Option<&'m str>,
}

impl<'m> Beneath<'m> {
    fn of_row(model: &'m Model, row: &'m Row, tables: &[Self]) -> Self {
        let link = row.link().map(|link| &*model.links[link].text);
        let here = Self { cap: None, unique: row.unique().map(|_| &*row.name.text), link };
        row.nested_table().map_or(here, |inner| here.or(tables[inner]))
    }

    fn or(self, other: Self) -> Self {
        Self {
            cap: self.cap.or(other.cap),
            unique: self.unique.or(other.unique),
            link: self.link.or(other.link),
        }
    }

    /// Says which cap there is, or may be.
    fn cap_in_words(self) -> Option<String> {
        let cap = self.cap.map(|table| format!("{} has a cap", quoted(table)));
        let link =
            |path| format!("{} is of another `loot_table!`, so it may have a cap", quoted(path));
        cap.or(self.link.map(link))
    }
}

/// Refuses a modifier that would change what a cap counts, and pity where none can be.
pub(super) fn check(model: &Model, report: &mut Report) {
    if !model.rows().any(Row::modifies_stacks) {
        return;
    }
    let mut tables = vec![Beneath::default(); model.tables.len()];
    for &id in &model.bottom_up {
        let table = &model.tables[id];
        tables[id].cap = table.cap.map(|_| &*table.path);
        for row in &table.rows {
            let beneath = Beneath::of_row(model, row, &tables);
            tables[id] = tables[id].or(beneath);
            for message in
                [chance_of_zero(row, beneath), pity(model, row, beneath)].into_iter().flatten()
            {
                table.error(report, Some(row), row.name.span, message);
            }
        }
    }
}

/// A stack of 0 counts against no cap, so the capped table would go on to entries that it cuts off.
fn chance_of_zero(row: &Row, beneath: Beneath<'_>) -> Option<String> {
    row.quantity().filter(|quantity| row.may_empty_stacks() && quantity.is_random())?;
    Some(format!(
        "this quantity can be 0 for some stacks and not for others, which would change what a cap lets through, and {}: keep it at 1 or more, as in `max(.., 1)`, or put it on the items",
        beneath.cap_in_words()?
    ))
}

fn pity(model: &Model, row: &Row, beneath: Beneath<'_>) -> Option<String> {
    row.properties.filter(|&braces| !model.tables[braces].counters.is_empty())?;
    let unique = beneath.unique.map(|entry| format!("{} has `unique` rolls", quoted(entry)));
    Some(format!(
        "these properties have pity, which cannot lie beneath a cap or `unique`, and {}: remove one or the other",
        unique.or(beneath.cap_in_words())?
    ))
}
