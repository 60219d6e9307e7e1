//! How paths are compared and printed.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use loot_compiler::printable;

pub fn is_package(folder: &Path) -> bool {
    folder.join("Cargo.toml").is_file()
}

/// The folder of the package that `path` lies in.
pub fn package_of(path: &Path) -> Option<PathBuf> {
    let absolute = std::path::absolute(Path::new(".").join(path)).ok()?;
    // Links are not followed, but the folders before a `..` do not hold the path.
    let last_up = absolute.ancestors().find(|above| above.ends_with(".."));
    let absolute = match last_up {
        Some(up) => identity(up).join(absolute.strip_prefix(up).ok()?),
        None => absolute,
    };
    absolute.ancestors().find(|folder| is_package(folder)).map(from_here)
}

/// Paths in messages are easier to follow from where the user stands.
pub fn from_here(path: &Path) -> PathBuf {
    let from = |here: PathBuf| match here.strip_prefix(path) {
        Ok(below) => Some(below.iter().map(|_| "..").collect()),
        Err(_) => path.strip_prefix(here).ok().map(Into::into),
    };
    // On Windows the working directory keeps its links, its short names and its mapped drive.
    let spelt = std::env::current_dir().ok().and_then(from);
    spelt.or_else(|| from(real(Path::new("."))?)).unwrap_or_else(|| path.into())
}

/// The way from one absolute path to another. `None` if they are on different drives.
pub fn between(from: &Path, to: &Path) -> Option<PathBuf> {
    let shared = shared_depth(from, to);
    let upward = from.iter().skip(shared).map(|_| "..".as_ref());
    (shared > 0).then(|| upward.chain(to.iter().skip(shared)).collect())
}

/// A path that is equal for every spelling of one file or folder.
pub fn identity(path: &Path) -> PathBuf {
    real(&Path::new(".").join(path)).unwrap_or_else(|| path.into())
}

/// A path without links. On Windows it is a plain one, as cargo and git refuse `\\?\`.
fn real(path: &Path) -> Option<PathBuf> {
    let real = dunce::canonicalize(path).ok()?;
    // dunce leaves the paths of network drives as they are.
    Some(real.to_str().and_then(plain_share).map_or(real, PathBuf::from))
}

/// The plain spelling of a verbatim Windows path on a network share.
fn plain_share(path: &str) -> Option<String> {
    path.strip_prefix(r"\\?\UNC\").map(|rest| format!(r"\\{rest}"))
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
        Some(real(above)?.join(path.strip_prefix(above).ok()?))
            .filter(|_| path.file_name().is_some())
    });
    let spelt = in_real_folder.unwrap_or_else(|| identity(&path));
    [identity(&spelt), spelt]
}

/// A path as messages print it.
pub fn shown(path: &Path) -> String {
    let text = path.display().to_string();
    let on_drive = text.strip_prefix(r"\\?\").filter(|rest| rest.get(1..2) == Some(":"));
    printable(plain_share(&text).as_deref().or(on_drive).unwrap_or(&text))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_paths_are_shown_plain() {
        for (path, plain) in [
            (r"\\?\C:\game\loot.csv", r"C:\game\loot.csv"),
            (r"\\?\UNC\server\share\loot.csv", r"\\server\share\loot.csv"),
            (r"C:\game\loot.csv", r"C:\game\loot.csv"),
            (r"\\server\share", r"\\server\share"),
            (r"\\?\Volume{1}\game", r"\\?\Volume{1}\game"),
        ] {
            assert_eq!(shown(Path::new(path)), plain);
        }
        assert_eq!(plain_share(r"\\?\UNC\server\share").as_deref(), Some(r"\\server\share"));
        assert_eq!(plain_share(r"\\?\C:\UNC\game"), None);
    }

    #[test]
    fn a_real_path_is_plain_and_leads_back_here() {
        let manifest = identity(Path::new("Cargo.toml"));
        assert!(manifest.is_absolute() && !manifest.to_string_lossy().starts_with(r"\\?\"));
        assert_eq!(from_here(&manifest), Path::new("Cargo.toml"));
    }

    #[test]
    fn no_way_leads_to_another_drive() {
        let way = |from, to| between(Path::new(from), Path::new(to));
        assert_eq!(way("C:/game/a", "C:/game/b/src"), Some("../b/src".into()));
        assert_eq!(way("C:/game", "D:/game"), None);
    }
}
