//! A fault with its place in a file, in words.

use std::fmt;

use loot_compiler::{Context, Diagnostic, Lint, Notation, Span, printable};

use crate::cells::{Origin, letters};
use crate::file::{File, Format};
use crate::workbook;

/// What kind of [`Problem`] something is.
///
/// ```
/// use loot_table::{ProblemKind, Tables};
///
/// assert_eq!(Tables::load("no/such/file.json").unwrap_err().kind(), ProblemKind::Io);
/// assert_eq!(Tables::from_json(r#"{ "tables": 7 }"#).unwrap_err().kind(), ProblemKind::Invalid);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ProblemKind {
    /// The file could not be opened or read. The error's `source()` is the [`std::io::Error`].
    Io,
    /// The file as a whole cannot be used: it is of another type, empty, too large, in an unknown
    /// encoding, a sheet with no header, or a folder with no tables. Or `reload` was refused.
    Format,
    /// Something in the file is misspelt or breaks a rule. If it is a lint that you can allow,
    /// [`Problem::warning_name`] gives its name.
    Invalid,
    /// The tables are sound, but an assertion about them fails or cannot be worked out.
    Assertion,
    /// Something was accepted but looks like a slip. These are in `Tables::warnings`.
    Warning,
}

/// One fault in a data file. It prints on one line: its place, its table and entry, what is wrong,
/// the other ends of a conflict, and a warning's name.
///
/// ```
/// let error = loot_table::Tables::from_csv("table,name,weight\nFish,Cod,-3").unwrap_err();
/// let problem = &error.problems()[0];
/// assert_eq!((problem.line(), problem.column()), (Some(2), Some(3)));
/// assert_eq!((problem.table(), problem.entry()), (Some("Fish"), Some("Cod")));
/// assert!(problem.message().starts_with("a weight cannot be negative"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    kind: ProblemKind,
    place: Place,
    context: Option<Context>,
    message: String,
    lint: Option<Lint>,
    other_ends: Vec<Problem>,
    patch: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Place {
    file: String,
    notation: Notation,
    tab: Option<String>,
    /// In definitions, which have no lines, what it lies in if that is no table.
    declaration: Option<String>,
    line: Option<u32>,
    column: Option<u32>,
}

impl Place {
    fn whole(file: &str) -> Self {
        let (file, notation) = (file.into(), Notation::Json);
        Self { file, notation, tab: None, declaration: None, line: None, column: None }
    }

    fn new(file: &File, span: Span) -> Self {
        let mut declaration = None;
        let (line, column, notation) = match span {
            Span::File { line, column, notation: Notation::Definition, .. } => {
                if line == 0 {
                    declaration = file.declaration_at(column);
                }
                (line, 0, Notation::Definition)
            }
            Span::File { line, column, notation, .. } => (line, column, notation),
            Span::Tokens { .. } => (0, 0, Notation::Loot),
        };
        let (tab, line) =
            if file.format == Format::Workbook { Origin::tab_and_row(line) } else { (None, line) };
        let name = |index| {
            workbook::tab_name(&file.bytes, index).unwrap_or_else(|| format!("tab {}", index + 1))
        };
        Self {
            file: file.name.clone(),
            notation,
            tab: tab.map(name),
            declaration,
            line: (line != 0).then_some(line),
            column: (column != 0).then_some(column),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.file))?;
        self.declaration.iter().try_for_each(|declaration| write!(f, ", {declaration}"))?;
        if let Some(tab) = &self.tab {
            // As a spreadsheet writes a reference, so that it can be pasted there.
            let is_word = tab.starts_with(char::is_alphabetic)
                && tab.chars().all(|c| c.is_alphanumeric() || c == '_');
            let tab = printable(tab);
            let tab = if is_word { tab } else { format!("'{}'", tab.replace('\'', "''")) };
            return match (self.line, self.column) {
                (None, _) => write!(f, ", tab {tab}"),
                (Some(row), None) => write!(f, ", tab {tab}, row {row}"),
                (Some(row), Some(column)) => write!(f, ", {tab}!{}{row}", letters(column)),
            };
        }
        match (self.line, self.column, self.notation) {
            (None, ..) => Ok(()),
            (Some(position), _, Notation::Definition) => write!(f, ", position {position}"),
            (Some(row), None, Notation::Sheet) => write!(f, ", row {row}"),
            (Some(row), Some(column), Notation::Sheet) => {
                write!(f, ", row {row}, column {}", letters(column))
            }
            (Some(line), None, _) => write!(f, ":{line}"),
            (Some(line), Some(column), _) => write!(f, ":{line}:{column}"),
        }
    }
}

