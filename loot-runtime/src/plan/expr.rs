//! Expressions over a table's parameters.

use core::convert::Infallible;

use rand_core::{Rng, TryRng};

use super::record::record;
use super::{Frame, List, MAX_PARAMS, Plan, Ref};
use crate::sample::{Ratio, binomial, dice, uniform};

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
        /// Whether the parameter at `index` is at least `low`, and at most `span` more. Most guards
        /// are this one step.
        Test(index: u8, low: i32, span: u32),
        /// An operator and its operands.
        Apply(op: Op, left: Ref<Expr>, right: Ref<Expr>),
        /// `if condition { then } else { otherwise }`.
        If(condition: Ref<Expr>, then: Ref<Expr>, otherwise: Ref<Expr>),
        /// `[list][index]`. See [`place_in_list`].
        Lookup(index: Ref<Expr>, list: List<Expr>),
        /// `value in low..=high`.
        Within(value: Ref<Expr>, low: Ref<Expr>, high: Ref<Expr>),
        /// The random term `low..=high`. Only an [`Amount::Formula`](super::Amount) has such terms.
        Range(low: Ref<Expr>, high: Ref<Expr>),
        /// The random term `dice(count, sides)`.
        Dice(count: Ref<Expr>, sides: Ref<Expr>),
        /// The random term `binomial(tries, numerator/denominator)`.
        Binomial(tries: Ref<Expr>, numerator: Ref<Expr>, denominator: Ref<Expr>),
    }
}

/// Which of the `len` elements of a list an index gives. One past either end gives that end.
#[inline(always)]
pub fn place_in_list(index: i64, len: usize) -> usize {
    index.clamp(0, len as i64 - 1) as usize
}

/// The value of `value in low..=high`.
#[inline(always)]
pub fn within(value: i64, low: i64, high: i64) -> i64 {
    (low..=high).contains(&value).into()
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
    /// The value of an expression that has no random term.
    #[inline(always)]
    pub fn evaluate(&self, expr: Ref<Expr>, args: &[i64]) -> i64 {
        self.draw_value(&mut NoWords, expr, args)
    }

    /// The value of any expression. Its terms are drawn from left to right.
    #[inline(always)]
    fn draw_value<R: Rng + ?Sized>(&self, rng: &mut R, expr: Ref<Expr>, args: &[i64]) -> i64 {
        match self.get(expr) {
            Expr::Linear(index, factor, offset) => linear(args, index, factor, offset),
            Expr::Number(value) => value,
            Expr::Test(index, low, span) => {
                let low = i64::from(low);
                within(linear(args, index, 1, 0), low, low + i64::from(span))
            }
            _ => self.draw_compound(rng, expr, args),
        }
    }

    /// The same as [`draw_value`](Self::draw_value), behind a call.
    #[inline(never)]
    pub(super) fn draw_compound<R: Rng + ?Sized>(
        &self,
        rng: &mut R,
        expr: Ref<Expr>,
        args: &[i64],
    ) -> i64 {
        let mut value = |expr| self.draw_value(rng, expr, args);
        match self.get(expr) {
            Expr::Linear(..) | Expr::Number(_) | Expr::Test(..) => value(expr),
            Expr::Apply(op, left, right) => op.apply(value(left), value(right)),
            Expr::If(condition, then, otherwise) => {
                let chosen = if value(condition) != 0 { then } else { otherwise };
                value(chosen)
            }
            Expr::Lookup(index, list) => {
                let chosen = list.at(place_in_list(value(index), list.len()));
                value(chosen)
            }
            Expr::Within(tested, low, high) => within(value(tested), value(low), value(high)),
            Expr::Range(low, high) => draw_range(value(low), value(high), rng),
            Expr::Dice(count, sides) => draw_dice(value(count), value(sides), rng),
            Expr::Binomial(tries, numerator, denominator) => {
                draw_binomial(value(tries), value(numerator), value(denominator), rng)
            }
        }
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

// The terms are always inlined, so in a debug build each level of an expression would hold all
// their locals on the stack. These plain functions keep them out of the recursion.

fn draw_range<R: Rng + ?Sized>(low: i64, high: i64, rng: &mut R) -> i64 {
    uniform(low, high, rng)
}

fn draw_dice<R: Rng + ?Sized>(count: i64, sides: i64, rng: &mut R) -> i64 {
    dice(count, sides, rng)
}

fn draw_binomial<R: Rng + ?Sized>(tries: i64, top: i64, bottom: i64, rng: &mut R) -> i64 {
    binomial(tries, Ratio::clamped(top, bottom), rng)
}

/// The generator of an expression that draws nothing, so that there is one evaluator.
struct NoWords;

impl TryRng for NoWords {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("the checks allow random terms only in amounts")
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.try_next_u32().map(u64::from)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        self.try_next_u32().map(drop)
    }
}
