//! `if`, lists and lookups.

use super::{Parsed, Parser};
use crate::diagnostic::quoted;
use crate::limits;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Expr, ExprForm};

impl Parser<'_> {
    /// Whether an `if` expression is next. A constant may have that name, too.
    pub(super) fn starts_if(&mut self) -> bool {
        let ends = |parser: &Self| parser.punct_at(0, ";") || parser.punct_at(0, ",");
        self.word_at(0) == Some("if")
            && (self.word_at(1).is_some_and(|word| word != "unique")
                || self.finds_ahead(|parser| parser.group_at(0, '{'), &ends))
    }

    /// `if condition { a } else { b }`, from the `if`.
    pub(super) fn conditional(&mut self) -> Parsed<ExprForm> {
        self.bump();
        let condition = self.level(0)?;
        let then = self.branch()?;
        if !self.eat_word("else") {
            let message = "an `if` needs a value for the other case: add `else { .. }`";
            return Err(self.report.error(self.previous(), message));
        }
        let otherwise = if self.word_at(0) == Some("if") { self.unary() } else { self.branch() }?;
        Ok(ExprForm::If(Box::new([condition, then, otherwise])))
    }

    fn branch(&mut self) -> Parsed<Expr> {
        if !self.group_at(0, '{') {
            return Err(self.expected("a value in braces, as in `if rich { 5 } else { 1 }`"));
        }
        self.enclosed(Self::alternative, "an operator or `}`")
    }

    /// A branch, or an element of a list.
    fn alternative(&mut self) -> Parsed<Expr> {
        if self.is_number_at(0) && (self.punct_at(1, "%") || self.punct_at(1, "/")) {
            let message = "an `if` or a list chooses a number, and the `%` or `/` of a chance goes \
                           outside: write it like `(if hard { 5 } else { 2 })%` or \
                           `1/([10, 7][fortune])`; to divide, write `div(a, b)`";
            return Err(self.error_here(message));
        }
        self.range_or_value()
    }

    /// The inside of `[10, 7, 4, 1]`.
    pub(super) fn list(&mut self) -> Parsed<ExprForm> {
        let mut elements = Vec::new();
        while !self.done() {
            if elements.len() == limits::LIST {
                let message = format!(
                    "this list passes the limit of {} elements: shorten it, and divide its index with `div`",
                    limits::LIST
                );
                return Err(self.error_here(message));
            }
            self.refuse_leading_zero()?;
            // A plain number nests nothing, so it is free, and a list can have one for each level.
            let sign = usize::from(self.punct_at(0, "-"));
            let is_plain = self.is_number_at(sign)
                && (self.peek(sign + 1).is_none() || self.punct_at(sign + 1, ","));
            let counted = is_plain.then(|| std::mem::take(&mut self.operands));
            elements.push(self.alternative()?);
            self.operands = counted.unwrap_or(self.operands);
            if !self.eat(",") {
                self.finish("`,` or `]`")?;
            }
        }
        if elements.is_empty() {
            let message = "this list is empty: give it numbers, as in `[10, 7, 4, 1][fortune]`";
            return Err(self.report.error(self.previous(), message));
        }
        Ok(ExprForm::List(elements))
    }

    /// `[1,000]` is not two elements.
    fn refuse_leading_zero(&mut self) -> Parsed<()> {
        let Some(TokenKind::Number(written)) = self.peek(0) else { return Ok(()) };
        if !matches!(written.as_bytes(), [b'0', b'0'..=b'9', ..]) {
            return Ok(());
        }
        let advice = match &self.tokens[self.at.saturating_sub(2)].kind {
            TokenKind::Number(first) => format!(
                "if it is one number with the {first} before it, write {} for thousands or {} for decimals; or else drop the zero",
                quoted(&format!("{first}_{written}")),
                quoted(&format!("{first}.{written}")),
            ),
            _ => "drop the zero".into(),
        };
        let message = format!(
            "{} has a leading zero, and in a list a `,` ends a number: {advice}",
            quoted(written)
        );
        Err(self.error_here(message))
    }

    /// `list`, with the indexes that follow it.
    pub(super) fn lookups(&mut self, mut list: Expr) -> Parsed<Expr> {
        while self.group_at(0, '[') && !matches!(list.form, ExprForm::Number(_)) {
            let index = self.enclosed(Self::range_or_value, "`]` after the index")?;
            let span = list.span.to(self.previous());
            list = Expr { form: ExprForm::Lookup(Box::new([list, index])), span };
        }
        Ok(list)
    }
}
