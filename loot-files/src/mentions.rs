//! Where a file declares or uses a name that files share, from which `cargo loot` tells the files
//! that need each other.

use loot_compiler::syntax::ast::{Amount, Entry, Expr, ExprForm, Nested, Odds, OddsForm, Source};
use loot_compiler::{Report, Span};

use super::{File, read};

/// What a shared name stands for. A table and a constant can have the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sort {
    /// A table.
    Table,
    /// A constant.
    Constant,
}

/// What a file does with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It declares it.
    Declares,
    /// It rolls it, asserts about it or takes its value.
    Uses,
    /// It has a `patch` of it.
    Patches,
}

/// One place where a name is written.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What the name stands for.
    pub sort: Sort,
    /// What is done with it.
    pub role: Role,
    /// The name.
    pub name: String,
    /// The place.
    pub span: Span,
}

/// The shared names in one file.
#[derive(Debug)]
pub struct Outline {
    /// A word in an expression counts as a constant unless it is a parameter of its table.
    pub mentions: Vec<Mention>,
    /// False if the file has a fault that may hide some.
    pub is_whole: bool,
}

impl Outline {
    /// Reads `file`, which its spans number 0.
    pub fn of(file: &File<'_>) -> Self {
        let (mut source, mut report) = (Source::default(), Report::default());
        read(file, 0, &mut source, &mut report);
        let mut mentions = Vec::new();
        visit(&mut source, &mut |sort, role, name, span| {
            mentions.push(Mention { sort, role, name: name.clone(), span });
        });
        Self { mentions, is_whole: report.error_count() == 0 && !source.incomplete }
    }
}

/// Gives another name, or none, for a name at a place.
pub type Renamer<'a> = &'a dyn Fn(Sort, &str, Span) -> Option<String>;

pub(super) fn rename(source: &mut Source, renamer: Option<Renamer<'_>>) {
    let Some(renamer) = renamer else { return };
    visit(source, &mut |sort, _, name, span| {
        if let Some(renamed) = renamer(sort, name, span) {
            *name = renamed;
        }
    });
}

type Each<'a> = &'a mut dyn FnMut(Sort, Role, &mut String, Span);

fn visit(source: &mut Source, each: Each<'_>) {
    let mut visitor = Visitor { each, params: Vec::new() };
    for constant in &mut source.consts {
        (visitor.each)(Sort::Constant, Role::Declares, &mut constant.name.text, constant.name.span);
        visitor.odds(&mut constant.value);
    }
    for assertion in &mut source.assertions {
        (visitor.each)(Sort::Table, Role::Uses, &mut assertion.table.text, assertion.table.span);
        assertion.args.iter_mut().for_each(|arg| visitor.expr(arg));
        assertion.bounds.iter_mut().for_each(|(_, bound)| visitor.odds(bound));
    }
    for patch in &mut source.patches {
        (visitor.each)(Sort::Table, Role::Patches, &mut patch.table.text, patch.table.span);
        visitor.entries(&mut patch.add);
    }
    for table in &mut source.tables {
        (visitor.each)(Sort::Table, Role::Declares, &mut table.name.text, table.name.span);
        visitor.params = table.params.iter().map(|param| param.name.text.clone()).collect();
        table.cap.iter_mut().for_each(|cap| visitor.expr(cap));
        visitor.entries(&mut table.body.entries);
    }
}

struct Visitor<'a> {
    each: Each<'a>,
    /// They hide constants of the same names.
    params: Vec<String>,
}

impl Visitor<'_> {
    fn entries(&mut self, entries: &mut [Entry]) {
        for Entry { name: _, extras, quantity, rolls, properties, odds, guard, nested } in entries {
            for pity in extras.iter_mut().flat_map(|extras| &mut extras.pity) {
                pity.from.iter_mut().chain(&mut pity.by).for_each(|roll| self.expr(roll));
                pity.step.iter_mut().for_each(|step| self.odds(step));
            }
            quantity.iter_mut().for_each(|quantity| self.amount(quantity));
            rolls.iter_mut().for_each(|rolls| self.amount(&mut rolls.count));
            properties.iter_mut().for_each(|braces| self.entries(&mut braces.body.entries));
            odds.iter_mut().for_each(|odds| self.odds(odds));
            guard.iter_mut().for_each(|guard| self.expr(guard));
            match nested.as_deref_mut() {
                Some(Nested::Inline(body, _)) => self.entries(&mut body.entries),
                Some(Nested::Named(name, args)) => {
                    (self.each)(Sort::Table, Role::Uses, &mut name.text, name.span);
                    args.iter_mut().for_each(|arg| self.expr(arg));
                }
                Some(Nested::Linked(..) | Nested::Invalid) | None => {}
            }
        }
    }

    fn amount(&mut self, Amount { low, high, span: _ }: &mut Amount) {
        [low].into_iter().chain(high).for_each(|end| self.expr(end));
    }

    fn odds(&mut self, odds: &mut Odds) {
        match &mut odds.form {
            OddsForm::Plain(expr) | OddsForm::Percent(expr) => self.expr(expr),
            OddsForm::Fraction(sides) => sides.iter_mut().for_each(|side| self.expr(side)),
            OddsForm::Rest => {}
        }
    }

    fn expr(&mut self, Expr { form, span }: &mut Expr) {
        let parts: &mut [Expr] = match form {
            ExprForm::Name(name) if !self.params.contains(name) => {
                return (self.each)(Sort::Constant, Role::Uses, name, *span);
            }
            ExprForm::Name(_) | ExprForm::Number(_) | ExprForm::Bool(_) | ExprForm::Invalid => {
                return;
            }
            ExprForm::Negate(inner) | ExprForm::Not(inner) | ExprForm::Is(inner, _) => {
                return self.expr(inner);
            }
            ExprForm::Apply(_, parts)
            | ExprForm::Lookup(parts)
            | ExprForm::Range(parts)
            | ExprForm::Dice(parts) => &mut **parts,
            ExprForm::Within(parts) | ExprForm::If(parts) => &mut **parts,
            ExprForm::List(elements) => elements,
            ExprForm::Binomial(parts) => {
                self.expr(&mut parts.0);
                return self.odds(&mut parts.1);
            }
        };
        parts.iter_mut().for_each(|part| self.expr(part));
    }
}
