//! Which warnings the author has allowed, and where.

use std::collections::HashSet;

use super::{Model, Name, Row, Table};
use crate::{Diagnostic, Lint, Span};

/// A part of the source that can allow a warning.
#[derive(PartialEq, Eq, Hash)]
enum Scope<'a> {
    /// A data file by its number, or with `None` the invocation and all that it includes.
    File(Option<u32>),
    Table(&'a str),
    /// The rows of one name in a table.
    Entry(&'a str, &'a str),
}

fn lints(names: &[Name]) -> impl Iterator<Item = Lint> {
    names.iter().filter_map(|name| Lint::named(&name.text))
}

/// Every `allow` of a model.
pub(crate) struct Allowed<'a>(HashSet<(Lint, Scope<'a>)>);

impl<'a> Allowed<'a> {
    pub(crate) fn of(model: &'a Model) -> Self {
        let mut allowed = HashSet::new();
        for name in &model.allowed {
            allowed
                .extend(Lint::named(&name.text).map(|lint| (lint, Scope::File(name.span.file()))));
        }
        // An inline table comes after the table that it is written in.
        let mut inherited = vec![Vec::new(); model.tables.len()];
        for (id, table) in model.tables.iter().enumerate() {
            let mut here = std::mem::take(&mut inherited[id]);
            here.extend(lints(&table.allowed));
            let here: Vec<_> =
                Lint::ALL.iter().copied().filter(|lint| here.contains(lint)).collect();
            allowed.extend(here.iter().map(|&lint| (lint, Scope::Table(&table.path))));
            for row in &table.rows {
                let entry = |lint| (lint, Scope::Entry(&table.path, &row.name.text));
                allowed.extend(lints(&row.allowed).map(entry));
                for inner in row.written_tables() {
                    inherited[inner] = here.iter().copied().chain(lints(&row.allowed)).collect();
                }
            }
        }
        Self(allowed)
    }

    /// Whether this is a lint that its entry, a table around it or its file allows.
    pub(crate) fn covers(&self, diagnostic: &Diagnostic) -> bool {
        let context = diagnostic.context.as_ref();
        let table = context.map(|context| &*context.table);
        let entry = context.and_then(|context| context.entry.as_deref());
        diagnostic.lint.is_some_and(|lint| self.allows(lint, diagnostic.span, table, entry))
    }

    /// Whether `lint` would be allowed at a row, so that nothing need be worked out for it.
    pub(crate) fn covers_row(&self, lint: Lint, table: &Table, row: &Row) -> bool {
        self.allows(lint, row.name.span, Some(&table.path), Some(&row.name.text))
    }

    fn allows(&self, lint: Lint, span: Span, table: Option<&str>, entry: Option<&str>) -> bool {
        let entry = table.zip(entry).map(|(table, entry)| Scope::Entry(table, entry));
        let scopes = [
            Some(Scope::File(None)),
            Some(Scope::File(span.file())),
            table.map(Scope::Table),
            entry,
        ];
        scopes.into_iter().flatten().any(|scope| self.0.contains(&(lint, scope)))
    }
}
