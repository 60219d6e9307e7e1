//! Expressions: their values, and one spelling for those that are plainly the same.

use std::collections::BTreeMap;

use loot_compiler::model::{Amount, AmountForm, Expr, Param, ParamKind};
use loot_runtime::plan::Op;

use super::matching::digest;

/// The number that stands for a variant among a table's arguments.
pub fn variant_code(name: &str) -> i64 {
    digest(name) as i64
}

pub fn value(expr: &Expr, args: &[i64]) -> i64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Param(at) => args[*at],
        Expr::Variant(name) => variant_code(name),
        Expr::Apply(op, sides) => op.apply(value(&sides[0], args), value(&sides[1], args)),
        _ => todo!(),
    }
}

/// The low and the high end of an amount.
pub fn ends(amount: &Amount) -> [Expr; 2] {
    match amount.form() {
        AmountForm::Range(bounds) => {
            [bounds.least, bounds.most].map(|end| Expr::Number(end.into()))
        }
        AmountForm::RangeOf(low, high) => [low.clone(), high.clone()],
        _ => todo!(),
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
    let Expr::Apply(op, sides) = expr else { return expr.display(params).to_string() };
    let [left, right] = &**sides;
    let call = |name| format!("{name}({}, {})", written(left, params), written(right, params));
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
    let text = format!("{left} {sign} {}", written_within(right, params, binding + 1));
    if binding < outer { format!("({text})") } else { text }
}

fn is_condition(expr: &Expr, params: &[Param]) -> bool {
    match expr {
        Expr::Number(_) | Expr::Variant(_) => false,
        Expr::Param(at) => matches!(params[*at].kind, ParamKind::Bool),
        Expr::Apply(op, _) => {
            !matches!(op, Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Min | Op::Max)
        }
        _ => todo!(),
    }
}

/// Text that two expressions share only if they agree at all arguments, as `2 * luck + 5` and
/// `5 + luck * 2` do, or `level >= 20` and `19 < level`.
pub fn meaning(expr: &Expr, params: &[Param]) -> String {
    if is_condition(expr, params) {
        condition(expr, params, true)
    } else {
        Sum::of(expr, params).text()
    }
}

/// The meaning of a condition, or if it must not hold, of its opposite.
fn condition(expr: &Expr, params: &[Param], holds: bool) -> String {
    let Expr::Apply(op, sides) = expr else {
        return format!("{holds}({})", expr.display(params));
    };
    let [left, right] = &**sides;
    let gap = |high: &Expr, low: &Expr| Sum::of(high, params).plus(-1, Sum::of(low, params));
    let at_least = |high: &Expr, low: &Expr, margin: i128| {
        let (sum, margin) =
            if holds { (gap(high, low), margin) } else { (gap(low, high), 1 - margin) };
        format!("positive({})", sum.plus(1, Sum::constant(1 - margin)).text())
    };
    match op {
        Op::Equal if *right == Expr::Number(0) && is_condition(left, params) => {
            condition(left, params, !holds)
        }
        Op::Equal | Op::NotEqual => {
            let gap = gap(left, right).text().min(gap(right, left).text());
            format!("{}(zero({gap}))", (*op == Op::Equal) == holds)
        }
        Op::Greater => at_least(left, right, 1),
        Op::GreaterOrEqual => at_least(left, right, 0),
        Op::Less => at_least(right, left, 1),
        Op::LessOrEqual => at_least(right, left, 0),
        Op::And | Op::Or => {
            let (mut operands, mut waiting) = (Vec::new(), vec![expr]);
            while let Some(operand) = waiting.pop() {
                match operand {
                    Expr::Apply(inner, sides) if inner == op => waiting.extend(&**sides),
                    _ => operands.push(condition(operand, params, holds)),
                }
            }
            operands.sort_unstable();
            let word = if (*op == Op::And) == holds { "all" } else { "any" };
            format!("{word}({})", operands.join(", "))
        }
        Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Min | Op::Max => {
            format!("{holds}({})", Sum::of(expr, params).text())
        }
    }
}

/// A constant, and a multiple of each of some terms that cannot be taken apart.
struct Sum {
    constant: i128,
    terms: BTreeMap<String, i128>,
    /// No value is further from 0.
    reach: i128,
}

impl Sum {
    const ANY: i128 = 1 << 63;

    fn constant(constant: i128) -> Self {
        Self { constant, terms: BTreeMap::new(), reach: constant.abs() }
    }

    fn term(text: String, reach: i128) -> Self {
        Self { constant: 0, terms: [(text, 1)].into(), reach: reach.clamp(1, Self::ANY) }
    }

    fn of(expr: &Expr, params: &[Param]) -> Self {
        let (op, sides) = match expr {
            _ if is_condition(expr, params) => return Self::term(condition(expr, params, true), 1),
            Expr::Number(number) => return Self::constant((*number).into()),
            Expr::Variant(name) => return Self::term(format!("variant({name})"), Self::ANY),
            Expr::Param(at) => {
                let reach = match params[*at].kind {
                    ParamKind::Integer(min, max) => (-i128::from(min)).max(max.into()),
                    ParamKind::Bool | ParamKind::Enum(_) | ParamKind::Invalid => Self::ANY,
                };
                return Self::term(params[*at].name.text.clone(), reach);
            }
            Expr::Apply(op, sides) => (*op, sides),
            _ => todo!(),
        };
        let [left, right] = sides.each_ref().map(|side| Self::of(side, params));
        let reach = match op {
            Op::Add | Op::Subtract => left.reach + right.reach,
            Op::Multiply => left.reach * right.reach,
            _ => left.reach.max(right.reach),
        };
        // Arithmetic saturates, so only what cannot overflow may be rearranged.
        let fits = reach < Self::ANY;
        match op {
            Op::Add if fits => left.plus(1, right),
            Op::Subtract if fits => left.plus(-1, right),
            Op::Multiply if fits && left.terms.is_empty() => {
                Self::constant(0).plus(left.constant, right)
            }
            Op::Multiply if fits && right.terms.is_empty() => {
                Self::constant(0).plus(right.constant, left)
            }
            _ => {
                let mut operands = [left.text(), right.text()];
                if matches!(op, Op::Add | Op::Multiply | Op::Min | Op::Max) {
                    operands.sort_unstable();
                }
                Self::term(format!("{op:?}({})", operands.join(", ")), reach)
            }
        }
    }

    fn plus(mut self, factor: i128, other: Self) -> Self {
        self.constant += factor * other.constant;
        self.reach += factor.abs() * other.reach;
        for (term, multiple) in other.terms {
            *self.terms.entry(term).or_default() += factor * multiple;
        }
        self.terms.retain(|_, multiple| *multiple != 0);
        self
    }

    fn text(&self) -> String {
        let terms = self.terms.iter().map(|(term, multiple)| format!(" + {multiple} * {term}"));
        terms.fold(self.constant.to_string(), |text, term| text + &term)
    }
}
