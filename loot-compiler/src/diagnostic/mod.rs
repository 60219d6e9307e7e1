//! Errors and warnings as data. Each front end turns their spans into its own locations.

mod lint;

use std::cell::Cell;
use std::fmt;

pub use lint::Lint;
pub use loot_odds::text::{did_you_mean, nearest, printable, quoted};

/// Where something was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Span {
    /// A run of an invocation's tokens.
    Tokens {
        /// The index of the first token.
        first: u32,
        /// The index of the last token.
        last: u32,
    },
    /// A value in a data file.
    File {
        /// Which of the files that were read.
        file: u32,
        /// The line, from 1, or 0 for the file as a whole.
        line: u32,
        /// The character or the cell within the line, from 1, or 0 for the whole line.
        column: u32,
        /// How the file is written.
        notation: Notation,
    },
}

/// How a data file spells its tables, which advice must follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Notation {
    /// The grammar of `loot_table!`.
    Loot,
    /// Keys and values.
    Json,
    /// Rows and columns.
    Sheet,
    /// The methods of a `Definition`, which are named after the keys of JSON.
    Definition,
}

impl Span {
    /// The data file with this number, as a whole.
    pub fn whole_file(file: u32) -> Self {
        Self::File { file, line: 0, column: 0, notation: Notation::Json }
    }

    /// The number of the data file that it lies in.
    pub fn file(self) -> Option<u32> {
        if let Self::File { file, .. } = self { Some(file) } else { None }
    }

    /// From the start of this span to the end of `end`.
    pub(crate) fn to(self, end: Span) -> Span {
        match (self, end) {
            (Self::Tokens { first, .. }, Self::Tokens { last, .. }) => {
                Self::Tokens { first, last: last.max(first) }
            }
            _ => self,
        }
    }

    /// Whether it lies in a data file.
    pub fn in_file(self) -> bool {
        matches!(self, Self::File { .. })
    }

    /// Whether it lies where advice names keys and columns, and not the grammar.
    pub fn has_keys(self) -> bool {
        self.notation() != Notation::Loot
    }

    /// How the tables around it are spelt.
    pub fn notation(self) -> Notation {
        if let Self::File { notation, .. } = self { notation } else { Notation::Loot }
    }
}

/// One fault in the tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Where it is.
    pub span: Span,
    /// What is wrong, and what to write instead.
    pub message: String,
    /// The table and entry that it belongs to, for places that cannot show the source.
    pub context: Option<Context>,
    /// Which lint it is, or `None` for an error that cannot be allowed.
    pub lint: Option<Lint>,
    /// The other places that take part in a conflict.
    pub other_ends: Vec<OtherEnd>,
    /// Whether further errors, or further warnings, were too many to show.
    pub hides_more: bool,
}

impl Diagnostic {
    /// An error that belongs to no table, and has no other end.
    pub fn error(span: Span, message: String) -> Self {
        Self { span, message, context: None, lint: None, other_ends: Vec::new(), hides_more: false }
    }

    /// A lint in the same form. One that is an error also says how to allow it.
    pub fn of_lint(lint: Lint, span: Span, mut message: String) -> Self {
        if lint.is_denied() {
            message += &format!("; {}", lint.how_to_allow(span));
        }
        Self { lint: Some(lint), ..Self::error(span, message) }
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.lint.is_none_or(Lint::is_denied)
    }

    fn hide_more(&mut self) {
        if !std::mem::replace(&mut self.hides_more, true) {
            self.message += "; any further ones are not shown";
        }
    }
}

/// The table and entry that a fault belongs to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Context {
    /// The table's path.
    pub table: String,
    /// The entry's name, unless the fault is the whole table's.
    pub entry: Option<String>,
}

impl fmt::Display for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "table {}", quoted(&self.table))?;
        self.entry.iter().try_for_each(|entry| write!(f, ", entry {}", quoted(entry)))
    }
}

/// Another place that takes part in a conflict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherEnd {
    /// Where it is.
    pub span: Span,
    /// What stands there, as a clause like "the first `Gem` is here".
    pub label: String,
}

/// Proof that an error was reported.
#[derive(Clone, Copy, Debug)]
pub struct Reported;

/// All the faults of one run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    errors: usize,
    last_was_dropped: bool,
    names_compared: Cell<usize>,
}

impl Report {
    /// Past this many, errors are only counted. The same holds for warnings.
    const MOST_SHOWN: usize = 500;

