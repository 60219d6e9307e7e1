//! How expressions read: as the grammar spells them, with only the parentheses that it needs.

use std::fmt;

use loot_runtime::plan::Op;

use super::{Expr, Param, Term};
use crate::numbers::Decimal;

/// How tightly an expression holds together, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Range,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Operand,
}

enum Spelling {
    Function(&'static str),
    /// The sign, its level, and the levels that its two sides need.
    Between(&'static str, Level, [Level; 2]),
}

fn spelling(op: Op, right: &Expr) -> Spelling {
    use Level::{And, Comparison, Operand, Or, Product, Sum};
    let comparison = |sign| Spelling::Between(sign, Comparison, [Sum, Sum]);
    match op {
        Op::Divide => Spelling::Function("div"),
        Op::Min => Spelling::Function("min"),
        Op::Max => Spelling::Function("max"),
        Op::Add => Spelling::Between("+", Sum, [Sum, Product]),
        Op::Subtract => Spelling::Between("-", Sum, [Sum, Product]),
        Op::Multiply => Spelling::Between("*", Product, [Product, Operand]),
        Op::Equal if matches!(right, Expr::Variant(_)) => comparison("is"),
        Op::Equal => comparison("=="),
        Op::NotEqual => comparison("!="),
        Op::Less => comparison("<"),
        Op::LessOrEqual => comparison("<="),
        Op::Greater => comparison(">"),
        Op::GreaterOrEqual => comparison(">="),
        Op::And => Spelling::Between("&&", And, [And, Comparison]),
        Op::Or => Spelling::Between("||", Or, [Or, And]),
    }
}

impl Expr {
    /// Shows the expression with these names for its parameters. One that can be odds or a guard is
    /// in parentheses if it would need them there, unless it is formatted with `{:#}`.
    pub fn display<'a>(&'a self, params: &'a [Param]) -> impl fmt::Display + 'a {
        Whole(Shown { expr: self, params, needs: Level::Range })
    }

    fn level(&self) -> Level {
        match self {
            Self::Apply(op, sides) => match spelling(*op, &sides[1]) {
                Spelling::Function(_) => Level::Operand,
                Spelling::Between(_, level, _) => level,
            },
            Self::Within(_) => Level::Comparison,
            Self::If(_) => Level::Range,
            Self::Random(term) if matches!(**term, Term::Range(_)) => Level::Range,
            _ => Level::Operand,
        }
    }
}

struct Whole<'a>(Shown<'a>);

impl fmt::Display for Whole<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = f.alternate() || self.0.expr.is_random();
        self.0.part(self.0.expr, if is_bare { Level::Range } else { Level::Operand }).fmt(f)
    }
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    expr: &'a Expr,
    params: &'a [Param],
    /// Anything looser goes in parentheses.
    needs: Level,
}

impl<'a> Shown<'a> {
    fn part(self, expr: &'a Expr, needs: Level) -> Self {
        Self { expr, needs, ..self }
    }

    fn bare(self, expr: &'a Expr) -> Self {
        self.part(expr, Level::Range)
    }

    fn range(self, low: &'a Expr, high: &'a Expr, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The grammar needs none around `n + 1`, but `0..=n + 1` is easily misread.
        write!(f, "{}..={}", self.part(low, Level::Operand), self.part(high, Level::Operand))
    }

    fn term(self, term: &'a Term, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match term {
            Term::Range([low, high]) => self.range(low, high, f),
            Term::Dice([Expr::Number(count @ 0..), Expr::Number(sides @ 0..)]) => {
                write!(f, "{count}d{sides}")
            }
            Term::Dice([count, sides]) => {
                write!(f, "dice({}, {})", self.bare(count), self.bare(sides))
            }
            Term::Binomial([tries, top, bottom]) => {
                write!(f, "binomial({}, ", self.bare(tries))?;
                let side = |side| self.part(side, Level::Operand);
                match (percentage(top, bottom), bottom) {
                    (Some(percentage), _) => write!(f, "{percentage}%)"),
                    (None, Expr::Number(100)) => write!(f, "{}%)", side(top)),
                    (None, _) => write!(f, "{}/{})", side(top), side(bottom)),
                }
            }
        }
    }
}

/// A constant chance as a percentage, if that has at most two decimal places.
fn percentage(top: &Expr, bottom: &Expr) -> Option<Decimal> {
    let (&Expr::Number(top @ 0..), &Expr::Number(bottom @ 1..)) = (top, bottom) else {
        return None;
    };
    (10_000 % bottom == 0).then(|| Decimal::new(top as u128 * (10_000 / bottom) as u128, 2))
}

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.expr.level() < self.needs {
            return write!(f, "({})", self.bare(self.expr));
        }
        match self.expr {
            Expr::Number(value) => write!(f, "{value}"),
            Expr::Param(at) => f.write_str(&self.params[*at].name.text),
            Expr::Variant(name) => f.write_str(name),
            Expr::Apply(op, sides) => match (spelling(*op, &sides[1]), &**sides) {
                (Spelling::Function(name), [left, right]) => {
                    write!(f, "{name}({}, {})", self.bare(left), self.bare(right))
                }
                (Spelling::Between(sign, _, needs), [left, right]) => {
                    write!(f, "{} {sign} {}", self.part(left, needs[0]), self.part(right, needs[1]))
                }
            },
            Expr::If(parts) => {
                let (condition, then) = (self.part(&parts[0], Level::Or), self.bare(&parts[1]));
                write!(f, "if {condition} {{ {then} }} else ")?;
                match &parts[2] {
                    chained @ Expr::If(_) => self.bare(chained).fmt(f),
                    otherwise => write!(f, "{{ {} }}", self.bare(otherwise)),
                }
            }
            Expr::Lookup(index, list) => {
                for (at, element) in list.iter().enumerate() {
                    write!(f, "{}{}", if at == 0 { "[" } else { ", " }, self.bare(element))?;
                }
                write!(f, "][{}]", self.bare(index))
            }
            Expr::Within(parts) => {
                write!(f, "{} in ", self.part(&parts[0], Level::Sum))?;
                self.range(&parts[1], &parts[2], f)
            }
            Expr::Random(term) => self.term(term, f),
        }
    }
}
