//! The braces of an entry.

use super::Checker;
use crate::Report;
use crate::model::{Gives, Health, Model, Name, Row, Table, TableId, Target};
use crate::syntax::ast;

impl Checker<'_> {
    /// The table of properties of the entry `name`, unless it can have none.
    pub(super) fn properties(
        &mut self,
        id: TableId,
        name: &Name,
        gives: &Gives,
        ast::Properties { body, span }: ast::Properties,
    ) -> Option<TableId> {
        let written = if span.has_keys() { "`with`" } else { "the braces" };
        let message = match gives {
            Gives::Item(_) | Gives::Nested(_)
                if body.entries.is_empty() && body.health == Health::Whole =>
            {
                format!("this gives no properties: add one, or remove {written}")
            }
            Gives::Item(_) | Gives::Nested(_) => return Some(self.inline(id, name, body, span)),
            Gives::Nothing => {
                format!("`Nothing` yields no item, so it has no properties: remove {written}")
            }
            Gives::Broken => return None,
        };
        self.report.error(span, message);
        None
    }

    /// The properties of a row that shares a variant with an earlier one. If both say the same they
    /// become one table, so that they have one type. `later` and its inline tables were added last.
    pub(super) fn shared_properties(
        &mut self,
        first: Option<TableId>,
        later: Option<TableId>,
    ) -> Option<TableId> {
        match first.zip(later) {
            Some((first, later)) if says_the_same(&self.model.tables, first, later) => {
                self.model.tables.truncate(later);
                Some(first)
            }
            _ => later,
        }
    }
}

/// Whether two inline tables have equal rows. Pity is never equal, as each row has its own counter.
fn says_the_same(tables: &[Table], one: TableId, other: TableId) -> bool {
    let same_rows = |(one, other): (&Row, &Row)| {
        let gives_the_same = match (&one.gives, &other.gives) {
            (Gives::Nothing, Gives::Nothing) | (Gives::Item(_), Gives::Item(_)) => true,
            (Gives::Nested(one), Gives::Nested(other)) => match (&one.target, &other.target) {
                (&Target::Inline(one), &Target::Inline(other)) => says_the_same(tables, one, other),
                (one, other) => one == other,
            },
            _ => false,
        };
        let says = |row: &Row| {
            let rolls = row.rolls().map(|rolls| (rolls.count.clone(), rolls.unique));
            let names =
                [&row.ident, &row.group].map(|name| name.as_ref().map(|it| it.text.clone()));
            (rolls, names, row.item.is_some())
        };
        gives_the_same
            && one.quantity() == other.quantity()
            && (&one.name.text, &one.odds, &one.guard)
                == (&other.name.text, &other.odds, &other.guard)
            && says(one) == says(other)
            && one.pity.is_none()
            && other.pity.is_none()
            && match (one.properties, other.properties) {
                (Some(one), Some(other)) => says_the_same(tables, one, other),
                (one, other) => one == other,
            }
    };
    let (one, other) = (&tables[one], &tables[other]);
    one.kind == other.kind
        && one.rows.len() == other.rows.len()
        && one.rows.iter().zip(&other.rows).all(same_rows)
}

/// Sets `yields_names` on the tables that are reached through braces, and in no other way.
pub(super) fn mark_name_tables(model: &mut Model) {
    let (mut in_braces, mut drops) =
        (vec![false; model.tables.len()], vec![false; model.tables.len()]);
    for &id in model.bottom_up.iter().rev() {
        let table = &mut model.tables[id];
        table.yields_names = in_braces[id] && !drops[id];
        for row in &table.rows {
            for inner in row.inner_tables() {
                let gives_names = table.yields_names || row.properties == Some(inner);
                in_braces[inner] |= gives_names;
                drops[inner] |= !gives_names;
            }
        }
    }
}

/// Refuses what has no meaning among properties.
pub(super) fn check(model: &Model, report: &mut Report) {
    for table in &model.tables {
        for row in &table.rows {
            let item = row.item.as_ref().filter(|_| matches!(row.gives, Gives::Item(_)));
            if let Some(item) = item.filter(|_| table.yields_names && model.item_type.is_some()) {
                let message = "this entry is only ever a property, which is a name and no item: remove its `#[item]`";
                table.error(report, Some(row), item.span, message);
            }
        }
    }
}
