//! The old version from git.
//!
//! The revision is laid out in a temporary folder and read from there like any other, so that
//! its includes, links, folders and manifests are all its own.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use loot_compiler::{printable, quoted};
use loot_files::Format;
use tempfile::TempDir;

use super::{files, open_new, open_old, warn_of_shared_files};
use crate::error::{Error, Result};
use crate::game::Game;
use crate::output::{Log, Output, counted};
use crate::project::Inputs;
use crate::project::paths::identity;

const SYMBOLIC_LINK: &str = "120000";
const SUBMODULE: &str = "160000";

pub struct Checkout<'a> {
    revision: &'a str,
    /// As the user gave them.
    inputs: &'a Inputs,
    /// Its paths, from the top of the repository.
    from_top: Vec<PathBuf>,
    /// The same for those of its mods that lie in the repository.
    patches_from_top: Vec<PathBuf>,
    /// The working directory, from the top of the repository.
    prefix: PathBuf,
    folder: TempDir,
}

impl<'a> Checkout<'a> {
    pub fn of(revision: &'a str, inputs: &'a Inputs, out: &mut Output) -> Result<Self> {
        let top = answer(git(Path::new(".")).args(["rev-parse", "--show-toplevel"])).map_err(
            |reason| Error::Misuse(format!("`--base` needs a git repository: {reason}")),
        )?;
        let top = identity(Path::new(&top));
        let commit = commit(&top, revision).ok_or_else(|| {
            let revision = quoted(revision);
            Error::Misuse(format!(
                "git has no revision {revision}: name a branch, a tag or a commit"
            ))
        })?;
        let prefix = within(&top, Path::new("."))?;
        let from_top =
            inputs.paths.iter().map(|path| within(&top, path)).collect::<Result<Vec<_>>>()?;
        let patches_from_top =
            inputs.patches.iter().filter_map(|path| within(&top, path).ok()).collect();

        let folder = tempfile::tempdir().map_err(|error| unreadable(revision, error))?;
        // Ignore files count up to the top of a repository, which this marks.
        for needed in [Path::new(".git"), &prefix] {
            std::fs::create_dir_all(folder.path().join(needed))
                .map_err(|error| unreadable(revision, error))?;
        }
        let named: Vec<_> = from_top.iter().map(|path| top.join(path)).collect();
        export(&top, &commit, &named, folder.path(), out)
            .map_err(|reason| unreadable(revision, reason))?;
        Ok(Self { revision, inputs, from_top, patches_from_top, prefix, folder })
    }

    /// The old and the new version. A path may be in only one of them.
    pub fn games(self, out: &mut Output) -> Result<[Game; 2]> {
        let (mut old_paths, mut new_paths) = (Vec::new(), Vec::new());
        for (path, from_top) in self.inputs.paths.iter().zip(&self.from_top) {
            let was_there = self.folder.path().join(from_top).exists();
            old_paths.extend(was_there.then(|| self.relative(from_top)));
            new_paths.extend((path.exists() || !was_there).then(|| self.relative(from_top)));
        }
        let is_absent = |paths: &[PathBuf]| paths.is_empty() && !self.inputs.paths.is_empty();
        let new = if is_absent(&new_paths) {
            Game::default()
        } else {
            open_new(&Inputs { paths: new_paths, ..self.inputs.clone() }, out)?
        };
        if is_absent(&old_paths) {
            return Ok([Game::default(), new]);
        }
        let (old, old_files) = self.open(&old_paths, out)?;
        let advice = "name it by a relative path inside the repository";
        warn_of_shared_files(&old_files, &new, [&[], &self.inputs.patches], advice, out);
        Ok([old, new])
    }

