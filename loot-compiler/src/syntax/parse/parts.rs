//! The parts of an entry that data files spell just as inline tables do.

use super::{Parsed, Parser, RustForm};
use crate::diagnostic::quoted;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Amount, EnumType, Expr, ExprForm, Odds, OddsForm, Param, Rolls, Unique};

impl Parser<'_> {
    /// `60`, `2%`, `1/128` or `rest`, with expressions in parentheses.
    pub(super) fn odds(&mut self) -> Parsed<Odds> {
        self.odds_of(Self::operand)
    }

    /// Odds whose numbers are each read by `operand`.
    pub(super) fn odds_of(&mut self, operand: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Odds> {
        let start = self.span();
        let form = if self.eat_word("rest") {
            OddsForm::Rest
        } else {
            if !self.starts_operand() {
                return Err(self.expected(
                    "odds: a weight like `60`, a chance like `2%` or `1/128`, or `rest`",
                ));
            }
            let first = operand(self)?;
            if self.eat("%") {
                OddsForm::Percent(first)
            } else if self.eat("/") {
                OddsForm::Fraction(Box::new([first, operand(self)?]))
            } else {
                OddsForm::Plain(first)
            }
        };
        Ok(Odds { form, span: start.to(self.previous()) })
    }

    pub(super) fn starts_operand(&self) -> bool {
        use TokenKind::{Number, Open, Punct, Word};
        matches!(self.peek(0), Some(Number(_) | Word(_) | Open('(' | '[', _) | Punct('-')))
    }

    /// Odds that end at a `;` or with their value, so that a weight needs no parentheses.
    pub fn open_odds(&mut self) -> Parsed<Odds> {
        let start = self.at;
        while self.eat("-") {}
        self.bump();
        while self.group_at(0, '(') || self.group_at(0, '[') {
            self.bump();
        }
        let is_sum = !self.done() && !["%", "/", ";"].iter().any(|end| self.punct_at(0, end));
        self.at = start;
        if !is_sum {
            return self.odds();
        }
        self.expression().map(Odds::plain)
    }

    /// `3`, `1..=5` or `2d6 + luck`.
    pub fn amount(&mut self) -> Parsed<Amount> {
        let Expr { form, span } = self.expression()?;
        if let Some(message) = form.dashed_advice() {
            return Err(self.report.error(span, message));
        }
        Ok(match form {
            ExprForm::Range(ends) => {
                let [low, high] = *ends;
                Amount { low, high: Some(high), span }
            }
            form => Amount { low: Expr { form, span }, high: None, span },
        })
    }

    /// `3`, `0..=2`, `3 unique` or `3 unique items`.
    pub fn rolls(&mut self) -> Parsed<Rolls> {
        if self.word_at(0) == Some("unique") {
            return Err(self.expected("the number of picks first, as in `[3 unique]`"));
        }
        let count = self.amount()?;
        if !self.eat_word("unique") {
            return Ok(Rolls { count, unique: None });
        }
        let unique = if self.eat_word("items") { Unique::Items } else { Unique::Entries };
        if self.word_at(0).is_some() {
            return Err(self.expected("the rolls to end in `unique` or `unique items`"));
        }
        Ok(Rolls { count, unique: Some(unique) })
    }

    /// `luck: i32`, or `luck: i32 in -3..=10`.
    pub fn param(&mut self) -> Parsed<Param> {
        let name = self.word("a parameter, like `luck: i32`")?;
        let written_type = if self.eat(":") {
            self.rust_type(RustForm::Path, "a type: an integer, `bool` or a fieldless enum")
        } else {
            let message =
                format!("{} needs a type: write `{}: i32`", quoted(&name.text), name.text);
            Err(self.report.error(name.span, message))
        };
        let read = written_type.and_then(|written_type| Ok((written_type, self.param_range()?)));
        let (written_type, range) = read.ok().unzip();
        self.skip_until(|next| next.punct_at(0, ","));
        Ok(Param { name, written_type, range: range.flatten() })
    }

    /// What follows a parameter's type.
    fn param_range(&mut self) -> Parsed<Option<Box<[Expr; 2]>>> {
        let mut range = None;
        if self.eat_word("in") {
            let Expr { form: ExprForm::Range(ends), .. } = self.expression()? else {
                let message = "`in` takes a range, as in `luck: i32 in -3..=10`";
                return Err(self.report.error(self.previous(), message));
            };
            range = Some(ends);
        }
        match self.done() || self.punct_at(0, ",") {
            true => Ok(range),
            false if range.is_some() => Err(self.expected("`,` after the parameter's range")),
            false => Err(self.expected("`,` after the parameter's type")),
        }
    }

    /// `Biome = Ocean | Jungle`, after the word `type`.
    pub fn enum_type(&mut self) -> Parsed<EnumType> {
        let name = self.word("the name of the type, as in `type Biome = Ocean | Jungle`")?;
        if !self.eat("=") {
            return Err(self.expected("`=` and the variants, as in `type Biome = Ocean | Jungle`"));
        }
        let mut variants = Vec::new();
        self.eat("|");
        while variants.is_empty() || self.eat("|") {
            variants.push(self.word("a variant, as in `type Biome = Ocean | Jungle`")?);
        }
        if self.punct_at(0, ",") && self.word_at(1).is_some() {
            return Err(self.expected("`|` between the variants"));
        }
        Ok(EnumType { name, variants })
    }

    /// The arguments after a table's name, if any.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        if !self.group_at(0, '(') {
            return Ok(Vec::new());
        }
        self.group(|inside| inside.separated(Self::argument))
    }

    /// An expression, or `..`.
    pub fn argument(&mut self) -> Parsed<Expr> {
        let (start, is_alone) = (self.span(), self.peek(2).is_none() || self.punct_at(2, ","));
        if is_alone && self.eat("..") {
            return Ok(Expr { form: ExprForm::Remaining, span: start.to(self.previous()) });
        }
        self.expression()
    }
}
