//! Asks git for a commit, and for its files.

use std::ffi::OsStr;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use loot_compiler::{printable, quoted};

use crate::error::{Error, Result};
use crate::project::paths::identity;
use crate::project::{git, may_hold_tables};

const SYMBOLIC_LINK: &str = "120000";
const SUBMODULE: &str = "160000";

/// What was written of a commit. Its paths are those of the working tree.
#[derive(Default)]
pub struct Exported {
    pub manifests: Vec<PathBuf>,
    /// The submodules that could not be written, and why.
    pub lost_submodules: Vec<(PathBuf, String)>,
}

/// The top of the repository that `folder` lies in.
pub fn top(folder: &Path) -> Result<PathBuf> {
    let top = answer(git(folder).args(["rev-parse", "--show-toplevel"]));
    top.map(|top| identity(Path::new(&top)))
        .map_err(|reason| Error::Misuse(format!("`--base` needs a git repository: {reason}")))
}

/// The id of a commit. Only that id is passed on, so the user's text is never an option of git's.
pub fn commit(top: &Path, revision: &str) -> Result<String> {
    let verify = |name: &str| {
        answer(git(top).args(["rev-parse", "--verify", "--end-of-options", name])).ok()
    };
    let id = verify(revision).and_then(|object| verify(&format!("{object}^{{commit}}")));
    id.filter(|id| id.bytes().all(|byte| byte.is_ascii_hexdigit())).ok_or_else(|| {
        let is_shallow = answer(git(top).args(["rev-parse", "--is-shallow-repository"]));
        let remote = format!("origin/{revision}");
        let advice = if verify(&remote).is_some() {
            format!("did you mean {}?", quoted(&remote))
        } else if is_shallow.as_deref() == Ok("true") {
            "this clone is shallow, so fetch it first, with `git fetch origin BRANCH:BRANCH` for \
             a branch or `git fetch --unshallow` for an earlier commit"
                .into()
        } else {
            "name a branch, a tag or a commit".into()
        };
        Error::Misuse(format!("git has no revision {}: {advice}", quoted(revision)))
    })
}

/// Writes the files of a commit that can bear on tables, and those `named`, under `into`.
pub fn export(
    top: &Path,
    commit: &str,
    named: &[PathBuf],
    into: &Path,
    exported: &mut Exported,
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
                && let Err(reason) = export(&inner, id, named, &into.join(&path), exported)
            {
                exported.lost_submodules.push((inner, reason));
            }
        } else if mode == Some(SYMBOLIC_LINK)
            || bears_on_tables(&path)
            || named.contains(&top.join(&path))
        {
            exported.manifests.extend(path.ends_with("Cargo.toml").then(|| top.join(&path)));
            wanted.write_all(&[name, b"\0"].concat()).map_err(text)?;
        }
    }
    wanted.rewind().map_err(text)?;
    let mut prefix = std::ffi::OsString::from("--prefix=");
    prefix.extend([std::path::absolute(into).map_err(text)?.as_os_str(), OsStr::new("/")]);
    answer(git().args(["checkout-index", "-z", "--stdin"]).arg(prefix).stdin(wanted)).map(drop)
}

/// A game's art and sound are left where they are. So is `.gitignore`, since a file that git
/// tracks is never ignored.
fn bears_on_tables(path: &Path) -> bool {
    may_hold_tables(path) || ["Cargo.toml", ".ignore"].iter().any(|name| path.ends_with(name))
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