    /// The old version, and the identities of its files.
    fn open(&self, paths: &[PathBuf], out: &mut Output) -> Result<(Game, BTreeSet<PathBuf>)> {
        let failed = |error| unreadable(self.revision, error);
        let (here, errors) = (std::env::current_dir().map_err(failed)?, out.errors());
        std::env::set_current_dir(self.folder.path().join(&self.prefix)).map_err(failed)?;
        let patches = self.patches_from_top.iter().map(|path| self.relative(path));
        let patches = patches.filter(|path| path.exists()).collect();
        let inputs = Inputs { paths: paths.into(), patches, ..Inputs::default() };
        let opened = open_old(&inputs, out).map(|game| {
            let files = files(&game);
            (game, files)
        });
        std::env::set_current_dir(here).map_err(failed)?;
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

    /// The way from the working directory to a path that starts at the top of the repository.
    fn relative(&self, from_top: &Path) -> PathBuf {
        let shared =
            self.prefix.iter().zip(from_top).take_while(|(left, right)| left == right).count();
        let upward = self.prefix.iter().skip(shared).map(|_| OsStr::new(".."));
        let path: PathBuf = upward.chain(from_top.iter().skip(shared)).collect();
        if path.as_os_str().is_empty() { ".".into() } else { path }
    }
}

fn unreadable(revision: &str, reason: impl std::fmt::Display) -> Error {
    Error::Misuse(format!("cannot read revision {}: {reason}", quoted(revision)))
}

/// A path from the top of the repository. It need not exist, and if it is a link it stays one.
fn within(top: &Path, path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let resolved = |skipped: usize| {
        let existing = absolute.ancestors().skip(skipped).find(|folder| folder.exists())?;
        let rest = absolute.strip_prefix(existing).ok()?;
        let inside = identity(existing).join(rest).strip_prefix(top).ok()?.to_owned();
        inside.components().all(|part| matches!(part, Component::Normal(_))).then_some(inside)
    };
    resolved(1).or_else(|| resolved(0)).ok_or_else(|| {
        let path = printable(&path.display().to_string());
        Error::Misuse(format!(
            "{path} is outside this git repository: run the command inside its own"
        ))
    })
}

/// The id of a commit. Only that id is passed on, so the user's text is never an option of git's.
fn commit(top: &Path, revision: &str) -> Option<String> {
    let verify = |name: &str| {
        answer(git(top).args(["rev-parse", "--verify", "--end-of-options", name])).ok()
    };
    verify(&format!("{}^{{commit}}", verify(revision)?))
        .filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// Writes the files of a commit that can bear on tables, and those `named`, under `into`.
fn export(
    top: &Path,
    commit: &str,
    named: &[PathBuf],
    into: &Path,
    out: &mut Output,
) -> Result<(), String> {
    let text = |error: std::io::Error| error.to_string();
    // With an index of its own, git leaves the user's alone.
    let scratch = tempfile::tempdir().map_err(text)?;
    let git = || {
        let mut git = git(top);
        git.args(["-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false"]);
        git.env("GIT_INDEX_FILE", scratch.path().join("index"));
        git
    };
    answer(git().args(["read-tree", commit]))?;
    let mut wanted = tempfile::tempfile().map_err(text)?;
    for line in output(git().args(["ls-files", "--stage", "-z"]))?.split(|&byte| byte == 0) {
        let Some(tab) = line.iter().position(|&byte| byte == b'\t') else { continue };
        let (about, name) = (String::from_utf8_lossy(&line[..tab]), &line[tab + 1..]);
        let path = PathBuf::from(&*String::from_utf8_lossy(name));
        let (mode, id) = (about.split(' ').next(), about.split(' ').nth(1).unwrap_or_default());
        if mode == Some(SUBMODULE) {
            let inner = top.join(&path);
            if inner.join(".git").exists()
                && let Err(reason) = export(&inner, id, named, &into.join(&path), out)
            {
                let path = printable(&path.display().to_string());
                out.warning(&format!("cannot read the old version of submodule {path}: {reason}"));
            }
        } else if mode == Some(SYMBOLIC_LINK)
            || bears_on_tables(&path)
            || named.contains(&top.join(&path))
        {
            wanted.write_all(&[name, b"\0"].concat()).map_err(text)?;
        }
    }
    wanted.rewind().map_err(text)?;
    let mut prefix = std::ffi::OsString::from("--prefix=");
    prefix.extend([std::path::absolute(into).map_err(text)?.as_os_str(), OsStr::new("/")]);
    answer(git().args(["checkout-index", "-z", "--stdin"]).arg(prefix).stdin(wanted)).map(drop)
}

/// A game's art and sound are left where they are.
fn bears_on_tables(path: &Path) -> bool {
    Format::of(path).is_some()
        || path.extension().is_some_and(|extension| extension == "rs")
        || ["Cargo.toml", ".gitignore", ".ignore"].iter().any(|name| path.ends_with(name))
}

fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    git
}

/// What git prints, or its complaint.
fn output(git: &mut Command) -> Result<Vec<u8>, String> {
    let output = git.output().map_err(|error| format!("cannot run git: {error}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(printable(complaint.lines().next().unwrap_or("git failed").trim_start_matches("fatal: ")))
}

/// The one line that git prints.
fn answer(git: &mut Command) -> Result<String, String> {
    Ok(String::from_utf8_lossy(&output(git)?).trim_end_matches(['\n', '\r']).into())
}
