//! Every use of a name, for an editor.
//!
//! The model will not do: it folds constants away, and loses what stands beside an error.

use crate::Span;
use crate::syntax::Name;
use crate::syntax::ast::{Assertion, Expr, ExprForm, Node, Source};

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
    /// A lone name as an argument, with the table and the position. It is a variant unless it is a value.
    Argument(Name, String, usize),
    /// An entry in an assertion, with the table that it is somewhere beneath.
    Entry(Name, String),
}

impl Mentions {
    pub(super) fn of(source: &mut Source) -> Self {
        let mut all = Self::default();
        for constant in &mut source.consts {
            all.constants.push((constant.name.clone(), constant.value.span));
            constant.value.walk(&mut |node| note(node, &mut all.outside));
        }
        for assertion in &mut source.assertions {
            assertion.walk(&mut |node| note(node, &mut all.outside));
            note_target(assertion, &mut all.outside);
        }
        for table in source.tables.iter_mut().filter(|table| !table.name.span.in_file()) {
            let mut uses = Vec::new();
            table.walk(&mut |node| note(node, &mut uses));
            all.in_tables.push((table.name.text.clone(), uses));
        }
        all
    }
}

fn lone_name(expr: &Expr) -> Option<Name> {
    let ExprForm::Name(text) = &expr.form else { return None };
    Some(Name { text: text.clone(), span: expr.span })
}

fn note(node: Node<'_>, uses: &mut Vec<Mention>) {
    match node {
        Node::Table(table, args) => {
            uses.push(Mention::Table(table.clone()));
            for (at, arg) in args.iter().enumerate() {
                uses.extend(
                    lone_name(arg).map(|name| Mention::Argument(name, table.text.clone(), at)),
                );
            }
        }
        Node::Link(path) => uses.push(Mention::Link(path.span)),
        Node::Expr(Expr { form: ExprForm::Is(tested, variants), .. }) => {
            let Some(param) = lone_name(tested) else { return };
            for variant in variants {
                uses.push(Mention::Tested(variant.clone(), param.text.clone()));
            }
        }
        Node::Expr(expr) => uses.extend(lone_name(expr).map(Mention::Value)),
    }
}

fn note_target(assertion: &Assertion, uses: &mut Vec<Mention>) {
    let entry = |name: &Name| Mention::Entry(name.clone(), assertion.table.text.clone());
    uses.extend(assertion.target.iter().flat_map(|it| &it.path).map(entry));
    let mut conditions = Vec::from_iter(assertion.target.iter().flat_map(|it| &it.conditions));
    while let Some(condition) = conditions.pop() {
        uses.push(entry(&condition.name));
        conditions.extend(&condition.inner);
    }
}
