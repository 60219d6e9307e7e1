//! Expressions and rows at given arguments, and how a user would write an expression.

use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use loot_compiler::model::{
    Amount, AmountForm, Bounds, Expr, Gives, Odds, Param, ParamKind, Row, Target,
};
use loot_runtime::plan::Op;

pub fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The number that stands for a variant among a table's arguments.
pub fn variant_code(name: &str) -> i64 {
    digest(name) as i64
}

/// A random expression has no one value, and counts as the greatest there is.
pub fn value(expr: &Expr, args: &[i64]) -> i64 {
    expr.value(args, &variant_code).unwrap_or(i64::MAX)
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
            digest_at(Expr::element(list, value(index, args)), args)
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

pub fn can_drop(row: &Row, args: &[i64]) -> bool {
    let has_share = match &row.odds {
        Odds::WeightOf(share, _) | Odds::ChanceOf(share, _, _) => value(share, args) > 0,
        Odds::Always | Odds::Weight(_) | Odds::Chance(_) | Odds::Rest => true,
    };
    has_share && row.guard.as_ref().is_none_or(|guard| value(guard, args) != 0)
}

/// Whether a row of a `first` table passes whenever it is tried.
pub fn is_certain(row: &Row, args: &[i64]) -> bool {
    can_drop(row, args)
        && match &row.odds {
            Odds::Always => true,
            Odds::Chance(chance) => chance.ratio.numerator == chance.ratio.denominator,
            Odds::ChanceOf(top, bottom, _) => value(top, args) >= value(bottom, args),
            Odds::Weight(_) | Odds::WeightOf(..) | Odds::Rest => false,
        }
}

/// The arguments that `target` is rolled with. `params` are its own.
pub fn passed(target: &Target, args: &[i64], params: &[Param]) -> Vec<i64> {
    match target {
        Target::Inline(_) => args.to_vec(),
        Target::Named(_, passed) => passed.iter().map(|arg| value(arg, args)).collect(),
        Target::Linked(_, passed) => {
            let fitted = params.iter().enumerate().map(|(at, param)| {
                let given = passed.get(at).map_or(0, |arg| value(&arg.value, args));
                match param.kind {
                    ParamKind::Integer(min, max) => given.clamp(min, max),
                    ParamKind::Bool | ParamKind::Enum(_) | ParamKind::Invalid => given,
                }
            });
            fitted.collect()
        }
    }
}

/// The table that a row rolls, for its drops or for its item's properties.
pub fn rolled_target(row: &Row) -> Option<Cow<'_, Target>> {
    match &row.gives {
        Gives::Nested(nest) => Some(Cow::Borrowed(&nest.target)),
        Gives::Item(_) => row.properties.map(|braces| Cow::Owned(Target::Inline(braces))),
        Gives::Nothing | Gives::Broken => None,
    }
}
