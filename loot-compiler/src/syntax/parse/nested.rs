//! The table after an entry's `=>`.

use std::sync::LazyLock;

use super::entry::Place;
use super::{Parsed, Parser, RustForm};
use crate::diagnostic::Reported;
use crate::limits;
use crate::syntax::ast::{Body, Entry, Expr, Health, Kind, Nested};
use crate::syntax::{Spelling, TokenKind};

/// What is expected after `=>`.
static A_TABLE: LazyLock<String> = LazyLock::new(|| {
    let inline = Spelling::list(|kind| format!("`{}!<..>`", kind.inline), ", ");
    format!("a table: {inline} or a table's name")
});

impl Parser<'_> {
    /// Reads `=>` and a table, if they come next. `parent` is the list that the entry is in.
    pub(super) fn nested_table(
        &mut self,
        entry: &mut Entry,
        parent: &mut Body,
        place: Place,
    ) -> Parsed<()> {
        if self.punct_at(0, "->") || self.word_at(0).is_some() && self.punct_at(1, "!") {
            self.error_here("a nested table follows `=>`");
            self.eat("->");
        } else if !self.eat("=>") {
            return Ok(());
        }
        entry.nested = Some(Box::new(Nested::Invalid));
        entry.nested = Some(Box::new(self.nested(parent, place)?));
        if self.eat_word("if") {
            let message = "the guard goes before `=>`, as in `Rare: 5 if deep => Gem`";
            return Err(self.report.error(self.previous(), message));
        }
        let misplaced = if self.group_at(0, '[') {
            "the rolls go after the entry's name, as in `Gems[3]: 5 => Gem`"
        } else if self.group_at(0, '{') {
            "properties go before the odds and the `=>`, as in `Worn { Damage(3) }: 80% => Clothes`"
        } else if self.starts_cap() {
            "a cap belongs to a named table: declare one like `struct Items cap 6 { .. }`, and roll that here"
        } else {
            return Ok(());
        };
        Err(self.error_here(misplaced))
    }

    fn nested(&mut self, parent: &mut Body, place: Place) -> Parsed<Nested> {
        if self.punct_at(1, "!") || self.punct_at(1, "<") {
            return match Spelling::find(|kind| self.word_at(0) == Some(kind.inline)) {
                Some(kind) => self.inline(kind, parent, place),
                None => Err(self.expected(&A_TABLE)),
            };
        }
        if self.punct_at(0, "::") || self.punct_at(1, "::") {
            if self.in_file() {
                return Err(self.refuse_path(&A_TABLE));
            }
            let path = self.rust_type(RustForm::Path, &A_TABLE)?;
            return Ok(Nested::Linked(path, self.arguments()?));
        }
        let (name, span) = (self.name(&A_TABLE)?, self.span());
        let args = self.arguments().unwrap_or_else(|Reported| vec![Expr::invalid(span)]);
        Ok(Nested::Named(name, args))
    }

    fn inline(&mut self, kind: Kind, parent: &mut Body, place: Place) -> Parsed<Nested> {
        let (start, word) = (self.span(), Spelling::of(kind).inline);
        if place.depth == limits::DEPTH {
            return Err(self.error_here(limits::too_deep()));
        }
        self.bump();
        let (has_bang, in_angles) = (self.eat("!"), self.eat("<"));
        let span = start.to(self.previous());
        if !(has_bang && in_angles) {
            self.report.error(span, format!("an inline table is written `{word}!<..>`"));
            if !in_angles && !matches!(self.peek(0), Some(TokenKind::Open(..))) {
                return Err(Reported);
            }
        }
        let inner = Place { depth: place.depth + 1, in_angles, bare: false };
        if !in_angles {
            return Ok(Nested::Inline(self.group(|inside| inside.body(kind, inner)), span));
        }
        let mut body = self.body(kind, inner);
        if !self.eat(">") {
            if body.health != Health::Lost {
                let message =
                    format!("this `{word}!<` is never closed: add `>` after its last entry");
                self.report.error(span, message);
            }
            // There is no telling which entries were meant for which table.
            (body.health, parent.health) = (Health::Lost, Health::Lost);
        }
        Ok(Nested::Inline(body, span))
    }
}
