//! A set of tables that are compiled together: one data file, or one `loot_table!`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loot_compiler::files::{self, File, UnreadColumn};
use loot_compiler::model::{Model, TableId, Visibility};
use loot_compiler::rust::Invocation;
use loot_compiler::{Diagnostic, Emitted, Span, printable};
use proc_macro2::{LineColumn, TokenStream};

use crate::discover::{identity, shown};
use crate::output::Output;

pub struct Set {
    /// The file that it is written in.
    pub path: PathBuf,
    /// The name of the module that it is in, as far as one file tells.
    pub module: String,
    origin: Origin,
}

enum Origin {
    Data(files::Game, files::Compiled),
    Rust(Invocation, Source),
}

/// Where a `loot_table!` is written.
pub struct Source {
    pub site: Site,
    pub file_text: Rc<str>,
}

/// What tells one invocation from all others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Site {
    pub file: PathBuf,
    start: LineColumn,
}

impl Site {
    /// The invocation whose brackets open at `start`.
    pub fn new(file: &Path, start: LineColumn) -> Self {
        Self { file: identity(file), start }
    }
}

/// The Rust type of a table.
pub struct TableType<'a> {
    pub table: TableId,
    /// Without any `r#`.
    pub name: &'a str,
    pub visibility: syn::Visibility,
    /// Whether it has a `#[cfg]`.
    pub is_conditional: bool,
}

/// The columns of one sheet that are not read.
pub struct Unread<'a> {
    pub path: &'a Path,
    pub columns: Vec<UnreadColumn>,
}

impl Set {
    pub fn of_data(path: &Path, file: File<'static>) -> Self {
        let game = file.into();
        let compiled = files::compile(&game);
        Self { path: path.into(), module: String::new(), origin: Origin::Data(game, compiled) }
    }

