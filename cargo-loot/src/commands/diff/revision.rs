//! The old version from git.
//!
//! The revision is laid out in a temporary folder and read from there like any other, so that
//! its includes, links, folders and manifests are all its own. That folder stands for the root of
//! the file system, so a relative path means in it what it means in the working tree.

use std::collections::BTreeSet;
#[cfg(unix)]
use std::os::unix::fs::symlink as symlink_dir;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir;
use std::path::{Component, Path, PathBuf};

use loot_compiler::quoted;
use tempfile::TempDir;

use super::git::{self, Exported};
use super::{files, open_new, open_old, warn_of_shared_files};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{Log, Output, counted, warn_of_usage};
use crate::project::paths::{
    between, from_here, identity, is_package, or_dot, shared_depth, shown,
};
use crate::project::{Cargo, Chosen, Inputs, Packages, Selection};

/// The paths that it keeps are absolute, and are those of the working tree.
pub struct Checkout<'a> {
    revision: &'a str,
    /// As the user gave them.
    inputs: &'a Inputs,
    selection: &'a Selection,
    /// The top of the repository.
    top: PathBuf,
    /// The working directory.
    here: PathBuf,
    /// The paths of `inputs`.
    named: Vec<PathBuf>,
    exported: Exported,
    folder: TempDir,
}

impl<'a> Checkout<'a> {
    pub fn of(revision: &'a str, inputs: &'a Inputs, selection: &'a Selection) -> Result<Self> {
        let here = identity(Path::new("."));
        let start = if selection.has_manifest_path() { selection.start()? } else { here.clone() };
        let top = git::top(or_dot(&start))?;
        let commit = git::commit(&top, revision)?;
        let named = inputs.paths.iter().map(|path| within(&top, path)).collect::<Result<_>>()?;
        let folder = tempfile::tempdir().map_err(|error| unreadable(revision, error))?;
        let exported = Exported::default();
        let mut checkout = Self { revision, inputs, selection, top, here, named, exported, folder };

        let into = checkout.copy_of(&checkout.top);
        // Ignore files count up to the top of a repository, which `.git` marks.
        for needed in [into.join(".git"), checkout.copy_of(&checkout.here)] {
            std::fs::create_dir_all(needed).map_err(|error| unreadable(revision, error))?;
        }
        git::export(&checkout.top, &commit, &checkout.named, &into, &mut checkout.exported)
            .map_err(|reason| unreadable(revision, reason))?;
        checkout.exported.manifests.iter().for_each(|manifest| checkout.link_outside(manifest));
        Ok(checkout)
    }

    /// The old and the new version.
    pub fn games(self, out: &mut Output) -> Result<[Game; 2]> {
        let [old, new] = match self.named.is_empty() {
            true => self.packages(out)?,
            false => self.paths(),
        };
        let new = new.map_or_else(|| Ok(Game::default()), |new| open_new(&new, out))?;
        self.require_submodules(&new, out)?;
        let Some(old) = old else { return Ok([Game::default(), new]) };
        let (old, old_files) = self.open(old, out)?;
        let advice = "name it by a relative path inside the repository";
        warn_of_shared_files(&old_files, &new, [&[], &self.inputs.patches], advice, out);
        Ok([old, new])
    }

    /// What to read of each version, if anything. A path may be in only one of them.
    fn paths(&self) -> [Option<Inputs>; 2] {
        let was_there = |path: &&PathBuf| self.copy_of(path).exists();
        let old = self.named.iter().filter(was_there).map(|path| self.in_old(path));
        let new = self.named.iter().filter(|path| path.exists() || !was_there(path));
        [old.collect(), new.map(|path| self.in_new(path)).collect()].map(|paths: Vec<_>| {
            (!paths.is_empty()).then(|| Inputs { paths, ..self.inputs.clone() })
        })
    }

    /// The packages to read of each version. They are chosen in the working tree, which the flags speak of.
    fn packages(&self, out: &mut Output) -> Result<[Option<Inputs>; 2]> {
        let chosen = self.selection.choose(&mut Cargo::default(), warn_of_usage)?;
        let folders: Vec<_> = chosen.folders.iter().map(|folder| identity(folder)).collect();
        let mut old = Vec::new();
        for folder in folders.iter().chain(&self.packages_gone(out)?) {
            if !folder.starts_with(&self.top) {
                old.push(folder.clone());
            } else if self.copy_of(folder).is_dir() {
                old.push(self.in_old(folder));
            }
        }
        let new = folders.iter().map(|folder| self.in_new(folder)).collect();
        let over = |chosen| Inputs { packages: Packages::Chosen(chosen), ..self.inputs.clone() };
        Ok([
            (!old.is_empty()).then(|| over(Chosen { folders: old, ..Chosen::default() })),
            Some(over(Chosen { folders: new, ..chosen })),
        ])
    }

