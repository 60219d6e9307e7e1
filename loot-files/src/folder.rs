//! Finding the files of a game on disk.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use loot_compiler::printable;
use walkdir::WalkDir;

use super::{File, Format, LoadError, Sniff, sniff, too_large, too_large_together};
use crate::limits;

/// Files that share table names and constants: a game, or one patch.
#[derive(Clone, Debug)]
pub struct Layer {
    /// What messages call it.
    pub name: String,
    /// Its files of tables, in order.
    pub files: Vec<File<'static>>,
    /// The other files in its folders.
    pub skipped: Vec<Skipped>,
}

impl Layer {
    /// Reads one file, or a folder. The names of a folder's files start with `name`.
    pub fn open(path: &Path, name: &str) -> Result<Self, LoadError> {
        let mut opener = Opener::default();
        opener.path(path, name)?;
        Ok(opener.layer(name))
    }
}

impl From<File<'_>> for Layer {
    fn from(File { name, format, bytes }: File<'_>) -> Self {
        let file = File { name: name.clone(), format, bytes: bytes.into_owned().into() };
        Self { name, files: vec![file], skipped: Vec::new() }
    }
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
    file: String,
    reason: &'static str,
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

/// Gathers files, folders and texts into layers, and stops once their sum passes the limit.
#[derive(Debug, Default)]
pub struct Opener {
    files: Vec<File<'static>>,
    skipped: Vec<Skipped>,
    /// The real paths of this layer's files and folders.
    seen: HashSet<PathBuf>,
    /// In every layer so far.
    bytes: usize,
}

impl Opener {
    /// Adds a file, or the files of a folder.
    pub fn path(&mut self, path: &Path, name: &str) -> Result<(), LoadError> {
        if path.is_dir() {
            return self.folder(path, name);
        }
        let file = File::from_path(path, name)?;
        // A pipe has no real path.
        let is_new = path.canonicalize().map_or(true, |real| self.seen.insert(real));
        if is_new { self.add(file) } else { Ok(()) }
    }

    /// Adds a file's content. Its name gives the format.
    pub fn text(&mut self, name: &str, bytes: &[u8]) -> Result<(), LoadError> {
        self.text_as(name, Format::named(name.as_ref(), name)?, bytes)
    }

    /// Adds a file's content in a known format.
    pub fn text_as(&mut self, name: &str, format: Format, bytes: &[u8]) -> Result<(), LoadError> {
        self.count(name, format, bytes)?;
        self.files.push(File { name: name.into(), format, bytes: bytes.to_vec().into() });
        Ok(())
    }

    /// How many files were added since the last layer.
    #[cfg(feature = "rust")]
    pub(crate) fn file_count(&self) -> usize {
        self.files.len()
    }

    /// What was added since the last layer.
    pub fn layer(&mut self, name: &str) -> Layer {
        self.seen.clear();
        let (files, skipped) = (std::mem::take(&mut self.files), std::mem::take(&mut self.skipped));
        Layer { name: name.into(), files, skipped }
    }

    fn add(&mut self, file: File<'static>) -> Result<(), LoadError> {
        self.count(&file.name, file.format, &file.bytes)?;
        self.files.push(file);
        Ok(())
    }

    fn count(&mut self, name: &str, format: Format, bytes: &[u8]) -> Result<(), LoadError> {
        let bytes =
            if format == Format::Workbook { super::workbook::size(bytes) } else { bytes.len() };
        self.bytes = self.bytes.saturating_add(bytes);
        if bytes > limits::FILE_BYTES {
            Err(LoadError::of_format(name, too_large()))
        } else if self.bytes > limits::FILE_BYTES {
            Err(LoadError::of_format(name, too_large_together()))
        } else {
            Ok(())
        }
    }

    fn folder(&mut self, root: &Path, root_name: &str) -> Result<(), LoadError> {
        let name_of = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            parts.fold(root_name.to_owned(), |name, part| {
                let slash = if name.is_empty() || name.ends_with(['/', '\\']) { "" } else { "/" };
                name + slash + &part.to_string_lossy()
            })
        };
        let (mut has_tables, earlier_skipped) = (false, self.skipped.len());
        // The real path of each folder on the way down, which saves asking for every file's.
        let mut real_folders: Vec<PathBuf> = Vec::new();
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    // The only other error is a link to a folder that is being read.
                    let cause = error.into_io_error();
                    if let Some(cause) = cause.filter(|_| path == root || !is_passed_over(&path)) {
                        self.unreadable(&path, name_of(&path), cause)?;
                    }
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if entry.depth() > 0 && is_passed_over(path) {
                if is_folder {
                    entries.skip_current_dir();
                }
                continue;
            }
            let name = name_of(path);
            real_folders.truncate(entry.depth());
            let real = match real_folders.last().filter(|_| !entry.path_is_symlink()) {
                Some(folder) => folder.join(entry.file_name()),
                None => path.canonicalize().map_err(|cause| LoadError::of_io(&name, cause))?,
            };
            if self.seen.contains(&real) {
                has_tables |= !self.files.is_empty();
                if is_folder {
                    entries.skip_current_dir();
                }
            } else if is_folder {
                self.seen.insert(real.clone());
                real_folders.push(real);
            } else if self.found(path, name, entry.file_type().is_file())? {
                has_tables = true;
                self.seen.insert(real);
            }
        }
        if has_tables {
            return Ok(());
        }
        Err(LoadError::of_format(root_name, no_tables(&self.skipped[earlier_skipped..])))
    }

    /// What cannot be read may hold tables, unless it is a dead link without a data file's name.
    fn unreadable(&mut self, path: &Path, name: String, cause: io::Error) -> Result<(), LoadError> {
        let is_dead_link = path.is_symlink() && cause.kind() != io::ErrorKind::PermissionDenied;
        if !is_dead_link || Format::of(path).is_some() {
            return Err(LoadError::of_io(&name, cause));
        }
        self.skipped.push(Skipped { file: name, reason: "it is a link that leads nowhere" });
        Ok(())
    }

    /// Adds a file that a search found, or lists it. Tells whether it holds tables.
    fn found(&mut self, path: &Path, name: String, is_file: bool) -> Result<bool, LoadError> {
        let reason = match Format::of(path).filter(|_| is_file) {
            None => super::other_workbook(path).unwrap_or("it is not a data file"),
            Some(format) => {
                let file = File::start_of(path, &name, format)?;
                if sniff(&file) != Sniff::Other {
                    return self.add(file).map(|()| true);
                }
                "it holds no tables"
            }
        };
        self.skipped.push(Skipped { file: name, reason });
        Ok(false)
    }
}

/// Whether it is hidden, or an editor's lock or backup.
pub fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().map_or(&[][..], OsStr::as_encoded_bytes);
    matches!(name, [b'.', ..] | [b'~', b'$', ..] | [.., b'~'] | [b'#', .., b'#'])
}

fn no_tables(skipped: &[Skipped]) -> String {
    let advice = match skipped {
        [] => "it is empty".into(),
        [only] => format!("its one file was skipped ({only})"),
        [first, ..] => format!("its {} files were skipped (the first is {first})", skipped.len()),
    };
    format!("this folder holds no tables: {advice}")
}
