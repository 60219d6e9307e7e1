//! Bounds on expressions and odds, for all the arguments in a range of each parameter.

use std::cell::Cell;

use loot_runtime::plan::{Op, UNTESTED_VARIANT, place_in_list};
use loot_runtime::sample::Ratio;

use super::{Expr, Odds, Param, ParamKind, Row, Term};

/// No value lies outside it. Each operand is bounded by itself, so `n - n` is not known to be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    /// No value is smaller.
    pub(crate) least: i64,
    /// No value is greater.
    pub(crate) most: i64,
}

impl Interval {
    const ANY: Self = Self { least: i64::MIN, most: i64::MAX };
    const TRUTH: Self = Self { least: 0, most: 1 };

    fn just(value: i64) -> Self {
        Self { least: value, most: value }
    }

    /// Its value, if it has only one.
    pub(crate) fn constant(self) -> Option<i64> {
        (self.least == self.most).then_some(self.least)
    }

    fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn apply(self, op: Op, right: Self) -> Self {
        if matches!(op, Op::Equal | Op::NotEqual) {
            let are_apart = self.most < right.least || right.most < self.least;
            let is_known = are_apart || self.constant().is_some() && self == right;
            return if is_known {
                Self::just(op.apply(self.least, right.least))
            } else {
                Self::TRUTH
            };
        }
        // The others are monotonic in each operand, except that a quotient turns around a divisor of 0.
        let mut values = Self::just(op.apply(self.least, right.least));
        for operand in [right.least, right.most, -1, 0, 1] {
            if right.least <= operand && operand <= right.most {
                values = values.join(Self::just(op.apply(self.least, operand)));
                values = values.join(Self::just(op.apply(self.most, operand)));
            }
        }
        values
    }

    /// The elements that an index within it can choose.
    pub(crate) fn reach(self, list: &[Expr]) -> &[Expr] {
        &list[place_in_list(self.least, list.len())..=place_in_list(self.most, list.len())]
    }
}

/// A set of arguments: a range for each parameter.
///
/// An enum ranges over the positions of its variants. Unless its type is declared, one past them
/// stands for any other.
/// Where a question gives `None`, the answer varies or the bounds are too loose to tell.
#[derive(Clone, Debug)]
pub struct Region<'a> {
    params: &'a [Param],
    pub(super) ranges: Vec<Interval>,
    /// Whether a condition that cannot vary rules out the other branch of an `if`.
    decides_conditions: bool,
    /// The expressions and rows that it has looked at so far.
    pub(super) steps: Cell<u64>,
}

impl<'a> Region<'a> {
    /// All the arguments that these parameters take.
    pub(crate) fn all(params: &'a [Param]) -> Self {
        let range = |param: &Param| match &param.kind {
            &ParamKind::Integer(least, most) => Interval { least, most },
            ParamKind::Bool => Interval::TRUTH,
            ParamKind::Enum(variants) => {
                Interval { least: 0, most: variants.len() as i64 - i64::from(param.is_declared) }
            }
            ParamKind::Invalid => Interval::ANY,
        };
        let ranges = params.iter().map(range).collect();
        Self { params, ranges, decides_conditions: true, steps: Cell::new(0) }
    }

    /// One set of arguments.
    pub(crate) fn at(params: &'a [Param], args: &[i64]) -> Self {
        Self { ranges: args.iter().copied().map(Interval::just).collect(), ..Self::all(params) }
    }

    /// All the arguments, for an amount. Its greatest value is part of a generated type, as in
    /// `Drops<Gem, 3>`, so it counts both branches of every `if`, as a reader would.
    pub(crate) fn of_amounts(params: &'a [Param]) -> Self {
        Self { decides_conditions: false, ..Self::all(params) }
    }

    /// Its arguments that are nearest to 0, where `variant` gives the number that stands for a variant.
    pub fn arguments(&self, variant: &dyn Fn(&str) -> i64) -> Vec<i64> {
        let argument = |(param, range): (&Param, &Interval)| match &param.kind {
            ParamKind::Enum(tested) => {
                tested.get(range.most as usize).map_or(UNTESTED_VARIANT, |name| variant(&name.text))
            }
            _ => 0.clamp(range.least, range.most),
        };
        self.params.iter().zip(&self.ranges).map(argument).collect()
    }

    /// Bounds on the value of an expression. They are exact at one set of arguments, unless it is random.
    pub(crate) fn bounds(&self, expr: &Expr) -> Interval {
        self.steps.set(self.steps.get() + 1);
        match expr {
            Expr::Number(value) => Interval::just(*value),
            Expr::Param(at) => self.ranges[*at],
            Expr::Variant(_) => Interval::ANY,
            Expr::Apply(op, sides) => {
                self.bounds(&sides[0]).apply(*op, self.bounds_beside(&sides[1], &sides[0]))
            }
            Expr::If(parts) => {
                match self.decides_conditions.then(|| self.holds(&parts[0])).flatten() {
                    Some(holds) => self.bounds(&parts[if holds { 1 } else { 2 }]),
                    None => self.bounds(&parts[1]).join(self.bounds(&parts[2])),
                }
            }
            Expr::Lookup(index, list) => {
                let elements = self.bounds(index).reach(list).iter();
                let values = elements.map(|element| self.bounds(element));
                values.reduce(Interval::join).unwrap_or(Interval::ANY)
            }
            Expr::Within(parts) => {
                let value = self.bounds(&parts[0]);
                let from = value.apply(Op::GreaterOrEqual, self.bounds(&parts[1]));
                from.apply(Op::And, value.apply(Op::LessOrEqual, self.bounds(&parts[2])))
            }
            Expr::Random(term) => self.term(term),
        }
    }

