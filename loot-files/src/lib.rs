//! The data files of `loot-table`. JSON, sheets and `.loot` files become the same syntax tree as
//! inline tables, and patches change that tree before it is checked.
//!
//! Depend on `loot-table`, which re-exports the stable part of this crate. The rest serves the
//! macros and `cargo loot`, and may change in any release.

mod encoding;
mod folder;
mod game;
#[cfg(feature = "rust")]
pub mod include;
mod json;
mod lex;
pub mod limits;
mod loot;
mod mentions;
mod patch;
mod problem;
mod sheet;
mod sniff;
mod values;
#[cfg_attr(not(feature = "workbooks"), path = "workbook/absent.rs")]
mod workbook;

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

pub use folder::{Layer, Opener, Skipped, is_passed_over};
pub use game::{Compiled, Game, compile, compile_renamed, compile_sound_part, load};
pub use loot_compiler::Emitted;
pub use mentions::{Mention, Outline, Renamer, Role, Sort};
pub use problem::{LoadError, Problem, ProblemKind, in_patch, refusal};
pub use sheet::{Prices, UnreadColumn};
pub use sniff::{Sniff, sniff};

use loot_compiler::syntax::ast::Source;
use loot_compiler::{Diagnostic, Report, Reported, Span, grouped};

/// The kinds of data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON.
    Json,
    /// CSV or TSV.
    Sheet,
    /// The body of a `loot_table!`.
    Loot,
    /// An `.xlsx` file, which only the feature `workbooks` can read.
    Workbook,
}

impl Format {
    /// The format that a path's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "loot" => Some(Self::Loot),
            "csv" | "tsv" | "tab" | "txt" => Some(Self::Sheet),
            "xlsx" => Some(Self::Workbook),
            _ => None,
        }
    }

    /// The same for a file that the user named, and so expects to be read.
    fn named(path: &Path, name: &str) -> Result<Self, LoadError> {
        let message = other_workbook(path).unwrap_or(
            "a data file ends in `.json`, `.csv`, `.tsv`, `.xlsx` or `.loot`: save or export it as one of those",
        );
        Self::of(path).ok_or_else(|| LoadError::of_format(name, message))
    }
}

/// The message for a workbook that is no `.xlsx`.
fn other_workbook(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    matches!(&*extension, "xls" | "xlsb" | "xlsm" | "ods" | "fods" | "numbers").then_some(
        "this kind of workbook cannot be read: save it as `.xlsx`, or export each tab as `.csv`",
    )
}

/// A data file's content.
#[derive(Clone, Debug)]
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
        let metadata = path.metadata().map_err(|cause| LoadError::of_io(name, cause))?;
        if metadata.is_dir() {
            return Err(LoadError::of_format(name, "this is a folder: name one data file"));
        }
        let format = Format::named(path, name)?;
        if metadata.len() > limits::FILE_BYTES as u64 {
            return Err(LoadError::of_format(name, too_large()));
        }
        Self::start_of(path, name, format)
    }

    /// Reads no more than shows that the file passes the limit.
    fn start_of(path: &Path, name: &str, format: Format) -> Result<Self, LoadError> {
        let read = || {
            let (file, most) = (std::fs::File::open(path)?, limits::FILE_BYTES as u64 + 1);
            let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
            file.take(most).read_to_end(&mut bytes).map(|_| bytes)
        };
        let bytes = read().map_err(|cause| LoadError::of_io(name, cause))?;
        Ok(Self { name: name.into(), format, bytes: bytes.into() })
    }

    /// The columns of a sheet that have a heading or a value, and are not read.
    pub fn unread_columns(&self) -> Vec<UnreadColumn> {
        read(self, 0, &mut Source::default(), &mut Report::default())
    }

    /// Puts a fault that lies in this file into words.
    pub fn locate(&self, diagnostic: &Diagnostic) -> Problem {
        let number = |span| if let Span::File { file, .. } = span { Some(file) } else { None };
        let is_here = |span| number(span) == number(diagnostic.span);
        Problem::new(diagnostic, &self.name, |span| is_here(span).then_some(self))
    }
}

