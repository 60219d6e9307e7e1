//! A data file and its format.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::definition::Node;
use crate::json::Declarations;
use crate::limits;

/// The kinds of data file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// JSON.
    Json,
    /// CSV or TSV.
    Sheet,
    /// The body of a `loot_table!`.
    Loot,
    /// An `.xlsx` or `.xlsm` file, which only the feature `workbooks` can read.
    Workbook,
}

impl Format {
    /// The format that a path's extension stands for.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" => Some(Self::Json),
            "loot" => Some(Self::Loot),
            "csv" | "tsv" | "tab" | "txt" => Some(Self::Sheet),
            "xlsx" | "xlsm" => Some(Self::Workbook),
            _ => None,
        }
    }
}

/// A data file's content.
#[derive(Clone, Debug)]
pub struct File {
    /// What messages call it.
    pub name: String,
    /// How to read it.
    pub format: Format,
    /// Its bytes.
    pub bytes: Vec<u8>,
    /// Whether the search of a folder found it. Otherwise it was named by itself.
    pub(crate) is_found: bool,
    /// What stands in for the bytes, if it holds a builder's definitions.
    pub(crate) values: Option<Arc<Node>>,
    /// Those of `values`. Finding them takes a walk over every table, so problems share one.
    pub(crate) declarations: OnceLock<Declarations>,
}

impl File {
    /// A file that was named by itself.
    pub fn new(name: impl Into<String>, format: Format, bytes: impl Into<Vec<u8>>) -> Self {
        let (name, bytes) = (name.into(), bytes.into());
        Self { name, format, bytes, is_found: false, values: None, declarations: OnceLock::new() }
    }

    /// In definitions, the constant, enum type or assertion that a span's `column` lies in.
    pub(crate) fn declaration_at(&self, column: u32) -> Option<String> {
        let values = self.values.as_deref()?;
        self.declarations.get_or_init(|| Declarations::of(values)).at(column)
    }

    /// Its name without folders and extension, if it was named by itself as a data file.
    pub(crate) fn stem(&self) -> Option<&str> {
        let path = Path::new(&self.name);
        Format::of(path).filter(|_| !self.is_found).and(path.file_stem()?.to_str())
    }
}

/// The message for a file past the limit.
pub fn too_large() -> String {
    format!("this file passes the limit of {} MiB: split it", limits::FILE_BYTES >> 20)
}