    /// The bounds of an operand. A variant has a number only beside the parameter that it is tested for.
    pub(super) fn bounds_beside(&self, operand: &Expr, other: &Expr) -> Interval {
        if let (Expr::Variant(name), &Expr::Param(at)) = (operand, other) {
            if let ParamKind::Enum(tested) = &self.params[at].kind {
                let found = tested.binary_search_by(|variant| variant.text.cmp(name));
                return found.map_or(Interval::ANY, |position| Interval::just(position as i64));
            }
        }
        self.bounds(operand)
    }

    fn term(&self, term: &Term) -> Interval {
        match term {
            Term::Range([low, high]) => {
                let (low, high) = (self.bounds(low), self.bounds(high));
                Interval { least: low.least, most: low.most.max(high.most) }
            }
            Term::Dice([count, sides]) => {
                let (count, sides) = (self.bounds(count), self.bounds(sides));
                Interval {
                    least: if sides.least < 1 { 0 } else { count.least.max(0) },
                    most: count.most.max(0).saturating_mul(sides.most.max(0)),
                }
            }
            Term::Binomial([tries, top, bottom]) => {
                let (tries, top) = (self.bounds(tries), self.bounds(top));
                let bottom = self.bounds(bottom);
                let is_certain = bottom.least > 0 && top.least >= bottom.most;
                Interval {
                    least: if is_certain { tries.least.max(0) } else { 0 },
                    most: if top.most > 0 { tries.most.max(0) } else { 0 },
                }
            }
        }
    }

    /// The most dice and tries that one evaluation draws.
    pub(super) fn most_dice(&self, expr: &Expr) -> u64 {
        let of = |expr: &Expr| self.most_dice(expr);
        let of_longest = |branches: &[Expr]| branches.iter().map(of).max().unwrap_or(0);
        let count = match expr {
            Expr::If(parts) => return of(&parts[0]).saturating_add(of_longest(&parts[1..])),
            Expr::Lookup(index, list) => {
                return of(index).saturating_add(of_longest(self.bounds(index).reach(list)));
            }
            Expr::Random(term) => match &**term {
                Term::Dice([count, _]) | Term::Binomial([count, ..]) => self.bounds(count).most,
                Term::Range(_) => 0,
            },
            _ => 0,
        };
        expr.operands().map(of).fold(count.max(0) as u64, u64::saturating_add)
    }

    /// Whether a condition holds.
    pub fn holds(&self, condition: &Expr) -> Option<bool> {
        self.bounds(condition).constant().map(|value| value != 0)
    }

    /// Whether a row is in its table: it has no guard, or one that holds.
    pub(crate) fn has(&self, row: &Row) -> Option<bool> {
        self.steps.set(self.steps.get() + 1);
        row.guard.as_ref().map_or(Some(true), |guard| self.holds(guard))
    }

    /// Whether a row is in its table with odds above 0. Other rows may still leave it nothing.
    pub(crate) fn can_draw(&self, row: &Row) -> Option<bool> {
        let is_positive = match &row.odds {
            Odds::Always | Odds::Rest => Some(true),
            Odds::Weight(weight) => Some(weight.digits != 0),
            Odds::Chance(chance) => Some(chance.ratio.numerator != 0),
            Odds::WeightOf(top, _) | Odds::ChanceOf(top, ..) => {
                let Interval { least, most } = self.bounds(top);
                settled(least > 0, most > 0)
            }
        };
        both(self.has(row), is_positive)
    }

    /// The least and the most that a row's chance is, before any other cuts it. It is 0 while its
    /// guard is false, and for a weight or `rest`.
    pub(crate) fn chance(&self, row: &Row) -> [Ratio; 2] {
        let [least, most] = match &row.odds {
            Odds::ChanceOf(top, bottom, _) => {
                let (top, bottom) = (self.bounds(top), self.bounds(bottom));
                [Ratio::clamped(top.least, bottom.most), Ratio::clamped(top.most, bottom.least)]
            }
            _ => [row.constant_chance().unwrap_or(Ratio::NEVER); 2],
        };
        match self.has(row) {
            Some(true) => [least, most],
            Some(false) => [Ratio::NEVER; 2],
            None => [Ratio::NEVER, most],
        }
    }

    /// Whether a row is in its table with a chance of 100%.
    pub(crate) fn always_passes(&self, row: &Row) -> Option<bool> {
        let [least, most] = self.chance(row);
        settled(least == Ratio::ALWAYS, most == Ratio::ALWAYS)
    }
}

/// The answer to a question that has these answers at a lower and at an upper bound.
pub(crate) fn settled(at_least: bool, at_most: bool) -> Option<bool> {
    (at_least == at_most).then_some(at_least)
}

/// Whether two things hold throughout a region, where `None` is not known.
pub(crate) fn both(one: Option<bool>, other: Option<bool>) -> Option<bool> {
    if one == Some(false) || other == Some(false) { Some(false) } else { one.and(other) }
}
