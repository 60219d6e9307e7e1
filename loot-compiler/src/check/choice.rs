//! `if`, lists and lookups: one value out of several.

use loot_runtime::plan::place_in_list;

use super::Checker;
use super::decimals::Scaled;
use super::expr::{Checked, Scope, Value};
use crate::Span;
use crate::model::Expr;
use crate::syntax::ast;

/// Values of one type to choose from. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Choices {
    values: Vec<Expr>,
    /// The decimal places that they all have, or `None` if they are true or false.
    places: Option<u32>,
}

impl Checker<'_> {
    pub(super) fn choices(&mut self, written: &[ast::Expr], scope: Scope) -> Checked<Choices> {
        let mut values = Vec::with_capacity(written.len());
        for expr in written {
            values.push(self.value(expr, scope));
        }
        self.of_one_type(values.into_iter().collect::<Checked<_>>()?, written, scope)
    }

    fn of_one_type(
        &mut self,
        values: Vec<Value>,
        written: &[ast::Expr],
        scope: Scope,
    ) -> Checked<Choices> {
        let are_conditions = matches!(values[0], Value::Bool(_));
        let values = values.into_iter().zip(written);
        if are_conditions {
            let values = values.map(|(value, expr)| self.as_condition(value, expr.span));
            return Ok(Choices { values: values.collect::<Checked<_>>()?, places: None });
        }
        let numbers = values.map(|(value, expr)| self.as_scaled(value, expr.span));
        let numbers = numbers.collect::<Checked<Vec<_>>>()?;
        let places = numbers.iter().map(|number| number.places).max().unwrap_or(0);
        let values = numbers.into_iter().zip(written);
        let values = values.map(|(number, expr)| self.in_places(number, places, expr.span, scope));
        Ok(Choices { values: values.collect::<Checked<_>>()?, places: Some(places) })
    }

    fn chosen(
        &mut self,
        units: Expr,
        places: Option<u32>,
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        match places {
            None => Ok(Value::Bool(units)),
            Some(0) => Ok(Scaled { units, places: 0 }.into_value()),
            Some(places) => {
                self.fitting(Scaled { units, places }, span, scope).map(Scaled::into_value)
            }
        }
    }

    pub(super) fn conditional(
        &mut self,
        parts: &[ast::Expr; 3],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        let condition = self.condition(&parts[0], scope);
        let Choices { mut values, places } = self.choices(&parts[1..], scope)?;
        let (otherwise, then) = (values.remove(1), values.remove(0));
        let value = match condition? {
            Expr::Number(0) => otherwise,
            Expr::Number(_) => then,
            condition => Expr::If(Box::new([condition, then, otherwise])),
        };
        self.chosen(value, places, span, scope)
    }

    pub(super) fn element(
        &mut self,
        [list, index]: &[ast::Expr; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        let Value::List(Choices { mut values, places }) = self.value(list, scope)? else {
            let message = "only a list takes an index, as in `[10, 7, 4, 1][fortune]`, and this is \
                           none: an entry's rolls go after its name, as in `Gems[3]: 5 => Gem`";
            return Err(self.report.error(list.span, message));
        };
        let value = match self.integer(index, scope)? {
            Expr::Number(index) => values.swap_remove(place_in_list(index, values.len())),
            index => Expr::Lookup(Box::new(index), values),
        };
        self.chosen(value, places, span, scope)
    }
}
