//! The breakpoints of expressions, found by bisection.

use std::cmp::Ordering;

use loot_runtime::plan::Op;

use super::{Breakpoints, nearest_zero};
use crate::model::{AmountForm, Expr, Odds, Param, ParamKind, Region, Row, Term};

/// The most breakpoints that are kept for one parameter: those nearest to 0.
const MOST_VALUES: usize = 96;
/// In an equation with several parameters, how many breakpoints of another one are tried.
const OTHER_VALUES: usize = 8;
/// Where the search is split, so that it still finds an expression that rises and falls again.
const SPLITS: [i64; 6] = [-1_000, -10, 0, 10, 100, 1_000];

/// Which changes of an expression count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    /// Only the values that its author singled out, by a comparison or a lookup.
    Conditions,
    /// Also those next to them, and the bends of `min`, `max`, `div` and random terms.
    Everything,
}

/// Two expressions, whose breakpoints lie where they meet.
struct Equation {
    sides: [Expr; 2],
    /// Whether to keep only values at which the sides are equal.
    is_exact: bool,
}

/// Gathers the breakpoints of one table.
pub(crate) struct Solver<'a> {
    params: &'a [Param],
    detail: Detail,
    found: Breakpoints,
    /// Those with several parameters, which wait for the breakpoints of each.
    coupled: Vec<Equation>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(params: &'a [Param], detail: Detail) -> Self {
        let ends = |param: &Param| match param.kind {
            ParamKind::Integer(min, max) if param.is_declared => vec![min, max],
            _ => Vec::new(),
        };
        Self { params, detail, found: params.iter().map(ends).collect(), coupled: Vec::new() }
    }

    /// Adds the breakpoints of a row's expressions, and where its odds or amount run out or fill.
    pub(super) fn add_row(&mut self, row: &Row) {
        let zero = &Expr::Number(0);
        let mut limits = match &row.odds {
            Odds::WeightOf(weight, _) => vec![[weight, zero]],
            Odds::ChanceOf(top, bottom, _) => vec![[top, zero], [top, bottom]],
            Odds::Always | Odds::Weight(_) | Odds::Chance(_) | Odds::Rest => Vec::new(),
        };
        for amount in row.quantity().into_iter().chain(row.rolls().map(|rolls| &rolls.count)) {
            match amount.form() {
                AmountForm::Range(_) => {}
                AmountForm::RangeOf(low, high) => {
                    limits.extend([[low, zero], [high, zero], [low, high]]);
                }
                AmountForm::Formula(formula) => limits.push([formula, zero]),
            }
        }
        for [value, limit] in limits {
            self.add(value);
            self.add(limit);
            self.add_crossing(value, limit);
        }
        row.guard.iter().for_each(|guard| self.add(guard));
    }

    /// Adds the breakpoints of the operators in an expression.
    pub(crate) fn add(&mut self, expr: &Expr) {
        expr.operands().for_each(|operand| self.add(operand));
        let has_bends = self.detail == Detail::Everything;
        match expr {
            Expr::Number(_) | Expr::Param(_) | Expr::Variant(_) | Expr::If(_) => {}
            Expr::Apply(op, sides) => match op {
                Op::Add | Op::Subtract | Op::Multiply | Op::And | Op::Or => {}
                Op::Divide | Op::Min | Op::Max if !has_bends => {}
                Op::Divide | Op::Min | Op::Max => self.add_crossing(&sides[0], &sides[1]),
                Op::Equal | Op::NotEqual => self.add_equation(&sides[0], &sides[1], !has_bends),
                Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual => {
                    self.add_crossing(&sides[0], &sides[1]);
                }
            },
            Expr::Within(parts) => {
                parts[1..].iter().for_each(|end| self.add_crossing(&parts[0], end));
            }
            Expr::Lookup(index, list) => {
                let steps = (1..list.len()).filter(|&at| list[at] != list[at - 1]);
                for at in steps.take(MOST_VALUES) {
                    self.add_equation(index, &Expr::Number(at as i64), !has_bends);
                }
            }
            Expr::Random(term) => match &**term {
                Term::Range([low, high]) => self.add_crossing(low, high),
                Term::Dice(parts) => {
                    parts.iter().for_each(|part| self.add_crossing(part, &Expr::Number(1)));
                }
                Term::Binomial([tries, top, bottom]) => {
                    self.add_crossing(tries, &Expr::Number(0));
                    self.add_crossing(top, &Expr::Number(0));
                    self.add_crossing(top, bottom);
                }
            },
        }
    }

    /// Adds the values at which an argument meets the `breakpoints` of the parameter that it fills.
    pub(super) fn add_argument(&mut self, arg: &Expr, breakpoints: &[i64]) {
        self.add(arg);
        match arg {
            Expr::Param(at) => self.found[*at].extend(breakpoints),
            _ => breakpoints.iter().for_each(|&at| self.add_crossing(arg, &Expr::Number(at))),
        }
    }

    fn add_crossing(&mut self, left: &Expr, right: &Expr) {
        self.add_equation(left, right, false);
    }

    fn add_equation(&mut self, left: &Expr, right: &Expr, is_exact: bool) {
        let equation = Equation { sides: [left.clone(), right.clone()], is_exact };
        match self.unknowns(&equation)[..] {
            [] => {}
            [only] => self.solve(&equation, only, vec![0; self.params.len()]),
            _ => self.coupled.push(equation),
        }
    }

    /// The integer parameters in an equation.
    fn unknowns(&self, equation: &Equation) -> Vec<usize> {
        let is_unknown = |&at: &usize| {
            matches!(self.params[at].kind, ParamKind::Integer(..))
                && equation.sides.iter().any(|side| side.contains(&Expr::Param(at)))
        };
        (0..self.params.len()).filter(is_unknown).collect()
    }

    /// Solves for one parameter, with the others at `args`.
    fn solve(&mut self, equation: &Equation, unknown: usize, mut args: Vec<i64>) {
        let (params, [left, right]) = (self.params, &equation.sides);
        // Random sides start to overlap where one's most meets the other's least.
        let ways = if left.is_random() || right.is_random() { 2 } else { 1 };
        for [high, low] in [[left, right], [right, left]].into_iter().take(ways) {
            self.bisect(unknown, equation.is_exact, &mut |tried| {
                args[unknown] = tried;
                // An enum parameter is 0 or 1 here, which so stands for no variant that is tested.
                let value = |side: &Expr| side.value(&args, &|_| -1);
                let bounds = |side: &Expr| Region::at(params, &args).bounds(side);
                let high = value(high).unwrap_or_else(|| bounds(high).most);
                high.cmp(&value(low).unwrap_or_else(|| bounds(low).least))
            });
        }
    }

    /// Keeps the values of one parameter on either side of each change in an order.
    fn bisect(
        &mut self,
        unknown: usize,
        is_exact: bool,
        order_at: &mut dyn FnMut(i64) -> Ordering,
    ) {
        let ParamKind::Integer(min, max) = self.params[unknown].kind else { return };
        let (mut low, mut order) = (min, order_at(min));
        for end in SPLITS.into_iter().filter(|split| (min..max).contains(split)).chain([max]) {
            let order_at_end = order_at(end);
            // From less to equal, and from equal to greater.
            for _ in 0..2 {
                if order == order_at_end {
                    break;
                }
                let mut high = end;
                while low + 1 < high {
                    let middle = low + (high - low) / 2;
                    if order_at(middle) == order { low = middle } else { high = middle }
                }
                for (value, order) in [(low, order), (high, order_at(high))] {
                    if !is_exact || order == Ordering::Equal {
                        self.found[unknown].push(value);
                    }
                }
                (low, order) = (high, order_at(high));
            }
            (low, order) = (end, order_at_end);
        }
    }

    pub(crate) fn finish(mut self) -> Breakpoints {
        let alone: Breakpoints =
            self.found.iter().map(|values| nearest_zero(values, OTHER_VALUES)).collect();
        for equation in std::mem::take(&mut self.coupled).iter().take(MOST_VALUES) {
            let unknowns = self.unknowns(equation);
            for &unknown in &unknowns {
                for others in [0, 1] {
                    self.solve(equation, unknown, vec![others; alone.len()]);
                }
                for &other in unknowns.iter().filter(|&&other| other != unknown) {
                    for &value in &alone[other] {
                        let mut args = vec![0; alone.len()];
                        args[other] = value;
                        self.solve(equation, unknown, args);
                    }
                }
            }
        }
        self.found.iter().map(|values| nearest_zero(values, MOST_VALUES)).collect()
    }
}
