//! A set of tables that are compiled together: data files, or one `loot_table!`.

mod messages;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use loot_compiler::files::{self, File, UnreadColumn};
use loot_compiler::model::{Model, TableId, Visibility};
use loot_compiler::rust::Invocation;
use loot_compiler::{Diagnostic, Emitted, Span};
use proc_macro2::{LineColumn, TokenStream};

use crate::discover::{identity, shown};

pub struct Set {
    /// The file that it is written in, or the first of its data files.
    pub path: PathBuf,
    /// The name of the module that it is in, as far as one file tells.
    pub module: String,
    origin: Origin,
}

enum Origin {
    Data(Data),
    Rust(Invocation, Source),
}

/// Data files that were compiled together.
pub struct Data {
    pub game: files::Game,
    pub compiled: files::Compiled,
    /// For each file, whether its tables are listed here. The others are only rolled from here.
    pub is_listed: Vec<bool>,
    /// A private table that meets a namesake goes by a name like `Common (bosses.json)`. This has
    /// the name that was written for each.
    pub written_names: HashMap<String, String>,
    /// By a diagnostic's position, its other ends that lie outside these files, in words.
    pub far_ends: HashMap<usize, Vec<String>>,
}

impl Data {
    fn listed(&self) -> impl Iterator<Item = (usize, &Path)> {
        let files = self.game.files().map(|file| Path::new(&file.name)).enumerate();
        files.filter(|&(number, _)| self.is_listed[number])
    }

    /// Whether a fault lies in a mod, or has its cause there.
    fn is_of_patch(&self, found: &Diagnostic) -> bool {
        let spans = found.other_ends.iter().map(|end| end.span).chain([found.span]);
        spans.filter_map(file_number).any(|number| number >= self.game.base.files.len())
    }
}

pub fn file_number(span: Span) -> Option<usize> {
    if let Span::File { file, .. } = span { Some(file as usize) } else { None }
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
    pub fn of_data(data: Data) -> Self {
        let path = data.listed().next().map(|(_, path)| path.into()).unwrap_or_default();
        Self { path, module: String::new(), origin: Origin::Data(data) }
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

    /// If errors leave data files with no plan, the tables that those errors do not touch.
    pub fn sound_part(&self) -> Option<Self> {
        let Origin::Data(data) = &self.origin else { return None };
        if self.emitted().is_some() || !data.written_names.is_empty() {
            return None;
        }
        Some(Self::of_data(Data {
            compiled: files::compile_sound_part(&data.game, &data.compiled)?,
            game: data.game.clone(),
            is_listed: data.is_listed.clone(),
            written_names: HashMap::new(),
            far_ends: HashMap::new(),
        }))
    }

    pub fn source(&self) -> Option<&Source> {
        match &self.origin {
            Origin::Data(..) => None,
            Origin::Rust(_, source) => Some(source),
        }
    }

    pub fn model(&self) -> &Model {
        match &self.origin {
            Origin::Data(data) => &data.compiled.model,
            Origin::Rust(invocation, _) => &invocation.model,
        }
    }

    /// Its plan, unless its tables have an error.
    pub fn emitted(&self) -> Option<&Emitted> {
        match &self.origin {
            Origin::Data(data) => data.compiled.emitted.as_ref(),
            Origin::Rust(invocation, _) => invocation.emitted.as_ref(),
        }
    }

    /// The files whose tables it lists: its data files, or its source and what that includes.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let files: Vec<_> = match &self.origin {
            Origin::Data(data) => data.listed().map(|(_, path)| path).collect(),
            Origin::Rust(invocation, _) => {
                let included = invocation.included.iter().map(|included| included.path.as_path());
                included.chain([self.path.as_path()]).collect()
            }
        };
        files.into_iter()
    }

    /// The data file or the Rust file that declares a table.
    pub fn file_of(&self, table: TableId) -> &Path {
        let Origin::Data(data) = &self.origin else { return &self.path };
        data.game.file(self.declared_at(table)).map_or(&self.path, |file| file.name.as_ref())
    }

    fn declared_at(&self, table: TableId) -> Span {
        let tables = &self.model().tables;
        tables[tables[table].owner].name.span
    }

    fn lists(&self, span: Span) -> bool {
        let Origin::Data(data) = &self.origin else { return true };
        file_number(span).is_none_or(|number| data.is_listed[number])
    }

    /// A table's name as it is written.
    pub fn name(&self, table: TableId) -> &str {
        let name = &self.model().tables[table].name.text;
        let Origin::Data(data) = &self.origin else { return name };
        data.written_names.get(name).unwrap_or(name)
    }

    /// A table's doc comment, if it is written in Rust.
    pub fn docs(&self, table: TableId) -> Option<String> {
        let Origin::Rust(Invocation { model, tokens, .. }, _) = &self.origin else { return None };
        let attributes = model.tables[table].decoration.attributes.iter();
        let docs = attributes.filter(|own| own.name == "doc" && file_number(own.span).is_none());
        let lines = docs.filter_map(|own| {
            let parsed =
                syn::parse::Parser::parse2(syn::Attribute::parse_outer, tokens.stream(own.span));
            let syn::Meta::NameValue(doc) = parsed.ok()?.pop()?.meta else { return None };
            let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(line), .. }) = doc.value else {
                return None;
            };
            Some(line.value().trim().to_owned())
        });
        Some(lines.collect::<Vec<_>>().join("\n")).filter(|docs| !docs.is_empty())
    }

    /// The named tables that it lists.
    pub fn named(&self) -> impl Iterator<Item = (TableId, &str)> {
        let tables = self.model().tables.iter().enumerate();
        tables
            .filter(|(id, table)| table.owner == *id && self.lists(table.name.span))
            .map(|(id, _)| (id, self.name(id)))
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

    /// For each of its data files, or each that it includes.
    pub fn unread_columns(&self) -> Vec<Unread<'_>> {
        if let Origin::Data(data) = &self.origin {
            let columns = |at| data.compiled.unread_columns.get(at).cloned().unwrap_or_default();
            return data.listed().map(|(at, path)| Unread { path, columns: columns(at) }).collect();
        }
        let unread =
            |path| Some(Unread { path, columns: File::open(path, "").ok()?.unread_columns() });
        self.files().filter_map(unread).collect()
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
