//! Types and constant values of expressions.

use std::collections::HashMap;

use loot_runtime::plan::Op;

use super::Checker;
use crate::Span;
use crate::diagnostic::{Reported, quoted};
use crate::model::{Chance, Decimal, Expr, Name, ParamKind, TableId};
use crate::syntax::ast::{self, ExprForm, OddsForm};

pub(super) type Checked<T> = Result<T, Reported>;

/// The named table whose parameters are in scope, if any.
pub(super) type Scope = Option<TableId>;

#[derive(Clone, Debug)]
pub(super) enum Value {
    /// A constant that is not negative.
    Number(Decimal),
    /// A negative constant, or a number that depends on parameters.
    Integer(Expr),
    Bool(Expr),
    /// The enum parameter at this position.
    Enum(usize),
    Chance(Chance),
    Invalid,
}

impl Value {
    fn of_integer(expr: Expr) -> Self {
        match expr {
            Expr::Number(value @ 0..) => Self::Number(Decimal::whole(value as u64)),
            _ => Self::Integer(expr),
        }
    }
}

fn names_in<'a>(expr: &'a ast::Expr, names: &mut Vec<&'a str>) {
    match &expr.form {
        ExprForm::Name(name) => names.push(name),
        ExprForm::Negate(inner) | ExprForm::Not(inner) | ExprForm::Is(inner, _) => {
            names_in(inner, names)
        }
        ExprForm::Apply(_, sides) => sides.iter().for_each(|side| names_in(side, names)),
        ExprForm::Number(_) | ExprForm::Bool(_) | ExprForm::Invalid => {}
    }
}

fn names_in_odds(odds: &ast::Odds) -> Vec<&str> {
    let mut names = Vec::new();
    match &odds.form {
        OddsForm::Plain(expr) | OddsForm::Percent(expr) => names_in(expr, &mut names),
        OddsForm::Fraction(sides) => sides.iter().for_each(|side| names_in(side, &mut names)),
        OddsForm::Rest => {}
    }
    names
}

