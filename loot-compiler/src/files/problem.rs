use std::fmt;

use super::Format;
use crate::{Diagnostic, Span, printable};

/// One fault in a data file. It prints as the file, the line or row, the table and entry, and
/// what is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    place: String,
    line: Option<u32>,
    message: String,
}

impl Problem {
    pub(super) fn new(file: &str, format: Format, diagnostic: &Diagnostic) -> Self {
        let (line, column) = if let Span::File { line, column, .. } = diagnostic.span {
            (line, column)
        } else {
            (0, 0)
        };
        let file = printable(file);
        let mut place = match (format, line, column) {
            (_, 0, _) => file,
            (Format::Json, ..) => format!("{file}:{line}:{column}"),
            (Format::Sheet, _, 0) => format!("{file}, row {line}"),
            (Format::Sheet, ..) => format!("{file}, row {line}, column {}", letters(column)),
        };
        if let Some(context) = &diagnostic.context {
            place = format!("{place}: {context}");
        }
        Self { place, line: (line != 0).then_some(line), message: diagnostic.message.clone() }
    }

    pub(super) fn of_file(file: &str, message: String) -> Self {
        Self { place: printable(file), line: None, message }
    }

    /// The line of a JSON file or the row of a sheet, from 1, unless the fault is the whole file's.
    pub fn line(&self) -> Option<u32> {
        self.line
    }

    /// What is wrong and what to write instead, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }
}

/// A column as spreadsheets name it: 1 is `A` and 27 is `AA`.
pub(super) fn letters(column: u32) -> String {
    let before = (column - 1) / 26;
    let last = char::from(b'A' + ((column - 1) % 26) as u8);
    if before == 0 { last.into() } else { format!("{}{last}", letters(before)) }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

/// Why tables could not be loaded. It prints every fault that was found, one on each line.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError(Vec<Problem>);

impl LoadError {
    pub(super) fn new(problems: Vec<Problem>) -> Self {
        Self(problems)
    }

    /// The faults, in the order of the file.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, since `unwrap` and a `main` that fails print this.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