impl File {
    /// Puts a fault that lies in this file into words.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Problem {
        let is_here = |span: Span| span.file() == diagnostic.span.file();
        Problem::new(diagnostic, &self.name, |span| is_here(span).then_some(self))
    }
}

impl Problem {
    /// `file_of` gives the file that a span lies in. Other ends in none are left to the caller,
    /// and a fault in none belongs to `whole`.
    pub(crate) fn new<'a>(
        diagnostic: &Diagnostic,
        whole: &str,
        file_of: impl Fn(Span) -> Option<&'a File>,
    ) -> Self {
        let place_of = |span| file_of(span).map(|file| Place::new(file, span));
        let place = place_of(diagnostic.span).unwrap_or_else(|| Place::whole(whole));
        let kind = match (diagnostic.lint, place.line) {
            _ if !diagnostic.is_error() => ProblemKind::Warning,
            (None, None) if place.notation != Notation::Definition => ProblemKind::Format,
            _ => ProblemKind::Invalid,
        };
        let other_ends = diagnostic
            .other_ends
            .iter()
            .filter_map(|end| Some(Self::at(kind, place_of(end.span)?, end.label.clone())))
            .collect();
        Self {
            context: diagnostic.context.clone(),
            lint: diagnostic.lint,
            other_ends,
            ..Self::at(kind, place, diagnostic.message.clone())
        }
    }

    fn at(kind: ProblemKind, place: Place, message: String) -> Self {
        let other_ends = Vec::new();
        Self { kind, place, context: None, message, lint: None, other_ends, patch: None }
    }

    pub(crate) fn of_file(kind: ProblemKind, file: &str, message: String) -> Self {
        Self::at(kind, Place::whole(file), message)
    }

    /// An error in tables that have a plan is a denied lint, or else about an assertion.
    pub(crate) fn despite_plan(self) -> Self {
        if self.lint.is_some() { self } else { Self { kind: ProblemKind::Assertion, ..self } }
    }

    pub(crate) fn of_patch(self, name: Option<&str>) -> Self {
        Self { patch: name.map(Into::into), ..self }
    }

    /// What kind of problem it is.
    pub fn kind(&self) -> ProblemKind {
        self.kind
    }

    /// The file's path as it was given, and then its path inside a folder. For text it is the name
    /// that was given, or else `JSON` or `CSV`. For a definition it is `definitions`.
    pub fn file(&self) -> &str {
        &self.place.file
    }

    /// The tab of a workbook. [`line`](Self::line) and [`column`](Self::column) give the cell.
    pub fn tab(&self) -> Option<&str> {
        self.place.tab.as_deref()
    }

    /// The line of a JSON or `.loot` file or the row of a sheet, from 1, unless the fault is the
    /// whole file's. In a definition it is the position of the entry in its list, from 1.
    pub fn line(&self) -> Option<u32> {
        self.place.line
    }

    /// The character in a line or the cell in a row, from 1, unless the fault is the
    /// whole row's or file's.
    pub fn column(&self) -> Option<u32> {
        self.place.column
    }

    /// The path or name of the patch that it is about, as the builder was given it, or `None` for
    /// the game itself.
    ///
    /// An error is about the patch that caused it, whichever [`file`](Self::file) it shows in. A
    /// warning is about the last patch that it or one of its other ends lies in.
    pub fn patch(&self) -> Option<&str> {
        self.patch.as_deref()
    }

    /// The table that it lies in.
    pub fn table(&self) -> Option<&str> {
        Some(&self.context.as_ref()?.table)
    }

    /// The entry that it lies in.
    pub fn entry(&self) -> Option<&str> {
        self.context.as_ref()?.entry.as_deref()
    }

    /// What is wrong and what to write instead, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// For a warning, or an error that can be allowed, the name that `allow` takes, like
    /// `repeated_row` or `cut_chance`.
    pub fn warning_name(&self) -> Option<&'static str> {
        self.lint.map(Lint::name)
    }

    /// The other places that take part in a conflict. The message of each says what stands there.
    pub fn other_ends(&self) -> &[Problem] {
        &self.other_ends
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.place)?;
        self.context.iter().try_for_each(|context| write!(f, "{context}: "))?;
        f.write_str(&self.message)?;
        self.other_ends
            .iter()
            .try_for_each(|end| write!(f, " ({}: {})", end.message, end.place))?;
        self.warning_name().iter().try_for_each(|name| write!(f, " [{name}]"))
    }
}
