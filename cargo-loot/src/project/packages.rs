//! Which packages to search, when no path is named.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use cargo_metadata::{Metadata, Package, PackageId};
use clap::Args;
use globset::Glob;
use loot_compiler::{nearest, quoted};

use super::cargo::{Cargo, folder_of, member_in};
use super::paths::{from_here, identity, package_of, shown};
use crate::error::{Error, Result};
use crate::output::counted;

/// Cargo's flags for choosing packages.
#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Packages, when no path is named")]
pub struct Selection {
    /// Search this package; `*` and `?` stand for any letters
    #[arg(long, short, global = true, value_name = "SPEC")]
    package: Vec<String>,
    /// Search every package of the workspace
    #[arg(long, global = true)]
    workspace: bool,
    /// Leave this package out of `--workspace`
    #[arg(long, global = true, value_name = "SPEC")]
    exclude: Vec<String>,
    /// Start from this `Cargo.toml`, in place of the nearest
    #[arg(long, global = true, value_name = "PATH")]
    manifest_path: Option<PathBuf>,
}

/// Like the working directory, it holds for the whole process.
static SELECTION: OnceLock<Selection> = OnceLock::new();

/// The folders to search, each without the packages inside it.
pub struct Chosen {
    pub folders: Vec<PathBuf>,
    pub target_directory: Option<PathBuf>,
    /// What the user may have expected to be searched, and is not.
    pub note: Option<String>,
}

impl Selection {
    pub fn make_current(self) {
        SELECTION.get_or_init(|| self);
    }

    pub fn current() -> &'static Self {
        SELECTION.get_or_init(Self::default)
    }

    pub fn is_default(&self) -> bool {
        *self == Self::default()
    }

    pub fn choose(&self, cargo: &mut Cargo) -> Result<Chosen> {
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
                return Ok(Chosen {
                    folders: vec![start],
                    target_directory: None,
                    note: Some(note),
                });
            }
        };
        let (named, excluded) =
            (matching(&self.package, &workspace)?, matching(&self.exclude, &workspace)?);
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
    fn start(&self) -> Result<PathBuf> {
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

/// The ids of the members that `specs` stand for.
fn matching<'a>(specs: &[String], workspace: &'a Metadata) -> Result<Vec<&'a PackageId>> {
    let mut ids = Vec::new();
    for spec in specs {
        let pattern = Glob::new(spec).map(|glob| glob.compile_matcher());
        let fits = |package: &&Package| {
            *spec == package.id.repr
                || *spec == format!("{}@{}", package.name, package.version)
                || pattern.as_ref().is_ok_and(|pattern| pattern.is_match(package.name.as_str()))
        };
        let before = ids.len();
        ids.extend(workspace.packages.iter().filter(fits).map(|package| &package.id));
        if ids.len() == before {
            let names = workspace.packages.iter().map(|package| package.name.as_str());
            let advice = match nearest(spec, names.clone()) {
                Some(meant) => format!("did you mean {}?", quoted(meant)),
                None => format!("there are {}", crate::output::some_of(names)),
            };
            let spec = quoted(spec);
            return Err(Error::Misuse(format!("this workspace has no package {spec}: {advice}")));
        }
    }
    Ok(ids)
}
