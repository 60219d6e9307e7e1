//! The files of a folder, without what is ignored, built or another package's.

use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use loot_compiler::printable;

use super::{identity, package_of};
use crate::output::Output;
use crate::workspace::{Cargo, Package};

/// Where a search stops.
pub struct Bounds {
    pub target_directory: Option<PathBuf>,
    /// The only packages to enter, or `None` to enter every one.
    pub packages: Option<Vec<PathBuf>>,
}

impl Bounds {
    /// A folder that the user names is searched whole. If it is a package, then of the packages
    /// inside it only those of its workspace belong to it.
    pub fn of_named(folder: &Path, cargo: &mut Cargo) -> Self {
        let workspace = package_of(folder).and_then(|package| cargo.workspace_with(&package).ok());
        let packages = match &workspace {
            Some(workspace) => workspace
                .member_in(folder)
                .map(|_| workspace.packages.iter().map(Package::folder).collect()),
            None => None,
        };
        let target_directory = workspace.map(|workspace| identity(&workspace.target_directory));
        Self { target_directory, packages }
    }

    fn admits(&self, folder: &Path) -> bool {
        let is_built = folder.join("CACHEDIR.TAG").is_file()
            || folder.ends_with("target") && folder.with_file_name("Cargo.toml").is_file()
            || folder.ends_with("node_modules")
            || self.target_directory.as_ref().is_some_and(|target| *target == identity(folder));
        let is_foreign = folder.join("Cargo.toml").is_file()
            && self.packages.as_ref().is_some_and(|own| !own.contains(&identity(folder)));
        !is_built && !is_foreign
    }
}

/// The files under `folder`, in the order of their names.
pub fn files(folder: &Path, bounds: Bounds, out: &mut Output) -> Vec<PathBuf> {
    let start = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    // Ignore files above the folder count as far up as its repository. With no repository to end
    // at, only those inside it count.
    let is_in_git = identity(start).ancestors().any(|above| above.join(".git").exists());
    let entries = WalkBuilder::new(start)
        .require_git(is_in_git)
        .parents(is_in_git)
        .git_global(is_in_git)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| !entry.path().is_dir() || bounds.admits(entry.path()))
        .build();
    let mut files = Vec::new();
    for entry in entries {
        match entry.as_ref().map(|entry| entry.path()) {
            Ok(path) if path.is_file() => files.push(path.strip_prefix(".").unwrap_or(path).into()),
            Ok(_) => {}
            Err(error) => out.warning(&printable(&error.to_string())),
        }
    }
    files
}
