//! One spelling for the expressions that are plainly the same.

use std::collections::BTreeMap;

use loot_compiler::model::{Expr, Param, ParamKind, Term};
use loot_runtime::plan::Op;

/// Text that two expressions share only if they agree at all arguments, as `2 * luck + 5` and
/// `5 + luck * 2` do, or `level >= 20` and `19 < level`.
pub fn meaning(expr: &Expr, params: &[Param]) -> String {
    if expr.is_random() {
        by_shape(expr, params)
    } else if expr.is_condition(params) {
        condition(expr, params, true)
    } else {
        Sum::of(expr, params).text()
    }
}

/// The meaning of an expression that cannot be rearranged. `1d6 + 1d6` is not `2 * 1d6`, and the
/// order of two draws decides what a seed gives.
fn by_shape(expr: &Expr, params: &[Param]) -> String {
    let mut operands: Vec<_> = expr.operands().map(|operand| meaning(operand, params)).collect();
    let name = match expr {
        Expr::Apply(op, sides) => {
            if commutes(*op) && !sides.iter().all(Expr::is_random) {
                operands.sort_unstable();
            }
            &format!("{op:?}")
        }
        Expr::If(_) => "if",
        Expr::Lookup(..) => "lookup",
        Expr::Within(_) => "within",
        Expr::Random(term) => match **term {
            Term::Range(_) => "range",
            Term::Dice(_) => "dice",
            Term::Binomial(_) => "binomial",
        },
        Expr::Number(_) | Expr::Param(_) | Expr::Variant(_) => &expr.display(params).to_string(),
    };
    format!("{name}({})", operands.join(", "))
}

fn commutes(op: Op) -> bool {
    matches!(op, Op::Add | Op::Multiply | Op::Min | Op::Max)
}

/// The meaning of a condition, or if it must not hold, of its opposite.
fn condition(expr: &Expr, params: &[Param], holds: bool) -> String {
    let Expr::Apply(op, sides) = expr else {
        return format!("{holds}({})", by_shape(expr, params));
    };
    let [left, right] = &**sides;
    let gap = |high: &Expr, low: &Expr| Sum::of(high, params).plus(-1, Sum::of(low, params));
    let at_least = |high: &Expr, low: &Expr, margin: i128| {
        let (sum, margin) =
            if holds { (gap(high, low), margin) } else { (gap(low, high), 1 - margin) };
        format!("positive({})", sum.plus(1, Sum::constant(1 - margin)).text())
    };
    match op {
        Op::Equal if *right == Expr::Number(0) && left.is_condition(params) => {
            condition(left, params, !holds)
        }
        Op::Equal | Op::NotEqual => {
            let gap = gap(left, right);
            let gap = gap.text().min(Sum::constant(0).plus(-1, gap).text());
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
            _ if expr.is_condition(params) => return Self::term(condition(expr, params, true), 1),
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
            Expr::If(_) | Expr::Lookup(..) | Expr::Within(_) | Expr::Random(_) => {
                let reaches = expr.operands().skip(1).map(|choice| match choice {
                    Expr::Number(number) => i128::from(*number).abs(),
                    _ => Self::ANY,
                });
                return Self::term(by_shape(expr, params), reaches.max().unwrap_or(Self::ANY));
            }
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
                if commutes(op) {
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
