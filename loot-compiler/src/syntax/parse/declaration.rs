//! The top level of an invocation or a `.loot` file.

use super::entry::Place;
use super::{Parsed, Parser, RustForm};
use crate::Span;
use crate::diagnostic::Reported;
use crate::syntax::ast::{
    Body, Const, Decoration, Extras, Health, Include, Kind, Name, Odds, Source, Table, Visibility,
};
use crate::syntax::{Spelling, Token, TokenKind};

const KEYWORDS: [&str; 8] =
    ["enum", "struct", "const", "type", "pity", "assert", "include", "patch"];

impl Parser<'_> {
    /// Adds a whole `loot_table!` invocation, or a whole file, to `source`.
    pub fn source(&mut self, source: &mut Source) {
        source.has_types |= !self.in_file();
        let earlier = source.tables.len();
        let mut bare = Body::new(Kind::One);
        let mut bare_span = self.done().then_some(self.origin);
        while !self.done() && !self.gives_up() {
            let start = self.at;
            let extras = self.attributes_with_inner(Some(&mut source.allowed));
            // A source may end with an inner attribute.
            let is_inner = |token: &Token| token.kind == TokenKind::Punct('!');
            if self.done() && self.tokens.get(start + 1).is_some_and(is_inner) {
                break;
            }
            if !self.starts_declaration() {
                bare_span.get_or_insert(self.span());
                self.entry_and_comma(extras, &mut bare, Place { bare: true, ..Place::TABLE });
            } else if self.declaration(extras, source).is_err() {
                self.skip_declaration();
            }
        }
        // Stray tokens among declarations are not a table.
        let is_stray = bare.entries.is_empty()
            && bare.health != Health::Whole
            && (self.in_file() || !source.tables.is_empty());
        if let Some(span) = bare_span.filter(|_| !is_stray) {
            let name = Name { text: "Loot".into(), span };
            source.tables.insert(earlier, Table::new(name, bare));
            source.bare = true;
        }
    }

    pub(super) fn starts_declaration(&self) -> bool {
        let Some(word) = self.word_at(0) else { return false };
        let is_entry = self.punct_at(1, ":");
        let has_body = self.group_at(1, '{') && !self.has_properties()
            || self.word_at(1).is_some() && self.group_at(2, '{');
        match word {
            "pub" | "enum" | "struct" | "const" | "type" | "assert" | "include" | "use" | "fn"
            | "static" | "let" => !is_entry,
            "pity" => self.word_at(1).is_some(),
            "patch" if self.is_name_at(1) => true,
            "first" if matches!(self.word_at(1), Some("enum" | "struct")) => true,
            _ => has_body,
        }
    }

    /// Whether the braces after the next word are followed by more of an entry, as a table's are not.
    fn has_properties(&self) -> bool {
        let Some(TokenKind::Open(_, close)) = self.peek(1) else { return false };
        let after = close + 1 - self.at;
        self.punct_at(after, ":") || self.word_at(after) == Some("if")
    }

    pub(super) fn skip_declaration(&mut self) {
        self.skip_until(|next| next.punct_at(0, ";") || next.group_at(0, '{'));
        self.bump();
    }

    fn declaration(&mut self, extras: Extras, source: &mut Source) -> Parsed<()> {
        let misplaced = [
            extras.pity.first().map(|pity| pity.span),
            extras.ident.map(|ident| ident.span),
            extras.group.map(|group| group.span),
            extras.item.map(|item| item.span),
        ];
        for span in misplaced.into_iter().flatten() {
            self.report.error(span, "this attribute belongs on an entry");
        }
        let written = Decoration { attributes: extras.attributes, visibility: self.visibility() };
        // Like those of any data file, the types of a `.loot` file are `pub`.
        let decoration = if self.in_file() { Decoration::default() } else { written };
        self.refuse_rust_declaration().inspect_err(|_| source.incomplete = true)?;
        if let Some(kind) = self.first_match() {
            return self.table(kind, decoration, extras.allowed, source);
        }
        let keyword = self.keyword()?;
        let span = self.previous();
        let allowed = extras.allowed;
        if let (Some(name), "const" | "type" | "pity" | "assert" | "patch") =
            (allowed.first(), keyword)
        {
            let whole =
                if self.in_file() { "the file, with `#![allow(..)]`" } else { "an `include`" };
            self.report
                .error(name.span, format!("a warning is allowed on an entry, a table or {whole}"));
        }
        if let Some(kind) = Spelling::find(|kind| kind.keyword == keyword) {
            return self.table(kind, decoration, allowed, source);
        }
        match keyword {
            "patch" => return self.patch(source),
            "const" => self.constant(source)?,
            "type" if self.in_file() => {
                let declared = self.enum_type().inspect_err(|_| source.incomplete = true)?;
                source.types.push(declared);
            }
            "type" => self.item_type(span, source)?,
            "pity" => self.pity_state(decoration, source)?,
            "assert" => source.assertions.push(self.assertion()?),
            _ if matches!(self.peek(0), Some(TokenKind::Text(_))) => {
                source.includes.push(Include { path: self.name("a path")?, allowed })
            }
            _ => {
                return Err(
                    self.expected(r#"a path in quotes, as in `include "assets/loot.json";`"#)
                );
            }
        }
        if !self.eat(";") && !self.done() {
            if self.word_at(0).is_none() && !self.punct_at(0, "#") && !self.punct_at(0, ",") {
                return Err(self.expected("`;`"));
            }
            self.report.error(self.previous(), "missing `;` after this");
            self.eat(",");
        }
        Ok(())
    }

    /// It names a type, so it means nothing where none are made. Each file may repeat it.
    fn pity_state(&mut self, decoration: Decoration, source: &mut Source) -> Parsed<()> {
        let name = self.word("the name of the pity state, as in `pub pity Luck;`")?;
        match &source.pity_state {
            _ if !source.has_types => {}
            None => source.pity_state = Some((name, decoration)),
            Some((first, _)) if self.in_file() && first.text == name.text => {}
            Some((first, _)) => {
                let message = "one `loot_table!` has one pity state: remove this one";
                let label = "the first pity state is here";
                return Err(self.report.conflict(name.span, message, first.span, label));
            }
        }
        Ok(())
    }

    fn visibility(&mut self) -> Visibility {
        let start = self.span();
        if !self.eat_word("pub") {
            return Visibility::Private;
        }
        if self.group_at(0, '(') {
            self.bump();
        }
        Visibility::Written(start.to(self.previous()))
    }

    /// The next keyword. Before a table's body, a missing or misspelt one is taken for the nearest.
    fn keyword(&mut self) -> Parsed<&'static str> {
        if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| self.eat_word(keyword)) {
            return Ok(keyword);
        }
        let word = self.word_at(0).unwrap_or_default();
        let has_keyword = self.word_at(1).is_some() && self.group_at(2, '{');
        if !has_keyword && !self.group_at(1, '{') {
            return Err(self.expected(match self.in_file() {
                true => "`enum`, `struct`, `const`, `type`, `assert` or `patch`",
                false => "`enum`, `struct`, `const`, `type Item`, `pity`, `assert` or `include`",
            }));
        }
        if has_keyword && self.in_file() && crate::nearest(word, ["patch"]).is_some() {
            return Err(self.expected("`patch`"));
        }
        self.expected("`enum` to pick one entry, or `struct` to roll each");
        self.at += usize::from(has_keyword);
        Ok(crate::nearest(word, ["struct"]).unwrap_or("enum"))
    }

    fn constant(&mut self, source: &mut Source) -> Parsed<()> {
        let name = self.word("the name of the constant")?;
        if self.punct_at(0, ":") {
            let start = self.span();
            self.skip_until(|next| next.punct_at(0, "=") || next.punct_at(0, ";"));
            let message = format!("a constant here has no type: write `const {} = ..;`", name.text);
            self.report.error(start.to(self.previous()), message);
        }
        let value =
            if self.eat("=") { self.open_odds() } else { Err(self.expected("`=` and a number")) };
        let outcome = value.as_ref().map(drop).map_err(|_| Reported);
        source.consts.push(Const { value: value.unwrap_or(Odds::invalid(name.span)), name });
        outcome
    }

    fn item_type(&mut self, span: Span, source: &mut Source) -> Parsed<()> {
        if !(self.eat_word("Item") && self.eat("=")) {
            let message =
                "the only type to declare is the items': write `type Item = crate::Item;`";
            return Err(self.report.error(span, message));
        }
        let path = self.rust_type(RustForm::Type, "the path of your item type")?;
        if let Some(first) = &source.item_type {
            let message = "one `loot_table!` has one item type: remove one, or split it in two";
            let label = "the first item type is here";
            return Err(self.report.conflict(path.span, message, first.span, label));
        }
        source.item_type = Some(path);
        Ok(())
    }
}
