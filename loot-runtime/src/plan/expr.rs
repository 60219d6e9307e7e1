//! Expressions over a table's parameters.

use super::record::record;
use super::{Frame, List, MAX_PARAMS, Plan, Ref};

record! {
    /// An operator. Truth values are 0 and 1.
    enum Op {
        /// `+`
        Add,
        /// `-`
        Subtract,
        /// `*`
        Multiply,
        /// `div(a, b)`
        Divide,
        /// `min(a, b)`
        Min,
        /// `max(a, b)`
        Max,
        /// `==`, which also spells `!` and `is`
        Equal,
        /// `!=`
        NotEqual,
        /// `<`
        Less,
        /// `<=`
        LessOrEqual,
        /// `>`
        Greater,
        /// `>=`
        GreaterOrEqual,
        /// `&&`
        And,
        /// `||`
        Or,
    }
}

impl Op {
    /// Applies the operator. Arithmetic saturates, and division by zero gives 0.
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide if right == 0 => 0,
            Self::Divide => left.saturating_div(right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::And => left & right,
            Self::Or => left | right,
        }
    }
}

record! {
    /// An expression.
    enum Expr {
        /// A constant.
        Number(value: i64),
        /// The parameter at `index`, times `factor`, plus `offset`, where that cannot overflow.
        /// Most expressions of real tables are this one step.
        Linear(index: u8, factor: i32, offset: i32),
        /// An operator and its operands.
        Apply(op: Op, left: Ref<Expr>, right: Ref<Expr>),
    }
}

/// The value of an [`Expr::Linear`]. A parameter that does not exist counts as 0.
#[inline(always)]
pub(crate) fn linear(args: &[i64], index: u8, factor: i32, offset: i32) -> i64 {
    match args.get(usize::from(index)) {
        Some(arg) => arg * i64::from(factor) + i64::from(offset),
        None => offset.into(),
    }
}

impl Plan<'_> {
    /// The value of an expression.
    #[inline(always)]
    pub fn evaluate(&self, expr: Ref<Expr>, args: &[i64]) -> i64 {
        match self.get(expr) {
            Expr::Linear(index, factor, offset) => linear(args, index, factor, offset),
            Expr::Number(value) => value,
            Expr::Apply(op, left, right) => self.apply(op, left, right, args),
        }
    }

    #[inline(never)]
    fn apply(&self, op: Op, left: Ref<Expr>, right: Ref<Expr>, args: &[i64]) -> i64 {
        op.apply(self.evaluate(left, args), self.evaluate(right, args))
    }

    /// The arguments that a row passes to a named table.
    pub fn frame(&self, passed: List<Expr>, args: &[i64]) -> Frame {
        let mut frame = [0; MAX_PARAMS];
        for (index, value) in frame.iter_mut().enumerate().take(passed.len()) {
            *value = self.evaluate(passed.at(index), args);
        }
        frame
    }
}
