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
    written_within(expr, params, 0)
}

/// The same, in parentheses unless it is a literal, a name or a call.
pub fn operand(expr: &Expr, params: &[Param]) -> String {
    written_within(expr, params, TIGHTEST)
}

const TIGHTEST: u8 = 6;

fn written_within(expr: &Expr, params: &[Param], outer: u8) -> String {
    let bound =
        |text: String, binding: u8| if binding < outer { format!("({text})") } else { text };
    let plain = |expr| written(expr, params);
    let range = |ends: [&Expr; 2]| ends.map(|end| written_within(end, params, 4)).join("..=");
    let (op, [left, right]) = match expr {
        Expr::Apply(op, sides) => (op, &**sides),
        Expr::Number(_) | Expr::Param(_) | Expr::Variant(_) => {
            return expr.display(params).to_string();
        }
        Expr::If(parts) => {
            let [condition, then, otherwise] = parts.each_ref().map(plain);
            return bound(format!("if {condition} {{ {then} }} else {{ {otherwise} }}"), 0);
        }
        Expr::Lookup(index, list) => {
            let list: Vec<_> = list.iter().map(plain).collect();
            return bound(format!("[{}][{}]", list.join(", "), plain(index)), TIGHTEST - 1);
        }
        Expr::Within(parts) => {
            let [own, low, high] = &**parts;
            return bound(
                format!("{} in {}", written_within(own, params, 4), range([low, high])),
                3,
            );
        }
        Expr::Random(term) => {
            return match &**term {
                Term::Range([low, high]) => bound(range([low, high]), 0),
                Term::Dice([Expr::Number(count @ 0..), Expr::Number(sides @ 0..)]) => {
                    format!("{count}d{sides}")
                }
                Term::Dice([count, sides]) => format!("dice({}, {})", plain(count), plain(sides)),
                Term::Binomial([tries, top, bottom]) => {
                    let [top, bottom] = [top, bottom].map(|part| operand(part, params));
                    format!("binomial({}, {top}/{bottom})", plain(tries))
                }
            };
        }
    };
    let call = |name| format!("{name}({}, {})", plain(left), plain(right));
    let (sign, binding) = match op {
        Op::Divide => return call("div"),
        Op::Min => return call("min"),
        Op::Max => return call("max"),
        Op::Equal if *right == Expr::Number(0) && is_condition(left, params) => {
            return format!("!{}", operand(left, params));
        }
        Op::Or => ("||", 1),
        Op::And => ("&&", 2),
        Op::Equal if matches!(right, Expr::Variant(_)) => ("is", 3),
        Op::Equal => ("==", 3),
        Op::NotEqual => ("!=", 3),
        Op::Less => ("<", 3),
        Op::LessOrEqual => ("<=", 3),
        Op::Greater => (">", 3),
        Op::GreaterOrEqual => (">=", 3),
        Op::Add => ("+", 4),
        Op::Subtract => ("-", 4),
        Op::Multiply => ("*", 5),
    };
    // Comparisons do not chain.
    let left = written_within(left, params, binding + u8::from(binding == 3));
    bound(format!("{left} {sign} {}", written_within(right, params, binding + 1)), binding)
}

pub fn is_condition(expr: &Expr, params: &[Param]) -> bool {
    match expr {
        Expr::Number(_) | Expr::Variant(_) | Expr::Lookup(..) | Expr::Random(_) => false,
        Expr::Within(_) => true,
        Expr::If(parts) => parts[1..].iter().any(|branch| is_condition(branch, params)),
        Expr::Param(at) => matches!(params[*at].kind, ParamKind::Bool),
        Expr::Apply(op, _) => {
            !matches!(op, Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Min | Op::Max)
        }
    }
}
