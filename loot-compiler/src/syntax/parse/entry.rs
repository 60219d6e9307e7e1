//! `#[attrs] Name (quantity) [rolls] { properties } : odds  if guard  => table`.

use super::{Parsed, Parser};
use crate::diagnostic::{Reported, printable, quoted};
use crate::limits;
use crate::syntax::TokenKind;
use crate::syntax::ast::{
    Amount, Body, Entry, Expr, Extras, Health, Kind, Name, Odds, Properties, Rolls,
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

impl Place {
    /// The braces of a named table.
    pub(super) const TABLE: Self = Self { depth: 1, in_angles: false, bare: false };
}

impl Parser<'_> {
    /// Entries up to the end of the group, or up to a `>`.
    pub(super) fn body(&mut self, kind: Kind, place: Place) -> Body {
        let mut body = Body::new(kind);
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
            match self.punct_at(0, ">") {
                true => self.error_here("this `>` closes no `table!<`: remove it"),
                false => self.expected("`,` after the entry"),
            };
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
                    return Err(self.error_here(message));
                }
            }
            let message = format!(
                "an entry starts with its name, as in `Common: 60`; a name that starts with a \
                 digit goes in quotes, as in \"{number}\""
            );
            return Err(self.error_here(message));
        }
        self.name("the name of an entry")
    }

    /// Tables nest through this function, so its parts are apart from it, to keep its frame small.
    fn entry_parts(&mut self, entry: &mut Entry, body: &mut Body, place: Place) -> Parsed<()> {
        self.quantity_and_rolls(entry);
        self.properties(entry, place)?;
        self.odds_and_guard(entry, place)?;
        self.nested_table(entry, body, place)
    }

    fn quantity_and_rolls(&mut self, entry: &mut Entry) {
        if self.group_at(0, '(') {
            let (span, amount) = (self.span(), self.enclosed(Self::amount, "`)`"));
            entry.quantity = Some(Box::new(amount.unwrap_or(Amount::invalid(span))));
        }
        if self.group_at(0, '[') {
            let (span, rolls) = (self.span(), self.enclosed(Self::rolls, "`unique` or `]`"));
            entry.rolls = Some(Box::new(rolls.unwrap_or(Rolls::invalid(span))));
        }
    }

    fn odds_and_guard(&mut self, entry: &mut Entry, place: Place) -> Parsed<()> {
        if entry.properties.is_some() && self.group_at(0, '(') {
            let message = "the quantity goes before the braces, as in `Flask(2) { Water(3) }`";
            return Err(self.error_here(message));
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
            self.error_here(message);
            self.properties(entry, place)?;
        }
        Ok(())
    }

    /// Reads an entry's braces, if they come next.
    fn properties(&mut self, entry: &mut Entry, place: Place) -> Parsed<()> {
        if !self.group_at(0, '{') {
            return Ok(());
        }
        let span = self.span();
        if place.depth == limits::DEPTH {
            entry.odds = Some(Odds::invalid(span));
            return Err(self.report.error(span, limits::too_deep()));
        }
        let inner = Place { depth: place.depth + 1, ..Place::TABLE };
        let body = self.group(|inside| inside.body(Kind::All, inner));
        entry.properties.get_or_insert(Box::new(Properties { body, span }));
        Ok(())
    }

    /// Skips broken odds or a broken guard, so that the entry still gets its payload.
    fn skip_to_later_part(&mut self, place: Place) {
        self.skip_until(|next| next.ends_odds(place));
    }

    /// Whether the next token belongs to a later part of the entry, or to no part of it.
    fn ends_odds(&mut self, place: Place) -> bool {
        self.ends_entry(place)
            || self.punct_at(0, "=>")
            || self.word_at(0) == Some("if")
            || self.starts_entry()
    }

    fn entry_odds(&mut self, name: &Name, place: Place) -> Parsed<Option<Odds>> {
        let shown = quoted(&name.text);
        if !self.eat(":") {
            let span = self.span();
            if self.punct_at(0, "=") && !self.punct_at(0, "=>")
                || self.punct_at(0, "=>") && self.is_number_at(2)
            {
                _ = self.eat("=>") || self.eat("=");
                self.report
                    .error(span.to(self.previous()), format!("the odds of {shown} follow a `:`"));
            } else if self.is_number_at(0) || self.word_at(0) == Some("rest") {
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
            self.skip_until(|next| next.ends_entry(place) || next.punct_at(0, "=>"));
            return Err(self.needs_parentheses(start, place));
        }
        if self.ends_odds(place) {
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
        self.finds_ahead(|next| next.word_at(0) == Some("else"), &|next| next.ends_entry(place))
    }

    fn guard(&mut self, place: Place) -> Parsed<Expr> {
        let start = self.at;
        let guard = self.operand()?;
        // Inside `table!<..>`, a `>` is a comparison only if a value follows it.
        let compares = self.punct_at(0, ">=") || self.punct_at(0, ">") && self.is_number_at(1);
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
}
