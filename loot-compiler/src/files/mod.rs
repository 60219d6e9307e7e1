//! Data files: JSON and spreadsheets become the same syntax tree as inline tables.

mod encoding;
mod json;
mod problem;
mod sheet;
mod sniff;
mod values;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

pub use problem::{LoadError, Problem, ProblemKind};
pub use sheet::UnreadColumn;
pub use sniff::{Sniff, sniff};

use crate::diagnostic::Reported;
use crate::model::Model;
use crate::numbers::text::grouped;
use crate::syntax::ast::Source;
use crate::{Diagnostic, Emitted, Report, Span, limits};

/// The kinds of data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON.
    Json,
    /// CSV or TSV.
    Sheet,
}

impl Format {
    /// The format that a path's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "csv" | "tsv" | "tab" | "txt" => Some(Self::Sheet),
            _ => None,
        }
    }
}

/// A data file's content.
#[derive(Debug)]
pub struct File<'a> {
    /// What messages call it.
    pub name: String,
    /// How to read it.
    pub format: Format,
    /// Its bytes, in any supported encoding.
    pub bytes: Cow<'a, [u8]>,
}

impl File<'_> {
    /// Reads the file at `path`. The error is a message that does not repeat the name.
    pub fn open(path: &Path, name: &str) -> Result<Self, String> {
        Self::from_path(path, name).map_err(|error| error.problems()[0].message().into())
    }

    fn from_path(path: &Path, name: &str) -> Result<Self, LoadError> {
        let unreadable = |error| LoadError::of_io(name, error);
        let metadata = path.metadata().map_err(unreadable)?;
        if metadata.is_dir() {
            return Err(LoadError::of_format(name, "this is a folder: name one data file"));
        }
        let Some(format) = Format::of(path) else {
            let message =
                "a data file ends in `.json`, `.csv` or `.tsv`: save or export it as one of those";
            return Err(LoadError::of_format(name, message));
        };
        if metadata.len() > limits::FILE_BYTES as u64 {
            return Err(LoadError::of_format(name, too_large()));
        }
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        let file = std::fs::File::open(path).map_err(unreadable)?;
        file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(Self { name: name.into(), format, bytes: bytes.into() })
    }

    /// The columns of a sheet that have a heading or a value, and are not read.
    pub fn unread_columns(&self) -> Vec<UnreadColumn> {
        read(self, 0, &mut Source::default(), &mut Report::default())
    }

    /// Puts a fault that lies in this file into words.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Problem {
        Problem::new(&self.name, self.format, diagnostic)
    }
}

/// The message for a file past the limit.
pub fn too_large() -> String {
    format!("this file passes the limit of {} MiB: split it", limits::FILE_BYTES >> 20)
}

/// Adds the tables of `file`, which is number `id`, to `source`. Gives the columns left unread.
pub(crate) fn read(
    file: &File<'_>,
    id: u32,
    source: &mut Source,
    report: &mut Report,
) -> Vec<UnreadColumn> {
    let read = read_tables(file, id, source, report);
    source.incomplete |= read.is_err();
    read.unwrap_or_default()
}

fn read_tables(
    file: &File<'_>,
    id: u32,
    source: &mut Source,
    report: &mut Report,
) -> Result<Vec<UnreadColumn>, Reported> {
    let whole_file = Span::File { file: id, line: 0, column: 0 };
    if file.bytes.len() > limits::FILE_BYTES {
        return Err(report.error(whole_file, too_large()));
    }
    let decoded =
        encoding::decode(&file.bytes).map_err(|message| report.error(whole_file, message))?;
    let earlier_tables = source.tables.len();
    let unread = match file.format {
        Format::Json => json::read(&decoded.text, id, source, report).map(|()| Vec::new())?,
        Format::Sheet => sheet::read(&decoded.text, id, source, report)?,
    };
    if decoded.is_legacy {
        encoding::warn_of_legacy(&source.tables[earlier_tables..], report);
    }
    Ok(unread)
}

/// A data file, compiled without types.
#[derive(Debug)]
pub struct Compiled {
    /// Its tables.
    pub model: Model,
    /// Their plan, unless they have an error. A failed assertion leaves it.
    pub emitted: Option<Emitted>,
    /// Errors and warnings, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The columns that it does not read. [`File::unread_columns`] gives them for any file.
    pub unread_columns: Vec<UnreadColumn>,
}

/// Reads, checks and plans one file.
pub fn compile(file: &File<'_>) -> Compiled {
    let (mut source, mut report) = (Source::default(), Report::default());
    let unread_columns = read(file, 0, &mut source, &mut report);
    let model = crate::check::check(source, &mut report);
    let emitted = crate::plan_and_judge(&model, &mut report);
    Compiled { model, emitted, diagnostics: report.into_diagnostics(), unread_columns }
}

/// The plan of a file that has no errors, and its warnings.
pub fn load(file: &File<'_>) -> Result<(Emitted, Vec<Problem>), LoadError> {
    let Compiled { emitted, diagnostics, .. } = compile(file);
    let (warnings, errors): (Vec<_>, Vec<_>) = diagnostics
        .iter()
        .map(|diagnostic| file.locate(diagnostic))
        .partition(|problem| problem.kind() == ProblemKind::Warning);
    match emitted {
        Some(emitted) if errors.is_empty() => Ok((emitted, warnings)),
        // Only an assertion can fail once there is a plan.
        Some(_) => Err(LoadError::new(errors.into_iter().map(Problem::of_assertion).collect())),
        None => Err(LoadError::new(errors)),
    }
}

/// The same for the file at `path`.
pub fn load_path(path: &Path) -> Result<(Emitted, Vec<Problem>), LoadError> {
    load(&File::from_path(path, &path.display().to_string())?)
}

/// About how many operands a value has, beyond the two that any entry may.
fn operands(text: &str) -> usize {
    let signs = text.bytes().filter(|byte| b"+-*,<>&|![{".contains(byte)).count();
    // The numbers of a list are not within the limit on operands.
    if text.contains('[') { 2 * signs } else { (2 * signs).min(2 * limits::OPERANDS) }
}

/// Stops a reader before it holds more than the checks would accept, or than memory should.
fn within_limits(
    entries: usize,
    values: usize,
    span: Span,
    report: &mut Report,
) -> Result<(), Reported> {
    if entries > limits::ALL_ENTRIES {
        return Err(report.error(span, crate::check::too_many_entries()));
    }
    if values > limits::FILE_VALUES {
        let limit = grouped(limits::FILE_VALUES);
        return Err(report.error(
            span,
            format!(
                "this file passes the limit of {limit} operands, arguments and settings: split it"
            ),
        ));
    }
    Ok(())
}

/// Opens a file that Rust source names. The error is a whole message.
pub fn open_in_package(path: &Path, name: &str) -> Result<File<'static>, String> {
    File::open(path, name).map_err(|message| {
        let hint = if path.exists() {
            ""
        } else {
            "; paths start at the folder with the package's `Cargo.toml`"
        };
        format!("{}: {message}{hint}", crate::printable(name))
    })
}
