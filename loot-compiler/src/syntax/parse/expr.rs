//! Expressions, with Rust's precedence.

use loot_runtime::plan::Op;

use super::{Parsed, Parser};
use crate::diagnostic::{Reported, quoted};
use crate::limits;
use crate::numbers::Decimal;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Expr, ExprForm};

pub(super) const COMPARISONS: &[(&str, Op)] = &[
    ("==", Op::Equal),
    ("!=", Op::NotEqual),
    ("<=", Op::LessOrEqual),
    (">=", Op::GreaterOrEqual),
    ("<", Op::Less),
    (">", Op::Greater),
];

/// Loosest first.
const LEVELS: [&[(&str, Op)]; 5] = [
    &[("||", Op::Or)],
    &[("&&", Op::And)],
    COMPARISONS,
    &[("+", Op::Add), ("-", Op::Subtract)],
    &[("*", Op::Multiply)],
];

const FUNCTIONS: [(&str, Op); 3] = [("div", Op::Divide), ("min", Op::Min), ("max", Op::Max)];

fn apply(op: Op, left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr { form: ExprForm::Apply(op, Box::new([left, right])), span }
}

impl Parser<'_> {
    /// A whole expression, where something else marks its end.
    pub(crate) fn expression(&mut self) -> Parsed<Expr> {
        self.operands = 0;
        self.level(0)
    }

    /// A literal, a name, or an expression in parentheses.
    pub(super) fn operand(&mut self) -> Parsed<Expr> {
        self.operands = 0;
        self.unary()
    }

    pub(super) fn eat_operator(&mut self, operators: &[(&str, Op)]) -> Option<Op> {
        operators.iter().find(|(spelling, _)| self.eat(spelling)).map(|&(_, op)| op)
    }

    fn level(&mut self, level: usize) -> Parsed<Expr> {
        let Some(&operators) = LEVELS.get(level) else { return self.factor() };
        let compares = operators == COMPARISONS;
        let mut left = self.level(level + 1)?;
        if compares && self.eat_word("is") {
            return self.variants(left);
        }
        let mut count = 0;
        while let Some(op) = self.eat_operator(operators) {
            count += 1;
            if compares && count == 2 {
                let message = "comparisons do not chain: join two with `&&`";
                return Err(self.report.error(self.previous(), message));
            }
            left = apply(op, left, self.level(level + 1)?);
        }
        Ok(left)
    }

    fn variants(&mut self, tested: Expr) -> Parsed<Expr> {
        let mut variants = Vec::new();
        loop {
            self.count_operand()?;
            if self.punct_at(1, "::") {
                let path = self.path("a variant")?;
                let variant = path.text.rsplit("::").next().unwrap_or_default();
                let message = format!("`is` takes the variant alone: write {}", quoted(variant));
                return Err(self.report.error(path.span, message));
            }
            variants.push(self.word("a variant, as in `biome is Jungle | Swamp`")?);
            if self.punct_at(0, "||") || !self.eat("|") {
                let span = tested.span.to(self.previous());
                return Ok(Expr { form: ExprForm::Is(Box::new(tested), variants), span });
            }
        }
    }

    fn factor(&mut self) -> Parsed<Expr> {
        let start = self.at;
        let value = self.unary()?;
        if self.punct_at(0, "/") || self.punct_at(0, "%") {
            return Err(self.misplaced_chance(start));
        }
        Ok(value)
    }

    fn misplaced_chance(&mut self, start: usize) -> Reported {
        let (left, span) = (self.text_since(start), self.span());
        let message = if self.eat("/") {
            let right_start = self.at;
            self.bump();
            let right = self.text_since(right_start);
            let chance =
                if right == "100" { format!("{left}%") } else { format!("{left}/{right}") };
            format!(
                "`/` only spells a chance, outside parentheses: write {} for a chance, or {} \
                 to divide and round toward zero",
                quoted(&chance),
                quoted(&format!("div({left}, {right})")),
            )
        } else {
            "`%` only spells a chance, after the parentheses: write it like `(2 + luck)%`".into()
        };
        self.report.error(span, message)
    }

    fn count_operand(&mut self) -> Parsed<()> {
        self.operands += 1;
        if self.operands <= limits::OPERANDS {
            return Ok(());
        }
        let limit = limits::OPERANDS;
        let message = format!("this expression passes the limit of {limit} operands: simplify it");
        Err(self.report.error(self.span(), message))
    }

    fn unary(&mut self) -> Parsed<Expr> {
        self.count_operand()?;
        let start = self.span();
        let form = match self.peek(0) {
            Some(TokenKind::Punct('-')) => {
                self.bump();
                ExprForm::Negate(Box::new(self.unary()?))
            }
            Some(TokenKind::Punct('!')) => {
                self.bump();
                ExprForm::Not(Box::new(self.unary()?))
            }
            Some(TokenKind::Number(written)) => {
                self.bump();
                let number = Decimal::parse(written);
                ExprForm::Number(number.map_err(|message| self.report.error(start, message))?)
            }
            Some(TokenKind::Open('(', _)) => self.group(|inside| {
                let value = inside.level(0)?;
                inside.finish("an operator or `)`").map(|()| value.form)
            })?,
            Some(TokenKind::Word(_)) if self.punct_at(1, "::") => {
                let path = self.path("a name")?;
                let name = path.text.rsplit("::").next().unwrap_or_default();
                let message = format!(
                    "a macro cannot read {} from outside: declare `const {name} = ..;` inside \
                     this `loot_table!`, or take it as a parameter",
                    quoted(&path.text)
                );
                return Err(self.report.error(path.span, message));
            }
            Some(TokenKind::Word(word)) => {
                self.bump();
                match word.as_str() {
                    "true" | "false" => ExprForm::Bool(word == "true"),
                    _ if self.group_at(0, '(') => self.call(word)?,
                    _ => ExprForm::Name(word.clone()),
                }
            }
            _ => return Err(self.expected("a number or a name")),
        };
        Ok(Expr { form, span: start.to(self.previous()) })
    }

    fn call(&mut self, function: &str) -> Parsed<ExprForm> {
        let span = self.previous();
        let Some(&(_, op)) = FUNCTIONS.iter().find(|(name, _)| *name == function) else {
            let message = format!(
                "there is no function {}: the functions are `div`, `min` and `max`",
                quoted(function)
            );
            return Err(self.report.error(span, message));
        };
        let operands = self.group(|inside| inside.separated(|inside| inside.level(0)))?;
        let message = format!("`{function}` takes two numbers: write `{function}(a, b)`");
        let operands = operands.try_into().map_err(|_| self.report.error(span, message))?;
        Ok(ExprForm::Apply(op, operands))
    }
}
