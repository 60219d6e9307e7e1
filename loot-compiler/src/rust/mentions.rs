//! Every use of a name, for an editor.
//!
//! The model will not do: it folds constants away, and loses what stands beside an error.

use crate::Span;
use crate::syntax::Name;
use crate::syntax::ast::{self, ExprForm, Nested, Source};

/// The names that an invocation uses, whether or not they are declared.
#[derive(Debug, Default)]
pub struct Mentions {
    /// Each constant, and where its value is written.
    pub constants: Vec<(Name, Span)>,
    /// The uses inside each named table, by the table's name.
    pub in_tables: Vec<(String, Vec<Mention>)>,
    /// The uses in constants and assertions.
    pub outside: Vec<Mention>,
}

/// One use of a name.
#[derive(Debug)]
pub enum Mention {
    /// A table of this invocation.
    Table(Name),
    /// The path of a table of another.
    Link(Span),
    /// A parameter or a constant.
    Value(Name),
    /// A variant after `is`, with the parameter before it.
    Tested(Name, String),
    /// A lone name as an argument, which may be a variant, with the table and the position.
    Argument(Name, String, usize),
    /// An entry in an assertion, with the table that it is somewhere beneath.
    Entry(Name, String),
}

impl Mentions {
    pub(super) fn of(source: &Source) -> Self {
        let mut outside = Uses::default();
        source.consts.iter().for_each(|constant| outside.exprs(constant.value.parts()));
        source.assertions.iter().for_each(|assertion| outside.assertion(assertion));
        let in_table = |table: &ast::Table| {
            let mut uses = Uses::default();
            uses.exprs(&table.cap);
            uses.body(&table.body);
            (table.name.text.clone(), uses.0)
        };
        let constants = source.consts.iter();
        let inline = source.tables.iter().filter(|table| !table.name.span.in_file());
        Self {
            constants: constants.map(|it| (it.name.clone(), it.value.span)).collect(),
            in_tables: inline.map(in_table).collect(),
            outside: outside.0,
        }
    }
}

fn lone_name(expr: &ast::Expr) -> Option<Name> {
    let ExprForm::Name(text) = &expr.form else { return None };
    Some(Name { text: text.clone(), span: expr.span })
}

#[derive(Default)]
struct Uses(Vec<Mention>);

impl Uses {
    fn body(&mut self, body: &ast::Body) {
        for entry in &body.entries {
            for pity in entry.extras.iter().flat_map(|extras| &extras.pity) {
                self.exprs(pity.from.iter().chain(&pity.by));
                self.exprs(pity.step.iter().flat_map(ast::Odds::parts));
            }
            let rolls = entry.rolls.as_ref().map(|rolls| &rolls.count);
            for amount in entry.quantity.as_deref().into_iter().chain(rolls) {
                self.exprs([&amount.low].into_iter().chain(&amount.high));
            }
            self.exprs(entry.odds.iter().flat_map(ast::Odds::parts));
            self.exprs(entry.guard.as_deref());
            if let Some(braces) = &entry.properties {
                self.body(&braces.body);
            }
            match entry.nested.as_deref() {
                Some(Nested::Inline(body, _)) => self.body(body),
                Some(Nested::Named(table, args)) => self.call(table, args),
                Some(Nested::Linked(path, args)) => {
                    self.0.push(Mention::Link(path.span));
                    self.exprs(args);
                }
                Some(Nested::Invalid) | None => {}
            }
        }
    }

    fn assertion(&mut self, assertion: &ast::Assertion) {
        self.call(&assertion.table, &assertion.args);
        self.exprs(assertion.bounds.iter().flat_map(|(_, bound)| bound.parts()));
        let mut entries = Vec::from_iter(&assertion.target);
        let mut conditions = Vec::from_iter(&assertion.conditions);
        while let Some(condition) = conditions.pop() {
            entries.push(&condition.name);
            conditions.extend(&condition.inner);
        }
        let table = &assertion.table.text;
        self.0.extend(entries.into_iter().map(|name| Mention::Entry(name.clone(), table.clone())));
    }

    fn call(&mut self, table: &Name, args: &[ast::Expr]) {
        self.0.push(Mention::Table(table.clone()));
        for (at, arg) in args.iter().enumerate() {
            match lone_name(arg) {
                Some(name) => self.0.push(Mention::Argument(name, table.text.clone(), at)),
                None => self.exprs([arg]),
            }
        }
    }

    fn exprs<'a>(&mut self, exprs: impl IntoIterator<Item = &'a ast::Expr>) {
        let mut pending = Vec::from_iter(exprs);
        while let Some(expr) = pending.pop() {
            self.0.extend(lone_name(expr).map(Mention::Value));
            pending.extend(expr.form.parts());
            let ExprForm::Is(tested, variants) = &expr.form else { continue };
            let Some(param) = lone_name(tested) else { continue };
            let tested = |variant: &Name| Mention::Tested(variant.clone(), param.text.clone());
            self.0.extend(variants.iter().map(tested));
        }
    }
}
