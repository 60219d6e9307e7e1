//! Expressions: their values, and how a user would write them.

use std::mem::discriminant;

use loot_compiler::model::{Amount, AmountForm, Bounds, Expr, Param, ParamKind, Term};
use loot_runtime::plan::Op;

use super::matching::digest;

/// The number that stands for a variant among a table's arguments.
pub fn variant_code(name: &str) -> i64 {
    digest(name) as i64
}

/// A random term counts as its greatest value.
pub fn value(expr: &Expr, args: &[i64]) -> i64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Param(at) => args[*at],
        Expr::Variant(name) => variant_code(name),
        Expr::Apply(op, sides) => op.apply(value(&sides[0], args), value(&sides[1], args)),
        Expr::If(parts) => value(&parts[if value(&parts[0], args) != 0 { 1 } else { 2 }], args),
        Expr::Lookup(index, list) => value(element(list, value(index, args)), args),
        Expr::Within(parts) => {
            let [own, low, high] = parts.each_ref().map(|part| value(part, args));
            (low..=high).contains(&own).into()
        }
        Expr::Random(term) => match &**term {
            Term::Range([low, high]) => value(low, args).max(value(high, args)),
            Term::Dice([count, sides]) => value(count, args).saturating_mul(value(sides, args)),
            Term::Binomial([tries, ..]) => value(tries, args),
        },
    }
}

fn element(list: &[Expr], index: i64) -> &Expr {
    &list[index.clamp(0, list.len() as i64 - 1) as usize]
}

/// Equal for two expressions only if they are drawn alike at these arguments.
pub fn digest_at(expr: &Expr, args: &[i64]) -> u64 {
    let operands = || expr.operands().map(|operand| digest_at(operand, args)).collect::<Vec<_>>();
    match expr {
        _ if !expr.is_random() => digest(value(expr, args)),
        Expr::If(parts) if !parts[0].is_random() => {
            digest_at(&parts[if value(&parts[0], args) != 0 { 1 } else { 2 }], args)
        }
        Expr::Lookup(index, list) if !index.is_random() => {
            digest_at(element(list, value(index, args)), args)
        }
        Expr::Apply(op, _) => digest((op, operands())),
        Expr::Random(term) => digest((discriminant(&**term), operands())),
        _ => digest((discriminant(expr), operands())),
    }
}

/// How a quantity or a number of rolls is drawn.
pub enum Drawn<'a> {
    /// Uniformly, from a low to a high end.
    Between([Expr; 2]),
    Formula(&'a Expr),
}

impl<'a> Drawn<'a> {
    /// An amount that is not written is 1.
    pub fn of(amount: Option<&'a Amount>) -> Self {
        match amount.map_or(&AmountForm::Range(Bounds { least: 1, most: 1 }), Amount::form) {
            AmountForm::Range(bounds) => {
                Self::Between([bounds.least, bounds.most].map(|end| Expr::Number(end.into())))
            }
            AmountForm::RangeOf(low, high) => Self::Between([low.clone(), high.clone()]),
            AmountForm::Formula(formula) => Self::Formula(formula),
        }
    }
}

/// An argument as written, without the clamp to its parameter's type that the checker adds.
pub fn unclamped<'a>(arg: &'a Expr, param: &Param) -> &'a Expr {
    let strip = |expr: &'a Expr, op: Op, limit: i64| match expr {
        Expr::Apply(own, sides) if *own == op && sides[1] == Expr::Number(limit) => Some(&sides[0]),
        _ => None,
    };
    let ParamKind::Integer(min, max) = param.kind else { return arg };
    strip(arg, Op::Max, min).and_then(|inner| strip(inner, Op::Min, max)).unwrap_or(arg)
}

/// An expression as a user would write it, with no more parentheses than it needs.
pub fn written(expr: &Expr, params: &[Param]) -> String {
    format!("{:#}", expr.display(params))
}
