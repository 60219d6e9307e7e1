//! Tables that are compiled together: some data files, or one `loot_table!`.
//!
//! A unit is plain data. It keeps no tokens, since those cannot leave the thread that read them.

mod data;
mod rust;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use loot_compiler::model::{Model, TableId};
use loot_compiler::{Diagnostic, Emitted, Span};
use loot_files::{File, UnreadColumn};

pub use self::data::CompiledFiles;
pub use self::rust::{Site, Source, string_value};
use super::paths::shown;
use crate::output::{Level, Message};

/// Any table of a project, named or inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableRef {
    /// The position of its unit in the project.
    pub unit: usize,
    /// Its position in that unit's model.
    pub index: TableId,
}

impl TableRef {
    /// Another table of the same unit.
    pub fn sibling(self, index: TableId) -> Self {
        Self { index, ..self }
    }
}

pub struct Unit {
    /// The file that it is written in, or the first of its data files.
    pub path: PathBuf,
    /// The files whose tables it lists: its data files, or its source and what that includes.
    pub files: Vec<PathBuf>,
    pub model: Model,
    /// Its plan, unless its tables have an error.
    pub emitted: Option<Emitted>,
    /// For each table of the model.
    pub declarations: Vec<Declaration>,
    /// What a `loot_table!` has and data files do not.
    pub source: Option<Source>,
    /// Whether one of its data files is broken, empty or only nearly ours, so that it is not known
    /// which tables that file was meant to hold.
    pub has_damaged_file: bool,
    /// If errors leave it no plan, the tables that they do not touch. Only made on request.
    pub sound_part: Option<Box<Unit>>,
    problems: Vec<Problem>,
    /// For each of `files`, if they are data files.
    unread_columns: Vec<Vec<UnreadColumn>>,
}

/// How and where a table is written.
pub struct Declaration {
    /// The model has another name for a private table that meets a namesake.
    pub name: String,
    pub file: PathBuf,
    /// Its doc comment, if it is written in Rust.
    pub docs: Option<String>,
    /// False for an inline table, and for one that another unit lists and this one only rolls.
    pub is_listed: bool,
}

/// An error or a warning, in words.
struct Problem {
    message: Message,
    /// The path of the table that it is about.
    table: Option<String>,
    affects: Affects,
    /// Whether further ones of its level were too many to show.
    hides_more: bool,
}

/// Which of a unit's tables a problem can bear on.
#[derive(PartialEq)]
enum Affects {
    /// Those of one data file.
    File(Option<PathBuf>),
    /// All of them, as it lies in a mod or has its cause there.
    Patch,
    /// All of them, as they are one `loot_table!`.
    Invocation,
}

impl Problem {
    /// A diagnostic with its place, its name if it is a lint, and a line for each other end.
    fn new(found: &Diagnostic, affects: Affects, locate: impl Fn(&Diagnostic) -> String) -> Self {
        let bare = Diagnostic { lint: None, other_ends: Vec::new(), ..found.clone() };
        let mut text = locate(&bare);
        text.extend(found.lint.map(|lint| format!(" [{}]", lint.name())));
        for end in &found.other_ends {
            let (span, message) = (end.span, end.label.clone());
            let end = Diagnostic { span, message, context: None, ..bare.clone() };
            text += &format!("\n  {}", locate(&end));
        }
        let level = if found.is_error() { Level::Error } else { Level::Warning };
        let table = bare.context.map(|context| context.table);
        Self { message: Message { level, text }, table, affects, hides_more: found.hides_more }
    }

    fn is_error(&self) -> bool {
        self.message.level == Level::Error
    }
}

impl Unit {
    /// The named tables that it lists.
    pub fn listed(&self) -> impl Iterator<Item = (TableId, &Declaration)> {
        self.declarations.iter().enumerate().filter(|(_, table)| table.is_listed)
    }

    /// Its errors and warnings.
    pub fn messages(&self) -> Vec<Message> {
        self.messages_where(|_| true)
    }

    /// Whether it has more errors, or more warnings, than its messages show.
    pub fn hides_some(&self, level: Level) -> bool {
        self.problems.iter().any(|problem| problem.hides_more && problem.message.level == level)
    }

    pub fn errors(&self) -> Vec<Message> {
        self.messages_where(Problem::is_error)
    }

    /// The errors in the files of `tables` and in mods, and the warnings that are about no other
    /// table.
    pub fn messages_about(&self, tables: impl IntoIterator<Item = TableId>) -> Vec<Message> {
        let of_table = |id: TableId| (&self.model.tables[id].path, &self.declarations[id].file);
        let (paths, files): (HashSet<_>, HashSet<_>) = tables.into_iter().map(of_table).unzip();
        self.messages_where(|problem| match (&problem.table, &problem.affects) {
            (Some(table), _) if !problem.is_error() => paths.contains(table),
            (_, Affects::File(file)) => file.as_ref().is_some_and(|file| files.contains(file)),
            (_, Affects::Patch | Affects::Invocation) => true,
        })
    }

    fn messages_where(&self, is_wanted: impl Fn(&Problem) -> bool) -> Vec<Message> {
        let wanted = self.problems.iter().filter(|problem| is_wanted(problem));
        wanted.map(|problem| problem.message.clone()).collect()
    }

    /// Whether a mod has an error that leaves no plan, so that it is not known what it would change.
    pub fn has_broken_patch(&self) -> bool {
        let is_of_patch =
            |problem: &Problem| problem.is_error() && problem.affects == Affects::Patch;
        self.emitted.is_none() && self.problems.iter().any(is_of_patch)
    }

    /// The columns that are not read, for each of its data files or each that it includes.
    pub fn unread_columns(&self) -> impl Iterator<Item = (&Path, Vec<UnreadColumn>)> {
        self.files.iter().enumerate().filter_map(|(at, path)| {
            let columns = match self.source {
                Some(_) => File::open(path, "").ok()?.unread_columns(),
                None => self.unread_columns[at].clone(),
            };
            Some((path.as_path(), columns))
        })
    }

    /// Its file, and for an invocation its line.
    pub fn shown_site(&self) -> String {
        let line = self.source.as_ref().map(|source| format!(":{}", source.site.start.line));
        shown(&self.path) + &line.unwrap_or_default()
    }
}

/// Which of a unit's data files a span lies in.
pub fn file_number(span: Span) -> Option<usize> {
    span.file().map(|file| file as usize)
}