    /// Compiles `input`, whose included paths start at `root`.
    pub fn of_rust(
        path: &Path,
        module: String,
        source: Source,
        input: TokenStream,
        root: &Path,
    ) -> Self {
        let origin = Origin::Rust(Invocation::compile(input, root), source);
        Self { path: path.into(), module, origin }
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Data(..) => None,
            Origin::Rust(_, source) => Some(source),
        }
    }

    pub fn model(&self) -> &Model {
        match &self.origin {
            Origin::Data(_, compiled) => &compiled.model,
            Origin::Rust(invocation, _) => &invocation.model,
        }
    }

    /// Its plan, unless its tables have an error.
    pub fn emitted(&self) -> Option<&Emitted> {
        match &self.origin {
            Origin::Data(_, compiled) => compiled.emitted.as_ref(),
            Origin::Rust(invocation, _) => invocation.emitted.as_ref(),
        }
    }

    /// The data files that it includes.
    pub fn included(&self) -> impl Iterator<Item = &Path> {
        let included = if let Origin::Rust(invocation, _) = &self.origin {
            &invocation.included[..]
        } else {
            &[]
        };
        included.iter().map(|included| included.path.as_path())
    }

    /// Its named tables.
    pub fn named(&self) -> impl Iterator<Item = (TableId, &str)> {
        let tables = self.model().tables.iter().enumerate();
        tables
            .filter(|(id, table)| table.owner == *id)
            .map(|(id, table)| (id, table.name.text.as_str()))
    }

    /// Its named tables that no other of its tables rolls.
    pub fn outermost(&self) -> impl Iterator<Item = (TableId, &str)> {
        let mut is_rolled = vec![false; self.model().tables.len()];
        for id in self
            .model()
            .tables
            .iter()
            .flat_map(|table| &table.rows)
            .filter_map(|row| row.nested_table())
        {
            is_rolled[id] = true;
        }
        self.named().filter(move |(id, _)| !is_rolled[*id])
    }

    /// The types that it declares for its tables, inline ones included.
    pub fn types(&self) -> Vec<TableType<'_>> {
        let Origin::Rust(Invocation { model, shapes, tokens, .. }, _) = &self.origin else {
            return Vec::new();
        };
        let types = shapes.iter().enumerate().filter_map(|(table, shape)| {
            let decoration = &model.tables[model.tables[table].owner].decoration;
            let visibility = match decoration.visibility {
                Visibility::Public => syn::Visibility::Public(Default::default()),
                Visibility::Private => syn::Visibility::Inherited,
                Visibility::Written(span) => syn::parse2(tokens.stream(span)).ok()?,
            };
            let name = shape.name.as_deref()?.trim_start_matches("r#");
            let is_conditional = decoration.attributes.iter().any(|written| written.name == "cfg");
            Some(TableType { table, name, visibility, is_conditional })
        });
        types.collect()
    }

    /// For its own sheet or each that it includes.
    pub fn unread_columns(&self) -> Vec<Unread<'_>> {
        if let Origin::Data(_, compiled) = &self.origin {
            return vec![Unread { path: &self.path, columns: compiled.unread_columns.concat() }];
        }
        let unread =
            |path| Some(Unread { path, columns: File::open(path, "").ok()?.unread_columns() });
        self.included().filter_map(unread).collect()
    }

    fn diagnostics(&self) -> &[Diagnostic] {
        match &self.origin {
            Origin::Data(_, compiled) => &compiled.diagnostics,
            Origin::Rust(invocation, _) => &invocation.diagnostics,
        }
    }

    /// Prints its errors, and its warnings too if asked.
    pub fn report(&self, with_warnings: bool, out: &mut Output) {
        for diagnostic in self.diagnostics() {
            if diagnostic.is_error() {
                out.error(&self.describe(diagnostic));
            } else if with_warnings {
                out.warning(&self.describe(diagnostic));
            }
        }
    }

    /// Its warnings, in words, except those about a table that is not among `tables`.
    pub fn warnings_about(&self, tables: impl IntoIterator<Item = TableId>) -> Vec<String> {
        let all = &self.model().tables;
        let paths: HashSet<_> = tables.into_iter().map(|id| &all[id].path).collect();
        let bears_on_them = |diagnostic: &&Diagnostic| {
            let context = diagnostic.context.as_ref();
            !diagnostic.is_error() && context.is_none_or(|context| paths.contains(&context.table))
        };
        self.diagnostics().iter().filter(bears_on_them).map(|found| self.describe(found)).collect()
    }

    /// A fault with its place, its name if it is a warning, and a line for each of its other ends.
    fn describe(&self, diagnostic: &Diagnostic) -> String {
        let bare = Diagnostic { lint: None, other_ends: Vec::new(), ..diagnostic.clone() };
        let mut text = self.locate(&bare);
        text.extend(diagnostic.lint.map(|lint| format!(" [{}]", lint.name())));
        for end in &diagnostic.other_ends {
            let (span, message) = (end.span, end.label.clone());
            let end = Diagnostic { span, message, context: None, ..bare.clone() };
            text += &format!("\n  {}", self.locate(&end));
        }
        text
    }

    fn locate(&self, diagnostic: &Diagnostic) -> String {
        match (&self.origin, diagnostic.span) {
            (Origin::Data(game, _), _) => game.locate(diagnostic).to_string(),
            (Origin::Rust(invocation, _), Span::File { .. }) => invocation.message(diagnostic),
            (Origin::Rust(invocation, _), span) => {
                let start = invocation.tokens.ends(span).0.start();
                let context = diagnostic
                    .context
                    .as_ref()
                    .map(|context| format!("{context}: "))
                    .unwrap_or_default();
                format!(
                    "{}:{}:{}: {context}{}",
                    self.shown_path(),
                    start.line,
                    start.column + 1,
                    printable(&diagnostic.message)
                )
            }
        }
    }

    pub fn shown_path(&self) -> String {
        shown(&self.path)
    }

    /// Its file, and for an invocation its line.
    pub fn shown_site(&self) -> String {
        let line = self.source().map(|source| format!(":{}", source.site.start.line));
        self.shown_path() + &line.unwrap_or_default()
    }
}
