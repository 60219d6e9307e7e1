//! How expressions read: as the grammar spells them, with only the parentheses that it needs.

use std::fmt;

use loot_runtime::plan::Op;

use super::places::{self, power_of_ten};
use super::{Expr, Odds, Param, ParamKind, Term};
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
        Whole(Shown::of(self, params))
    }

    /// Whether its value is true or false.
    pub(crate) fn is_condition(&self, params: &[Param]) -> bool {
        match self {
            Self::If(parts) => parts[1..].iter().any(|branch| branch.is_condition(params)),
            Self::Param(at) => matches!(params[*at].kind, ParamKind::Bool),
            _ => self.is_test(),
        }
    }
}

impl Odds {
    /// Odds that depend on parameters, with their decimals. A weight has parentheses as under
    /// [`Expr::display`]. `None` for other odds.
    pub fn formula<'a>(&'a self, params: &'a [Param]) -> Option<impl fmt::Display + 'a> {
        match self {
            Self::WeightOf(weight, places) => {
                Some(Formula::Weight(Shown::of(weight, params).with_places(*places)))
            }
            Self::ChanceOf(top, bottom, places) => {
                Some(Formula::Chance(Shown { places: *places, ..Shown::of(top, params) }, bottom))
            }
            Self::Always | Self::Chance(_) | Self::Weight(_) | Self::Rest => None,
        }
    }
}

enum Formula<'a> {
    Weight(Shown<'a>),
    /// The denominator has the places of the numerator.
    Chance(Shown<'a>, &'a Expr),
}

impl fmt::Display for Formula<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Weight(weight) => Whole(weight).fmt(f),
            Self::Chance(top, bottom) => {
                let side = |side| top.part(side, Level::Operand).with_places(top.places);
                match power_of_ten(bottom) == Some(top.places + 2) {
                    true => write!(f, "{}%", side(top.expr)),
                    false => write!(f, "{}/{}", side(top.expr), side(bottom)),
                }
            }
        }
    }
}

struct Whole<'a>(Shown<'a>);

impl fmt::Display for Whole<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_bare = f.alternate() || self.0.expr.is_random();
        Shown { needs: if is_bare { Level::Range } else { Level::Operand }, ..self.0 }.fmt(f)
    }
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    expr: &'a Expr,
    params: &'a [Param],
    /// Anything looser goes in parentheses.
    needs: Level,
    /// It is shown divided by ten to this power.
    places: u32,
}

impl<'a> Shown<'a> {
    fn of(expr: &'a Expr, params: &'a [Param]) -> Self {
        Self { expr, params, needs: Level::Range, places: 0 }
    }

    fn part(self, expr: &'a Expr, needs: Level) -> Self {
        Self { expr, needs, places: 0, ..self }
    }

    fn with_places(self, places: u32) -> Self {
        match self.expr.lined_up() {
            Some((expr, added)) if added <= places => {
                Self { expr, ..self }.with_places(places - added)
            }
            _ => Self { places, ..self },
        }
    }

    /// A part that has the places of the whole.
    fn alike(self, expr: &'a Expr) -> Self {
        self.bare(expr).with_places(self.places)
    }

    /// Whether its places are shown as a factor, like `* 0.1`.
    fn needs_factor(self) -> bool {
        self.places > 0 && !self.expr.takes_places()
    }

    /// The condition that it is the opposite of.
    fn negated(self) -> Option<&'a Expr> {
        let Expr::Apply(Op::Equal, sides) = self.expr else { return None };
        (sides[1] == Expr::Number(0) && sides[0].is_condition(self.params)).then_some(&sides[0])
    }

    fn level(self) -> Level {
        match self.expr {
            _ if self.needs_factor() => Level::Product,
            _ if self.negated().is_some() => Level::Operand,
            Expr::Apply(op, sides) => match spelling(*op, &sides[1]) {
                Spelling::Function(_) => Level::Operand,
                Spelling::Between(_, level, _) => level,
            },
            Expr::Within(_) => Level::Comparison,
            Expr::If(_) => Level::Range,
            Expr::Random(term) if matches!(**term, Term::Range(_)) => Level::Range,
            _ => Level::Operand,
        }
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
                if let Some(percentage) = percentage(top, bottom) {
                    return write!(f, "{percentage}%)");
                }
                // Its places are not recorded, so a percentage has them only where they are evident.
                let places = Some(top.evident_places())
                    .filter(|places| power_of_ten(bottom) == Some(places + 2));
                let top = Self { places: places.unwrap_or(0), ..self.bare(top) };
                write!(f, "{})", Formula::Chance(top, bottom))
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
        if self.level() < self.needs {
            return write!(f, "({})", Self { needs: Level::Range, ..*self });
        }
        if self.needs_factor() {
            let whole = self.part(self.expr, Level::Product);
            return write!(f, "{whole} * {}", Decimal::new(1, self.places));
        }
        if let Some(condition) = self.negated() {
            return write!(f, "!{}", self.part(condition, Level::Operand));
        }
        match self.expr {
            Expr::Number(value) => {
                let size = Decimal::new(value.unsigned_abs().into(), self.places);
                write!(f, "{}{size}", if *value < 0 { "-" } else { "" })
            }
            Expr::Param(at) => f.write_str(&self.params[*at].name.text),
            Expr::Variant(name) => f.write_str(name),
            Expr::Apply(op, sides) => match spelling(*op, &sides[1]) {
                Spelling::Function(name) => {
                    write!(f, "{name}({}, {})", self.alike(&sides[0]), self.alike(&sides[1]))
                }
                Spelling::Between(sign, _, needs) => {
                    let places = match op {
                        Op::Multiply => places::share(sides, self.places),
                        _ => [self.places; 2],
                    };
                    let side = |at: usize| self.part(&sides[at], needs[at]).with_places(places[at]);
                    write!(f, "{} {sign} {}", side(0), side(1))
                }
            },
            Expr::If(parts) => {
                let (condition, then) = (self.part(&parts[0], Level::Or), self.alike(&parts[1]));
                write!(f, "if {condition} {{ {then} }} else ")?;
                match self.alike(&parts[2]) {
                    chained if matches!(chained.expr, Expr::If(_)) && !chained.needs_factor() => {
                        chained.fmt(f)
                    }
                    otherwise => write!(f, "{{ {otherwise} }}"),
                }
            }
            Expr::Lookup(index, list) => {
                for (at, element) in list.iter().enumerate() {
                    write!(f, "{}{}", if at == 0 { "[" } else { ", " }, self.alike(element))?;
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
