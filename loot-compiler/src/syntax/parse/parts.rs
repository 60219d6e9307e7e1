//! The parts of an entry that data files spell just as inline tables do.

use super::{Parsed, Parser, RustForm};
use crate::diagnostic::quoted;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Amount, Expr, ExprForm, Odds, OddsForm, Param, Rolls};

/// The last value of `low..high` as Rust reads it, unless that range is empty.
fn before(low: &Expr, high: &Expr, high_text: &str) -> Option<String> {
    let whole =
        |end: &Expr| if let ExprForm::Number(number) = end.form { number.to_i64() } else { None };
    match whole(high) {
        Some(high) => (high > whole(low).unwrap_or(0)).then(|| (high - 1).to_string()),
        None => Some(format!("({high_text} - 1)")),
    }
}

impl Parser<'_> {
    /// `60`, `2%`, `1/128` or `rest`, with expressions in parentheses.
    pub(super) fn odds(&mut self) -> Parsed<Odds> {
        let start = self.span();
        let form = if self.eat_word("rest") {
            OddsForm::Rest
        } else {
            if !self.starts_operand() {
                return Err(self.expected(
                    "odds: a weight like `60`, a chance like `2%` or `1/128`, or `rest`",
                ));
            }
            let first = self.operand()?;
            if self.eat("%") {
                OddsForm::Percent(first)
            } else if self.eat("/") {
                OddsForm::Fraction(Box::new([first, self.operand()?]))
            } else {
                OddsForm::Plain(first)
            }
        };
        Ok(Odds { form, span: start.to(self.previous()) })
    }

    pub(super) fn starts_operand(&self) -> bool {
        use TokenKind::{Number, Open, Punct, Word};
        matches!(self.peek(0), Some(Number(_) | Word(_) | Open('(', _) | Punct('-')))
    }

    /// Odds that end at a `;` or with their value, so that a weight needs no parentheses.
    pub(crate) fn open_odds(&mut self) -> Parsed<Odds> {
        let start = self.at;
        while self.eat("-") {}
        self.bump();
        let is_sum = !self.done() && !["%", "/", ";"].iter().any(|end| self.punct_at(0, end));
        self.at = start;
        if !is_sum {
            return self.odds();
        }
        let weight = self.expression()?;
        Ok(Odds { span: weight.span, form: OddsForm::Plain(weight) })
    }

    /// `3` or `1..=5`.
    pub(crate) fn amount(&mut self) -> Parsed<Amount> {
        let (start, span) = (self.at, self.span());
        let low = self.expression()?;
        let low_text = self.text_since(start);
        let high = if self.eat("..=") {
            Some(self.expression()?)
        } else if self.eat("..") {
            let is_inclusive = self.punct_at(0, ".");
            while self.eat(".") {}
            let high_start = self.at;
            let high = if self.starts_operand() { Some(self.expression()?) } else { None };
            let message = match high {
                Some(high) => {
                    let high_text = self.text_since(high_start);
                    let range = |top: &str| quoted(&format!("{low_text}..={top}"));
                    match before(&low, &high, &high_text).filter(|_| !is_inclusive) {
                        Some(top) => format!(
                            "a range names its top value: write {} to stop before {high_text}, or {} to include it",
                            range(&top),
                            range(&high_text)
                        ),
                        None => format!("a range names its top value: write {}", range(&high_text)),
                    }
                }
                None => format!("a range needs a top value: write it like `{low_text}..=9`"),
            };
            return Err(self.report.error(span.to(self.previous()), message));
        } else {
            None
        };
        if let (None, Some((from, to))) = (&high, low.form.dashed_numbers()) {
            let advice = match from.to_i64().zip(to.to_i64()).filter(|(from, to)| from > to) {
                Some((from, to)) => {
                    format!("write `{}`, or for a range, `{to}..={from}`", from - to)
                }
                None => format!("for a range, write `{from}..={to}`"),
            };
            let message = format!("`{from}-{to}` is a subtraction: {advice}");
            return Err(self.report.error(low.span, message));
        }
        Ok(Amount { low, high, span: span.to(self.previous()) })
    }

    /// `3`, `0..=2` or `3 unique`.
    pub(crate) fn rolls(&mut self) -> Parsed<Rolls> {
        if self.word_at(0) == Some("unique") {
            return Err(self.expected("the number of picks first, as in `[3 unique]`"));
        }
        Ok(Rolls { count: self.amount()?, unique: self.eat_word("unique") })
    }

    /// `luck: i32`.
    pub(crate) fn param(&mut self) -> Parsed<Param> {
        let name = self.word("a parameter, like `luck: i32`")?;
        let written_type = if self.eat(":") {
            self.rust_type(RustForm::Path, "a type: an integer, `bool` or a fieldless enum")
        } else {
            let message =
                format!("{} needs a type: write `{}: i32`", quoted(&name.text), name.text);
            Err(self.report.error(name.span, message))
        };
        let ends = self.done() || self.punct_at(0, ",");
        let written_type = match written_type {
            Ok(_) if !ends => Err(self.expected("`,` after the parameter's type")),
            read => read,
        };
        while !self.done() && !self.punct_at(0, ",") {
            self.bump();
        }
        Ok(Param { name, written_type: written_type.ok() })
    }

    /// The arguments after a table's name, if any.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        if !self.group_at(0, '(') {
            return Ok(Vec::new());
        }
        self.group(|inside| inside.separated(Self::expression))
    }
}
