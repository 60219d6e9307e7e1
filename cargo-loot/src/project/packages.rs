//! Which packages to search, when no path is named.

use std::path::{Path, PathBuf};

use cargo_metadata::semver::VersionReq;
use cargo_metadata::{Metadata, Package, PackageId};
use clap::Args;
use globset::Glob;
use loot_compiler::{nearest, quoted};

use super::cargo::{Cargo, folder_of, member_in};
use super::paths::{from_here, identity, package_of, shown};
use crate::error::{Error, Result};
use crate::output::{counted, warn_of_usage};

const HEADING: &str = "Packages, when no path is named";

/// Cargo's flags for choosing packages.
#[derive(Args, Clone, Default, PartialEq)]
pub struct Selection {
    /// Search this package, like `game`, `game@0.1` or `game-*`, where `*` and `?` stand for any
    /// letters; it can be repeated
    #[arg(long, short, global = true, help_heading = HEADING, value_name = "SPEC")]
    package: Vec<String>,
    /// Search every package of the workspace
    #[arg(long, global = true, help_heading = HEADING)]
    workspace: bool,
    /// Leave this package out of `--workspace`, and warn if there is none of that name
    #[arg(long, global = true, help_heading = HEADING, value_name = "SPEC")]
    exclude: Vec<String>,
    /// Start from this `Cargo.toml`, in place of the nearest
    #[arg(long, global = true, help_heading = HEADING, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

/// The packages to search.
#[derive(Clone)]
pub enum Packages {
    Selected(Selection),
    /// As they were chosen earlier, perhaps in another version of the workspace.
    Chosen(Chosen),
}

impl Default for Packages {
    fn default() -> Self {
        Self::Selected(Selection::default())
    }
}

impl Packages {
    pub fn is_default(&self) -> bool {
        matches!(self, Self::Selected(selection) if *selection == Selection::default())
    }

    pub fn choose(&self, cargo: &mut Cargo) -> Result<Chosen> {
        match self {
            Self::Selected(selection) => selection.choose(cargo, warn_of_usage),
            Self::Chosen(chosen) => Ok(chosen.clone()),
        }
    }
}

/// The folders to search, each without the packages inside it.
#[derive(Clone, Default)]
pub struct Chosen {
    pub folders: Vec<PathBuf>,
    pub target_directory: Option<PathBuf>,
    /// What the user may have expected to be searched, and is not.
    pub note: Option<String>,
}

impl Selection {
    /// The same flags, for the manifest in another folder.
    pub fn starting_at(&self, folder: &Path) -> Self {
        Self { manifest_path: Some(folder.join("Cargo.toml")), ..self.clone() }
    }

    pub fn has_manifest_path(&self) -> bool {
        self.manifest_path.is_some()
    }

    /// `warn` is told of each flag that has no effect.
    pub fn choose(&self, cargo: &mut Cargo, warn: fn(&str)) -> Result<Chosen> {
        if !self.exclude.is_empty() && !self.workspace {
            return Err(Error::Misuse("`--exclude` needs `--workspace`: add it".into()));
        }
        let start = self.start()?;
        let workspace = match cargo.workspace_at(&start) {
            Ok(workspace) => workspace,
            Err(reason) if self.workspace || !self.package.is_empty() => {
                return Err(Error::Misuse(reason));
            }
            Err(reason) => {
                let note = format!("searched only the folder of `Cargo.toml`: {reason}");
                return Ok(Chosen { folders: vec![start], note: Some(note), ..Chosen::default() });
            }
        };
        let (mut named, mut excluded) = (Vec::new(), Vec::new());
        for spec in &self.package {
            named.extend(matching(spec, &workspace).map_err(Error::Misuse)?);
        }
        for spec in &self.exclude {
            match matching(spec, &workspace) {
                Ok(ids) => excluded.extend(ids),
                Err(why) => warn(&format!("`--exclude` leaves nothing out, as {why}")),
            }
        }
        let is_chosen = |package: &&Package| match (self.workspace, named.is_empty()) {
            (true, _) => !excluded.contains(&&package.id),
            (false, false) => named.contains(&&package.id),
            (false, true) => workspace.workspace_default_members.contains(&package.id),
        };
        let (chosen, others): (Vec<_>, Vec<_>) = workspace.packages.iter().partition(is_chosen);
        let mut folders: Vec<_> = chosen.into_iter().map(folder_of).collect();

        // A workspace that is no package itself may still keep its members' data beside them.
        let root = identity(workspace.workspace_root.as_ref());
        let is_plainly_at_root = !self.workspace && named.is_empty() && identity(&start) == root;
        if member_in(&workspace, &root).is_none() && (self.workspace || is_plainly_at_root) {
            folders.push(root);
        }
        folders.sort_unstable();
        let note = (is_plainly_at_root && !others.is_empty()).then(|| {
            let others = counted(others.len(), "other package");
            format!("skipped {others} of this workspace: `--workspace` takes every one")
        });
        Ok(Chosen {
            folders: folders.iter().map(|folder| from_here(folder)).collect(),
            target_directory: Some(identity(workspace.target_directory.as_ref())),
            note,
        })
    }

    /// The folder of the manifest to start from.
    pub fn start(&self) -> Result<PathBuf> {
        match &self.manifest_path {
            Some(path) if path.is_file() && path.ends_with("Cargo.toml") => {
                Ok(path.with_file_name(""))
            }
            Some(path) => Err(Error::Misuse(format!(
                "there is no manifest {}: give `--manifest-path` the path of a `Cargo.toml`",
                shown(path)
            ))),
            None => package_of(Path::new(".")).ok_or_else(|| {
                Error::Misuse("this folder is in no Cargo package: name a file or a folder".into())
            }),
        }
    }
}

/// The ids of the members that `spec` stands for, or a complaint if there are none.
fn matching<'a>(spec: &str, workspace: &'a Metadata) -> Result<Vec<&'a PackageId>, String> {
    let (name, version) = spec.split_once(['@', ':']).map_or((spec, None), |(name, version)| {
        // As for cargo, `0.1` stands for every `0.1.x`.
        (name, Some(VersionReq::parse(&format!("={version}"))))
    });
    let pattern = Glob::new(name).map(|glob| glob.compile_matcher());
    let fits = |package: &&Package| {
        let has_name = pattern.as_ref().is_ok_and(|it| it.is_match(package.name.as_str()));
        let has_version = version
            .iter()
            .all(|wanted| wanted.as_ref().is_ok_and(|it| it.matches(&package.version)));
        spec == package.id.repr || has_name && has_version
    };
    let ids: Vec<_> = workspace.packages.iter().filter(fits).map(|package| &package.id).collect();
    if !ids.is_empty() {
        return Ok(ids);
    }
    let names = workspace.packages.iter().map(|package| package.name.as_str());
    let namesake = workspace.packages.iter().find(|package| package.name.as_str() == name);
    let advice = match (namesake, nearest(name, names.clone())) {
        (Some(package), _) => format!("its version is {}", package.version),
        (None, Some(meant)) => format!("did you mean {}?", quoted(meant)),
        (None, None) => format!("there are {}", crate::output::some_of(names)),
    };
    Err(format!("this workspace has no package {}: {advice}", quoted(spec)))
}
