//! Waiting for a save.
//!
//! Editors replace a file by renaming another over it, so folders are watched and files are not.
//!
//! macOS and Windows watch a whole tree at no cost, and macOS takes only 4,096 paths. There a few
//! roots are watched, and the events of `target` and whatever else a search skips are dropped as
//! they come. Elsewhere a tree costs a watch for each folder, so only those that matter get one.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use loot_files::is_passed_over;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher, WatcherKind};

use crate::project::paths::{shown, spellings};
use crate::project::{is_built, may_hold_tables};

/// A save is several writes. It is over after this much quiet, or else after `LONGEST_SAVE`.
const QUIET: Duration = Duration::from_millis(50);
const LONGEST_SAVE: Duration = Duration::from_millis(300);

/// What was touched.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Touched {
    /// A file or folder that was not read, but that a search might take.
    Newcomer,
    Input,
}

pub struct Watch {
    watcher: Option<RecommendedWatcher>,
    watches_trees: bool,
    sender: Sender<Event>,
    events: Receiver<Event>,
    /// What the command line names.
    named: Vec<PathBuf>,
    read_from: BTreeSet<PathBuf>,
    /// Both of those, as the watcher spells them.
    inputs: HashSet<PathBuf>,
}

impl Watch {
    pub fn new(named: Vec<PathBuf>) -> Self {
        let (sender, events) = channel();
        let (watcher, read_from, inputs) = Default::default();
        let watches_trees = matches!(
            RecommendedWatcher::kind(),
            WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher
        );
        Self { watcher, watches_trees, sender, events, named, read_from, inputs }
    }

    pub fn read_from(&self) -> &BTreeSet<PathBuf> {
        &self.read_from
    }

    /// Watches what was read after `began`. If that fails in part, it tells why.
    pub fn follow(
        &mut self,
        read_from: BTreeSet<PathBuf>,
        began: SystemTime,
    ) -> Result<(), String> {
        self.read_from = read_from;
        let paths = self.named.iter().chain(&self.read_from);
        let inputs = paths.flat_map(|path| spellings(path)).collect();
        let known = std::mem::replace(&mut self.inputs, inputs);
        let watched = self.watch_folders();
        // No event tells of a save between the first reading of a file and its watch.
        let now = SystemTime::now();
        for path in self.inputs.difference(&known) {
            let modified = path.metadata().and_then(|about| about.modified());
            if path.is_file() && modified.is_ok_and(|time| (began..=now).contains(&time)) {
                _ = self.sender.send(Event::default().add_path(path.clone()));
            }
        }
        watched
    }

