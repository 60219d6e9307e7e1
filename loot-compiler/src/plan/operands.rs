//! Expressions, amounts and arguments.

use loot_runtime::plan::{self, List, Op, Ref};

use super::Planner;
use crate::model::{Amount, AmountForm, Expr, Param, ParamKind, TableId, Term};

/// `factor * parameter + offset`, or with no parameter, a constant.
#[derive(Clone, Copy)]
struct Linear {
    param: Option<usize>,
    factor: i32,
    offset: i32,
}

impl Linear {
    /// With a parameter of 32 bits and coefficients of 32 bits, no step can saturate, so the
    /// folded form has the same value.
    fn of(expr: &Expr, params: &[Param]) -> Option<Self> {
        let (op, [left, right]) = match expr {
            Expr::Number(value) => {
                return Some(Self { param: None, factor: 0, offset: (*value).try_into().ok()? });
            }
            Expr::Param(at) => {
                let is_narrow = match params[*at].kind {
                    ParamKind::Integer(min, max) => {
                        min >= i32::MIN.into() && max <= u32::MAX.into()
                    }
                    ParamKind::Bool | ParamKind::Enum(_) | ParamKind::Invalid => true,
                };
                return is_narrow.then_some(Self { param: Some(*at), factor: 1, offset: 0 });
            }
            Expr::Apply(op @ (Op::Add | Op::Subtract | Op::Multiply), sides) => (op, &**sides),
            _ => return None,
        };
        let (left, right) = (Self::of(left, params)?, Self::of(right, params)?);
        let apply = |left: i32, right: i32| op.apply(left.into(), right.into()).try_into().ok();
        let factor = match (op, left.param, right.param) {
            (Op::Multiply, _, None) => apply(left.factor, right.offset),
            (Op::Multiply, None, _) => apply(left.offset, right.factor),
            (_, Some(one), Some(other)) if one != other || *op == Op::Multiply => None,
            _ => apply(left.factor, right.factor),
        };
        Some(Self {
            param: left.param.or(right.param),
            factor: factor?,
            offset: apply(left.offset, right.offset)?,
        })
    }
}

impl<'m> Planner<'m> {
    pub(super) fn amount(&mut self, id: TableId, amount: Option<&'m Amount>) -> plan::Amount {
        match amount.map(Amount::form) {
            None => plan::Amount::ONE,
            Some(AmountForm::Range(bounds)) => plan::Amount::Range(bounds.least, bounds.most),
            Some(AmountForm::RangeOf(low, high)) => {
                plan::Amount::RangeOf(self.expr(id, low), self.expr(id, high))
            }
            Some(AmountForm::Formula(value)) => plan::Amount::Formula(self.expr(id, value)),
        }
    }

    pub(super) fn varying_weight(
        &mut self,
        id: TableId,
        weight: &'m Expr,
        places: u32,
    ) -> plan::Odds {
        let scaled = Linear::of(weight, self.model.params(id)).and_then(|linear| {
            let scale = 10i32.checked_pow(self.model.tables[id].places - places)?;
            let (factor, offset) =
                (linear.factor.checked_mul(scale)?, linear.offset.checked_mul(scale)?);
            Some(plan::Odds::LinearWeight(linear.param? as u8, factor, offset))
        });
        scaled.unwrap_or_else(|| plan::Odds::WeightOf(self.expr(id, weight), places as u8))
    }

    /// How a row of table `id` rolls the named table `callee`.
    pub(super) fn call(&mut self, id: TableId, callee: TableId, args: &'m [Expr]) -> plan::Target {
        let args = args.iter().map(|arg| arg.without_idle_clamps(self.model.params(id)));
        let args: Vec<_> = args.collect();
        if args.iter().enumerate().all(|(at, arg)| **arg == Expr::Param(at)) {
            return plan::Target::Sharing(callee as u32);
        }
        plan::Target::Passing(callee as u32, self.list(id, args))
    }

