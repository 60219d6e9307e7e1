//! Odds and expressions.

use loot_runtime::plan::Op;

use super::Name;
use crate::Span;
use crate::numbers::Decimal;

/// A weight, a chance or `rest`.
#[derive(Clone, Debug)]
pub struct Odds {
    /// How it is written.
    pub form: OddsForm,
    /// Where it is.
    pub span: Span,
}

impl Odds {
    /// A value with no `%` or `/`.
    pub fn plain(value: Expr) -> Self {
        Self { span: value.span, form: OddsForm::Plain(value) }
    }

    /// Stands in for odds whose error was reported.
    pub fn invalid(span: Span) -> Self {
        Self::plain(Expr::invalid(span))
    }

    pub(crate) fn parts(&self) -> &[Expr] {
        match &self.form {
            OddsForm::Plain(expr) | OddsForm::Percent(expr) => std::slice::from_ref(expr),
            OddsForm::Fraction(sides) => &**sides,
            OddsForm::Rest => &[],
        }
    }
}

/// The ways to write odds.
#[derive(Clone, Debug)]
pub enum OddsForm {
    /// A weight, or the name of a constant chance.
    Plain(Expr),
    /// `2%`.
    Percent(Expr),
    /// `1/128`.
    Fraction(Box<[Expr; 2]>),
    /// `rest`.
    Rest,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// How it is written.
    pub form: ExprForm,
    /// Where it is.
    pub span: Span,
}

impl Expr {
    /// A literal number.
    pub fn number(value: Decimal, span: Span) -> Self {
        Self { form: ExprForm::Number(value), span }
    }

    /// Stands in for an expression whose error was reported.
    pub fn invalid(span: Span) -> Self {
        Self { form: ExprForm::Invalid, span }
    }
}

/// The ways to write an expression.
#[derive(Clone, Debug)]
pub enum ExprForm {
    /// `2.5`.
    Number(Decimal),
    /// `true` or `false`.
    Bool(bool),
    /// A parameter, a constant or a variant.
    Name(String),
    /// `-value`.
    Negate(Box<Expr>),
    /// `!value`.
    Not(Box<Expr>),
    /// An operator or a function, and its two operands.
    Apply(Op, Box<[Expr; 2]>),
    /// `biome is Jungle | Swamp`.
    Is(Box<Expr>, Vec<Name>),
    /// `value in low..=high`.
    Within(Box<[Expr; 3]>),
    /// A condition and two branches.
    If(Box<[Expr; 3]>),
    /// `[10, 7, 4]`, which is never empty.
    List(Vec<Expr>),
    /// A list and an index.
    Lookup(Box<[Expr; 2]>),
    /// `low..=high`.
    Range(Box<[Expr; 2]>),
    /// The number of dice, and their sides.
    Dice(Box<[Expr; 2]>),
    /// The number of tries, and the chance of each.
    Binomial(Box<(Expr, Odds)>),
    /// `..`, as an argument: the remaining parameters, by name.
    Remaining,
    /// Stands in for an expression whose error was reported.
    Invalid,
}

impl ExprForm {
    /// The two numbers of `5-10`, which may well be meant as a range.
    pub(crate) fn dashed_numbers(&self) -> Option<(Decimal, Decimal)> {
        let Self::Apply(Op::Subtract, sides) = self else { return None };
        let [Self::Number(from), Self::Number(to)] = [&sides[0].form, &sides[1].form] else {
            return None;
        };
        Some((*from, *to))
    }

    /// The error for `5-10` where a range could stand.
    pub(crate) fn dashed_advice(&self) -> Option<String> {
        let (from, to) = self.dashed_numbers()?;
        let advice = match from.to_i64().zip(to.to_i64()).filter(|(from, to)| from > to) {
            Some((from, to)) => format!("write `{}`, or for a range, `{to}..={from}`", from - to),
            None => format!("for a range, write `{from}..={to}`"),
        };
        Some(format!("`{from}-{to}` is a subtraction: {advice}"))
    }

    /// The expressions directly inside it.
    pub(crate) fn parts(&self) -> Vec<&Expr> {
        match self {
            Self::Number(_) | Self::Bool(_) | Self::Name(_) | Self::Remaining | Self::Invalid => {
                Vec::new()
            }
            Self::Negate(inner) | Self::Not(inner) | Self::Is(inner, _) => vec![inner],
            Self::Apply(_, parts)
            | Self::Lookup(parts)
            | Self::Range(parts)
            | Self::Dice(parts) => parts.iter().collect(),
            Self::Within(parts) | Self::If(parts) => parts.iter().collect(),
            Self::List(elements) => elements.iter().collect(),
            Self::Binomial(parts) => [&parts.0].into_iter().chain(parts.1.parts()).collect(),
        }
    }
}