    /// Reports an error.
    pub fn error(&mut self, span: Span, message: impl Into<String>) -> Reported {
        self.errors += 1;
        self.last_was_dropped = self.is_full();
        if !self.is_full() {
            self.diagnostics.push(Diagnostic::error(span, message.into()));
        } else if self.errors == Self::MOST_SHOWN + 1 {
            let last = self.diagnostics.iter_mut().rfind(|found| found.lint.is_none());
            last.into_iter().for_each(Diagnostic::hide_more);
        }
        Reported
    }

    /// An error with one other end.
    pub fn conflict(
        &mut self,
        span: Span,
        message: impl Into<String>,
        other: Span,
        label: impl Into<String>,
    ) -> Reported {
        self.error(span, message);
        self.other_end(other, label);
        Reported
    }

    /// Reports a lint. It counts as no error yet, since an `allow` may still come. To be allowed
    /// by an entry or a table, it needs [`attribute`](Self::attribute).
    pub fn warning(&mut self, lint: Lint, span: Span, message: impl Into<String>) {
        self.last_was_dropped = false;
        self.diagnostics.push(Diagnostic::of_lint(lint, span, message.into()));
    }

    /// Adds the other end of a conflict to the last error or warning.
    pub fn other_end(&mut self, span: Span, label: impl Into<String>) {
        if let Some(last) = self.diagnostics.last_mut().filter(|_| !self.last_was_dropped) {
            last.other_ends.push(OtherEnd { span, label: label.into() });
        }
    }

    /// Drops the lints that are allowed, and counts the denied ones that remain as errors. Errors
    /// and warnings each have a limit of their own, so no number of warnings hides an error.
    pub(crate) fn settle(&mut self, is_allowed: impl Fn(&Diagnostic) -> bool) {
        let mut warnings = 0;
        for found in std::mem::take(&mut self.diagnostics) {
            let count = match found.lint {
                None => {
                    self.diagnostics.push(found);
                    continue;
                }
                Some(_) if is_allowed(&found) => continue,
                Some(lint) if lint.is_denied() => &mut self.errors,
                Some(_) => &mut warnings,
            };
            *count += 1;
            if *count <= Self::MOST_SHOWN {
                self.diagnostics.push(found);
            }
        }
        for (is_error, count) in [(true, self.errors), (false, warnings)] {
            let mut shown = self.diagnostics.iter_mut().filter(|it| it.is_error() == is_error);
            if let Some(last) = shown.next_back().filter(|_| count > Self::MOST_SHOWN) {
                last.hide_more();
            }
        }
    }

    /// How many errors there have been.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether further errors would not be shown, so that a reader may as well stop.
    pub fn is_full(&self) -> bool {
        self.errors > Self::MOST_SHOWN
    }

    /// A position for [`attribute`](Self::attribute).
    pub fn mark(&self) -> usize {
        self.diagnostics.len()
    }

    /// Gives a table, and perhaps an entry, to the faults since `mark` that have none yet.
    pub fn attribute(&mut self, mark: usize, table: &str, entry: Option<&str>) {
        for diagnostic in &mut self.diagnostics[mark..] {
            diagnostic.context.get_or_insert_with(|| Context {
                table: table.into(),
                entry: entry.map(Into::into),
            });
        }
    }

    /// The faults in source order.
    pub fn into_diagnostics(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        self.diagnostics
    }

    /// The same without any lints, for a report that no `allow` has been applied to.
    pub fn into_errors(self) -> Vec<Diagnostic> {
        self.into_diagnostics().into_iter().filter(|found| found.lint.is_none()).collect()
    }

    /// `did you mean ..?` with the nearest candidate, if one is near.
    pub fn suggest<'a>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<String> {
        self.suggest_among(name, &mut candidates.into_iter())
    }

    /// Not generic, so that it is compiled once.
    fn suggest_among(
        &self,
        name: &str,
        candidates: &mut dyn Iterator<Item = &str>,
    ) -> Option<String> {
        // Many misspellings among many names must not take quadratic time.
        let within_budget = |_: &&str| {
            self.names_compared.set(self.names_compared.get() + 1);
            self.names_compared.get() < 300_000
        };
        let meant = nearest(name, candidates.take_while(within_budget))?;
        Some(format!("did you mean {}?", quoted(meant)))
    }
}