impl Checker<'_> {
    /// Works out the constants, each after those that it uses.
    pub(super) fn constants(&mut self, consts: Vec<ast::Const>) {
        let mut waiting = HashMap::new();
        for constant in &consts {
            let Name { text, span } = &constant.name;
            if text == "rest" {
                self.report.error(
                    *span,
                    "`rest` is a word of the language: give this constant another name",
                );
            } else if let Some(first) = waiting.insert(text.as_str(), constant) {
                let message = format!("there are two constants named {}: rename one", quoted(text));
                let label = format!("the other constant {} is here", quoted(text));
                self.report.conflict(*span, message, first.name.span, label);
            }
        }
        self.const_spans = waiting
            .values()
            .map(|constant| (constant.name.text.clone(), constant.name.span))
            .collect();
        let mut started = std::collections::HashSet::new();
        for root in &consts {
            let mut stack: Vec<_> = waiting.remove(root.name.text.as_str()).into_iter().collect();
            while let Some(&constant) = stack.last() {
                started.insert(constant.name.text.as_str());
                let uses = names_in_odds(&constant.value);
                if let Some(used) = uses.iter().find_map(|name| waiting.remove(name)) {
                    stack.push(used);
                    continue;
                }
                let is_open =
                    |name: &&str| started.contains(name) && !self.consts.contains_key(*name);
                let value = if uses.iter().any(is_open) {
                    let message = format!(
                        "{} is defined by way of itself: give it a number",
                        quoted(&constant.name.text)
                    );
                    Err(self.report.error(constant.name.span, message))
                } else {
                    self.constant(&constant.value)
                };
                self.consts.insert(constant.name.text.clone(), value.unwrap_or(Value::Invalid));
                stack.pop();
            }
        }
    }

    fn constant(&mut self, value: &ast::Odds) -> Checked<Value> {
        match &value.form {
            OddsForm::Plain(expr) => self.value(expr, None),
            _ => self.constant_chance(value).map(Value::Chance),
        }
    }

    pub(super) fn value(&mut self, expr: &ast::Expr, scope: Scope) -> Checked<Value> {
        match &expr.form {
            ExprForm::Invalid => Err(Reported),
            ExprForm::Number(number) => Ok(Value::Number(*number)),
            ExprForm::Bool(value) => Ok(Value::Bool(Expr::Number((*value).into()))),
            ExprForm::Name(name) => match self.lookup(name, scope) {
                Some(Value::Invalid) => Err(Reported),
                Some(value) => Ok(value),
                None => Err(self.unknown_name(name, expr.span, scope)),
            },
            ExprForm::Negate(inner) => {
                if let ExprForm::Number(number @ Decimal { places: 1.., .. }) = inner.form {
                    let message = format!("`-{number}` is negative: write `0` or more");
                    return Err(self.report.error(expr.span, message));
                }
                let inner = self.integer(inner, scope)?;
                Ok(Value::of_integer(Expr::apply(Op::Subtract, Expr::Number(0), inner)))
            }
            ExprForm::Not(inner) => {
                let inner = self.condition(inner, scope)?;
                Ok(Value::Bool(Expr::apply(Op::Equal, inner, Expr::Number(0))))
            }
            ExprForm::Is(tested, variants) => self.variant_test(tested, variants, scope),
            ExprForm::Apply(op, sides) => self.operation(*op, sides, expr.span, scope),
        }
    }

    pub(super) fn lookup(&self, name: &str, scope: Scope) -> Option<Value> {
        let params = scope.map_or(&[][..], |table| self.model.params(table));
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
        let params = scope.map_or(&[][..], |table| self.model.params(table));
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
            None if span.in_file() => format!(
                "{shown} is not a number or a parameter: write a number, or add it to `params`"
            ),
            None if name.starts_with(char::is_lowercase) => format!(
                "{shown} is not a number or a parameter: write a number, or declare it after the \
                 table's name, as in `enum Chest({name}: i32)`"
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
        let left = self.value(&sides[0], scope);
        match (op, &left) {
            (Op::Equal | Op::NotEqual, Ok(Value::Bool(left))) => {
                return Ok(Value::Bool(Expr::apply(
                    op,
                    left.clone(),
                    self.condition(&sides[1], scope)?,
                )));
            }
            (Op::Equal | Op::NotEqual, Ok(Value::Enum(_))) => {
                return Err(self.report.error(
                    span,
                    "an enum parameter is tested with `is`, as in `biome is Jungle`",
                ));
            }
            _ => {}
        }
        let left = left.and_then(|left| self.as_integer(left, sides[0].span));
        let right = self.integer(&sides[1], scope);
        let result = Expr::apply(op, left?, right?);
        match (op, result) {
            (Op::Add | Op::Subtract | Op::Multiply, Expr::Number(i64::MIN | i64::MAX)) => Err(self
                .report
                .error(span, "this is too large: expressions are limited to 64-bit integers")),
            (Op::Add | Op::Subtract | Op::Multiply | Op::Divide | Op::Min | Op::Max, result) => {
                Ok(Value::of_integer(result))
            }
            (_, result) => Ok(Value::Bool(result)),
        }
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
                None => format!(
                    "`{number}` is not a whole number, which is needed here: scale up all the weights of the table, or both sides of a chance's `/`; an amount is always whole"
                ),
            },
            other => return Err(self.not_a_number(&other, span)),
        };
        Err(self.report.error(span, message))
    }

    pub(super) fn not_a_number(&mut self, value: &Value, span: Span) -> Reported {
        self.report.error(span, match value {
            Value::Bool(_) => "this is true or false, where a number is needed: put a condition in a guard, after `if`",
            Value::Enum(_) => "this parameter's type counts as an enum, which only `is` can test: for a number, write an integer type like `i32`",
            _ => "this is a chance, where a plain number is needed: a chance can only stand alone",
        })
    }

    pub(super) fn condition(&mut self, expr: &ast::Expr, scope: Scope) -> Checked<Expr> {
        match self.value(expr, scope)? {
            Value::Bool(condition) => Ok(condition),
            Value::Enum(_) => Err(self.report.error(
                expr.span,
                "an enum parameter is tested with `is`, as in `(biome is Jungle)`",
            )),
            _ => Err(self.report.error(
                expr.span,
                "this is a number, where true or false is needed: compare it, as in `(luck > 0)`",
            )),
        }
    }
}
