//! How paths are compared and printed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use loot_compiler::printable;

/// The folder of the package that `path` lies in.
pub fn package_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(Path::new(".").join(path)).ok()?;
    // Links are not followed, but the folders before a `..` do not hold the path.
    let last_up = absolute.ancestors().find(|above| above.ends_with(".."));
    let absolute = match last_up {
        Some(up) => identity(up).join(absolute.strip_prefix(up).ok()?),
        None => absolute,
    };
    absolute.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(from_here)
}

/// Paths in messages are easier to follow from where the user stands.
pub fn from_here(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let upward = here.strip_prefix(path).ok().map(|below| below.iter().map(|_| "..").collect());
    upward.unwrap_or_else(|| path.strip_prefix(&here).unwrap_or(path).into())
}

/// The same for every spelling of one file or folder.
pub fn identity(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}

/// [`from_here`] spells the working directory as an empty path, which the system does not open.
pub fn or_dot(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

/// How many parts two paths have in common from their start.
pub fn shared_depth(left: &Path, right: &Path) -> usize {
    left.iter().zip(right).take_while(|(left, right)| left == right).count()
}

/// The path in its real folder, and where it leads if it is a link. It need not exist.
pub fn spellings(path: &Path) -> [PathBuf; 2] {
    let path = Path::new(".").join(path);
    let in_real_folder = path.ancestors().skip(1).find_map(|above| {
        Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?))
            .filter(|_| path.file_name().is_some())
    });
    let real = in_real_folder.unwrap_or_else(|| identity(&path));
    [identity(&real), real]
}

/// A path as messages print it.
pub fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

/// Takes out of a text the folders that only this machine has.
pub struct RelativePaths {
    /// What to strike out, longest first.
    prefixes: Vec<String>,
}

impl RelativePaths {
    pub fn new<'p>(read: impl Iterator<Item = &'p Path>) -> Self {
        let here = identity(Path::new(""));
        let leaves = |path: &&Path| path.is_absolute() || path.starts_with(Component::ParentDir);
        let read: BTreeSet<_> = read.filter(leaves).collect();
        let mut folders = BTreeSet::from([here.clone()]);
        for path in read.iter().filter(|path| !path.starts_with(&here) || here.parent().is_none()) {
            let top = path.ancestors().filter(|above| read.contains(above)).last().unwrap_or(path);
            let folder = if top.is_dir() { top } else { top.parent().unwrap_or(top) };
            folders.extend([folder.into(), identity(folder)]);
        }
        let folders = folders.iter().filter(|folder| folder.parent().is_some());
        let prefix =
            |folder: String| format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR));
        let mut prefixes: Vec<_> = folders.map(|folder| prefix(shown(folder))).collect();
        prefixes.sort_by_key(|prefix| Reverse(prefix.len()));
        Self { prefixes }
    }

    /// The text, with each path in it made relative.
    pub fn relative(&self, text: &str) -> String {
        self.prefixes.iter().fold(text.into(), |text: String, prefix| text.replace(prefix, ""))
    }
}
