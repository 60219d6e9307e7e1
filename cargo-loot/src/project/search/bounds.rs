//! What the search of a package leaves out: whatever is ignored, built or another package's.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::project::cargo::{Cargo, folder_of, member_in};
use crate::project::paths::{identity, is_package, or_dot, package_of};

pub struct Bounds {
    target_directory: Option<PathBuf>,
    /// The only packages to enter, or `None` to enter every one.
    packages: Option<Vec<PathBuf>>,
    /// The folder that is searched, as it is spelt and as it really is.
    start: [PathBuf; 2],
    /// Ignore files count up to here: the top of the repository, or else the start.
    top: PathBuf,
    /// What each folder's `.ignore` and `.gitignore` list.
    lists: HashMap<PathBuf, [Gitignore; 2]>,
    /// The files that git tracks and the folders above them, from the start.
    tracked: OnceCell<HashSet<PathBuf>>,
    /// The ignored folders that were entered for the sake of such files.
    entered: HashSet<PathBuf>,
}

impl Bounds {
    /// For the folder of one package, without the packages inside it.
    pub fn of_package(folder: &Path, target_directory: Option<PathBuf>) -> Self {
        let real = identity(folder);
        let top = real.ancestors().find(|above| above.join(".git").exists()).unwrap_or(&real);
        Self {
            target_directory,
            packages: Some(Vec::new()),
            top: top.into(),
            start: [or_dot(folder).into(), real],
            lists: HashMap::new(),
            tracked: OnceCell::new(),
            entered: HashSet::new(),
        }
    }

    /// For a named folder that is a package, or has one directly inside it. A package takes in only
    /// those of its workspace. Any other folder is a game's, and has no bounds.
    pub fn of_named(folder: &Path, cargo: &mut Cargo) -> Option<Self> {
        let mut inner = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
        if !is_package(folder) && !inner.any(|inner| is_package(&inner)) {
            return None;
        }
        let workspace = package_of(folder).and_then(|package| cargo.workspace_with(&package).ok());
        let packages = (workspace.as_ref())
            .filter(|workspace| member_in(workspace, folder).is_some())
            .map(|workspace| workspace.packages.iter().map(folder_of).collect());
        let target_directory =
            workspace.map(|workspace| identity(workspace.target_directory.as_ref()));
        Some(Self { packages, ..Self::of_package(folder, target_directory) })
    }

    /// Whether to take a file or a folder. A folder is asked about before what is in it.
    pub fn admits(&mut self, path: &Path) -> bool {
        let is_folder = path.is_dir();
        if is_folder && !self.may_enter(path) {
            return false;
        }
        let below = path.strip_prefix(&self.start[0]).unwrap_or(path);
        let real = self.start[1].join(below);
        let is_in_ignored = below.parent().is_some_and(|folder| self.entered.contains(folder));
        match [0, 1].map(|list| self.is_listed(list, &real, is_folder)) {
            [Some(is_ignored), _] => !is_ignored,
            [None, None | Some(false)] if !is_in_ignored => true,
            // To git, a file that it tracks is never ignored.
            _ => {
                self.entered.extend(is_folder.then(|| below.into()));
                self.tracked.get_or_init(|| tracked(&self.start[1])).contains(below)
            }
        }
    }

    fn may_enter(&self, folder: &Path) -> bool {
        let is_built = is_built(folder)
            || self.target_directory.as_ref().is_some_and(|target| *target == identity(folder));
        let is_foreign = is_package(folder)
            && self.packages.as_ref().is_some_and(|members| !members.contains(&identity(folder)));
        !is_built && !is_foreign
    }

    /// What the nearest `.ignore` (0) or `.gitignore` (1) that mentions `path` says of it.
    fn is_listed(&mut self, list: usize, path: &Path, is_folder: bool) -> Option<bool> {
        let mut folders = path.ancestors().skip(1).take_while(|above| above.starts_with(&self.top));
        folders.find_map(|folder| {
            let lists = self.lists.entry(folder.into()).or_insert_with(|| ignore_lists(folder));
            let found = lists[list].matched(path, is_folder);
            (!found.is_none()).then(|| found.is_ignore())
        })
    }
}

fn ignore_lists(folder: &Path) -> [Gitignore; 2] {
    let of_user = ignore::gitignore::gitconfig_excludes_path;
    let of_user = folder.join(".git").exists().then(of_user).flatten();
    let of_git = of_user.into_iter().chain([".git/info/exclude".into(), ".gitignore".into()]);
    [vec![".ignore".into()], Vec::from_iter(of_git)].map(|files| {
        let mut builder = GitignoreBuilder::new(folder);
        files.iter().for_each(|file| _ = builder.add(folder.join(file)));
        builder.build().unwrap_or_else(|_| Gitignore::empty())
    })
}

/// Nothing, where there is no git or no repository.
fn tracked(folder: &Path) -> HashSet<PathBuf> {
    let listing = git(folder).args(["ls-files", "-z", "--recurse-submodules"]).output();
    let listing = listing.map(|output| output.stdout).unwrap_or_default();
    let listing = String::from_utf8_lossy(&listing);
    listing.split('\0').flat_map(|file| Path::new(file).ancestors()).map(Into::into).collect()
}

/// The command `git`, for the repository that `folder` lies in.
pub fn git(folder: &Path) -> Command {
    let mut git = Command::new("git");
    git.current_dir(folder);
    // Git sets these for a hook. They would point every command at the hook's repository, even in
    // a submodule, and make any folder its top.
    for name in ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"] {
        git.env_remove(name);
    }
    git
}

/// Whether a build tool fills the folder.
pub fn is_built(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").is_file()
        || folder.ends_with("target") && folder.with_file_name("Cargo.toml").is_file()
        || folder.ends_with("node_modules")
}
