//! Packages and workspaces, as `cargo metadata` describes them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use loot_compiler::printable;
use serde::Deserialize;

use super::paths::identity;

#[derive(Deserialize)]
pub struct Workspace {
    /// Its members.
    pub packages: Vec<Package>,
    /// The ids of the members that cargo takes when none is named.
    pub workspace_default_members: Vec<String>,
    pub workspace_root: PathBuf,
    pub target_directory: PathBuf,
}

#[derive(Deserialize)]
pub struct Package {
    pub id: String,
    pub name: String,
    pub version: String,
    pub manifest_path: PathBuf,
    pub targets: Vec<Target>,
    pub dependencies: Vec<Dependency>,
}

/// One crate of a package.
#[derive(Clone, Deserialize)]
pub struct Target {
    pub name: String,
    pub kind: Vec<String>,
    pub src_path: PathBuf,
    pub edition: String,
}

#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
    pub rename: Option<String>,
    /// Its folder, unless it comes from a registry or from git.
    pub path: Option<PathBuf>,
}

impl Workspace {
    /// The member whose manifest lies in `folder`.
    pub fn member_in(&self, folder: &Path) -> Option<&Package> {
        let folder = identity(folder);
        self.packages.iter().find(|package| package.folder() == folder)
    }
}

impl Package {
    pub fn folder(&self) -> PathBuf {
        identity(self.manifest_path.parent().unwrap_or(Path::new("")))
    }

    pub fn library(&self) -> Option<&Target> {
        let is_library = |kind: &String| ["lib", "rlib", "dylib"].contains(&kind.as_str());
        self.targets.iter().find(|target| target.kind.iter().any(is_library))
    }
}

/// Cargo's answer about a manifest, or why there is none.
pub type Answer = Result<Arc<Workspace>, String>;

/// Asks cargo about each manifest at most once.
#[derive(Default)]
pub struct Cargo {
    answers: HashMap<PathBuf, Answer>,
}

impl Cargo {
    /// The workspace of the manifest in `folder`, whose default members are as seen from there.
    pub fn workspace_at(&mut self, folder: &Path) -> Answer {
        let answer = self.answers.entry(identity(folder));
        answer.or_insert_with_key(|folder| metadata(&folder.join("Cargo.toml"))).clone()
    }

    /// The same, or an earlier answer that has `folder` as a member.
    pub fn workspace_with(&mut self, folder: &Path) -> Answer {
        let known = self.answers.values().flatten().find(|known| known.member_in(folder).is_some());
        known.cloned().map_or_else(|| self.workspace_at(folder), Ok)
    }
}

/// Without dependencies, cargo neither fetches anything nor writes a lock file.
fn metadata(manifest: &Path) -> Answer {
    if !manifest.is_file() {
        return Err("there is no `Cargo.toml`".into());
    }
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["metadata", "--format-version=1", "--no-deps", "--offline", "--color=never"])
        .arg("--manifest-path")
        .arg(manifest)
        .output()
        .map_err(|error| format!("cannot run cargo: {error}"))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        let complaint = complaint.split_once("error: ").map_or(&*complaint, |(_, rest)| rest);
        let words: Vec<_> = complaint.split_whitespace().collect();
        return Err(format!("`cargo metadata` failed: {}", printable(&words.join(" "))));
    }
    serde_json::from_slice(&output.stdout)
        .map(Arc::new)
        .map_err(|error| format!("cannot read the output of `cargo metadata`: {error}"))
}
