//! Expressions, with Rust's precedence.

use loot_odds::target::COMPARISONS;
use loot_runtime::plan::Op;

use super::{Parsed, Parser, sides_of_die};
use crate::diagnostic::{Reported, quoted};
use crate::limits;
use crate::syntax::TokenKind;
use crate::syntax::ast::{Expr, ExprForm};

/// Loosest first.
const LEVELS: [&[(&str, Op)]; 5] = [
    &[("||", Op::Or)],
    &[("&&", Op::And)],
    COMPARISONS,
    &[("+", Op::Add), ("-", Op::Subtract)],
    &[("*", Op::Multiply)],
];

const COMPARISON: usize = 2;
pub(super) const SUM: usize = 3;
const PRODUCT: usize = 4;

fn apply(op: Op, left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    Expr { form: ExprForm::Apply(op, Box::new([left, right])), span }
}

impl Parser<'_> {
    /// A whole expression, where something else marks its end.
    pub fn expression(&mut self) -> Parsed<Expr> {
        let start = self.at;
        self.operands = 0;
        let low = self.level(0)?;
        if !self.punct_at(0, "..") {
            return Ok(low);
        }
        // Each end of an outermost range has the whole limit.
        self.operands = 0;
        self.range_from(start, low, 0)
    }

    /// A literal, a name, a call, a lookup, or an expression in parentheses.
    pub(super) fn operand(&mut self) -> Parsed<Expr> {
        self.operands = 0;
        self.unary()
    }

    pub(super) fn eat_operator(&mut self, operators: &[(&str, Op)]) -> Option<Op> {
        operators.iter().find(|(spelling, _)| self.eat(spelling)).map(|&(_, op)| op)
    }

    /// An expression whose operators are all of level `loosest` or tighter. It recurses for an
    /// operand and not for a level, so the limit on operands keeps the stack small.
    pub(super) fn level(&mut self, loosest: usize) -> Parsed<Expr> {
        let start = self.at;
        let mut left = self.unary()?;
        // The level of the operator that made `left`. No tighter one can follow.
        let mut last = LEVELS.len();
        loop {
            let may_follow = |level| (loosest..=last).contains(&level);
            if may_follow(PRODUCT) && (self.punct_at(0, "/") || self.punct_at(0, "%")) {
                return Err(self.misplaced_chance(start, loosest == 0));
            }
            if let Some(sides) = self.word_at(0).and_then(sides_of_die) {
                return Err(self.detached_die(start, sides));
            }
            let is_test = matches!(self.word_at(0), Some("is" | "in"));
            if is_test && may_follow(COMPARISON) && last != COMPARISON {
                (left, last) = (self.test(left)?, COMPARISON - 1);
                continue;
            }
            let mut levels = (0..LEVELS.len()).filter(|&level| may_follow(level));
            let Some((level, op)) =
                levels.find_map(|at| Some((at, self.eat_operator(LEVELS[at])?)))
            else {
                return Ok(left);
            };
            if level == COMPARISON && last == COMPARISON {
                let message = "comparisons do not chain: join two with `&&`";
                return Err(self.report.error(self.previous(), message));
            }
            (left, last) = (apply(op, left, self.level(level + 1)?), level);
        }
    }

    /// From the `is` or the `in` after `tested`.
    fn test(&mut self, tested: Expr) -> Parsed<Expr> {
        let is_range = self.word_at(0) == Some("in");
        self.bump();
        if is_range { self.within(tested) } else { self.variants(tested) }
    }

    fn variants(&mut self, tested: Expr) -> Parsed<Expr> {
        let mut variants = Vec::new();
        loop {
            self.count_operand()?;
            if self.punct_at(1, "::") {
                let path = self.path("a variant")?;
                let message =
                    format!("`is` takes the variant alone: write {}", quoted(path.type_name()));
                return Err(self.report.error(path.span, message));
            }
            variants.push(self.word("a variant, as in `biome is Jungle | Swamp`")?);
            if self.punct_at(0, "||") || !self.eat("|") {
                let span = tested.span.to(self.previous());
                return Ok(Expr { form: ExprForm::Is(Box::new(tested), variants), span });
            }
        }
    }

    /// The product from `start` is followed by `/` or `%`. It `is_first` if no term precedes it.
    fn misplaced_chance(&mut self, start: usize, is_first: bool) -> Reported {
        let (left, span) = (self.text_since(start), self.span());
        let is_one_operand = match self.tokens[start].kind {
            TokenKind::Open(_, close) => close + 1 == self.at,
            _ => start + 1 == self.at,
        };
        if !self.eat("/") {
            let message =
                "`%` only spells a chance, after the parentheses: write it like `(2 + luck)%`";
            return self.report.error(span, message);
        }
        let right_start = self.at;
        while self.eat("-") {}
        self.at += usize::from(self.word_at(0).is_some() && self.group_at(1, '('));
        self.bump();
        let right = self.text_since(right_start);
        let top = if is_one_operand { left.clone() } else { format!("({left})") };
        let chance = match (is_first && self.done(), right.as_str()) {
            (false, _) => "the whole sum over one denominator, like `(25 + luck)/1000`,".into(),
            (true, "100") => quoted(&format!("{top}%")),
            (true, _) => quoted(&format!("{top}/{right}")),
        };
        let message = format!(
            "`/` only spells a chance, outside parentheses: write {chance} for a chance, or {} \
             to divide and round toward zero",
            quoted(&format!("div({left}, {right})")),
        );
        self.report.error(span, message)
    }

    fn count_operand(&mut self) -> Parsed<()> {
        self.operands += 1;
        if self.operands <= limits::OPERANDS {
            return Ok(());
        }
        let limit = limits::OPERANDS;
        let message = format!("this expression passes the limit of {limit} operands: simplify it");
        Err(self.error_here(message))
    }

    pub(super) fn unary(&mut self) -> Parsed<Expr> {
        self.count_operand()?;
        let start = self.span();
        let form = match self.peek(0) {
            Some(TokenKind::Punct(sign @ ('-' | '!'))) => {
                self.bump();
                let wrap = if *sign == '-' { ExprForm::Negate } else { ExprForm::Not };
                self.unary().map(|inner| wrap(Box::new(inner)))
            }
            Some(TokenKind::Open('(', _)) => {
                self.enclosed(Self::range_or_value, "an operator or `)`").map(|value| value.form)
            }
            Some(TokenKind::Open('[', _)) => self.group(Self::list),
            Some(TokenKind::Word(_)) if self.starts_if() => self.conditional(),
            Some(TokenKind::Word(word))
                if self.group_at(1, '(') && word != "true" && word != "false" =>
            {
                self.bump();
                self.call(word)
            }
            _ => self.atom(),
        };
        self.lookups(Expr { form: form?, span: start.to(self.previous()) })
    }

    /// A literal or a name.
    fn atom(&mut self) -> Parsed<ExprForm> {
        match self.peek(0) {
            Some(TokenKind::Number(written)) => {
                self.bump();
                self.literal(written)
            }
            Some(TokenKind::Word(_)) if self.punct_at(1, "::") => {
                if self.in_file() {
                    return Err(self.refuse_path("a name"));
                }
                let path = self.path("a name")?;
                let name = path.type_name();
                let message = format!(
                    "a macro cannot read {} from outside: declare `const {name} = ..;` inside \
                     this `loot_table!`, or take it as a parameter",
                    quoted(&path.text)
                );
                Err(self.report.error(path.span, message))
            }
            Some(TokenKind::Word(word)) => {
                self.bump();
                Ok(match word.as_str() {
                    "true" | "false" => ExprForm::Bool(word == "true"),
                    _ => ExprForm::Name(word.clone()),
                })
            }
            _ => Err(self.expected("a number or a name")),
        }
    }

    fn call(&mut self, function: &str) -> Parsed<ExprForm> {
        let span = self.previous();
        let op = match function {
            "div" => Some(Op::Divide),
            "min" => Some(Op::Min),
            "max" => Some(Op::Max),
            "dice" => None,
            "binomial" => return self.group(Self::binomial),
            _ => return Err(self.unknown_function(function)),
        };
        let operands = self.group(|inside| inside.separated(Self::range_or_value))?;
        let operands = operands.try_into().map_err(|_| {
            let names = if op.is_some() { "a, b" } else { "count, sides" };
            let message = format!("`{function}` takes two numbers: write `{function}({names})`");
            self.report.error(span, message)
        })?;
        Ok(match op {
            Some(op) => ExprForm::Apply(op, operands),
            None => ExprForm::Dice(operands),
        })
    }

    fn unknown_function(&mut self, function: &str) -> Reported {
        let advice = match function {
            "if" | "IF" => "write it like `if rich { 5 } else { 1 }`",
            _ => "the functions are `div`, `min`, `max`, `dice` and `binomial`",
        };
        let message = format!("there is no function {}: {advice}", quoted(function));
        self.report.error(self.previous(), message)
    }
}
