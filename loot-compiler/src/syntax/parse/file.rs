//! What sets a `.loot` file apart from an invocation: it holds no Rust, and it is not trusted.

use super::{Parsed, Parser};
use crate::diagnostic::{Reported, quoted};
use crate::syntax::ast::Name;
use crate::{Lint, Span, limits};

impl Parser<'_> {
    /// Whether a file has more errors than are shown, or more entries than the checks would accept.
    pub(super) fn gives_up(&self) -> bool {
        self.in_file() && (self.report.is_full() || self.entries > limits::ALL_ENTRIES)
    }

    /// Reads the inside of a table. A file's errors show no source, so they name their table.
    pub(super) fn within_table<T>(&mut self, name: &Name, read: impl FnOnce(&mut Self) -> T) -> T {
        if !self.in_file() {
            return read(self);
        }
        let mark = self.report.mark();
        self.table = Some(name.text.clone());
        let result = read(self);
        self.table = None;
        self.report.attribute(mark, &name.text, None);
        result
    }

    /// Refuses the declaration that comes next if only Rust source can have it.
    pub(super) fn refuse_rust_declaration(&mut self) -> Parsed<()> {
        let message = match self.word_at(0).filter(|_| self.in_file()) {
            Some("type") if self.word_at(1) == Some("Item") => {
                "`type Item` is Rust, and has no place in a `.loot` file: put it in the \
                 `loot_table!` that includes this file, or call `with_items` on loaded tables"
            }
            Some("include") => {
                "a `.loot` file cannot include another: put both in one folder, whose files share \
                 their tables, and name the folder"
            }
            Some("use" | "fn" | "static" | "let") => {
                "this is Rust, and has no place in a `.loot` file: a file declares only tables, \
                 constants, enum types, assertions and patches"
            }
            _ => return Ok(()),
        };
        Err(self.error_here(message))
    }

    /// The error for an attribute that is for rustc, or for the generated code.
    pub(super) fn refuse_rust_attribute(&mut self, name: &str, span: Span) -> Reported {
        let advice = match name {
            "item" => "name the entry like its item, or map the name with `with_items`".into(),
            "derive" => "remove it, or declare this table in a `loot_table!`".into(),
            "doc" => "write a comment, after `//`".into(),
            "cfg" => "use a guard like `if enabled`".into(),
            "allow" => format!(
                "a file allows only its own warnings, as in `#[allow(loot::{})]`",
                Lint::RepeatedRow.name()
            ),
            _ => self.report.suggest(name, ["pity", "group", "ident", "allow"]).unwrap_or_else(|| {
                "the attributes are `#[pity(..)]`, `#[group(..)]`, `#[ident(..)]` and `#[allow(loot::..)]`".into()
            }),
        };
        let shown = match name {
            "" | "allow" => "this attribute".into(),
            _ => quoted(&format!("#[{name}]")),
        };
        self.report.error(span, format!("{shown} has no place in a `.loot` file: {advice}"))
    }
}
