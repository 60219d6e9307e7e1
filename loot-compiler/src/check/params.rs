//! Parameters, and the arguments passed to them.

use std::borrow::Cow;
use std::collections::HashSet;

use loot_runtime::plan::Op;

use super::expr::{Checked, Scope, Value};
use super::{Checker, enum_types};
use crate::diagnostic::{Reported, quoted};
use crate::limits;
use crate::model::{
    Expr, Gives, LinkedArg, Model, Name, Nest, Param, ParamKind, Rust, TableId, Target,
};
use crate::syntax::ast::{self, ExprForm};

impl Checker<'_> {
    pub(super) fn params(&mut self, written: Vec<ast::Param>) -> Vec<Param> {
        let mut params: Vec<Param> = Vec::new();
        for ast::Param { mut name, mut written_type, range } in written {
            if params.len() == limits::PARAMS {
                let message =
                    format!("a table is limited to {} parameters: combine some", limits::PARAMS);
                self.report.error(name.span, message);
                self.incomplete = true;
                break;
            }
            let shown = quoted(&name.text);
            if let Some(first) = params.iter().find(|param| param.name.text == name.text) {
                let message = format!("there are two parameters named {shown}: rename one");
                let label = format!("the first parameter {shown} is here");
                self.report.conflict(name.span, message, first.name.span, label);
                name.text = format!("_{}_{}", name.text, params.len());
            } else if let Some(&constant) = self.const_spans.get(&name.text) {
                let message = format!("{shown} is also a constant: rename one of them");
                let label = format!("the constant {shown} is here");
                self.report.conflict(name.span, message, constant, label);
            } else if ["rest", "true", "false", "if", "is", "unique", "_"]
                .contains(&name.text.as_str())
            {
                self.report.error(
                    name.span,
                    format!("{shown} is a word of the language: give this parameter another name"),
                );
            }
            let mut kind = written_type
                .as_ref()
                .map_or(ParamKind::Invalid, |written| self.param_kind(written));
            if let Some(range) = &range {
                kind = self.narrowed(&kind, range).unwrap_or(ParamKind::Invalid);
            }
            let is_declared = match &kind {
                ParamKind::Enum(variants) => !variants.is_empty(),
                _ => range.is_some(),
            };
            written_type.take_if(|_| matches!(kind, ParamKind::Invalid));
            params.push(Param { name, written_type, kind, is_declared });
        }
        params
    }

    /// The values of a type that a range admits.
    fn narrowed(&mut self, kind: &ParamKind, ends: &[ast::Expr; 2]) -> Checked<ParamKind> {
        let span = ends[0].span.to(ends[1].span);
        let (min, max) = match *kind {
            ParamKind::Integer(min, max) => (min, max),
            ParamKind::Invalid => return Err(Reported),
            ParamKind::Bool | ParamKind::Enum(_) => {
                let message = "only an integer parameter has a range: remove this one";
                return Err(self.report.error(span, message));
            }
        };
        let message = match [self.integer(&ends[0], None)?, self.integer(&ends[1], None)?] {
            [Expr::Number(low), Expr::Number(high)] if low > high => {
                format!("this range is empty: write its lowest value first, as `{high}..={low}`")
            }
            [Expr::Number(low), Expr::Number(high)] if min <= low && high <= max => {
                return Ok(ParamKind::Integer(low, high));
            }
            _ => format!(
                "this parameter's type only holds {min} to {max}: narrow the range, or write a \
                 wider type"
            ),
        };
        Err(self.report.error(span, message))
    }

    fn param_kind(&mut self, written: &Rust) -> ParamKind {
        let signed =
            |bits: u32| ParamKind::Integer(i64::MIN >> (64 - bits), i64::MAX >> (64 - bits));
        let unsigned = |bits: u32| ParamKind::Integer(0, (1 << bits) - 1);
        let advice = match written.type_name() {
            "bool" => return ParamKind::Bool,
            "i8" => return signed(8),
            "i16" => return signed(16),
            "i32" => return signed(32),
            "i64" => return signed(64),
            "u8" => return unsigned(8),
            "u16" => return unsigned(16),
            "u32" => return unsigned(32),
            "u64" | "u128" | "i128" | "usize" | "isize" | "int" | "integer" => {
                "write `u32`, `i32` or `i64`"
            }
            "f32" | "f64" | "float" => {
                "floats differ between platforms, so pass an integer, such as a percentage"
            }
            "str" | "String" | "string" | "char" | "boolean" => {
                "write `bool`, or the name of an enum"
            }
            name => {
                let declared = self.types.get(name).map(|declared| declared.variants.clone());
                return ParamKind::Enum(declared.unwrap_or_default());
            }
        };
        let message = format!(
            "a parameter is an integer that fits `i64`, a `bool` or a fieldless enum, not {}: {advice}",
            quoted(&written.text)
        );
        self.report.error(written.span, message);
        ParamKind::Invalid
    }

    pub(super) fn mention_variant(&mut self, table: TableId, param: usize, variant: &Name) {
        let owner = self.model.tables[table].owner;
        let param = &mut self.model.tables[owner].params[param];
        match &mut param.kind {
            ParamKind::Enum(variants) if !param.is_declared => variants.push(variant.clone()),
            _ => {
                if let Some(declared) = self.types.get(param.type_name()) {
                    enum_types::require_variant(declared, variant, self.report);
                }
            }
        }
    }

    /// Checks the arguments that are passed to `callee`, whose name is written at `name`.
    pub(super) fn arguments(
        &mut self,
        callee: TableId,
        name: &Name,
        args: &[ast::Expr],
        scope: Scope,
    ) -> Checked<Vec<Expr>> {
        let params = &self.model.tables[callee].params;
        if self.incomplete && params.is_empty() && !args.is_empty()
            || args.iter().any(|arg| matches!(arg.form, ExprForm::Invalid))
        {
            return Err(Reported);
        }
        let args = self.written_out(callee, name, args, scope)?;
        let params = &self.model.tables[callee].params;
        if args.len() != params.len() {
            let names: Vec<_> = params.iter().map(|param| param.name.text.as_str()).collect();
            let advice = match (names.join(", "), name.span.has_keys()) {
                (names, _) if names.is_empty() => "remove them".into(),
                (names, true) => format!("give `args` for {}", quoted(&names)),
                (names, false) => format!("write {}", quoted(&format!("{}({names})", name.text))),
            };
            let plural = if params.len() == 1 { "" } else { "s" };
            let message = format!(
                "{} takes {} argument{plural}, not {}: {advice}",
                quoted(&name.text),
                params.len(),
                args.len()
            );
            return Err(self.report.error(name.span, message));
        }
        let checked: Vec<_> = args
            .iter()
            .enumerate()
            .map(|(at, arg)| self.argument(callee, at, arg, scope))
            .collect();
        checked.into_iter().collect()
    }

    /// The arguments, with the name of each remaining parameter in place of a `..`.
    fn written_out<'a>(
        &mut self,
        callee: TableId,
        name: &Name,
        args: &'a [ast::Expr],
        scope: Scope,
    ) -> Checked<Cow<'a, [ast::Expr]>> {
        let Some(at) = args.iter().position(is_remaining) else { return Ok(args.into()) };
        let (span, shown) = (args[at].span, quoted(&name.text));
        let remaining = self.model.tables[callee].params.get(at..).unwrap_or_default();
        let Some(caller) = scope.filter(|_| at + 1 == args.len()) else {
            let names = Vec::from_iter(remaining.iter().map(|param| &*param.name.text)).join(", ");
            let message = match scope {
                Some(_) => "`..` passes all the remaining parameters, so it comes last: write out the arguments before it".into(),
                None if names.is_empty() => "an assertion has no parameters for `..` to pass: remove it".into(),
                None => format!("an assertion has no parameters for `..` to pass: write values for {}", quoted(&names)),
            };
            return Err(self.report.error(span, message));
        };
        let (mut written, mut outcome) = (args[..at].to_vec(), Ok(()));
        for wanted in remaining {
            let text = &wanted.name.text;
            let ours = self.model.params(caller).iter().find(|param| param.name.text == *text);
            let is_invalid = |param: &Param| matches!(param.kind, ParamKind::Invalid);
            let message = match ours {
                _ if is_invalid(wanted) || ours.map_or(self.incomplete, is_invalid) => {
                    return Err(Reported);
                }
                Some(ours) if ours.type_name() == wanted.type_name() => {
                    written.push(ast::Expr { form: ExprForm::Name(text.clone()), span });
                    continue;
                }
                Some(ours) => format!(
                    "`..` cannot pass {}, whose type is {} here and {} in {shown}: give both one type, or write the argument out",
                    quoted(text),
                    quoted(ours.type_name()),
                    quoted(wanted.type_name()),
                ),
                None => format!(
                    "`..` passes parameters by name, and this table has no {} for {shown}: declare {}, or write the argument out",
                    quoted(text),
                    quoted(&format!("{text}: {}", wanted.type_name())),
                ),
            };
            outcome = Err(self.report.error(span, message));
        }
        outcome.map(|()| written.into())
    }

    /// Checks the arguments to a table of another invocation, as far as can be done without it.
    pub(super) fn linked_arguments(
        &mut self,
        args: &[ast::Expr],
        scope: Scope,
    ) -> Checked<Vec<LinkedArg>> {
        if let Some(dots) = args.iter().find(|arg| is_remaining(arg)) {
            let message = "`..` cannot see the parameters of a table of another `loot_table!`: write each argument out, or declare both tables in one";
            return Err(self.report.error(dots.span, message));
        }
        if let Some(extra) = args.get(limits::PARAMS) {
            let message =
                format!("no table takes more than {} arguments: remove some", limits::PARAMS);
            return Err(self.report.error(extra.span, message));
        }
        let checked: Vec<_> = args.iter().map(|arg| self.linked_argument(arg, scope)).collect();
        checked.into_iter().collect()
    }

    fn linked_argument(&mut self, arg: &ast::Expr, scope: Scope) -> Checked<LinkedArg> {
        let is_variant = matches!(&arg.form, ExprForm::Name(name)
            if self.lookup(name, scope).is_none()
                && name.starts_with(char::is_uppercase)
                && name.contains(char::is_lowercase));
        match (!is_variant).then(|| self.value(arg, scope)).transpose()? {
            None | Some(Value::Enum(_)) => Err(self.report.error(
                arg.span,
                "a table of another `loot_table!` takes only integers and `bool`s: to pass an enum, declare both tables in one",
            )),
            Some(Value::Bool(value)) => Ok(LinkedArg { value, is_bool: true }),
            Some(number) => Ok(LinkedArg { value: self.as_integer(number, arg.span)?, is_bool: false }),
        }
    }

    fn argument(
        &mut self,
        callee: TableId,
        at: usize,
        arg: &ast::Expr,
        scope: Scope,
    ) -> Checked<Expr> {
        match self.model.tables[callee].params[at].kind {
            ParamKind::Invalid => Err(Reported),
            ParamKind::Bool => self.condition(arg, scope),
            ParamKind::Integer(min, max) => match self.integer(arg, scope)? {
                Expr::Number(value) if !(min..=max).contains(&value) => {
                    let message =
                        format!("this parameter takes {min} to {max}, and this is {value}");
                    Err(self.report.error(arg.span, message))
                }
                value if (min, max) == (i64::MIN, i64::MAX) => Ok(value),
                value => {
                    let value = Expr::apply(Op::Min, value, Expr::Number(max));
                    Ok(Expr::apply(Op::Max, value, Expr::Number(min)))
                }
            },
            ParamKind::Enum(_) => self.enum_argument(callee, at, arg, scope),
        }
    }

    fn enum_argument(
        &mut self,
        callee: TableId,
        at: usize,
        arg: &ast::Expr,
        scope: Scope,
    ) -> Checked<Expr> {
        let wanted = self.model.tables[callee].params[at].type_name();
        if let ExprForm::Name(name) = &arg.form {
            match (self.lookup(name, scope), scope) {
                (Some(Value::Invalid), _) => return Err(Reported),
                (Some(Value::Enum(passed)), Some(table))
                    if self.model.params(table)[passed].type_name() == wanted =>
                {
                    return Ok(Expr::Param(passed));
                }
                // A lower-case name is far more likely a misspelt parameter than a variant.
                (None, _)
                    if !name.starts_with(char::is_lowercase)
                        || scope.is_none()
                        || self.types.contains_key(wanted) =>
                {
                    self.mention_variant(callee, at, &Name { text: name.clone(), span: arg.span });
                    return Ok(Expr::Variant(name.clone()));
                }
                _ => {}
            }
        }
        let message = format!(
            "this parameter is a {}: pass a parameter of that type, or a variant's name",
            quoted(wanted)
        );
        Err(self.report.error(arg.span, message))
    }
}

