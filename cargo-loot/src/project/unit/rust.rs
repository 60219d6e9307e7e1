//! A unit that is one `loot_table!`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use loot_compiler::model::{Table, TableId, Visibility};
use loot_compiler::rust::Invocation;
use loot_compiler::{Diagnostic, printable};
use proc_macro2::{LineColumn, TokenStream};
use syn::parse::Parser;

use super::{Affects, Declaration, Problem, Unit};
use crate::project::paths::{identity, shown};

/// Where a `loot_table!` is written, and the types that it declares there.
pub struct Source {
    pub site: Site,
    /// The name of the module that it is in, as far as one file tells.
    pub module: String,
    /// The whole file, as a pipe cannot be read again.
    pub text: Arc<str>,
    pub types: Vec<TableType>,
}

/// What tells one invocation from all others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: PathBuf,
    /// Where its brackets open.
    pub start: LineColumn,
}

impl Site {
    pub fn new(file: &Path, start: LineColumn) -> Self {
        Self { file: identity(file), start }
    }
}

/// The Rust type of a table, which may be an inline one.
#[derive(Clone)]
pub struct TableType {
    pub table: TableId,
    /// Without any `r#`.
    pub name: String,
    /// As Rust spells it.
    pub visibility: String,
    /// Whether it has a `#[cfg]`.
    pub is_conditional: bool,
}

impl Unit {
    /// Compiles `input`, which stands in the file `path`. Included paths start at `root`.
    pub fn of_rust(
        path: &Path,
        site: Site,
        module: String,
        text: Arc<str>,
        input: TokenStream,
        root: &Path,
    ) -> Self {
        let invocation = loot_files::include::compile(input, root);
        let tables = invocation.model.tables.iter().enumerate();
        let declarations = tables.map(|(id, table)| Declaration {
            name: table.name.text.clone(),
            file: path.into(),
            docs: docs(&invocation, table),
            is_listed: table.owner == id,
        });
        let locate = |found: &Diagnostic| locate(&invocation, path, found);
        let problem = |found| Problem::new(found, Affects::Invocation, locate);
        let included = invocation.included.iter().map(|included| included.path.clone());
        Self {
            path: path.into(),
            files: included.chain([path.into()]).collect(),
            declarations: declarations.collect(),
            source: Some(Source { site, module, text, types: types(&invocation) }),
            has_damaged_file: false,
            sound_part: None,
            problems: invocation.diagnostics.iter().map(problem).collect(),
            unread_columns: Vec::new(),
            model: invocation.model,
            emitted: invocation.emitted,
        }
    }
}

fn locate(invocation: &Invocation, path: &Path, found: &Diagnostic) -> String {
    if found.span.in_file() {
        return invocation.message(found);
    }
    let LineColumn { line, column } = invocation.tokens.ends(found.span).0.start();
    let context = found.context.as_ref().map(|context| format!("{context}: ")).unwrap_or_default();
    format!("{}:{line}:{}: {context}{}", shown(path), column + 1, printable(&found.message))
}

fn docs(invocation: &Invocation, table: &Table) -> Option<String> {
    let attributes = table.decoration.attributes.iter();
    let docs = attributes.filter(|doc| doc.name == "doc" && !doc.span.in_file());
    let lines = docs.filter_map(|doc| {
        let parsed = syn::Attribute::parse_outer.parse2(invocation.tokens.stream(doc.span));
        Some(string_value(&parsed.ok()?.pop()?)?.trim().to_owned())
    });
    Some(lines.collect::<Vec<_>>().join("\n")).filter(|docs| !docs.is_empty())
}

/// The text of an attribute like `#[path = "text"]`.
pub fn string_value(attribute: &syn::Attribute) -> Option<String> {
    match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

fn types(Invocation { model, shapes, tokens, .. }: &Invocation) -> Vec<TableType> {
    let types = shapes.iter().enumerate().filter_map(|(table, shape)| {
        let decoration = &model.tables[model.tables[table].owner].decoration;
        let visibility = match decoration.visibility {
            Visibility::Public => "pub".into(),
            Visibility::Private => String::new(),
            Visibility::Written(span) => tokens.stream(span).to_string(),
        };
        let name = shape.name.as_deref()?.trim_start_matches("r#").into();
        let is_conditional = decoration.attributes.iter().any(|written| written.name == "cfg");
        Some(TableType { table, name, visibility, is_conditional })
    });
    types.collect()
}
