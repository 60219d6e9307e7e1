//! The files of a folder, without what is ignored, built or another package's.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::WalkBuilder;
use loot_compiler::printable;
use loot_files::{Format, is_passed_over};

use crate::output::Log;
use crate::project::cargo::{Cargo, folder_of, member_in};
use crate::project::paths::{identity, or_dot, package_of};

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
        let packages = (workspace.as_ref())
            .filter(|workspace| member_in(workspace, folder).is_some())
            .map(|workspace| workspace.packages.iter().map(folder_of).collect());
        let target_directory =
            workspace.map(|workspace| identity(workspace.target_directory.as_ref()));
        Self { target_directory, packages }
    }

    fn admits(&self, folder: &Path) -> bool {
        let is_built = is_built(folder)
            || self.target_directory.as_ref().is_some_and(|target| *target == identity(folder));
        let is_foreign = folder.join("Cargo.toml").is_file()
            && self.packages.as_ref().is_some_and(|members| !members.contains(&identity(folder)));
        !is_built && !is_foreign
    }
}

/// Whether a build tool fills the folder.
pub fn is_built(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").is_file()
        || folder.ends_with("target") && folder.with_file_name("Cargo.toml").is_file()
        || folder.ends_with("node_modules")
}

/// `folder`, and the files and folders under it in the order of their names.
pub fn entries(folder: &Path, bounds: Bounds, log: &mut dyn Log) -> Vec<PathBuf> {
    let start = or_dot(folder);
    // Ignore files above the folder count as far up as its repository. With no repository to end
    // at, only those inside it count.
    let is_in_git = identity(start).ancestors().any(|above| above.join(".git").exists());
    let entered = Mutex::new(HashSet::from([identity(start)]));
    let is_new =
        move |folder: &Path| entered.lock().is_ok_and(|mut all| all.insert(identity(folder)));
    let entries = WalkBuilder::new(start)
        .follow_links(true)
        .require_git(is_in_git)
        .parents(is_in_git)
        .git_global(is_in_git)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            let path = entry.path();
            !is_passed_over(path) && (!path.is_dir() || bounds.admits(path) && is_new(path))
        })
        .build();
    let mut paths = Vec::new();
    for entry in entries {
        match entry.as_ref().map(|entry| entry.path()) {
            Ok(path) => paths.push(path.strip_prefix(".").unwrap_or(path).into()),
            Err(error) if is_harmless(error) => {}
            Err(error) => log.warning(&printable(&error.to_string())),
        }
    }
    paths
}

/// Whether it is only a link that leads back up, or to nothing where no tables could be.
fn is_harmless(error: &ignore::Error) -> bool {
    match error {
        ignore::Error::Loop { .. } => true,
        ignore::Error::WithPath { path, .. } if path.is_symlink() && !path.exists() => {
            is_passed_over(path) || Format::of(path).is_none()
        }
        ignore::Error::WithDepth { err, .. } | ignore::Error::WithPath { err, .. } => {
            is_harmless(err)
        }
        _ => false,
    }
}
