//! Many files, compiled as one.

use std::collections::HashSet;

use loot_compiler::model::Model;
use loot_compiler::syntax::ast::Source;
use loot_compiler::{Diagnostic, Emitted, Report, Span};

use super::mentions::{Renamer, rename};
use super::{File, Layer, LoadError, Problem, ProblemKind, UnreadColumn, read_all};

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

impl From<File<'_>> for Game {
    fn from(file: File<'_>) -> Self {
        Layer::from(file).into()
    }
}

impl Game {
    /// The base, and then each patch.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.base].into_iter().chain(&self.patches)
    }

    /// Every file, in the order of their numbers.
    pub fn files(&self) -> impl Iterator<Item = &File<'static>> {
        self.layers().flat_map(|layer| &layer.files)
    }

    /// The file that `span` lies in.
    pub fn file(&self, span: Span) -> Option<&File<'static>> {
        let Span::File { file, .. } = span else { return None };
        self.files().nth(file as usize)
    }

    /// Which of the [`layers`](Self::layers) `span` lies in.
    pub(super) fn layer_of(&self, span: Span) -> Option<usize> {
        let Span::File { file, .. } = span else { return None };
        let mut files = 0;
        self.layers().position(|layer| {
            files += layer.files.len();
            (file as usize) < files
        })
    }

    /// The patch that a fault is about: the last that it or one of its other ends lies in.
    pub fn patch(&self, diagnostic: &Diagnostic) -> Option<&Layer> {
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
        let message = "this holds no tables: add a file that declares one";
        Err(LoadError::of_format(&self.base.name, message))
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

/// Reads, checks and plans a game.
pub fn compile(game: &Game) -> Compiled {
    compile_renamed(game, None)
}

/// The same, with other names for some tables and constants, which keeps namesakes apart.
pub fn compile_renamed(game: &Game, renamer: Option<Renamer<'_>>) -> Compiled {
    if !game.patches.is_empty() {
        return super::patch::compile(game, renamer);
    }
    let (mut source, mut report) = (Source::default(), Report::default());
    let unread_columns = read_all(&game.base.files, 0, &mut source, &mut report);
    rename(&mut source, renamer);
    let model = loot_compiler::check::check(source, &mut report);
    let emitted = loot_compiler::plan_and_judge(&model, &mut report);
    Compiled { model, emitted, diagnostics: report.into_diagnostics(), unread_columns }
}

/// The tables of a game with no plan that have no error and roll none that has, without the
/// assertions. `None` unless each error is known to lie in one table, and there are no patches.
pub fn compile_sound_part(game: &Game, whole: &Compiled) -> Option<Compiled> {
    let tables = &whole.model.tables;
    let mut faulty = HashSet::new();
    for error in whole.diagnostics.iter().filter(|found| found.is_error()) {
        let path = &error.context.as_ref().filter(|_| game.patches.is_empty())?.table;
        let at_fault = tables.iter().filter(|table| table.path == *path);
        let owners: Vec<_> = at_fault.map(|table| &tables[table.owner].name.text).collect();
        owners.first()?;
        faulty.extend(owners);
    }
    for _ in 0..crate::limits::DEPTH {
        for table in tables {
            let mut beneath = table.rows.iter().filter_map(|row| row.inner_table());
            if beneath.any(|inner| faulty.contains(&tables[tables[inner].owner].name.text)) {
                faulty.insert(&tables[table.owner].name.text);
            }
        }
    }
    let (mut source, mut report) = (Source::default(), Report::default());
    let unread_columns = read_all(&game.base.files, 0, &mut source, &mut Report::default());
    source.tables.retain(|table| !faulty.contains(&table.name.text));
    source.assertions.clear();
    let model = loot_compiler::check::check(source, &mut report);
    let emitted = Some(loot_compiler::plan_and_judge(&model, &mut report)?);
    Some(Compiled { model, emitted, diagnostics: Vec::new(), unread_columns })
}

/// The plan of a game that has no errors, and its warnings.
pub fn load(game: &Game) -> Result<(Emitted, Vec<Problem>), LoadError> {
    let compiled = compile(game);
    game.require_tables(&compiled)?;
    let Compiled { emitted, diagnostics, .. } = compiled;
    let (warnings, errors): (Vec<_>, Vec<_>) = diagnostics
        .iter()
        .map(|diagnostic| game.locate(diagnostic))
        .partition(|problem| problem.kind() == ProblemKind::Warning);
    match emitted {
        Some(emitted) if errors.is_empty() => Ok((emitted, warnings)),
        // Only an assertion can fail once there is a plan.
        Some(_) => Err(LoadError::new(errors.into_iter().map(Problem::of_assertion).collect())),
        None => Err(LoadError::new(errors)),
    }
}
