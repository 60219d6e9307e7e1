//! The one walk over the syntax tree. The parser's limits bound its depth.

use super::{Assertion, Entry, Expr, ExprForm, Name, Nested, Odds, OddsForm, Rust, Table};

/// Something that a walk meets. The visitor may change a name in it.
pub enum Node<'a> {
    /// The use of a table of the same source, with its arguments. They are visited next.
    Table(&'a mut Name, &'a [Expr]),
    /// The path of a table of another invocation.
    Link(&'a Rust),
    /// An expression. Its parts are visited next.
    Expr(&'a mut Expr),
}

/// Is shown each node of a walk.
pub type Visitor<'v> = &'v mut dyn FnMut(Node<'_>);

impl Table {
    /// Visits the ranges of its parameters, its cap and its entries.
    pub fn walk(&mut self, visit: Visitor<'_>) {
        for range in self.params.iter_mut().filter_map(|param| param.range.as_deref_mut()) {
            walk_exprs(range, visit);
        }
        walk_exprs(self.cap.as_mut_slice(), visit);
        walk_entries(&mut self.body.entries, visit);
    }
}

impl Assertion {
    /// Visits its table and its bounds.
    pub fn walk(&mut self, visit: Visitor<'_>) {
        visit(Node::Table(&mut self.table, &self.args));
        walk_exprs(&mut self.args, visit);
        self.bounds.iter_mut().for_each(|(_, bound)| bound.walk(visit));
    }
}

impl Entry {
    /// Visits every part of it, and the entries inside it.
    pub fn walk(&mut self, visit: Visitor<'_>) {
        let Self { name: _, extras, quantity, rolls, properties, odds, guard, nested } = self;
        for pity in extras.iter_mut().flat_map(|extras| &mut extras.pity) {
            walk_exprs(pity.from.as_mut_slice(), visit);
            walk_exprs(pity.by.as_mut_slice(), visit);
            pity.step.iter_mut().for_each(|step| step.walk(visit));
        }
        let count = rolls.as_mut().map(|rolls| &mut rolls.count);
        for amount in [quantity.as_deref_mut(), count].into_iter().flatten() {
            amount.low.walk(visit);
            walk_exprs(amount.high.as_mut_slice(), visit);
        }
        properties.iter_mut().for_each(|braces| walk_entries(&mut braces.body.entries, visit));
        odds.iter_mut().for_each(|odds| odds.walk(visit));
        guard.iter_mut().for_each(|guard| guard.walk(visit));
        match nested.as_deref_mut() {
            Some(Nested::Inline(body, _)) => walk_entries(&mut body.entries, visit),
            Some(Nested::Named(name, args)) => {
                visit(Node::Table(name, args));
                walk_exprs(args, visit);
            }
            Some(Nested::Linked(path, args)) => {
                visit(Node::Link(path));
                walk_exprs(args, visit);
            }
            Some(Nested::Invalid) | None => {}
        }
    }
}

impl Odds {
    /// Visits its numbers.
    pub fn walk(&mut self, visit: Visitor<'_>) {
        match &mut self.form {
            OddsForm::Plain(expr) | OddsForm::Percent(expr) => expr.walk(visit),
            OddsForm::Fraction(sides) => walk_exprs(&mut **sides, visit),
            OddsForm::Rest => {}
        }
    }
}

impl Expr {
    fn walk(&mut self, visit: Visitor<'_>) {
        visit(Node::Expr(self));
        match &mut self.form {
            ExprForm::Number(_)
            | ExprForm::Bool(_)
            | ExprForm::Name(_)
            | ExprForm::Remaining
            | ExprForm::Invalid => {}
            ExprForm::Negate(inner) | ExprForm::Not(inner) | ExprForm::Is(inner, _) => {
                inner.walk(visit)
            }
            ExprForm::Apply(_, parts)
            | ExprForm::Lookup(parts)
            | ExprForm::Range(parts)
            | ExprForm::Dice(parts) => walk_exprs(&mut **parts, visit),
            ExprForm::Within(parts) | ExprForm::If(parts) => walk_exprs(&mut **parts, visit),
            ExprForm::List(elements) => walk_exprs(elements, visit),
            ExprForm::Binomial(parts) => {
                parts.0.walk(visit);
                parts.1.walk(visit);
            }
        }
    }
}

fn walk_entries(entries: &mut [Entry], visit: Visitor<'_>) {
    entries.iter_mut().for_each(|entry| entry.walk(visit));
}

fn walk_exprs(exprs: &mut [Expr], visit: Visitor<'_>) {
    exprs.iter_mut().for_each(|expr| expr.walk(visit));
}
