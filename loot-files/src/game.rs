//! The files of a game and of its patches.

use std::fmt;

use loot_compiler::model::Model;
use loot_compiler::{Diagnostic, Emitted, Span, printable};

use crate::error::LoadError;
use crate::file::File;
use crate::problem::Problem;
use crate::sheet::UnreadColumn;

/// The message for a game whose files declare no table.
pub const NO_TABLES: &str = "this holds no tables: add a file that declares one";

/// Files that share table names and constants: a game, or one patch.
#[derive(Clone, Debug)]
pub struct Layer {
    /// What messages call it.
    pub name: String,
    /// Its files of tables, in order.
    pub files: Vec<File>,
    /// The other files in its folders.
    pub skipped: Vec<Skipped>,
}

/// A file in a folder that holds no tables. It prints as its path and the reason.
///
/// ```no_run
/// let tables = loot_table::Tables::load("assets/loot")?;
/// for skipped in tables.skipped() {
///     println!("left out {skipped}");
/// }
/// # Ok::<(), loot_table::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Skipped {
    pub(crate) file: String,
    pub(crate) reason: &'static str,
}

impl Skipped {
    /// The file's path, which starts with the folder's as it was given.
    pub fn file(&self) -> &str {
        &self.file
    }
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.file), self.reason)
    }
}

/// The files of a game and of its patches. Spans number them in that order.
#[derive(Clone, Debug)]
pub struct Game {
    /// The game as it ships.
    pub base: Layer,
    /// What changes it, each in turn.
    pub patches: Vec<Layer>,
}

impl From<Layer> for Game {
    fn from(base: Layer) -> Self {
        Self { base, patches: Vec::new() }
    }
}

impl From<File> for Game {
    fn from(file: File) -> Self {
        Layer { name: file.name.clone(), files: vec![file], skipped: Vec::new() }.into()
    }
}

impl Game {
    /// The base, and then each patch.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.base].into_iter().chain(&self.patches)
    }

    /// Every file, in the order of their numbers.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.layers().flat_map(|layer| &layer.files)
    }

    /// The file that `span` lies in.
    pub fn file(&self, span: Span) -> Option<&File> {
        self.files().nth(span.file()? as usize)
    }

    /// Which of the [`layers`](Self::layers) `span` lies in.
    pub(crate) fn layer_of(&self, span: Span) -> Option<usize> {
        let (file, mut files) = (span.file()? as usize, 0);
        self.layers().position(|layer| {
            files += layer.files.len();
            file < files
        })
    }

    /// The patch that a fault is about: the last that it or one of its other ends lies in.
    fn patch(&self, diagnostic: &Diagnostic) -> Option<&Layer> {
        let spans = diagnostic.other_ends.iter().map(|end| end.span).chain([diagnostic.span]);
        self.patches.get(spans.filter_map(|span| self.layer_of(span)).max()?.checked_sub(1)?)
    }

    /// Puts a fault into words, with its other ends in whichever files they lie.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Problem {
        Problem::new(diagnostic, &self.base.name, |span| self.file(span))
            .of_patch(self.patch(diagnostic).map(|patch| &*patch.name))
    }

    /// Refuses a game that compiled to no tables, unless it is one file that was named.
    pub fn require_tables(&self, compiled: &Compiled) -> Result<(), LoadError> {
        let is_one_file = matches!(&self.base.files[..], [file] if file.name == self.base.name);
        if is_one_file || compiled.emitted.is_none() || !compiled.model.tables.is_empty() {
            return Ok(());
        }
        Err(LoadError::of_format(&self.base.name, NO_TABLES))
    }
}

/// Data files, compiled without types.
#[derive(Debug)]
pub struct Compiled {
    /// Their tables.
    pub model: Model,
    /// The plan, unless the tables have an error. A failed assertion leaves it.
    pub emitted: Option<Emitted>,
    /// Errors and warnings, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
    /// For each file, the columns that are not read.
    pub unread_columns: Vec<Vec<UnreadColumn>>,
}