/// The message for a file past the limit.
pub fn too_large() -> String {
    format!("this file passes the limit of {} MiB: split it", limits::FILE_BYTES >> 20)
}

/// The message for the file that takes the sum past the limit.
fn too_large_together() -> String {
    let limit = limits::FILE_BYTES >> 20;
    format!(
        "with this file, the data files pass the limit of {limit} MiB together: load them as separate sets of tables"
    )
}

/// Adds the tables of `files`, numbered from `first`, to `source`. Gives each one's unread columns.
pub(crate) fn read_all(
    files: &[File<'_>],
    first: u32,
    source: &mut Source,
    report: &mut Report,
) -> Vec<Vec<UnreadColumn>> {
    let read_each = |source: &mut Source, report: &mut Report| {
        let read_one = |(file, id)| {
            if must_stop(source, report) {
                source.incomplete = true;
                return Vec::new();
            }
            read(file, id, source, report)
        };
        files.iter().zip(first..).map(read_one).collect()
    };
    note_names_like_phrases(source);
    let before = (source.clone(), report.clone());
    let unread = read_each(source, report);
    if !note_names_like_phrases(source) {
        return unread;
    }
    // A sheet may have met such a name before its table did, and the order must not matter.
    let names = source.named_like_phrases.clone();
    (*source, *report) = before;
    source.named_like_phrases = names;
    read_each(source, report)
}

/// Whether a limit was passed, and said so, so that reading on would only take memory.
fn must_stop(source: &Source, report: &Report) -> bool {
    source.entries > limits::ALL_ENTRIES || source.values > limits::FILE_VALUES || report.is_full()
}

/// Tells whether any of them is new.
fn note_names_like_phrases(source: &mut Source) -> bool {
    let known = Rc::make_mut(&mut source.named_like_phrases);
    let earlier = known.len();
    let names = source.tables.iter().map(|table| &table.name.text);
    known.extend(names.filter(|name| sheet::after_with(name).is_some()).cloned());
    known.len() > earlier
}

/// Adds the tables of `file`, which is number `id`, to `source`. Gives the columns left unread.
fn read(file: &File<'_>, id: u32, source: &mut Source, report: &mut Report) -> Vec<UnreadColumn> {
    let read = read_tables(file, id, source, report);
    source.incomplete |= read.is_err();
    read.unwrap_or_default()
}

fn whole_file(file: u32) -> Span {
    Span::File { file, line: 0, column: 0, is_loot: false }
}

fn read_tables(
    file: &File<'_>,
    id: u32,
    source: &mut Source,
    report: &mut Report,
) -> Result<Vec<UnreadColumn>, Reported> {
    let whole_file = whole_file(id);
    if file.bytes.len() > limits::FILE_BYTES {
        return Err(report.error(whole_file, too_large()));
    }
    let read_text: fn(&str, u32, &mut Source, &mut Report) -> _ = match file.format {
        Format::Loot => {
            |text, id, source, report| loot::read(text, id, source, report).map(|()| Vec::new())
        }
        Format::Json => {
            |text, id, source, report| json::read(text, id, source, report).map(|()| Vec::new())
        }
        Format::Sheet => sheet::read,
        Format::Workbook => return workbook::read(&file.bytes, id, source, report),
    };
    let decoded =
        encoding::decode(&file.bytes).map_err(|message| report.error(whole_file, message))?;
    let earlier_tables = source.tables.len();
    let unread = read_text(&decoded.text, id, source, report)?;
    if decoded.is_legacy {
        encoding::warn_of_legacy(&source.tables[earlier_tables..], report);
    }
    Ok(unread)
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
        return Err(report.error(span, loot_compiler::check::too_many_entries()));
    }
    if values > limits::FILE_VALUES {
        let limit = grouped(limits::FILE_VALUES);
        return Err(report.error(
            span,
            format!("the data passes the limit of {limit} operands, arguments and settings here: load it as separate sets of tables"),
        ));
    }
    Ok(())
}
