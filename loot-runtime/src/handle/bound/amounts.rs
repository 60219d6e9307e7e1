//! Amounts with their arguments filled in.

use super::writer::Writer;
use crate::plan::{Amount, Expr, Plan, Ref, place_in_list};

impl Writer {
    /// The copy of an amount of `plan`, which draws the same words.
    #[inline]
    pub(super) fn amount(&mut self, plan: &Plan<'_>, amount: Amount, args: &[i64]) -> Amount {
        match amount {
            Amount::Range(..) => amount,
            Amount::RangeOf(low, high) => {
                let ends = plan.ends(low, high, args);
                Amount::Range(ends.low, ends.high)
            }
            Amount::Formula(value) => {
                let value = self.expr(plan, value, args);
                Amount::Formula(self.push(value))
            }
        }
    }

    fn expr(&mut self, plan: &Plan<'_>, expr: Ref<Expr>, args: &[i64]) -> Expr {
        let mut copy = |operand| {
            let operand = self.expr(plan, operand, args);
            self.push(operand)
        };
        match plan.get(expr) {
            Expr::Number(_) | Expr::Linear(..) | Expr::Test(..) => {
                Expr::Number(plan.evaluate(expr, args))
            }
            Expr::Apply(op, left, right) => Expr::Apply(op, copy(left), copy(right)),
            Expr::If(test, then, otherwise) => Expr::If(copy(test), copy(then), copy(otherwise)),
            Expr::Within(value, low, high) => Expr::Within(copy(value), copy(low), copy(high)),
            Expr::Range(low, high) => Expr::Range(copy(low), copy(high)),
            Expr::Dice(count, sides) => Expr::Dice(copy(count), copy(sides)),
            Expr::Binomial(tries, top, bottom) => {
                Expr::Binomial(copy(tries), copy(top), copy(bottom))
            }
            Expr::Lookup(index, list) => match self.expr(plan, index, args) {
                Expr::Number(index) => {
                    self.expr(plan, list.at(place_in_list(index, list.len())), args)
                }
                index => {
                    let elements = self.reserve(list.len());
                    for at in 0..list.len() {
                        let element = self.expr(plan, list.at(at), args);
                        self.set(elements.at(at), element);
                    }
                    Expr::Lookup(self.push(index), elements)
                }
            },
        }
    }
}