fn is_remaining(arg: &ast::Expr) -> bool {
    matches!(arg.form, ExprForm::Remaining)
}

/// Gives each enum parameter the variants that are tested in the tables it is passed to.
pub(super) fn gather_variants(model: &mut Model) {
    let mut passed_on = vec![HashSet::new(); model.tables.len()];
    for table in &model.tables {
        for row in &table.rows {
            let Gives::Nested(Nest { target: Target::Named(callee, args), .. }) = &row.gives else {
                continue;
            };
            for (theirs, arg) in args.iter().enumerate() {
                if let Expr::Param(ours) = arg {
                    passed_on[table.owner].insert((*ours, *callee, theirs));
                }
            }
        }
    }
    for &id in &model.bottom_up {
        let mut inherited = vec![Vec::new(); model.tables[id].params.len()];
        for &(ours, callee, theirs) in &passed_on[id] {
            if let ParamKind::Enum(variants) = &model.tables[callee].params[theirs].kind {
                inherited[ours].extend_from_slice(variants);
            }
        }
        for (param, inherited) in model.tables[id].params.iter_mut().zip(inherited) {
            if let ParamKind::Enum(variants) = &mut param.kind {
                variants.extend(inherited);
                enum_types::sort_distinct(variants);
            }
        }
    }
}
