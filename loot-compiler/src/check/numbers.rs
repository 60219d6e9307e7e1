//! Odds and constant counts.

use loot_runtime::sample::Ratio;

use super::Checker;
use super::decimals::Scaled;
use super::expr::{Checked, Scope, Value};
use crate::Span;
use crate::model::{Chance, Decimal, Expr, Odds};
use crate::numbers::Fraction;
use crate::numbers::text::grouped;
use crate::syntax::ast::{self, OddsForm};

impl Checker<'_> {
    pub(super) fn odds(&mut self, odds: &ast::Odds, scope: Scope) -> Checked<Odds> {
        let hundred = Value::Number(Decimal::whole(100));
        let (top, bottom) = match &odds.form {
            OddsForm::Rest => return Ok(Odds::Rest),
            OddsForm::Plain(weight) => return self.weight(weight, scope),
            OddsForm::Percent(top) => (self.chance_part(top, scope)?, (hundred, odds.span)),
            OddsForm::Fraction(sides) => {
                let [top, bottom] = sides.each_ref().map(|side| self.chance_part(side, scope));
                (top?, bottom?)
            }
        };
        if let (Value::Number(Decimal { digits: 0, .. }), span) = bottom {
            let message =
                "a chance cannot be out of zero: write `0%` for never, or `100%` for always";
            return Err(self.report.error(span, message));
        }
        if let (Value::Number(top), Value::Number(bottom)) = (&top.0, &bottom.0) {
            let is_fraction =
                matches!(odds.form, OddsForm::Fraction(_)) && top.places + bottom.places == 0;
            let ratio = self.ratio(*top, *bottom, odds.span)?;
            return Ok(Odds::Chance(Chance {
                ratio,
                out_of: is_fraction.then_some(bottom.digits as u64),
            }));
        }
        let [top, bottom] = [top, bottom].map(|(value, span)| self.as_scaled(value, span));
        let (top, bottom) = (top?, bottom?);
        let places = top.places.max(bottom.places);
        let top = self.in_places(top, places, odds.span, scope)?;
        Ok(Odds::ChanceOf(top, self.in_places(bottom, places, odds.span, scope)?, places))
    }

    fn weight(&mut self, weight: &ast::Expr, scope: Scope) -> Checked<Odds> {
        match self.value(weight, scope)? {
            Value::Number(weight) => Ok(Odds::Weight(weight)),
            Value::Chance(chance) => Ok(Odds::Chance(chance)),
            Value::Integer(Expr::Number(negative)) => {
                let advice = match weight.form.dashed_numbers() {
                    Some((from, to)) if from.places + to.places == 0 => format!(
                        "if it stands for the results {from} to {to} of a die, write how many those are, `{}`",
                        to.digits - from.digits + 1
                    ),
                    _ => "write `0` for never".into(),
                };
                let message =
                    format!("a weight cannot be negative, and this is {negative}: {advice}");
                Err(self.report.error(weight.span, message))
            }
            Value::Integer(weight) => Ok(Odds::WeightOf(weight, 0)),
            Value::Scaled(scaled) => {
                self.refuse_negative(&scaled, weight.span)?;
                Ok(Odds::WeightOf(scaled.units, scaled.places))
            }
            other => Err(self.not_a_number(&other, weight.span)),
        }
    }

    fn chance_part(&mut self, part: &ast::Expr, scope: Scope) -> Checked<(Value, Span)> {
        match self.value(part, scope)? {
            Value::Integer(Expr::Number(negative)) => {
                let message = format!(
                    "a chance cannot be negative, and this is {negative}: write `0%` for never"
                );
                Err(self.report.error(part.span, message))
            }
            Value::Scaled(scaled) => {
                self.refuse_negative(&scaled, part.span)?;
                Ok((Value::Scaled(scaled), part.span))
            }
            value => Ok((value, part.span)),
        }
    }

    fn refuse_negative(&mut self, number: &Scaled, span: Span) -> Checked<()> {
        let Some(size) = number.below_zero() else { return Ok(()) };
        Err(self.report.error(span, format!("`-{size}` is negative: write `0` or more")))
    }

    fn ratio(&mut self, top: Decimal, bottom: Decimal, span: Span) -> Checked<Ratio> {
        let places = top.places.max(bottom.places);
        let Some((top, bottom)) =
            top.scaled(places).zip(bottom.scaled(places).filter(|&bottom| bottom < 1 << 127))
        else {
            return Err(self
                .report
                .error(span, "this chance has too many digits: the limit is 38 in all"));
        };
        if top > bottom {
            let percent = Fraction::new(top, bottom).percent();
            return Err(self.report.error(span, format!("this chance is {percent}, and none can pass 100%: for several drops, use `[rolls]` or a quantity")));
        }
        Ok(Chance::of(top, bottom).ratio)
    }

    pub(super) fn constant_chance(&mut self, odds: &ast::Odds) -> Checked<Chance> {
        match self.odds(odds, None)? {
            Odds::Chance(chance) => Ok(chance),
            Odds::Weight(number) => Err(self.report.error(
                odds.span,
                format!("a chance is needed here: write {}", number.as_chances()),
            )),
            _ => Err(self.report.error(odds.span, "a constant is needed here, like `6%`")),
        }
    }

    /// A constant whole number in `range`. `what` names it in errors.
    pub(super) fn count(
        &mut self,
        expr: &ast::Expr,
        what: &str,
        range: std::ops::RangeInclusive<u32>,
        scope: Scope,
    ) -> Checked<u32> {
        match self.integer(expr, scope)? {
            Expr::Number(count) => self.in_range(count, what, range, expr.span),
            _ => Err(self.report.error(expr.span, format!("{what} must be a constant, and cannot depend on parameters: use guarded entries instead"))),
        }
    }

    pub(super) fn in_range(
        &mut self,
        count: i64,
        what: &str,
        range: std::ops::RangeInclusive<u32>,
        span: Span,
    ) -> Checked<u32> {
        u32::try_from(count).ok().filter(|count| range.contains(count)).ok_or_else(|| {
            let (low, high) = (range.start(), grouped(range.end()));
            self.report.error(
                span,
                format!("{what} is limited to between {low} and {high}, and this is {count}"),
            )
        })
    }
}
