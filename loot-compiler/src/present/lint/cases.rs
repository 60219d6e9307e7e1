//! Which rows some arguments let a roll try, by going through every case that the guards tell apart.
//!
//! Only a parameter that is set against a constant, or indexes a list, has cases. Whatever else
//! depends on one is unknown and may go either way, so no row is wrongly found to be out of reach.

use std::collections::{BTreeSet, HashSet};

use loot_runtime::plan::Op;

use super::samples::deciding;
use crate::model::{Expr, Kind, Odds, Param, ParamKind, Row, Table};
use crate::present::stated::always_passes;

/// Cases times rows. Past that, every parameter is unknown.
const MOST_WORK: usize = 50_000;

/// How near a roll comes to a row, at the arguments that are best for it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reached {
    GuardIsFalse,
    /// Wherever its guard holds, an earlier row of its `first` table is sure to pass.
    Shadowed,
    Maybe,
}

pub(super) fn reached(table: &Table, params: &[Param]) -> Vec<Reached> {
    let stops = match table.kind {
        Kind::First => true,
        Kind::One | Kind::All => false,
    };
    let mut values = vec![BTreeSet::new(); params.len()];
    table.rows.iter().flat_map(deciding).for_each(|expr| gather(expr, params, &mut values));
    let mut values: Vec<Vec<i64>> = values.into_iter().map(Vec::from_iter).collect();
    let count = |values: &[Vec<i64>]| {
        values.iter().fold(1usize, |count, values| count.saturating_mul(values.len().max(1)))
    };
    if count(&values).saturating_mul(table.rows.len()) > MOST_WORK {
        values.iter_mut().for_each(Vec::clear);
    }

    let mut reached = vec![Reached::GuardIsFalse; table.rows.len()];
    for mut number in 0..count(&values) {
        let args = values.iter().map(|values| {
            let value = *values.get(number.checked_rem(values.len())?)?;
            number /= values.len();
            Some(value)
        });
        let case = Case { params, args: args.collect() };
        // A guard that is unknown still shadows its repeats.
        let (mut has_passed, mut decisive) = (false, HashSet::new());
        for (row, reached) in table.rows.iter().zip(&mut reached) {
            let holds = row.guard.as_ref().map_or(Some(1), |guard| case.value(guard));
            if holds == Some(0) {
                continue;
            }
            let is_shadowed = has_passed || decisive.contains(&row.guard);
            *reached = (*reached).max(if is_shadowed { Reached::Shadowed } else { Reached::Maybe });
            if stops && case.is_sure_to_pass(row) {
                has_passed |= holds.is_some();
                decisive.insert(&row.guard);
            }
        }
    }
    reached
}

/// The parameter that an expression tests, and the constants at which its value can change.
fn test_of(expr: &Expr) -> Option<(usize, Vec<i64>)> {
    use Expr::{Number, Param};
    match expr {
        Expr::Apply(op, sides) if is_comparison(*op) => match **sides {
            [Param(at), Number(bound)] | [Number(bound), Param(at)] => Some((at, vec![bound])),
            [Param(at), Expr::Variant(_)] => Some((at, Vec::new())),
            _ => None,
        },
        Expr::Within(parts) => match **parts {
            [Param(at), Number(low), Number(high)] => Some((at, vec![low, high])),
            _ => None,
        },
        Expr::Lookup(index, list) => match **index {
            Param(at) => Some((at, (0..list.len() as i64).collect())),
            _ => None,
        },
        _ => None,
    }
}

fn is_comparison(op: Op) -> bool {
    use Op::{Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
    matches!(op, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
}

/// Adds a value from each stretch of a parameter over which the tests in `expr` stay the same. A
/// variant is its position among those that are tested, and any other is one past them.
fn gather(expr: &Expr, params: &[Param], values: &mut [BTreeSet<i64>]) {
    let tested = match expr {
        Expr::Param(at) => Some((*at, Vec::new())),
        _ => test_of(expr),
    };
    if let Some((at, bounds)) = tested {
        let around = bounds.iter().flat_map(|&at| [at.saturating_sub(1), at, at.saturating_add(1)]);
        match &params[at].kind {
            ParamKind::Integer(min, max) => {
                values[at].extend(around.map(|at| at.clamp(*min, *max)))
            }
            ParamKind::Bool => values[at].extend([0, 1]),
            ParamKind::Enum(tested) => values[at].extend(0..=tested.len() as i64),
            ParamKind::Invalid => {}
        }
    }
    expr.operands().for_each(|operand| gather(operand, params, values));
}

/// Arguments that stand for all those that the tests cannot tell from them.
struct Case<'a> {
    params: &'a [Param],
    args: Vec<Option<i64>>,
}

impl Case<'_> {
    fn is_sure_to_pass(&self, row: &Row) -> bool {
        let Odds::ChanceOf(top, bottom, _) = &row.odds else { return always_passes(row) };
        let chance = self.value(top).zip(self.value(bottom));
        chance.is_some_and(|(top, bottom)| (1..=top).contains(&bottom))
    }

    /// `None` unless it is the same throughout the case.
    fn value(&self, expr: &Expr) -> Option<i64> {
        let tested = test_of(expr).map(|(at, _)| at);
        let operand = |operand: &Expr| match (operand, tested) {
            (Expr::Param(at), Some(_)) => self.args[*at],
            (Expr::Variant(name), Some(at)) => {
                let ParamKind::Enum(tested) = &self.params[at].kind else { return None };
                tested.iter().position(|variant| variant.text == *name).map(|at| at as i64)
            }
            _ => self.value(operand),
        };
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Param(at) => {
                self.args[*at].filter(|_| matches!(self.params[*at].kind, ParamKind::Bool))
            }
            Expr::Variant(_) | Expr::Random(_) => None,
            Expr::Apply(op, sides) => match (op, sides.each_ref().map(operand)) {
                (_, [Some(left), Some(right)]) => Some(op.apply(left, right)),
                (Op::And, sides) if sides.contains(&Some(0)) => Some(0),
                (Op::Or, sides) if sides.contains(&Some(1)) => Some(1),
                _ => None,
            },
            Expr::If(parts) => self.value(&parts[if self.value(&parts[0])? != 0 { 1 } else { 2 }]),
            Expr::Lookup(index, list) => self.value(Expr::element(list, operand(index)?)),
            Expr::Within(parts) => {
                let [value, low, high] = parts.each_ref().map(operand);
                Some((low?..=high?).contains(&value?).into())
            }
        }
    }
}