    /// A folder may have been replaced, so every watch is set afresh, before the old ones end.
    fn watch_folders(&mut self) -> Result<(), String> {
        let folders = self.folders();
        let (sender, watches) = (self.sender.clone(), self.watches(&folders));
        let matters = move |path: &PathBuf| path.ancestors().take(2).any(|it| folders.contains(it));
        let pass_on = move |event: notify::Result<Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if event.need_rescan() || event.paths.iter().any(&matters) => {
                _ = sender.send(event);
            }
            _ => {}
        };
        let mut watcher = notify::recommended_watcher(pass_on)
            .map_err(|error| format!("cannot watch for saves: {error}"))?;
        let (mut batch, mut watched) = (watcher.paths_mut(), Ok(()));
        for (folder, mode) in watches {
            if let Err(error) = batch.add(&folder, mode)
                && folder.read_dir().is_ok()
            {
                let error = error.set_paths(Vec::new());
                watched = Err(format!("cannot watch {} for saves: {error}", shown(&folder)));
            }
        }
        let committed = batch.commit().map_err(|error| format!("cannot watch for saves: {error}"));
        self.watcher = Some(watcher);
        watched.and(committed)
    }

    /// The folders that were searched, and those that hold an input.
    fn folders(&self) -> HashSet<PathBuf> {
        let holders =
            self.inputs.iter().filter_map(|path| path.ancestors().skip(1).find(|it| it.is_dir()));
        let searched = self.inputs.iter().map(PathBuf::as_path).filter(|path| path.is_dir());
        holders.chain(searched).map(Path::to_owned).collect()
    }

    /// The fewest watches that cover `folders`.
    fn watches(&self, folders: &HashSet<PathBuf>) -> Vec<(PathBuf, RecursiveMode)> {
        let is_tree = |folder: &Path| self.watches_trees && self.inputs.contains(folder);
        let roots = folders.iter().filter(|folder| !folder.ancestors().skip(1).any(is_tree));
        let mode = |folder: &Path| match is_tree(folder) {
            true => RecursiveMode::Recursive,
            false => RecursiveMode::NonRecursive,
        };
        roots.map(|folder| (folder.clone(), mode(folder))).collect()
    }

    /// Blocks until a save is over.
    pub fn wait(&self) -> Touched {
        loop {
            let mut burst = vec![self.events.recv().expect("the watch holds a sender")];
            let start = Instant::now();
            while start.elapsed() < LONGEST_SAVE
                && let Ok(event) = self.events.recv_timeout(QUIET)
            {
                burst.push(event);
            }
            burst.extend(self.events.try_iter());
            if burst.iter().any(Event::need_rescan) {
                return Touched::Input;
            }
            let paths: HashSet<_> = burst.iter().flat_map(|event| &event.paths).collect();
            if let Some(touched) = paths.into_iter().filter_map(|path| self.judge(path)).max() {
                return touched;
            }
        }
    }

    fn judge(&self, path: &Path) -> Option<Touched> {
        let holds_input = || self.inputs.iter().any(|input| input.starts_with(path));
        if self.inputs.contains(path) || !path.is_file() && holds_input() {
            return Some(Touched::Input);
        }
        let is_searched = path.parent().is_some_and(|folder| self.inputs.contains(folder));
        let steers_search =
            ["Cargo.toml", ".gitignore", ".ignore"].map(|name| path.ends_with(name));
        let may_be_taken = !is_passed_over(path)
            && if path.is_dir() { !is_built(path) } else { may_hold_tables(path) };
        (is_searched && (may_be_taken || steers_search.contains(&true)))
            .then_some(Touched::Newcomer)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::project::paths::identity;

    #[test]
    fn one_tree_covers_any_number_of_folders_and_drops_the_events_of_a_build() {
        let folder = tempfile::tempdir().unwrap();
        let root = identity(folder.path()).join("game");
        let zones: BTreeSet<_> = (0..50).map(|at| root.join(format!("zone{at}"))).collect();
        for folder in zones.iter().chain([&root.join("target/debug")]) {
            fs::create_dir_all(folder).unwrap();
        }
        let mut watch = Watch { watches_trees: true, ..Watch::new(vec![root.clone()]) };
        watch.follow(zones, SystemTime::now()).unwrap();
        let watches = watch.watches(&watch.folders());
        assert!(watches.len() == 2 && watches.contains(&(root.clone(), RecursiveMode::Recursive)));

        let (built, saved) = (root.join("target/debug/out.rs"), root.join("zone7/loot.csv"));
        fs::write(&built, "").unwrap();
        fs::write(&saved, "").unwrap();
        let events = std::iter::from_fn(|| watch.events.recv_timeout(Duration::from_secs(60)).ok());
        let first = events.flat_map(|event| event.paths).find(|path| path.is_file());
        assert_eq!(first, Some(saved));
    }

    /// A server's version cannot show this, since a save hides any event of the same moment.
    #[test]
    fn no_event_before_a_save_counts_if_it_is_of_a_build_an_editor_or_a_read() {
        let folder = tempfile::tempdir().unwrap();
        let root = identity(folder.path());
        let path = |name| root.join(name);
        fs::create_dir(path("src")).unwrap();
        for name in ["Cargo.toml", "src/lib.rs", "src/saved.rs"] {
            fs::write(path(name), "").unwrap();
        }
        let mut watch = Watch::new(vec![root.clone()]);
        let read_from = ["src", "src/lib.rs", "src/saved.rs"].map(path);
        watch.follow(read_from.into(), SystemTime::now()).unwrap();

        fs::create_dir_all(path("target/debug")).unwrap();
        for name in ["target/debug/out.rs", "target/out.rs", "src/.lib.rs.swp", "notes.md"] {
            fs::write(path(name), "").unwrap();
        }
        fs::read(path("src/lib.rs")).unwrap();
        fs::write(path("src/saved.rs"), "// saved").unwrap();

        let events = std::iter::from_fn(|| watch.events.recv_timeout(Duration::from_secs(60)).ok());
        let first = events.flat_map(|event| event.paths).find(|path| watch.judge(path).is_some());
        assert_eq!(first, Some(path("src/saved.rs")));
    }
}
