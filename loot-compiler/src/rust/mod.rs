//! The front end for `loot_table!` invocations, shared by the macro and `cargo loot`.

pub mod docs;
mod ident;
#[cfg(feature = "files")]
mod include;
mod mentions;
mod naming;
mod shape;
mod tokens;
mod type_limits;
mod types;
#[cfg(feature = "files")]
mod watch;

use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;

pub use ident::legal;
pub use mentions::{Mention, Mentions};
pub use shape::{Member, Payload, Shape};
pub use tokens::Tokens;
#[cfg(feature = "files")]
pub use watch::unwatched_folder;

#[cfg(feature = "files")]
use self::include::read as read_includes;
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
    #[cfg(feature = "files")]
    file: crate::files::File<'static>,
}

impl Invocation {
    /// Compiles the inside of a `loot_table! { .. }`. Included paths start at `root`.
    pub fn compile(input: TokenStream, root: &Path) -> Self {
        Self::compile_with(input, root, |_| None)
    }

    /// The same, with its [`mentions`](Self::mentions).
    pub fn compile_for_editor(input: TokenStream, root: &Path) -> Self {
        Self::compile_with(input, root, |source| Some(Mentions::of(source)))
    }

    fn compile_with(
        input: TokenStream,
        root: &Path,
        mentions: fn(&Source) -> Option<Mentions>,
    ) -> Self {
        let mut report = Report::default();
        let (tokens, flat) = Tokens::flatten(input);
        let read_rust = |form, range| types::read(&tokens, form, range);
        let mut source = Source::default();
        Parser::new(&flat, Tokens::ORIGIN, &mut report).with_rust(&read_rust).source(&mut source);
        drop(flat);
        let included = read_includes(root, &mut source, &mut report);
        let mentions = mentions(&source);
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
        #[cfg(feature = "files")]
        if let Span::File { file, .. } = diagnostic.span {
            return self.included[file as usize].file.locate(diagnostic).to_string();
        }
        diagnostic.message.clone()
    }
}

#[cfg(not(feature = "files"))]
fn read_includes(_: &Path, source: &mut Source, report: &mut Report) -> Vec<Included> {
    for include in std::mem::take(&mut source.includes) {
        let message =
            "`include` needs the feature `files`: run `cargo add loot-table --features files`";
        report.error(include.path.span, message);
        source.incomplete = true;
    }
    Vec::new()
}
