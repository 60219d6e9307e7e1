//! Checked expressions, and how they read.

use std::fmt;

use loot_runtime::plan::Op;

use super::Param;

/// An expression over parameters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    /// A constant. Truth values are 0 and 1.
    Number(i64),
    /// The parameter at this position.
    Param(usize),
    /// A variant of an enum parameter.
    Variant(String),
    /// An operator and its operands.
    Apply(Op, Box<[Expr; 2]>),
    /// A condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// An index, and the list that it chooses from, which is not empty.
    Lookup(Box<Expr>, Vec<Expr>),
    /// Whether the first lies from the second to the third.
    Within(Box<[Expr; 3]>),
    /// A random term. Only an amount has any.
    Random(Box<Term>),
}

/// A random term.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// `low..=high`.
    Range([Expr; 2]),
    /// `dice(count, sides)`.
    Dice([Expr; 2]),
    /// `binomial(tries, numerator/denominator)`. A constant chance is in lowest terms.
    Binomial([Expr; 3]),
}

impl Expr {
    pub(crate) fn apply(op: Op, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(op.apply(left, right)),
            (left, right) => Self::Apply(op, Box::new([left, right])),
        }
    }

    /// Its operands, from left to right as they are evaluated.
    pub fn operands(&self) -> impl Iterator<Item = &Self> {
        let (first, others): (Option<&Self>, &[Self]) = match self {
            Self::Number(_) | Self::Param(_) | Self::Variant(_) => (None, &[]),
            Self::Apply(_, sides) => (None, &**sides),
            Self::If(parts) | Self::Within(parts) => (None, &**parts),
            Self::Lookup(index, list) => (Some(index), list),
            Self::Random(term) => match &**term {
                Term::Range(parts) | Term::Dice(parts) => (None, parts),
                Term::Binomial(parts) => (None, parts),
            },
        };
        first.into_iter().chain(others)
    }

    /// Whether it has a random term.
    pub fn is_random(&self) -> bool {
        matches!(self, Self::Random(_)) || self.operands().any(Self::is_random)
    }

    /// Shows the expression with these names for its parameters.
    pub fn display<'a>(&'a self, params: &'a [Param]) -> impl fmt::Display + 'a {
        Shown(self, params)
    }
}

struct Shown<'a>(&'a Expr, &'a [Param]);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (op, sides) = match self.0 {
            Expr::Number(value) => return write!(f, "{value}"),
            Expr::Param(at) => return f.write_str(&self.1[*at].name.text),
            Expr::Variant(name) => return f.write_str(name),
            Expr::Apply(op, sides) => (op, sides),
            _ => todo!(),
        };
        let [left, right] = [Shown(&sides[0], self.1), Shown(&sides[1], self.1)];
        let sign = match op {
            Op::Divide => return write!(f, "div({left}, {right})"),
            Op::Min => return write!(f, "min({left}, {right})"),
            Op::Max => return write!(f, "max({left}, {right})"),
            Op::Equal if matches!(sides[1], Expr::Variant(_)) => "is",
            Op::Add => "+",
            Op::Subtract => "-",
            Op::Multiply => "*",
            Op::Equal => "==",
            Op::NotEqual => "!=",
            Op::Less => "<",
            Op::LessOrEqual => "<=",
            Op::Greater => ">",
            Op::GreaterOrEqual => ">=",
            Op::And => "&&",
            Op::Or => "||",
        };
        write!(f, "({left} {sign} {right})")
    }
}
