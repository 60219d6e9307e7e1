//! The names and figures in an assertion. Whether it holds is judged on the plan.

use super::Checker;
use super::expr::{Checked, Value};
use crate::model::{Assertion, Decimal};
use crate::numbers::Fraction;
use crate::syntax::ast::{self, Measure, OddsForm};

fn exact(number: Decimal) -> Fraction {
    Fraction::new(number.digits, number.scale())
}

impl Checker<'_> {
    pub(super) fn assertion(&mut self, written: ast::Assertion) {
        let ast::Assertion { measure, table: name, args, bounds, span, .. } = written;
        let bounds: Vec<_> =
            bounds.iter().map(|(op, bound)| Ok((*op, self.figure(measure, bound)?))).collect();
        let Some(table) = self.find_table(&name) else { return };
        let args = self.arguments(table, &name, &args, None);
        let (Ok(args), Ok(bounds)) = (args, bounds.into_iter().collect::<Checked<Vec<_>>>()) else {
            return;
        };
        if matches!(&bounds[..], [(_, low), (_, high)] if low > high) {
            self.report.error(span, "this range runs backwards: write the lower figure first");
            return;
        }
        self.model.assertions.push(Assertion {
            measure,
            table,
            args,
            bounds,
            span,
            target: written.target,
            call: written.call,
            expectation: written.expectation,
        });
    }

    fn figure(&mut self, measure: Measure, written: &ast::Odds) -> Checked<Fraction> {
        match (measure, &written.form) {
            (Measure::Chance, _) => self.constant_chance(written).map(|chance| chance.ratio.into()),
            (Measure::Mean, OddsForm::Plain(mean)) => self.mean(mean).map(exact),
            (Measure::Mean, OddsForm::Fraction(sides)) => {
                let (top, bottom) = (self.mean(&sides[0])?, self.mean(&sides[1])?);
                let quotient = exact(top).checked_div(&exact(bottom));
                quotient.ok_or_else(|| {
                    self.report.error(sides[1].span, "a fraction cannot be out of zero")
                })
            }
            (Measure::Mean, _) => Err(self.report.error(
                written.span,
                "a mean is a quantity: write a number like `2.5`, or a fraction",
            )),
        }
    }

    fn mean(&mut self, expr: &ast::Expr) -> Checked<Decimal> {
        match self.value(expr, None)? {
            Value::Number(number) => Ok(number),
            _ => Err(self.report.error(expr.span, "a mean is a number of 0 or more, like `2.5`")),
        }
    }
}
