//! Types and constant values of expressions.

use loot_runtime::plan::{Op, within};

use super::Checker;
use super::amount::Terms;
use super::choice::Choices;
use super::decimals::Scaled;
use crate::Span;
use crate::diagnostic::{Reported, quoted};
use crate::model::{Chance, Decimal, Expr, Name, Param, ParamKind, TableId};
use crate::syntax::ast::{self, ExprForm};
use crate::syntax::parse::sides_of_die;

pub(super) type Checked<T> = Result<T, Reported>;

/// The named table whose parameters are in scope, if any.
pub(super) type Scope = Option<TableId>;

const WHOLE: &str = "which is needed here, as only a weight or a chance may have decimals: to \
                     scale a number and round toward zero, write it like `div(3 * n, 2)`";

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A constant that is not negative.
    Number(Decimal),
    /// A whole number that is a negative constant, depends on parameters or is random.
    Integer(Expr),
    /// The same, with decimal places.
    Scaled(Scaled),
    List(Choices),
    Bool(Expr),
    /// The enum parameter at this position.
    Enum(usize),
    Chance(Chance),
    Invalid,
}

impl Checker<'_> {
    pub(super) fn value(&mut self, expr: &ast::Expr, scope: Scope) -> Checked<Value> {
        match &expr.form {
            ExprForm::Invalid => Err(Reported),
            ExprForm::Remaining => Err(self.report.error(expr.span, "`..` is no value: write one")),
            ExprForm::Number(number) => Ok(Value::Number(*number)),
            ExprForm::Bool(value) => Ok(Value::Bool(Expr::Number((*value).into()))),
            ExprForm::Name(name) => self.named_value(name, expr.span, scope),
            ExprForm::Negate(inner) => self.negation(inner, scope),
            ExprForm::Not(inner) => self
                .condition(inner, scope)
                .map(|inner| Value::Bool(Expr::apply(Op::Equal, inner, Expr::Number(0)))),
            ExprForm::Is(tested, variants) => self.variant_test(tested, variants, scope),
            ExprForm::Apply(op, sides) => self.operation(*op, sides, expr.span, scope),
            ExprForm::Within(parts) => self.range_test(parts, scope),
            ExprForm::If(parts) => self.conditional(parts, expr.span, scope),
            ExprForm::List(elements) => self.choices(elements, scope).map(Value::List),
            ExprForm::Lookup(parts) => self.element(parts, expr.span, scope),
            ExprForm::Range(ends) => self.range(ends, expr.span, scope),
            ExprForm::Dice(parts) => self.dice(parts, expr.span, scope),
            ExprForm::Binomial(parts) => self.binomial(parts, expr.span, scope),
        }
    }

    pub(super) fn params_in(&self, scope: Scope) -> &[Param] {
        scope.map_or(&[], |table| self.model.params(table))
    }

    fn named_value(&mut self, name: &str, span: Span, scope: Scope) -> Checked<Value> {
        match self.lookup(name, scope) {
            Some(Value::Invalid) => Err(Reported),
            Some(value) => Ok(value),
            None => Err(self.unknown_name(name, span, scope)),
        }
    }

    pub(super) fn lookup(&self, name: &str, scope: Scope) -> Option<Value> {
        let params = self.params_in(scope);
        let Some(at) = params.iter().position(|param| param.name.text == name) else {
            return self.consts.get(name).cloned();
        };
        Some(match params[at].kind {
            ParamKind::Integer(..) => Value::Integer(Expr::Param(at)),
            ParamKind::Bool => Value::Bool(Expr::Param(at)),
            ParamKind::Enum(_) => Value::Enum(at),
            ParamKind::Invalid => Value::Invalid,
        })
    }

    fn unknown_name(&mut self, name: &str, span: Span, scope: Scope) -> Reported {
        if self.incomplete {
            return Reported;
        }
        if let Some(sides) = sides_of_die(name) {
            let die = quoted(&format!("1d{sides}"));
            return self.report.error(span, format!("dice start with their number: write {die}"));
        }
        let params = self.params_in(scope);
        let known = params
            .iter()
            .map(|param| param.name.text.as_str())
            .chain(self.consts.keys().map(String::as_str));
        let shown = quoted(name);
        let message = match self
            .report
            .suggest(name, known.chain(["rest"]).filter(|known| *known != name))
        {
            Some(advice) => format!("{shown} is no parameter or constant: {advice}"),
            None if span.has_keys() => format!(
                "{shown} is not a number or a parameter: write a number, or add it to `params`"
            ),
            None if name.starts_with(char::is_lowercase) => format!(
                "{shown} is not a number or a parameter: write a number, or declare it after the \
                 table's name, as in `enum Chest({name}: i32)`"
            ),
            None if span.in_file() => format!(
                "{shown} is not declared: write `const {name} = ..;`, or take it as a parameter"
            ),
            None => format!(
                "{shown} is not declared in this `loot_table!`, and a macro cannot read a Rust \
                 constant: write `const {name} = ..;` inside it, or take it as a parameter"
            ),
        };
        self.report.error(span, message)
    }

    fn operation(
        &mut self,
        op: Op,
        sides: &[ast::Expr; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        if matches!(op, Op::And | Op::Or) {
            // Unoptimised, an array's `map` would put seven more frames on the stack at each level.
            let (left, right) =
                (self.condition(&sides[0], scope), self.condition(&sides[1], scope));
            return Ok(Value::Bool(Expr::apply(op, left?, right?)));
        }
        let outer = self.terms;
        if op == Op::Max && outer == Terms::Allowed {
            self.terms = Terms::InsideMax;
        }
        let left = self.value(&sides[0], scope);
        if matches!((op, &left), (Op::Equal | Op::NotEqual, Ok(Value::Enum(_)))) {
            let message = "an enum parameter is tested with `is`, as in `biome is Jungle`";
            return Err(self.report.error(span, message));
        }
        let right = self.value(&sides[1], scope);
        self.terms = outer;
        self.combine(op, [left, right], sides, span, scope)
    }

    /// The part of an operation that does not recurse, whose large frame is best kept apart.
    fn combine(
        &mut self,
        op: Op,
        [left, right]: [Checked<Value>; 2],
        sides: &[ast::Expr; 2],
        span: Span,
        scope: Scope,
    ) -> Checked<Value> {
        let values = [(left, sides[0].span), (right, sides[1].span)];
        if matches!(op, Op::Add | Op::Subtract | Op::Multiply | Op::Min | Op::Max) {
            let [left, right] = values.map(|(value, span)| self.as_scaled(value?, span));
            return self.arithmetic(op, [left?, right?], span, scope);
        }
        let [left, right] = match (op, &values[0].0) {
            (Op::Equal | Op::NotEqual, Ok(Value::Bool(_))) => {
                values.map(|(value, span)| self.as_condition(value?, span))
            }
            _ => values.map(|(value, span)| self.as_integer(value?, span)),
        };
        let units = Expr::apply(op, left?, right?);
        Ok(if op == Op::Divide {
            Scaled { units, places: 0 }.into_value()
        } else {
            Value::Bool(units)
        })
    }

    fn negation(&mut self, inner: &ast::Expr, scope: Scope) -> Checked<Value> {
        let value = self.value(inner, scope)?;
        let Scaled { units, places } = self.as_scaled(value, inner.span)?;
        Ok(Scaled { units: Expr::apply(Op::Subtract, Expr::Number(0), units), places }.into_value())
    }

    fn range_test(&mut self, parts: &[ast::Expr; 3], scope: Scope) -> Checked<Value> {
        let tested = self.integer(&parts[0], scope);
        let (low, high) = (self.integer(&parts[1], scope), self.integer(&parts[2], scope));
        Ok(Value::Bool(match [tested?, low?, high?] {
            [Expr::Number(tested), Expr::Number(low), Expr::Number(high)] => {
                Expr::Number(within(tested, low, high))
            }
            parts => Expr::Within(Box::new(parts)),
        }))
    }

    fn variant_test(
        &mut self,
        tested: &ast::Expr,
        variants: &[Name],
        scope: Scope,
    ) -> Checked<Value> {
        let (Value::Enum(at), Some(table)) = (self.value(tested, scope)?, scope) else {
            return Err(self
                .report
                .error(tested.span, "`is` tests an enum parameter: compare a number with `==`"));
        };
        let tests = variants.iter().map(|variant| {
            self.mention_variant(table, at, variant);
            Expr::apply(Op::Equal, Expr::Param(at), Expr::Variant(variant.text.clone()))
        });
        tests
            .reduce(|left, right| Expr::apply(Op::Or, left, right))
            .map(Value::Bool)
            .ok_or(Reported)
    }

    pub(super) fn integer(&mut self, expr: &ast::Expr, scope: Scope) -> Checked<Expr> {
        let value = self.value(expr, scope)?;
        self.as_integer(value, expr.span)
    }

    pub(super) fn as_integer(&mut self, value: Value, span: Span) -> Checked<Expr> {
        let message = match value {
            Value::Integer(expr) => return Ok(expr),
            Value::Number(number) => match number.to_i64() {
                Some(value) => return Ok(Expr::Number(value)),
                None if number.places == 0 => {
                    format!("`{number}` is too large: expressions are limited to 64-bit integers")
                }
                None => format!("`{number}` is not a whole number, {WHOLE}"),
            },
            Value::Scaled(_) => format!("this is not always a whole number, {WHOLE}"),
            other => return Err(self.not_a_number(&other, span)),
        };
        Err(self.report.error(span, message))
    }

    pub(super) fn not_a_number(&mut self, value: &Value, span: Span) -> Reported {
        self.report.error(span, match value {
            Value::Bool(_) => "this is true or false, where a number is needed: put a condition in a guard, after `if`, or choose a number with it, as in `(if rich { 5 } else { 1 })`",
            Value::List(_) => "this is a list, where one number is needed: give it an index, as in `[10, 7, 4, 1][fortune]`",
            Value::Enum(_) => "this parameter's type counts as an enum, which only `is` can test: for a number, write an integer type like `i32`",
            _ => "this is a chance, where a plain number is needed: a chance can only stand alone",
        })
    }

    pub(super) fn condition(&mut self, expr: &ast::Expr, scope: Scope) -> Checked<Expr> {
        let value = self.value(expr, scope)?;
        self.as_condition(value, expr.span)
    }

    pub(super) fn as_condition(&mut self, value: Value, span: Span) -> Checked<Expr> {
        match value {
            Value::Bool(condition) => Ok(condition),
            Value::Enum(_) => Err(self
                .report
                .error(span, "an enum parameter is tested with `is`, as in `(biome is Jungle)`")),
            _ => Err(self.report.error(
                span,
                "this is a number, where true or false is needed: compare it, as in `(luck > 0)`",
            )),
        }
    }
}