    pub(super) fn list(
        &mut self,
        id: TableId,
        exprs: impl IntoIterator<Item = &'m Expr>,
    ) -> List<plan::Expr> {
        let records: Vec<_> = exprs.into_iter().map(|expr| self.expr_record(id, expr)).collect();
        self.writer.list(&records)
    }

    fn exprs(&mut self, id: TableId, exprs: &'m [Expr; 3]) -> [Ref<plan::Expr>; 3] {
        exprs.each_ref().map(|expr| self.expr(id, expr))
    }

    pub(super) fn expr(&mut self, id: TableId, expr: &'m Expr) -> Ref<plan::Expr> {
        let record = self.expr_record(id, expr);
        self.writer.push(record)
    }

    fn expr_record(&mut self, id: TableId, expr: &'m Expr) -> plan::Expr {
        if let Some(Linear { param: Some(at), factor, offset }) =
            Linear::of(expr, self.model.params(id))
        {
            return plan::Expr::Linear(at as u8, factor, offset);
        }
        if let Some(test) = self.test(id, expr) {
            return test;
        }
        match expr {
            Expr::Number(value) => plan::Expr::Number(*value),
            Expr::Param(at) => plan::Expr::Linear(*at as u8, 1, 0),
            Expr::Variant(name) => plan::Expr::Number(self.variant(name).into()),
            Expr::Apply(op, sides) => {
                plan::Expr::Apply(*op, self.expr(id, &sides[0]), self.expr(id, &sides[1]))
            }
            Expr::If(parts) => {
                let [condition, then, otherwise] = self.exprs(id, parts);
                plan::Expr::If(condition, then, otherwise)
            }
            Expr::Lookup(index, list) => {
                plan::Expr::Lookup(self.expr(id, index), self.list(id, list))
            }
            Expr::Within(parts) => {
                let [value, low, high] = self.exprs(id, parts);
                plan::Expr::Within(value, low, high)
            }
            Expr::Random(term) => self.term(id, term),
        }
    }

    /// A comparison of a parameter with constants, as one step.
    fn test(&mut self, id: TableId, expr: &'m Expr) -> Option<plan::Expr> {
        let (at, low, high) = match expr {
            Expr::Within(parts) => match **parts {
                [Expr::Param(at), Expr::Number(low), Expr::Number(high)] => (at, low, high),
                _ => return None,
            },
            Expr::Apply(op, sides) => {
                let (at, value) = match &**sides {
                    [Expr::Param(at), Expr::Number(value)] => (*at, *value),
                    [Expr::Param(at), Expr::Variant(name)] => (*at, self.variant(name).into()),
                    _ => return None,
                };
                match (op, &self.model.params(id)[at].kind) {
                    (Op::Equal, _) => (at, value, value),
                    (Op::Less, &ParamKind::Integer(min, _)) => (at, min, value.checked_sub(1)?),
                    (Op::LessOrEqual, &ParamKind::Integer(min, _)) => (at, min, value),
                    (Op::Greater, &ParamKind::Integer(_, max)) => (at, value.checked_add(1)?, max),
                    (Op::GreaterOrEqual, &ParamKind::Integer(_, max)) => (at, value, max),
                    _ => return None,
                }
            }
            _ => return None,
        };
        let span = high.checked_sub(low)?.try_into().ok()?;
        Some(plan::Expr::Test(at as u8, low.try_into().ok()?, span))
    }

    fn term(&mut self, id: TableId, term: &'m Term) -> plan::Expr {
        match term {
            Term::Range([low, high]) => plan::Expr::Range(self.expr(id, low), self.expr(id, high)),
            Term::Dice([count, sides]) => {
                plan::Expr::Dice(self.expr(id, count), self.expr(id, sides))
            }
            Term::Binomial(parts) => {
                let [tries, numerator, denominator] = self.exprs(id, parts);
                plan::Expr::Binomial(tries, numerator, denominator)
            }
        }
    }
}
