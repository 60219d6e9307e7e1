//! Finding the files of a game on disk.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::LoadError;
use crate::file::{File, Format, too_large};
use crate::game::{Layer, Skipped};
use crate::{limits, workbook};

impl Layer {
    /// Reads one file, or a folder. The names of a folder's files start with `name`.
    pub fn open(path: &Path, name: &str) -> Result<Self, LoadError> {
        let mut opener = Opener::default();
        opener.path(path, name)?;
        Ok(opener.layer(name))
    }
}

impl File {
    /// Reads the file at `path`, which messages call `name`.
    pub fn open(path: &Path, name: &str) -> Result<Self, LoadError> {
        let metadata = path.metadata().map_err(|cause| LoadError::of_io(name, cause))?;
        if metadata.is_dir() {
            return Err(LoadError::of_format(name, "this is a folder: name one data file"));
        }
        let format = named_format(path, name)?;
        if metadata.len() > limits::FILE_BYTES as u64 {
            return Err(LoadError::of_format(name, too_large()));
        }
        Self::start_of(path, name, format)
    }

    fn start_of(path: &Path, name: &str, format: Format) -> Result<Self, LoadError> {
        let bytes = read_to_limit(path).map_err(|cause| LoadError::of_io(name, cause))?;
        Ok(Self::new(name, format, bytes))
    }
}

/// Reads at most one byte past the limit, so that a file which is too large is still seen to be.
pub fn read_to_limit(path: &Path) -> io::Result<Vec<u8>> {
    let (file, most) = (std::fs::File::open(path)?, limits::FILE_BYTES as u64 + 1);
    let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

/// The format of a file that the user named, and so expects to be read.
fn named_format(path: &Path, name: &str) -> Result<Format, LoadError> {
    let message = other_workbook(path).unwrap_or(
        "a data file ends in `.json`, `.csv`, `.tsv`, `.xlsx` or `.loot`: save or export it as one of those",
    );
    Format::of(path).ok_or_else(|| LoadError::of_format(name, message))
}

/// The message for a workbook that is no `.xlsx`.
fn other_workbook(path: &Path) -> Option<&'static str> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    matches!(&*extension, "xls" | "xlsb" | "ods" | "fods" | "numbers").then_some(
        "this kind of workbook cannot be read: save it as `.xlsx`, or export each tab as `.csv`",
    )
}

/// Gathers files, folders and texts into layers, and stops once their sum passes the limit.
#[derive(Debug, Default)]
pub struct Opener {
    files: Vec<File>,
    skipped: Vec<Skipped>,
    /// The real paths of this layer's files and folders.
    seen: HashSet<PathBuf>,
    /// In every layer so far.
    bytes: usize,
    /// Whether the limit holds only for each file, and not for their sum.
    has_many_games: bool,
}

impl Opener {
    /// An opener for files that no one game loads together, such as all those of a package.
    pub fn of_many_games() -> Self {
        Self { has_many_games: true, ..Self::default() }
    }

    /// Adds a file, or the files of a folder.
    pub fn path(&mut self, path: &Path, name: &str) -> Result<(), LoadError> {
        if path.is_dir() {
            let earlier = self.skipped.len();
            return match self.search(path, name, &mut |_| true)? {
                true => Ok(()),
                false => Err(LoadError::of_format(name, no_tables(&self.skipped[earlier..]))),
            };
        }
        let file = File::open(path, name)?;
        // A pipe has no real path.
        let is_new = path.canonicalize().map_or(true, |real| self.seen.insert(real));
        if is_new { self.add(file) } else { Ok(()) }
    }

    /// Adds a file's content. Its name gives the format.
    pub fn text(&mut self, name: &str, bytes: &[u8]) -> Result<(), LoadError> {
        self.text_as(name, named_format(name.as_ref(), name)?, bytes)
    }

    /// Adds a file's content in a known format.
    pub fn text_as(&mut self, name: &str, format: Format, bytes: &[u8]) -> Result<(), LoadError> {
        self.count(name, format, bytes)?;
        self.files.push(File::new(name, format, bytes));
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

    fn add(&mut self, file: File) -> Result<(), LoadError> {
        self.count(&file.name, file.format, &file.bytes)?;
        self.files.push(file);
        Ok(())
    }

    fn count(&mut self, name: &str, format: Format, bytes: &[u8]) -> Result<(), LoadError> {
        let bytes = if format == Format::Workbook { workbook::size(bytes) } else { bytes.len() };
        self.bytes = self.bytes.saturating_add(bytes);
        if bytes > limits::FILE_BYTES {
            Err(LoadError::of_format(name, too_large()))
        } else if self.is_full() {
            let message = format!(
                "with this file, the data files pass the limit of {} MiB together: load them as separate sets of tables",
                limits::FILE_BYTES >> 20
            );
            Err(LoadError::of_format(name, message))
        } else {
            Ok(())
        }
    }

    fn is_full(&self) -> bool {
        self.bytes > limits::FILE_BYTES && !self.has_many_games
    }

    /// Adds the files of a folder, and tells whether any holds tables. It takes only the files and
    /// folders that `admits` accepts. After an error, those that could be read are still added.
    pub fn search(
        &mut self,
        root: &Path,
        root_name: &str,
        admits: &mut dyn FnMut(&Path) -> bool,
    ) -> Result<bool, LoadError> {
        let name_of = |path: &Path| {
            let parts = path.strip_prefix(root).unwrap_or(path).iter();
            parts.fold(root_name.to_owned(), |name, part| {
                let slash = if name.is_empty() || name.ends_with(['/', '\\']) { "" } else { "/" };
                name + slash + &part.to_string_lossy()
            })
        };
        let mut is_taken = |path: &Path| path == root || !is_passed_over(path) && admits(path);
        let (mut has_tables, mut errors) = (false, Vec::new());
        // The real path of each folder on the way down, which saves asking for every file's.
        let mut real_folders: Vec<PathBuf> = Vec::new();
        let mut entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    // The only other error is a link to a folder that is being read.
                    if let Some(cause) = error.into_io_error().filter(|_| is_taken(&path)) {
                        errors.extend(self.unreadable(&path, name_of(&path), cause).err());
                    }
                    continue;
                }
            };
            let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
            if !is_taken(path) {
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
            } else {
                match self.found(path, name, entry.file_type().is_file()) {
                    Ok(true) => has_tables |= self.seen.insert(real),
                    Ok(false) => {}
                    Err(error) => errors.push(error),
                }
                if self.is_full() {
                    break;
                }
            }
        }
        errors.into_iter().reduce(LoadError::and).map_or(Ok(has_tables), Err)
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
        if let Some(message) = other_workbook(path) {
            let message = format!("{message}, and move this file out of the folder");
            return Err(LoadError::of_format(&name, message));
        }
        let reason = match Format::of(path).filter(|_| is_file) {
            None => "it is not a data file",
            Some(format) => {
                let file = File { is_found: true, ..File::start_of(path, &name, format)? };
                if !file.is_foreign() {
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
