//! The top level of an invocation or a `.loot` file.

use super::entry::Place;
use super::{Parsed, Parser, RustForm};
use crate::Span;
use crate::diagnostic::{Reported, quoted};
use crate::syntax::TokenKind;
use crate::syntax::ast::{
    Body, Const, Decoration, Expr, Extras, Health, Include, Kind, Name, Odds, Source, Table,
    Visibility,
};

const KEYWORDS: [&str; 8] =
    ["enum", "struct", "const", "type", "pity", "assert", "include", "patch"];

impl Parser<'_> {
    /// Adds a whole `loot_table!` invocation, or a whole file, to `source`.
    pub fn source(&mut self, source: &mut Source) {
        source.has_types |= !self.in_file();
        let earlier = source.tables.len();
        let mut bare = Body { kind: Kind::One, entries: Vec::new(), health: Health::Whole };
        let mut bare_span = self.done().then_some(self.origin);
        while !self.done() && !self.gives_up() {
            let start = self.at;
            let extras = self.attributes_with_inner(Some(&mut source.allowed));
            if self.done()
                && self
                    .tokens
                    .get(start + 1)
                    .is_some_and(|token| token.kind == TokenKind::Punct('!'))
            {
                break;
            }
            if !self.starts_declaration() {
                bare_span.get_or_insert(self.span());
                self.entry_and_comma(
                    extras,
                    &mut bare,
                    Place { depth: 1, in_angles: false, bare: true },
                );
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
            let table = Table {
                cap: None,
                name,
                decoration: Decoration::default(),
                allowed: Vec::new(),
                params: Vec::new(),
                body: bare,
            };
            source.tables.insert(earlier, table);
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

    fn skip_declaration(&mut self) {
        while !self.done() {
            let is_last = self.punct_at(0, ";") || self.group_at(0, '{');
            self.bump();
            if is_last {
                return;
            }
        }
    }

    fn declaration(&mut self, extras: Extras, source: &mut Source) -> Parsed<()> {
        let misplaced = [
            extras.pity.first().map(|pity| pity.span),
            extras.ident.map(|ident| ident.span),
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
        match keyword {
            "enum" => return self.table(Kind::One, decoration, allowed, source),
            "struct" => return self.table(Kind::All, decoration, allowed, source),
            "patch" => return self.patch(source),
            "const" => self.constant(source)?,
            "type" => self.item_type(span, source)?,
            "pity" => self.pity_state(decoration, source)?,
            "assert" => source.assertions.push(self.assertion()?),
            _ if matches!(self.peek(0), Some(TokenKind::Text(_))) => {
                source.includes.push(Include { path: self.name("a path")?, allowed })
            }
            _ => {
                return Err(
                    self.expected("a path in quotes, as in `include \"assets/loot.json\";`")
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

    /// Reads `first enum`, or a slip for it.
    fn first_match(&mut self) -> Option<Kind> {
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

    /// The next keyword. Before a table's body, a missing or misspelt one is taken for the nearest.
    fn keyword(&mut self) -> Parsed<&'static str> {
        if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| self.eat_word(keyword)) {
            return Ok(keyword);
        }
        let word = self.word_at(0).unwrap_or_default();
        let has_keyword = self.word_at(1).is_some() && self.group_at(2, '{');
        if !has_keyword && !self.group_at(1, '{') {
            return Err(self.expected(match self.in_file() {
                true => "`enum`, `struct`, `const`, `assert` or `patch`",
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

    fn table(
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
        let place = Place { depth: 1, in_angles: false, bare: false };
        let body = if self.group_at(0, '{') {
            self.within_table(&name, |parser| parser.group(|inside| inside.body(kind, place)))
        } else {
            self.expected(&format!("`{{` and the entries of {}", quoted(&name.text)));
            self.skip_declaration();
            Body { kind, entries: Vec::new(), health: Health::Lost }
        };
        if self.word_at(0) == Some("cap") && matches!(self.peek(1), Some(TokenKind::Number(_))) {
            cap = self.late_cap();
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
            while !self.done() && !self.group_at(0, '{') && !self.punct_at(0, ";") {
                self.bump();
            }
            Expr::invalid(span)
        }))
    }

    fn late_cap(&mut self) -> Option<Expr> {
        let message = "a cap goes before the entries, as in `struct Boss cap 6 { .. }`";
        self.report.error(self.span(), message);
        self.bump();
        self.operand().ok()
    }

    fn constant(&mut self, source: &mut Source) -> Parsed<()> {
        let name = self.word("the name of the constant")?;
        if self.punct_at(0, ":") {
            let start = self.span();
            while !self.done() && !self.punct_at(0, "=") && !self.punct_at(0, ";") {
                self.bump();
            }
            let message = format!("a constant here has no type: write `const {} = ..;`", name.text);
            self.report.error(start.to(self.previous()), message);
        }
        let value =
            if self.eat("=") { self.open_odds() } else { Err(self.expected("`=` and a number")) };
        let outcome = value.as_ref().map(|_| ()).map_err(|reported| *reported);
        let value = value.unwrap_or_else(|Reported| Odds::invalid(name.span));
        source.consts.push(Const { name, value });
        outcome
    }

    fn item_type(&mut self, span: Span, source: &mut Source) -> Parsed<()> {
        if !(self.eat_word("Item") && self.eat("=")) {
            return Err(self.report.error(
                span,
                "the only type to declare is the items': write `type Item = crate::Item;`",
            ));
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
