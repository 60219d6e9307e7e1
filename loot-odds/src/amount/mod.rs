//! The exact distribution of an amount.
//!
//! Each term is drawn once and independently, so the odds of an expression follow from those of
//! its operands.

mod operators;
mod spread;
mod terms;
#[cfg(test)]
mod tests;
mod work;

use loot_runtime::handle::Scope;
use loot_runtime::plan::{Amount, Expr, Plan, Ref, RowView};
use loot_runtime::sample::{Ends, Ratio};
use num_bigint::BigUint;

use self::spread::Spread;
use self::work::Work;
use super::budget::{Budget, Task};
use super::distribution::Distribution;
use super::error::OddsResult;

/// The odds of a row's quantity or number of rolls.
pub(super) fn distribution<I>(
    scope: &Scope<'_, I>,
    row: RowView<'_>,
    amount: Amount,
    budget: &mut Budget,
) -> OddsResult<Distribution> {
    let (plan, args) = (&scope.source.plan, scope.args);
    let Ends { low, high } = match amount {
        Amount::Range(low, high) => Ends { low, high },
        Amount::RangeOf(low, high) => plan.ends(low, high, args),
        // A row that is out of the table draws nothing, however wide its amount.
        Amount::Formula(_) if !plan.is_present(row, args) => Ends { low: 1, high: 1 },
        Amount::Formula(value) => {
            let outer = budget.turn_to(Task::Amounts);
            let work = Work::new(plan.name(row.name()), budget);
            let spread = Formula { plan, args, work }.spread(value)?;
            budget.turn_to(outer);
            return Ok(spread.into_distribution());
        }
    };
    Ok(Distribution::uniform(low, high))
}

struct Formula<'a> {
    plan: &'a Plan<'a>,
    args: &'a [i64],
    work: Work<'a>,
}

impl Formula<'_> {
    fn spread(&mut self, expr: Ref<Expr>) -> OddsResult<Spread> {
        let Self { plan, args, .. } = *self;
        match plan.get(expr) {
            Expr::Number(_) | Expr::Linear(..) | Expr::Test(..) => {
                Ok(Spread::constant(plan.evaluate(expr, args)))
            }
            Expr::Apply(op, left, right) => {
                operators::apply(op, &self.spread(left)?, &self.spread(right)?, &mut self.work)
            }
            Expr::If(condition, then, otherwise) => {
                let condition = self.spread(condition)?;
                let fails = condition.weight_between(0, 0);
                self.one_of([(condition.whole() - &fails, then), (fails, otherwise)])
            }
            Expr::Lookup(index, list) => {
                let (index, last) = (self.spread(index)?, list.len() - 1);
                self.one_of((0..=last).map(|at| {
                    let low = if at == 0 { i64::MIN } else { at as i64 };
                    let high = if at == last { i64::MAX } else { at as i64 };
                    (index.weight_between(low, high), list.at(at))
                }))
            }
            Expr::Within(value, low, high) => {
                let value = self.spread(value)?;
                self.given_both(
                    low,
                    high,
                    |_, _| 2,
                    |low, high, work| {
                        work.handle(value.runs().len() as u128, value.bits())?;
                        let inside = value.weight_between(low, high);
                        Ok(Spread::rising(0, [value.whole() - &inside, inside]))
                    },
                )
            }
            Expr::Range(low, high) => {
                self.given_both(low, high, |_, _| 1, |low, high, _| Ok(Spread::uniform(low, high)))
            }
            Expr::Dice(count, sides) => {
                self.given_both(count, sides, terms::dice_values, terms::dice)
            }
            Expr::Binomial(tries, numerator, denominator) => {
                let [numerator, denominator] =
                    [numerator, denominator].map(|part| plan.evaluate(part, args));
                let chance = Ratio::clamped(numerator, denominator);
                let tries = self.spread(tries)?;
                tries.given(&mut self.work, |tries, work| terms::binomial(tries, chance, work))
            }
        }
    }

    /// One of these expressions, chosen by weight. One that is never chosen is not worked out.
    fn one_of(
        &mut self,
        choices: impl IntoIterator<Item = (BigUint, Ref<Expr>)>,
    ) -> OddsResult<Spread> {
        let mut cases = Vec::new();
        for (weight, expr) in choices.into_iter().filter(|(weight, _)| weight.bits() != 0) {
            cases.push((weight, self.spread(expr)?));
        }
        Spread::mix(cases, &mut self.work)
    }

    /// What `then` gives for each pair of values of two operands. `values` is the least that
    /// each pair gives to handle, so that too many are refused before any is worked out.
    fn given_both(
        &mut self,
        left: Ref<Expr>,
        right: Ref<Expr>,
        values: fn(i64, i64) -> u128,
        then: impl Fn(i64, i64, &mut Work<'_>) -> OddsResult<Spread>,
    ) -> OddsResult<Spread> {
        let (left, right) = (self.spread(left)?, self.spread(right)?);
        self.work.foresee(left.count().saturating_mul(right.count()))?;
        let mut ahead = 0u128;
        for (left, _) in left.weights() {
            // Each is handled once more as the cases are mixed.
            let each = right.weights().map(|(right, _)| values(left, right).saturating_add(1));
            ahead = each.fold(ahead, u128::saturating_add);
            self.work.foresee(ahead)?;
        }
        left.given(&mut self.work, |left, work| {
            right.given(work, |right, work| then(left, right, work))
        })
    }
}
