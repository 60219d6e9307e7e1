//! Arithmetic with decimals, which is done on whole numbers of the last decimal place.

use loot_runtime::plan::Op;

use super::Checker;
use super::expr::{Checked, Scope, Value};
use crate::model::{Decimal, Expr};
use crate::{Span, limits};

/// With this many places, every value up to 9 billion is exact. With more, saturating could be met
/// at ordinary arguments, so it must be ruled out.
const SAFE_PLACES: u32 = 9;

/// `units / 10^places`.
#[derive(Clone, Debug)]
pub(super) struct Scaled {
    pub(super) units: Expr,
    pub(super) places: u32,
}

impl Scaled {
    /// The value in its simplest form.
    pub(super) fn into_value(mut self) -> Value {
        if let Expr::Number(units) = &mut self.units {
            while self.places > 0 && *units % 10 == 0 {
                (*units, self.places) = (*units / 10, self.places - 1);
            }
        }
        match self {
            Self { units: Expr::Number(units @ 0..), places } => {
                Value::Number(Decimal::new(units as u128, places))
            }
            Self { units, places: 0 } => Value::Integer(units),
            scaled => Value::Scaled(scaled),
        }
    }

    /// Its size, if it is a negative constant.
    pub(super) fn below_zero(&self) -> Option<Decimal> {
        let Expr::Number(units @ ..0) = self.units else { return None };
        Some(Decimal::new(units.unsigned_abs().into(), self.places))
    }
}

impl Checker<'_> {
    pub(super) fn as_scaled(&mut self, value: Value, span: Span) -> Checked<Scaled> {
        match value {
            Value::Scaled(scaled) => Ok(scaled),
            Value::Number(Decimal { digits, places: places @ 1.. }) => {
                let units = Expr::Number(digits.try_into().unwrap_or(i64::MAX));
                self.fitting(Scaled { units, places }, span, None)
            }
            whole => Ok(Scaled { units: self.as_integer(whole, span)?, places: 0 }),
        }
    }

    /// `+`, `-`, `*`, `min` or `max`.
    pub(super) fn arithmetic(
        &mut self,
        op: Op,
        [left, right]: [Scaled; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        let result = if op == Op::Multiply {
            let places = left.places + right.places;
            Scaled { units: Expr::apply(op, left.units, right.units), places }
        } else {
            let places = left.places.max(right.places);
            let left = self.in_places(left, places, span, scope)?;
            let right = self.in_places(right, places, span, scope)?;
            Scaled { units: Expr::apply(op, left, right), places }
        };
        match (op, &result) {
            (Op::Min | Op::Max, _) => Ok(result.into_value()),
            (_, Scaled { units: Expr::Number(i64::MIN | i64::MAX), places: 0 }) => Err(self
                .report
                .error(span, "this is too large: expressions are limited to 64-bit integers")),
            (_, Scaled { places: 0, .. }) => Ok(result.into_value()),
            _ => self.fitting(result, span, scope).map(Scaled::into_value),
        }
    }

    /// The units of `number` when it is written with `places`, which are at least its own.
    pub(super) fn in_places(
        &mut self,
        number: Scaled,
        places: u32,
        span: Span,
        scope: Scope,
    ) -> Checked<Expr> {
        if places == number.places {
            return Ok(number.units);
        }
        let factor = Expr::Number(10i64.saturating_pow(places - number.places));
        let units = Expr::apply(Op::Multiply, number.units, factor);
        Ok(self.fitting(Scaled { units, places }, span, scope)?.units)
    }

    /// Refuses a number with decimals that 64 bits would not hold exactly.
    pub(super) fn fitting(&mut self, number: Scaled, span: Span, scope: Scope) -> Checked<Scaled> {
        let is_constant = matches!(number.units, Expr::Number(_));
        let most = if is_constant { limits::DECIMAL_PLACES } else { limits::VARYING_PLACES };
        let saturates = || {
            let values = number.units.interval(self.params_in(scope));
            values.least == i64::MIN || values.most == i64::MAX
        };
        let places = number.places;
        let message = if places > most {
            format!("this has {places} decimal places, past the limit of {most}: round its numbers")
        } else if is_constant && saturates() {
            "this has too many digits: arithmetic with decimals is limited to 18, so round its numbers".into()
        } else if places > SAFE_PLACES && saturates() {
            format!(
                "with {places} decimal places, this can pass the limit of 18 digits: round it to \
                 {SAFE_PLACES} places, or give its parameters smaller types"
            )
        } else {
            return Ok(number);
        };
        Err(self.report.error(span, message))
    }
}
