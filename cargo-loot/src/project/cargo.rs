//! Packages and workspaces, as `cargo metadata` describes them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cargo_metadata::{Error, Metadata, MetadataCommand, Package};
use loot_compiler::printable;

use super::paths::identity;

/// The member of `workspace` whose manifest lies in `folder`.
pub fn member_in<'a>(workspace: &'a Metadata, folder: &Path) -> Option<&'a Package> {
    let folder = identity(folder);
    workspace.packages.iter().find(|package| folder_of(package) == folder)
}

pub fn folder_of(package: &Package) -> PathBuf {
    identity(package.manifest_path.with_file_name("").as_ref())
}

/// Cargo's answer about a manifest, or why there is none.
pub type Answer = Result<Arc<Metadata>, String>;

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
        let known =
            self.answers.values().flatten().find(|known| member_in(known, folder).is_some());
        known.cloned().map_or_else(|| self.workspace_at(folder), Ok)
    }
}

/// Without dependencies, cargo neither fetches anything nor writes a lock file.
fn metadata(manifest: &Path) -> Answer {
    if !manifest.is_file() {
        return Err("there is no `Cargo.toml`".into());
    }
    let mut command = MetadataCommand::new();
    command.manifest_path(manifest).no_deps();
    command.other_options(["--offline", "--color=never"].map(String::from));
    command.exec().map(Arc::new).map_err(|error| match error {
        Error::CargoMetadata { stderr } => {
            let complaint = stderr.split_once("error: ").map_or(&*stderr, |(_, rest)| rest);
            let words: Vec<_> = complaint.split_whitespace().collect();
            format!("`cargo metadata` failed: {}", printable(&words.join(" ")))
        }
        Error::Io(error) => format!("cannot run cargo: {error}"),
        error => format!("cannot read the output of `cargo metadata`: {error}"),
    })
}
