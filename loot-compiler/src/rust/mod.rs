//! The front end for `loot_table!` invocations, shared by the macro and `cargo loot`.

pub mod docs;
mod ident;
mod members;
mod mentions;
mod naming;
mod shape;
mod tokens;
mod type_limits;
mod types;

use std::fmt::Debug;
use std::path::PathBuf;

use proc_macro2::TokenStream;

pub use ident::legal;
pub use mentions::{Mention, Mentions};
pub use shape::{Member, Payload, Shape, StackList};
pub use tokens::Tokens;

use crate::model::Model;
use crate::syntax::ast::Source;
use crate::syntax::parse::Parser;
use crate::{Diagnostic, Emitted, Report, Span};

/// One `loot_table!`, compiled.
#[derive(Debug)]
pub struct Invocation {
    /// Its tokens, which spans refer to.
    pub tokens: Tokens,
    /// Its tables, as far as they could be made out.
    pub model: Model,
    /// The type of each table.
    pub shapes: Vec<Shape>,
    /// The plan, unless the tables have an error. A failed assertion leaves it.
    pub emitted: Option<Emitted>,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
    /// The files that it includes, by the number that spans give them.
    pub included: Vec<Included>,
    /// Every use of a name, if it was compiled for an editor.
    pub mentions: Option<Mentions>,
}

/// A data file that an invocation includes, by itself or with its folder.
#[derive(Debug)]
pub struct Included {
    /// Where it lies.
    pub path: PathBuf,
    /// The path's literal in the invocation.
    pub span: Span,
    /// Its content.
    pub file: Box<dyn IncludedFile>,
}

/// The content of a data file, which only `loot-files` can read.
pub trait IncludedFile: Debug {
    /// The place and the message of a fault that lies in it.
    fn describe(&self, diagnostic: &Diagnostic) -> String;
}

/// Replaces the `include`s of a source with the declarations in their files.
pub type ReadIncludes<'a> = &'a dyn Fn(&mut Source, &mut Report) -> Vec<Included>;

impl Invocation {
    /// Compiles the inside of a `loot_table! { .. }` that includes no files.
    pub fn compile(input: TokenStream) -> Self {
        Self::compile_with(input, &refuse_includes, false)
    }

    /// The same for any invocation. It has [`mentions`](Self::mentions) if it is `for_editor`.
    pub fn compile_with(
        input: TokenStream,
        read_includes: ReadIncludes<'_>,
        for_editor: bool,
    ) -> Self {
        let mut report = Report::default();
        let (tokens, flat) = Tokens::flatten(input);
        let read_rust = |form, range| types::read(&tokens, form, range);
        let mut source = Source::default();
        Parser::new(&flat, Tokens::ORIGIN, &mut report).with_rust(&read_rust).source(&mut source);
        drop(flat);
        let included = read_includes(&mut source, &mut report);
        let mentions = for_editor.then(|| Mentions::of(&mut source));
        let mut model = crate::check::check(source, &mut report);
        let shapes = naming::shapes(&mut model, &mut report);
        let emitted = crate::plan_and_judge(&model, &mut report);
        let diagnostics = report.into_diagnostics();
        Self { tokens, model, shapes, emitted, diagnostics, included, mentions }
    }

    /// The tokens that stand for `span`: for a place in a file, those of its `include`.
    pub fn token_span(&self, span: Span) -> Span {
        match span {
            Span::File { file, .. } => self.included[file as usize].span,
            Span::Tokens { .. } => span,
        }
    }

    /// A fault's message, after its place if that is in a file.
    pub fn message(&self, diagnostic: &Diagnostic) -> String {
        match diagnostic.span {
            Span::File { file, .. } => self.included[file as usize].file.describe(diagnostic),
            Span::Tokens { .. } => diagnostic.message.clone(),
        }
    }
}

/// Stands in for the reader of data files where the feature `files` is off.
pub fn refuse_includes(source: &mut Source, report: &mut Report) -> Vec<Included> {
    for include in std::mem::take(&mut source.includes) {
        let message =
            "`include` needs the feature `files`: run `cargo add loot-table --features files`";
        report.error(include.path.span, message);
        source.incomplete = true;
    }
    Vec::new()
}
