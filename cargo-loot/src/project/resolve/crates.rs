//! The crates that a file belongs to, and those that they depend on.

use std::path::{Path, PathBuf};

use cargo_metadata::{Edition, Target};

use super::Resolver;
use super::scope::{Item, Scope, ScopeId};
use crate::project::cargo::{folder_of, member_in};
use crate::project::paths::{from_here, identity, package_of, shown};

pub struct Crate {
    pub root: ScopeId,
    /// The folder of its `Cargo.toml`.
    pub package: PathBuf,
    /// In that edition the path of a `use` starts at the root.
    pub is_2015: bool,
    root_file: PathBuf,
    /// Whether it is really a module of some crate, read alone because no `mod` was found to lead to it.
    is_orphan: bool,
}

impl Resolver {
    /// Reads every crate that `file` may be a part of.
    pub(super) fn read_crates_of(&mut self, file: &Path) {
        let key = identity(file);
        let package = package_of(file);
        let workspace = package.as_ref().and_then(|folder| self.cargo.workspace_with(folder).ok());
        let member = workspace.as_ref().zip(package.as_ref());
        let member = member.and_then(|(workspace, folder)| member_in(workspace, folder));
        let folder = identity(package.as_deref().unwrap_or(Path::new(".")));
        for target in member.iter().flat_map(|member| &member.targets) {
            self.read_target(target, &folder);
        }
        // Where cargo cannot say, a crate starts at one of the usual files.
        for above in key.ancestors().skip(1).filter(|_| member.is_none()) {
            for root in [above.join("lib.rs"), above.join("main.rs")] {
                if root.is_file() {
                    self.read_crate(&root, &folder, false, false);
                }
            }
            if self.file_scopes.contains_key(&key) || package.is_some() && above == folder {
                break;
            }
        }
        if !self.file_scopes.contains_key(&key) {
            self.read_crate(file, &folder, false, member.is_some());
        }
    }

    fn read_target(&mut self, target: &Target, package: &Path) -> ScopeId {
        self.read_crate(target.src_path.as_ref(), package, target.edition == Edition::E2015, false)
    }

    fn read_crate(
        &mut self,
        file: &Path,
        package: &Path,
        is_2015: bool,
        is_orphan: bool,
    ) -> ScopeId {
        let root_file = identity(file);
        if let Some(known) = self.crates.iter().find(|known| known.root_file == root_file) {
            return known.root;
        }
        let (root, folder) = (self.scopes.len(), file.with_file_name(""));
        let crate_index = self.crates.len();
        self.scopes.push(Scope { crate_index, folder: folder.clone(), ..Scope::default() });
        self.crates.push(Crate { root, package: package.into(), is_2015, root_file, is_orphan });
        self.read_file(root, file, folder);
        self.resolve_globs(root);
        root
    }

    /// What `crate` means in the crate `crate_index`.
    pub(super) fn crate_root(&self, crate_index: usize) -> Item {
        let known = &self.crates[crate_index];
        if known.is_orphan { self.no_root(crate_index) } else { Item::Module(known.root) }
    }

    /// What lies above the first file of the crate `crate_index`.
    pub(super) fn no_root(&self, crate_index: usize) -> Item {
        let file = shown(&from_here(&self.crates[crate_index].root_file));
        Item::Unknown(format!("no `mod` that the tool can follow leads to {file}"))
    }

    /// The crates that `crate_index` knows as `name`. There are several if it depends on the platform.
    pub(super) fn dependency(&mut self, crate_index: usize, name: &str) -> Vec<Item> {
        match name {
            "self" => return vec![self.crate_root(crate_index)],
            "alloc" | "core" | "loot_table" | "std" => return vec![Item::Foreign(name.into())],
            _ => {}
        }
        let key = (self.crates[crate_index].package.clone(), name.to_owned());
        if !self.libraries.contains_key(&key) {
            let libraries = self.libraries_named(&key.0, name);
            self.libraries.insert(key.clone(), libraries);
        }
        let libraries = self.libraries[&key].clone();
        let read = |library: Option<Library>| match library {
            Some(library) => Item::Module(self.read_target(&library.target, &library.package)),
            None => Item::Foreign(name.into()),
        };
        libraries.into_iter().map(read).collect()
    }

    /// The libraries that the package in `folder` knows as `name`, with `None` for one whose source
    /// is not at hand.
    fn libraries_named(&mut self, folder: &Path, name: &str) -> Vec<Option<Library>> {
        let is_named = |known: &str| known.replace('-', "_") == name;
        let of_package = self.library_in(folder).filter(|found| is_named(&found.target.name));
        let mut libraries = Vec::from_iter(of_package.map(Some));
        let workspace = self.cargo.workspace_with(folder).ok();
        let package = workspace.as_ref().and_then(|workspace| member_in(workspace, folder));
        for dependency in package.iter().flat_map(|package| &package.dependencies) {
            let library = dependency.path.as_ref().and_then(|path| self.library_in(path.as_ref()));
            let crate_name = library.as_ref().map_or(&dependency.name, |found| &found.target.name);
            if is_named(dependency.rename.as_ref().unwrap_or(crate_name)) {
                libraries.push(library);
            }
        }
        libraries
    }

    fn library_in(&mut self, folder: &Path) -> Option<Library> {
        let workspace = self.cargo.workspace_with(folder).ok()?;
        let package = member_in(&workspace, folder)?;
        let is_library =
            |target: &&Target| target.is_lib() || target.is_rlib() || target.is_dylib();
        let target = package.targets.iter().find(is_library)?.clone();
        Some(Library { target, package: folder_of(package) })
    }
}

#[derive(Clone)]
pub struct Library {
    target: Target,
    package: PathBuf,
}
