//! Expressions with random terms, and their odds.

use loot_runtime::plan::{Expr, Op, Plan, Ref, place_in_list};
use loot_runtime::sample::Ratio;

use super::spread::Spread;
use super::work::Work;
use super::{operators, terms};
use crate::error::OddsResult;
use crate::memory::ALLOCATION;

/// An expression in which all that is not random has been worked out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Formula {
    Constant(i64),
    /// The operands are in the order of [`Expr`]'s.
    Of(Operation, Vec<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Apply(Op),
    /// An index and a list. An `if` is one too, since a condition is 0 or 1.
    Lookup,
    Within,
    Range,
    Dice,
    Binomial(Ratio),
}

impl Formula {
    pub(super) fn of(plan: &Plan<'_>, expr: Ref<Expr>, args: &[i64]) -> Self {
        let value = |expr| plan.evaluate(expr, args);
        let (operation, operands) = match plan.get(expr) {
            Expr::Number(_) | Expr::Linear(..) | Expr::Test(..) => {
                return Self::Constant(value(expr));
            }
            Expr::Apply(op, left, right) => (Operation::Apply(op), vec![left, right]),
            Expr::If(condition, then, otherwise) => {
                (Operation::Lookup, vec![condition, otherwise, then])
            }
            Expr::Lookup(index, list) => {
                let elements = (0..list.len()).map(|at| list.at(at));
                (Operation::Lookup, [index].into_iter().chain(elements).collect())
            }
            Expr::Within(tested, low, high) => (Operation::Within, vec![tested, low, high]),
            Expr::Range(low, high) => (Operation::Range, vec![low, high]),
            Expr::Dice(count, sides) => (Operation::Dice, vec![count, sides]),
            Expr::Binomial(tries, top, bottom) => {
                (Operation::Binomial(Ratio::clamped(value(top), value(bottom))), vec![tries])
            }
        };
        let mut lowered = vec![Self::of(plan, operands[0], args)];
        if let (Operation::Lookup, &Self::Constant(index)) = (operation, &lowered[0]) {
            return Self::of(plan, operands[1 + place_in_list(index, operands.len() - 1)], args);
        }
        lowered.extend(operands[1..].iter().map(|&operand| Self::of(plan, operand, args)));
        let is_settled = matches!(operation, Operation::Apply(_) | Operation::Within)
            && lowered.iter().all(|operand| matches!(operand, Self::Constant(_)));
        if is_settled { Self::Constant(value(expr)) } else { Self::Of(operation, lowered) }
    }

    pub(super) fn bytes(&self) -> usize {
        let Self::Of(_, operands) = self else { return size_of::<Self>() };
        let spare = (operands.capacity() - operands.len()) * size_of::<Self>();
        size_of::<Self>() + ALLOCATION + spare + operands.iter().map(Self::bytes).sum::<usize>()
    }

    pub(super) fn spread(&self, work: &mut Work<'_>) -> OddsResult<Spread> {
        let (operation, operands) = match self {
            Self::Constant(value) => return Ok(Spread::constant(*value)),
            Self::Of(operation, operands) => (*operation, operands),
        };
        let (first, rest) = (operands[0].spread(work)?, &operands[1..]);
        match operation {
            Operation::Apply(op) => operators::apply(op, &first, &rest[0].spread(work)?, work),
            Operation::Lookup => {
                let mut cases = Vec::new();
                for (at, element) in rest.iter().enumerate() {
                    let low = if at == 0 { i64::MIN } else { at as i64 };
                    let high = if at == rest.len() - 1 { i64::MAX } else { at as i64 };
                    let weight = first.weight_between(low, high);
                    // An element that is never chosen is not worked out.
                    if weight.bits() != 0 {
                        cases.push((weight, element.spread(work)?));
                    }
                }
                Spread::mix(cases, work)
            }
            Operation::Within => {
                let holds = |low, high, work: &mut Work<'_>| {
                    work.handle(first.runs().len() as u128, first.bits())?;
                    let inside = first.weight_between(low, high);
                    Ok(Spread::rising(0, [first.whole() - &inside, inside]))
                };
                given_both(&rest[0].spread(work)?, &rest[1], |_, _| 2, &holds, work)
            }
            Operation::Range => {
                let range = |low, high, _: &mut Work<'_>| Ok(Spread::uniform(low, high));
                given_both(&first, &rest[0], |_, _| 1, &range, work)
            }
            Operation::Dice => given_both(&first, &rest[0], terms::dice_values, &terms::dice, work),
            Operation::Binomial(chance) => {
                first.given(work, &|tries, work| terms::binomial(tries, chance, work))
            }
        }
    }
}

/// What `then` gives for each pair of values of two operands. `values` is the least that each pair
/// gives to handle, so that too many are refused before any is worked out.
fn given_both(
    left: &Spread,
    right: &Formula,
    values: fn(i64, i64) -> u128,
    then: &dyn Fn(i64, i64, &mut Work<'_>) -> OddsResult<Spread>,
    work: &mut Work<'_>,
) -> OddsResult<Spread> {
    let right = right.spread(work)?;
    work.foresee(left.count().saturating_mul(right.count()))?;
    let mut ahead = 0u128;
    for (left, _) in left.weights() {
        // Each is handled once more as the cases are mixed.
        let each = right.weights().map(|(right, _)| values(left, right).saturating_add(1));
        ahead = each.fold(ahead, u128::saturating_add);
        work.foresee(ahead)?;
    }
    left.given(work, &|left, work| right.given(work, &|right, work| then(left, right, work)))
}