    /// The packages that the flags choose in the revision, and that were since deleted or moved.
    fn packages_gone(&self, out: &mut Output) -> Result<Vec<PathBuf>> {
        let start = self.copy_of(&identity(&self.selection.start()?));
        let mut manifests = self.exported.manifests.iter();
        if !is_package(&start) || manifests.all(|manifest| manifest.is_file()) {
            return Ok(Vec::new());
        }
        let mut cargo = Cargo::default();
        if let Err(reason) = cargo.workspace_at(&start) {
            let revision = quoted(self.revision);
            out.warning(&format!(
                "deleted packages are not compared, since in revision {revision}: {reason}"
            ));
        }
        // A flag may well name a package that the revision lacks.
        let chosen = self.selection.starting_at(&start).choose(&mut cargo, |_| ());
        let top = identity(&self.copy_of(&self.top));
        let folders = chosen.unwrap_or_default().folders.into_iter().filter(|old| is_package(old));
        let folders =
            folders.filter_map(|old| Some(self.top.join(identity(&old).strip_prefix(&top).ok()?)));
        Ok(folders.filter(|folder| !is_package(folder)).collect())
    }

    /// Fails if the tables of a submodule would seem added, only because its old commit is missing.
    fn require_submodules(&self, new: &Game, out: &mut Output) -> Result {
        for (folder, reason) in &self.exported.lost_submodules {
            let path = shown(&from_here(folder));
            let fault = format!("cannot read the old version of submodule {path}: {reason}");
            if files(new).iter().any(|file| file.starts_with(folder)) {
                return Err(Error::Misuse(format!(
                    "{fault}: run `git fetch` there, with `--unshallow` if it is shallow"
                )));
            }
            out.warning(&fault);
        }
        Ok(())
    }

    /// The old version, and the identities of its files.
    fn open(&self, inputs: Inputs, out: &mut Output) -> Result<(Game, BTreeSet<PathBuf>)> {
        let patches = inputs.patches.iter().filter_map(|path| within(&self.top, path).ok());
        let patches = patches.filter(|path| self.copy_of(path).exists());
        let inputs = Inputs { patches: patches.map(|path| self.in_old(&path)).collect(), ..inputs };

        // Messages and the names of private tables hold paths, which must read alike in both
        // versions. So the revision is read from its own copy of the working directory.
        let (failed, errors) = (|error| unreadable(self.revision, error), out.errors());
        std::env::set_current_dir(self.copy_of(&self.here)).map_err(failed)?;
        let opened = open_old(&inputs, out).map(|game| {
            let files = files(&game);
            (game, files)
        });
        std::env::set_current_dir(&self.here).map_err(failed)?;
        let revision = quoted(self.revision);
        if out.errors() > errors {
            let count = counted(out.errors() - errors, "error");
            out.warning(&format!(
                "the last {count} came from revision {revision}, not from your files"
            ));
        }
        match opened {
            Err(Error::Misuse(reason)) => {
                out.warning(&format!(
                    "every table counts as added, since in revision {revision}: {reason}"
                ));
                Ok(Default::default())
            }
            opened => opened,
        }
    }

    /// Links in the folders outside the repository that a manifest names, as cargo refuses a
    /// workspace with a path dependency missing. Where no link can be made, the edits still show.
    fn link_outside(&self, manifest: &Path) {
        let text = std::fs::read_to_string(self.copy_of(manifest)).unwrap_or_default();
        for written in text.split(['"', '\'']).filter(|string| string.starts_with("..")) {
            // Cargo follows no link on its way up.
            let mut path = manifest.with_file_name("");
            for part in Path::new(written).components() {
                match part {
                    Component::ParentDir => _ = path.pop(),
                    part => path.push(part),
                }
            }
            if path.is_dir() && !path.starts_with(&self.top) {
                // Its own workspace may start as far up as where it parts from the repository.
                let outermost: PathBuf =
                    path.iter().take(shared_depth(&path, &self.top) + 1).collect();
                _ = symlink_dir(&outermost, self.copy_of(&outermost));
            }
        }
    }

    /// Where the revision has a path of the working tree.
    fn copy_of(&self, path: &Path) -> PathBuf {
        let parts = path.components().filter(|part| matches!(part, Component::Normal(_)));
        self.folder.path().join(parts.collect::<PathBuf>())
    }

    /// How to name a path to the reader of the new version.
    fn in_new(&self, path: &Path) -> PathBuf {
        between(&self.here, path).unwrap_or_else(|| path.into())
    }

    /// How to name a path to the reader of the old version.
    fn in_old(&self, path: &Path) -> PathBuf {
        between(&self.here, path).unwrap_or_else(|| self.copy_of(path))
    }
}

fn unreadable(revision: &str, reason: impl std::fmt::Display) -> Error {
    Error::Misuse(format!("cannot read revision {}: {reason}", quoted(revision)))
}

/// The absolute form of a path in the repository. It need not exist, and if it is a link it stays one.
fn within(top: &Path, path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = |skipped: usize| {
        let existing = absolute.ancestors().skip(skipped).find(|folder| folder.exists())?;
        let rest = absolute.strip_prefix(existing).ok()?;
        let inside = identity(existing).join(rest).strip_prefix(top).ok()?.to_owned();
        inside
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
            .then(|| top.join(inside))
    };
    resolved(1).or_else(|| resolved(0)).ok_or_else(|| {
        let path = shown(path);
        Error::Misuse(format!(
            "{path} is outside this git repository: run the command inside its own"
        ))
    })
}
