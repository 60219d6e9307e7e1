//! `#[attrs] Name (quantity) [rolls] { properties } : odds  if guard  => table`.

use super::{Parsed, Parser, RustForm};
use crate::diagnostic::{Reported, printable, quoted};
use crate::limits;
use crate::syntax::TokenKind;
use crate::syntax::ast::{
    Amount, Body, Entry, Expr, Extras, Health, Kind, Name, Nested, Odds, Properties, Rolls,
};

/// Where a list of entries stands.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// How many tables enclose the entries.
    pub(super) depth: usize,
    /// Whether a `>` ends the list.
    pub(super) in_angles: bool,
    /// Whether declarations may stand between the entries.
    pub(super) bare: bool,
}

impl Parser<'_> {
    /// Entries up to the end of the group, or up to a `>`.
    pub(super) fn body(&mut self, kind: Kind, place: Place) -> Body {
        let mut body = Body { kind, entries: Vec::new(), health: Health::Whole };
        while !self.ends_list(place) {
            if self.gives_up() {
                (self.at, body.health) = (self.end, Health::Lost);
                break;
            }
            let extras = self.attributes();
            self.entry_and_comma(extras, &mut body, place);
        }
        body
    }

    fn ends_list(&self, place: Place) -> bool {
        self.done() || place.in_angles && self.punct_at(0, ">")
    }

    fn ends_entry(&self, place: Place) -> bool {
        self.ends_list(place) || self.punct_at(0, ",") || self.punct_at(0, ";")
    }

    /// Whether the next tokens can only be a further entry, as after a forgotten `,`.
    fn starts_entry(&mut self) -> bool {
        let start = self.at;
        let named = self.is_name_at(0);
        self.bump();
        while named && matches!(self.peek(0), Some(TokenKind::Open(..))) {
            self.bump();
        }
        let has_odds = self.punct_at(0, ":") && !self.punct_at(0, "::");
        self.at = start;
        self.punct_at(0, "#") || named && has_odds
    }

    pub(super) fn entry_and_comma(&mut self, extras: Extras, body: &mut Body, place: Place) {
        let (errors, mark, index) =
            (self.report.error_count(), self.report.mark(), body.entries.len());
        self.entries += 1;
        let read = self.entry_name().and_then(|name| {
            let mut entry = Entry { extras: Some(Box::new(extras)), ..Entry::named(name) };
            let read = self.entry_parts(&mut entry, body, place);
            body.entries.push(entry);
            read
        });
        let is_named = self.is_name_at(0);
        if read.is_err() {
            self.skip_entry(place);
        } else if !self.ends_entry(place) && (is_named || self.starts_entry()) {
            let excused =
                self.report.error_count() != errors || place.bare && self.starts_declaration();
            if !excused {
                self.report.error(self.previous(), "missing `,` after this entry");
            }
        } else if !self.ends_entry(place) {
            self.stray_token();
            self.skip_entry(place);
        }
        if !self.eat(",") && self.eat(";") && !place.bare {
            self.report.error(self.previous(), "entries are separated by `,`, not `;`");
        }
        if self.report.error_count() != errors {
            body.health = body.health.max(Health::Damaged);
            if let Some((table, entry)) = self.table.as_ref().zip(body.entries.get(index)) {
                self.report.attribute(mark, table, Some(&entry.name.text));
            }
        }
    }

    fn stray_token(&mut self) -> Reported {
        match self.peek(0) {
            Some(TokenKind::Punct('>')) => {
                self.report.error(self.span(), "this `>` closes no `table!<`: remove it")
            }
            _ => self.expected("`,` after the entry"),
        }
    }

    /// Moves to the `,` or `>` that ends a broken entry.
    fn skip_entry(&mut self, place: Place) {
        let mut open_angles = 0usize;
        while !self.done() && (open_angles > 0 || !self.ends_entry(place)) {
            if self.eat("!<") {
                open_angles += 1;
            } else if self.eat(">") {
                open_angles = open_angles.saturating_sub(1);
            } else if !self.eat("=>") {
                self.bump();
            }
        }
    }

    fn entry_name(&mut self) -> Parsed<Name> {
        if let Some(TokenKind::Number(number)) = self.peek(0) {
            let before =
                self.tokens[self.at.saturating_sub(2)..self.at].iter().map(|token| &token.kind);
            if let [TokenKind::Number(first), TokenKind::Punct(',')] =
                before.collect::<Vec<_>>()[..]
            {
                if !self.punct_at(1, ":") && self.word_at(1).is_none_or(|word| word == "if") {
                    let message = format!(
                        "a `,` ends an entry: if this is one number, write `{first}_{number}` for thousands or `{first}.{number}` for decimals; \
                         a further entry starts with its name"
                    );
                    return Err(self.report.error(self.span(), message));
                }
            }
            let message = format!(
                "an entry starts with its name, as in `Common: 60`; a name that starts with a \
                 digit goes in quotes, as in \"{number}\""
            );
            return Err(self.report.error(self.span(), message));
        }
        self.name("the name of an entry")
    }

    fn entry_parts(&mut self, entry: &mut Entry, body: &mut Body, place: Place) -> Parsed<()> {
        if self.group_at(0, '(') {
            let span = self.span();
            let range = self.group(|inside| {
                inside.amount().and_then(|range| inside.finish("`)`").map(|()| range))
            });
            entry.quantity = Some(Box::new(range.unwrap_or_else(|_| Amount::invalid(span))));
        }
        if self.group_at(0, '[') {
            let span = self.span();
            let rolls = self.group(|inside| {
                let rolls = inside.rolls()?;
                inside.finish("`unique` or `]`").map(|()| rolls)
            });
            let invalid = |_| Rolls { count: Amount::invalid(span), unique: false };
            entry.rolls = Some(Box::new(rolls.unwrap_or_else(invalid)));
        }
        self.properties(entry, place)?;
        if entry.properties.is_some() && self.group_at(0, '(') {
            let message = "the quantity goes before the braces, as in `Flask(2) { Water(3) }`";
            return Err(self.report.error(self.span(), message));
        }
        match self.entry_odds(&entry.name, place) {
            Ok(odds) => entry.odds = odds,
            Err(Reported) => {
                entry.odds = Some(Odds::invalid(entry.name.span));
                self.skip_to_later_part(place);
            }
        }
        if self.eat_word("if") {
            let guard = self.guard(place).unwrap_or_else(|Reported| {
                self.skip_to_later_part(place);
                Expr::invalid(entry.name.span)
            });
            entry.guard = Some(Box::new(guard));
        }
        if self.group_at(0, '{') {
            let message = if entry.properties.is_some() {
                "an entry has one pair of braces: put all its properties in the first"
            } else {
                "properties go before the odds and the guard, as in `Sword { Damage(5) }: 10`"
            };
            self.report.error(self.span(), message);
            self.properties(entry, place)?;
        }
        if self.punct_at(0, "->") || self.word_at(0).is_some() && self.punct_at(1, "!") {
            self.report.error(self.span(), "a nested table follows `=>`");
            self.eat("->");
        } else if !self.eat("=>") {
            return Ok(());
        }
        entry.nested = Some(Box::new(Nested::Invalid));
        entry.nested = Some(Box::new(self.nested(body, place)?));
        if self.eat_word("if") {
            let message = "the guard goes before `=>`, as in `Rare: 5 if deep => Gem`";
            return Err(self.report.error(self.previous(), message));
        }
        if self.group_at(0, '[') {
            let message = "the rolls go after the entry's name, as in `Gems[3]: 5 => Gem`";
            return Err(self.report.error(self.span(), message));
        }
        if self.group_at(0, '{') {
            let message =
                "properties follow an item, and this entry is a table: put the braces on its items";
            return Err(self.report.error(self.span(), message));
        }
        if self.word_at(0) == Some("cap") && matches!(self.peek(1), Some(TokenKind::Number(_))) {
            let message = "a cap belongs to a named table: declare one like `struct Items cap 6 { .. }`, and roll that here";
            return Err(self.report.error(self.span(), message));
        }
        Ok(())
    }

    /// Reads the braces after an item, if they come next.
    fn properties(&mut self, entry: &mut Entry, place: Place) -> Parsed<()> {
        if !self.group_at(0, '{') {
            return Ok(());
        }
        let span = self.span();
        if place.depth == limits::DEPTH {
            entry.odds = Some(Odds::invalid(span));
            return Err(self.report.error(span, limits::too_deep()));
        }
        let inner = Place { depth: place.depth + 1, in_angles: false, bare: false };
        let body = self.group(|inside| inside.body(Kind::All, inner));
        entry.properties.get_or_insert(Box::new(Properties { body, span }));
        Ok(())
    }

    /// Skips broken odds or a broken guard, so that the entry still gets its payload.
    fn skip_to_later_part(&mut self, place: Place) {
        while !self.ends_entry(place)
            && !self.punct_at(0, "=>")
            && self.word_at(0) != Some("if")
            && !self.starts_entry()
        {
            self.bump();
        }
    }

    fn entry_odds(&mut self, name: &Name, place: Place) -> Parsed<Option<Odds>> {
        let shown = quoted(&name.text);
        let is_number =
            |parser: &Self, ahead| matches!(parser.peek(ahead), Some(TokenKind::Number(_)));
        if !self.eat(":") {
            let span = self.span();
            if self.punct_at(0, "=") && !self.punct_at(0, "=>")
                || self.punct_at(0, "=>") && is_number(self, 2)
            {
                _ = self.eat("=>") || self.eat("=");
                self.report
                    .error(span.to(self.previous()), format!("the odds of {shown} follow a `:`"));
            } else if is_number(self, 0) || self.word_at(0) == Some("rest") {
                self.report.error(span, format!("missing `:` between {shown} and its odds"));
            } else if let Some(word) =
                self.word_at(0).filter(|_| self.punct_at(1, ":") && self.word_at(0) != Some("if"))
            {
                let message = format!(
                    "missing `,` after {shown}; or, for a name with a space, write \"{} {word}\" in quotes",
                    printable(&name.text)
                );
                return Err(self.report.error(name.span, message));
            } else {
                return Ok(None);
            }
        }
        if self.word_at(0) == Some("if") && self.has_else(place) {
            let start = self.at;
            while !self.ends_entry(place) && !self.punct_at(0, "=>") {
                self.bump();
            }
            return Err(self.needs_parentheses(start, place));
        }
        if self.ends_entry(place)
            || self.punct_at(0, "=>")
            || self.word_at(0) == Some("if")
            || self.starts_entry()
        {
            let message = format!(
                "{shown} has no odds after its `:`: write a weight like `10`, a chance like `2%`, or `rest`"
            );
            return Err(self.report.error(name.span.to(self.previous()), message));
        }
        let start = self.at;
        let odds = self.odds()?;
        if ["+", "-", "*", "/"].iter().any(|operator| self.punct_at(0, operator))
            && !self.punct_at(0, "->")
        {
            return Err(self.needs_parentheses(start, place));
        }
        Ok(Some(odds))
    }

    /// Whether an `else` follows in this entry, so that its `if` starts no guard.
    fn has_else(&mut self, place: Place) -> bool {
        self.finds_ahead(
            |parser| parser.word_at(0) == Some("else"),
            |parser| parser.ends_entry(place),
        )
    }

    fn guard(&mut self, place: Place) -> Parsed<Expr> {
        let start = self.at;
        let guard = self.operand()?;
        // Inside `table!<..>`, a `>` is a comparison only if a value follows it.
        let compares = self.punct_at(0, ">=")
            || self.punct_at(0, ">") && matches!(self.peek(1), Some(TokenKind::Number(_)));
        let goes_on =
            ["<", "==", "!=", "&", "|", "+", "*"].iter().any(|operator| self.punct_at(0, operator));
        if compares
            || goes_on
            || matches!(self.word_at(0), Some("is" | "in"))
            || !place.in_angles && self.punct_at(0, ">")
        {
            self.eat(">");
            return Err(self.needs_parentheses(start, place));
        }
        Ok(guard)
    }

    fn needs_parentheses(&mut self, start: usize, place: Place) -> Reported {
        self.skip_to_later_part(place);
        let span = self.tokens[start].span.to(self.previous());
        self.report.error(
            span,
            "anything but a literal or a name goes in parentheses: put `(` and `)` around this",
        )
    }

    fn nested(&mut self, parent: &mut Body, place: Place) -> Parsed<Nested> {
        let what = "a table: `table!<..>`, `all!<..>`, `first!<..>` or a table's name";
        let opens = self.punct_at(1, "!") || self.punct_at(1, "<");
        let kind = match self.word_at(0) {
            Some("table") if opens => Kind::One,
            Some("all") if opens => Kind::All,
            Some("first") if opens => Kind::First,
            _ if opens => return Err(self.expected(what)),
            _ if self.punct_at(0, "::") || self.punct_at(1, "::") => {
                if self.in_file() {
                    return Err(self.refuse_path(what));
                }
                let path = self.rust_type(RustForm::Path, what)?;
                return Ok(Nested::Linked(path, self.arguments()?));
            }
            _ => {
                let name = self.name(what)?;
                let span = self.span();
                let args = self.arguments().unwrap_or_else(|Reported| vec![Expr::invalid(span)]);
                return Ok(Nested::Named(name, args));
            }
        };
        self.inline(kind, parent, place)
    }

    fn inline(&mut self, kind: Kind, parent: &mut Body, place: Place) -> Parsed<Nested> {
        let (start, word) = (self.span(), self.word_at(0).unwrap_or_default());
        if place.depth == limits::DEPTH {
            return Err(self.report.error(start, limits::too_deep()));
        }
        self.bump();
        let has_bang = self.eat("!");
        let in_angles = self.eat("<");
        let span = start.to(self.previous());
        if !(has_bang && in_angles) {
            let reported =
                self.report.error(span, format!("an inline table is written `{word}!<..>`"));
            if !in_angles && !matches!(self.peek(0), Some(TokenKind::Open(..))) {
                return Err(reported);
            }
        }
        let inner = Place { depth: place.depth + 1, in_angles, bare: false };
        if !in_angles {
            return Ok(Nested::Inline(self.group(|inside| inside.body(kind, inner)), span));
        }
        let mut body = self.body(kind, inner);
        if !self.eat(">") {
            if body.health != Health::Lost {
                self.report.error(
                    span,
                    format!("this `{word}!<` is never closed: add `>` after its last entry"),
                );
            }
            // There is no telling which entries were meant for which table.
            (body.health, parent.health) = (Health::Lost, Health::Lost);
        }
        Ok(Nested::Inline(body, span))
    }
}
