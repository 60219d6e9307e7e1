//! Where a file declares or uses a name that files share, from which `cargo loot` tells the files
//! that need each other.

use loot_compiler::Span;
use loot_compiler::syntax::ast::{Expr, ExprForm, Name, Node, Source};

use crate::file::File;
use crate::tree::Tree;

/// What a shared name stands for. A table and a constant can have the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// A table.
    Table,
    /// A constant.
    Constant,
    /// An enum type.
    Type,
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
    pub kind: NameKind,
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
    /// Whether it has a `patch _`, which changes tables that it does not name.
    pub patches_all: bool,
}

impl Outline {
    /// Reads `file`, which its spans number 0.
    pub fn of(file: &File) -> Self {
        let mut tree = Tree::default();
        tree.read(file, 0);
        let mut mentions = Vec::new();
        visit(&mut tree.source, &mut |kind, role, name, span| {
            mentions.push(Mention { kind, role, name: name.clone(), span });
        });
        let is_whole = tree.report.error_count() == 0 && !tree.source.incomplete;
        Self {
            mentions,
            is_whole,
            patches_all: tree.source.patches.iter().any(|it| it.is_wildcard),
        }
    }
}

/// Gives another name, or none, for a name at a place.
pub type Renamer<'a> = &'a dyn Fn(NameKind, &str, Span) -> Option<String>;

pub(crate) fn rename(source: &mut Source, renamer: Option<Renamer<'_>>) {
    let Some(renamer) = renamer else { return };
    visit(source, &mut |kind, _, name, span| {
        if let Some(renamed) = renamer(kind, name, span) {
            *name = renamed;
        }
    });
}

type Each<'a> = &'a mut dyn FnMut(NameKind, Role, &mut String, Span);

/// Shows `each` every shared name in `source`, which it may change.
fn visit(source: &mut Source, each: Each<'_>) {
    for constant in &mut source.consts {
        show(each, NameKind::Constant, Role::Declares, &mut constant.name);
        constant.value.walk(&mut |node| show_use(each, node, &[]));
    }
    for declared in &mut source.types {
        show(each, NameKind::Type, Role::Declares, &mut declared.name);
    }
    for assertion in &mut source.assertions {
        assertion.walk(&mut |node| show_use(each, node, &[]));
    }
    for patch in &mut source.patches {
        show(each, NameKind::Table, Role::Patches, &mut patch.table);
        patch.add.iter_mut().for_each(|entry| entry.walk(&mut |node| show_use(each, node, &[])));
    }
    for table in &mut source.tables {
        show(each, NameKind::Table, Role::Declares, &mut table.name);
        for written in table.params.iter_mut().filter_map(|param| param.written_type.as_mut()) {
            let mut name = written.type_name().to_owned();
            each(NameKind::Type, Role::Uses, &mut name, written.span);
            if name != written.type_name() {
                written.text = name;
            }
        }
        let params: Vec<_> = table.params.iter().map(|param| param.name.text.clone()).collect();
        table.walk(&mut |node| show_use(each, node, &params));
    }
}

fn show(each: Each<'_>, kind: NameKind, role: Role, name: &mut Name) {
    each(kind, role, &mut name.text, name.span);
}

/// The `params` of a table hide the constants of their names.
fn show_use(each: Each<'_>, node: Node<'_>, params: &[String]) {
    match node {
        Node::Table(name, _) => show(each, NameKind::Table, Role::Uses, name),
        Node::Expr(Expr { form: ExprForm::Name(name), span }) if !params.contains(name) => {
            each(NameKind::Constant, Role::Uses, name, *span);
        }
        Node::Expr(_) | Node::Link(_) => {}
    }
}
