//! A named table: its keyword, name, parameters and cap.

use super::entry::Place;
use super::{Parsed, Parser};
use crate::diagnostic::{Reported, quoted};
use crate::syntax::ast::{Body, Decoration, Expr, Kind, Name, Source, Table};

impl Parser<'_> {
    /// Reads `first enum`, or a likely mistake for it.
    pub(super) fn first_match(&mut self) -> Option<Kind> {
        let has_name = self.word_at(2).is_some();
        let (length, is_right) = match (self.word_at(0)?, self.word_at(1)?) {
            ("first", "enum") => (2, true),
            ("first", "struct") => (2, false),
            ("enum", "first") if has_name && self.word_at(2) != Some("cap") => (2, false),
            ("first", _) => (1, false),
            _ => return None,
        };
        let start = self.span();
        self.at += length;
        if !is_right {
            let message = "a table that gives the first entry that passes is written `first enum`";
            self.report.error(start.to(self.previous()), message);
        }
        Some(Kind::First)
    }

    /// A table, after its keyword.
    pub(super) fn table(
        &mut self,
        kind: Kind,
        decoration: Decoration,
        allowed: Vec<Name>,
        source: &mut Source,
    ) -> Parsed<()> {
        // Other data files give tables any name, and a mod may have to replace one.
        let read_name = if self.in_file() { Self::name } else { Self::word };
        let name = read_name(self, "the name of the table")?;
        let mut params = Vec::new();
        if self.group_at(0, '(') {
            params =
                self.group(|inside| inside.separated(Self::param)).unwrap_or_else(|Reported| {
                    source.incomplete = true;
                    Vec::new()
                });
        }
        let mut cap = self.cap();
        let body = if self.group_at(0, '{') {
            self.within_table(&name, |parser| {
                parser.group(|inside| inside.body(kind, Place::TABLE))
            })
        } else {
            self.expected(&format!("`{{` and the entries of {}", quoted(&name.text)));
            self.skip_declaration();
            Body::lost(kind)
        };
        if self.starts_cap() {
            self.error_here("a cap goes before the entries, as in `struct Boss cap 6 { .. }`");
            self.bump();
            cap = self.operand().ok();
        }
        source.tables.push(Table { name, decoration, allowed, params, cap, body });
        _ = self.eat(";") || self.eat(",");
        Ok(())
    }

    /// `cap 6`. After an error, it moves on to the table's entries.
    fn cap(&mut self) -> Option<Expr> {
        let span = self.span();
        if !self.eat_word("cap") {
            return None;
        }
        let cap = if self.starts_operand() {
            self.expression()
        } else {
            Err(self.expected("the most stacks that one roll may give, as in `cap 6`"))
        };
        Some(cap.unwrap_or_else(|Reported| {
            self.skip_until(|next| next.group_at(0, '{') || next.punct_at(0, ";"));
            Expr::invalid(span)
        }))
    }

    /// Whether something like `cap 6` is next.
    pub(super) fn starts_cap(&self) -> bool {
        self.word_at(0) == Some("cap") && self.is_number_at(1)
    }
}
