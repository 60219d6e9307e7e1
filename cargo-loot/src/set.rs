//! A set of tables that are compiled together: one data file, or one `loot_table!`.

use std::path::{Path, PathBuf};

use loot_compiler::files::{self, File};
use loot_compiler::model::{Model, TableId};
use loot_compiler::rust::Invocation;
use loot_compiler::{Diagnostic, Emitted, Span, printable};
use proc_macro2::TokenStream;

use crate::output::Output;

pub struct Set {
    /// The file that it is written in.
    pub path: PathBuf,
    /// The module that it is in, as far as one file tells.
    pub module: String,
    origin: Origin,
}

enum Origin {
    Data(File<'static>, files::Compiled),
    Rust(Invocation),
}

impl Set {
    pub fn of_data(path: &Path, file: File<'static>) -> Self {
        let compiled = files::compile(&file);
        Self { path: path.into(), module: String::new(), origin: Origin::Data(file, compiled) }
    }

    pub fn of_rust(path: &Path, module: String, input: TokenStream, root: &Path) -> Self {
        Self { path: path.into(), module, origin: Origin::Rust(Invocation::compile(input, root)) }
    }

    pub fn model(&self) -> &Model {
        match &self.origin {
            Origin::Data(_, compiled) => &compiled.model,
            Origin::Rust(invocation) => &invocation.model,
        }
    }

    /// Its plan, unless its tables have an error.
    pub fn emitted(&self) -> Option<&Emitted> {
        match &self.origin {
            Origin::Data(_, compiled) => compiled.emitted.as_ref(),
            Origin::Rust(invocation) => invocation.emitted.as_ref(),
        }
    }

    /// The data files that it includes.
    pub fn included(&self) -> impl Iterator<Item = &Path> {
        let included = if let Origin::Rust(invocation) = &self.origin {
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

    /// Prints its errors, and its warnings too if asked.
    pub fn report(&self, with_warnings: bool, out: &mut Output) {
        let diagnostics = match &self.origin {
            Origin::Data(_, compiled) => &compiled.diagnostics,
            Origin::Rust(invocation) => &invocation.diagnostics,
        };
        for diagnostic in diagnostics {
            if diagnostic.is_error() {
                out.error(&self.locate(diagnostic));
            } else if with_warnings {
                out.warning(&self.locate(diagnostic));
            }
        }
    }

    fn locate(&self, diagnostic: &Diagnostic) -> String {
        match (&self.origin, diagnostic.span) {
            (Origin::Data(file, _), _) => file.locate(diagnostic).to_string(),
            (Origin::Rust(invocation), Span::File { .. }) => invocation.message(diagnostic),
            (Origin::Rust(invocation), span) => {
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
        printable(&self.path.display().to_string())
    }
}
