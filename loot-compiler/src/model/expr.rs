//! Checked expressions.

use loot_runtime::plan::{Op, place_in_list, within};

use super::{Interval, Param, ParamKind, Region};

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
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Self> {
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

    /// Its value at these arguments, where `variant` gives the number that stands for a variant.
    /// A missing argument is 0. `None` if it meets a random term.
    pub(crate) fn value(&self, args: &[i64], variant: &dyn Fn(&str) -> i64) -> Option<i64> {
        let value = |expr: &Self| expr.value(args, variant);
        Some(match self {
            Self::Number(number) => *number,
            Self::Param(at) => args.get(*at).copied().unwrap_or(0),
            Self::Variant(name) => variant(name),
            Self::Apply(op, sides) => op.apply(value(&sides[0])?, value(&sides[1])?),
            Self::If(parts) => value(&parts[if value(&parts[0])? != 0 { 1 } else { 2 }])?,
            Self::Lookup(index, list) => value(&list[place_in_list(value(index)?, list.len())])?,
            Self::Within(parts) => within(value(&parts[0])?, value(&parts[1])?, value(&parts[2])?),
            Self::Random(_) => return None,
        })
    }

    /// Bounds on its value as part of an amount, for all the arguments that `params` take.
    pub(crate) fn interval(&self, params: &[Param]) -> Interval {
        Region::of_amounts(params).bounds(self)
    }

    /// Whether it is a comparison, a range test, `&&` or `||`.
    pub(super) fn is_test(&self) -> bool {
        use Op::{Add, Divide, Max, Min, Multiply, Subtract};
        match self {
            Self::Apply(op, _) => !matches!(op, Add | Subtract | Multiply | Divide | Min | Max),
            _ => matches!(self, Self::Within(_)),
        }
    }

    /// Whether it is `part`, or has that among its operands at any depth.
    pub(crate) fn contains(&self, part: &Self) -> bool {
        self == part || self.operands().any(|operand| operand.contains(part))
    }

    /// An argument as it was written, without the clamp to its parameter's range that the checker adds.
    pub fn unclamped(&self, param: &Param) -> &Self {
        fn inside(expr: &Expr, clamp: Op, limit: i64) -> Option<&Expr> {
            let Expr::Apply(op, sides) = expr else { return None };
            (*op == clamp && sides[1] == Expr::Number(limit)).then_some(&sides[0])
        }
        let ParamKind::Integer(min, max) = param.kind else { return self };
        inside(self, Op::Max, min).and_then(|inner| inside(inner, Op::Min, max)).unwrap_or(self)
    }

    /// An argument without the clamps to its parameter's type that the caller's `params` never meet.
    pub(crate) fn without_idle_clamps(&self, params: &[Param]) -> &Self {
        let Self::Apply(op @ (Op::Min | Op::Max), sides) = self else { return self };
        let (inner @ Self::Param(at), Self::Number(limit)) =
            (sides[0].without_idle_clamps(params), &sides[1])
        else {
            return self;
        };
        match params[*at].kind {
            ParamKind::Integer(min, max)
                if [min, max].iter().all(|&end| op.apply(end, *limit) == end) =>
            {
                inner
            }
            _ => self,
        }
    }

    /// Whether it has a random term.
    pub(crate) fn is_random(&self) -> bool {
        matches!(self, Self::Random(_)) || self.operands().any(Self::is_random)
    }
}

impl From<Term> for Expr {
    fn from(term: Term) -> Self {
        Self::Random(Box::new(term))
    }
}
