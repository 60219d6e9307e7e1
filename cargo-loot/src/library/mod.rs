//! The tables that a command works on, as handles.

mod find;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use bumpalo::Bump;
use loot_compiler::model::{Gives, Nest, TableId, Target};
use loot_compiler::quoted;
use loot_runtime::handle::Source;
use loot_table::Table;
use typed_arena::Arena;

pub use self::find::suggest_table;
use crate::cli::Subject;
use crate::discover::{Findings, Inputs, shown};
use crate::links::{self, Extent};
use crate::log::{Level, Log, Message};
use crate::output::{Done, Failure, counted};
use crate::resolve::Resolver;
use crate::set::Set;
use crate::workspace::Cargo;
use crate::{args, discover};

/// How many warnings a command shows beside its figures. `check` shows them all.
const MOST_WARNINGS: usize = 10;

/// A table by its set and its id there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub set: usize,
    pub id: TableId,
}

/// What a library's handles point into. Dropping it frees the library's sets.
///
/// proc-macro2 keeps the text of the Rust files that a thread parses, so a caller that reads
/// again and again should do each reading on a thread of its own.
#[derive(Default)]
pub struct Store {
    sets: Arena<Rc<Set>>,
    links: Bump,
}

pub struct Library<'a> {
    store: &'a Store,
    /// Those that were asked for, then any that were read only to follow a path like `gems::Gem`.
    sets: Vec<&'a Set>,
    asked_for: usize,
    /// All that the search found but those sets.
    findings: Findings,
    resolver: Resolver,
    /// `None` while a set's links are being followed.
    sources: HashMap<usize, Option<Source<'a, &'static str>>>,
    /// For the tables of each set that has a source.
    extents: HashMap<Place, Extent>,
}

impl<'a> Library<'a> {
    /// Reads the inputs, and prints nothing. It fails only for misuse: faults are among the
    /// messages of its sets, and those of [`open`](Self::open).
    pub fn read(inputs: &Inputs, store: &'a Store) -> Done<Self> {
        let mut cargo = Cargo::default();
        let mut findings = discover::search(inputs, &mut cargo)?;
        let sets = &*store.sets.alloc_extend(findings.sets.drain(..).map(Rc::new));
        Ok(Self {
            store,
            sets: sets.iter().map(Rc::as_ref).collect(),
            asked_for: sets.len(),
            findings,
            resolver: Resolver::new(cargo, sets),
            sources: HashMap::new(),
            extents: HashMap::new(),
        })
    }

    /// The same, but it tells what the search could not use, and fails if that leaves no tables
    /// or if a mod is broken.
    pub fn open(inputs: &Inputs, store: &'a Store, log: &mut dyn Log) -> Done<Self> {
        let library = Self::read(inputs, store)?;
        library.tell_findings(log)?;
        if library.sets.iter().any(|set| set.has_broken_patch()) {
            library.tell_errors(log);
            return Err(Failure::Reported);
        }
        Ok(library)
    }

    /// Tells what the search could not use, and fails if that leaves no tables.
    pub fn tell_findings(&self, log: &mut dyn Log) -> Done {
        let findings = &self.findings;
        log.pass_on(&findings.messages);
        findings.warn_of_templates(log);
        if self.sets.is_empty() {
            findings.near_misses.iter().for_each(|set| log.pass_on(&set.errors()));
            return Err(findings.nothing_found());
        }
        for path in findings.near_misses.iter().flat_map(Set::files).map(shown) {
            log.warning(&format!(
                "{path}: skipped, but it is nearly a file of tables: `cargo loot check` tells why"
            ));
        }
        Ok(())
    }

    /// The folders that were searched and the files that were read, so far as paths have been
    /// followed. The working directory is the empty path.
    pub fn read_from(&self) -> impl Iterator<Item = &Path> {
        let searched = self.findings.read_from.iter().chain(self.resolver.files());
        let linked = self.sets[self.asked_for..].iter().flat_map(|set| set.files());
        searched.map(PathBuf::as_path).chain(linked)
    }

    /// The sets that were asked for.
    pub fn sets(&self) -> Vec<&'a Set> {
        self.sets[..self.asked_for].to_vec()
    }

    pub fn set(&self, index: usize) -> &'a Set {
        self.sets[index]
    }

    /// Every named table of those sets.
    pub fn tables(&self) -> Vec<(Place, &'a str)> {
        let sets = self.sets().into_iter().enumerate();
        sets.flat_map(|(set, own)| own.named().map(move |(id, name)| (Place { set, id }, name)))
            .collect()
    }

    /// The same, but a table that no error touches has a place with a plan, where that can be had.
    pub fn salvaged_tables(&mut self) -> Vec<(Place, &'a str)> {
        let mut sound = HashMap::new();
        for (index, set) in self.sets().into_iter().enumerate() {
            let Some(part) = set.sound_part() else { continue };
            let (part, at): (&'a Set, _) = (self.store.sets.alloc(Rc::new(part)), self.sets.len());
            sound.extend(part.named().map(|(id, name)| ((index, name), Place { set: at, id })));
            self.sets.push(part);
        }
        let moved =
            |(place, name): (Place, _)| (*sound.get(&(place.set, name)).unwrap_or(&place), name);
        self.tables().into_iter().map(moved).collect()
    }

    /// How many sets there are, with those that were not asked for.
    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    /// Tells the errors of those sets. Gives whether each still has a plan.
    pub fn tell_errors(&self, log: &mut dyn Log) -> bool {
        self.sets().iter().for_each(|set| log.pass_on(&set.errors()));
        self.sets().iter().all(|set| set.emitted().is_some())
    }

    /// Tells the errors of those sets and their first warnings, and fails if one has no plan.
    pub fn require_plans(&self, log: &mut dyn Log) -> Done {
        if !self.tell_errors(log) {
            return Err(Failure::Reported);
        }
        tell_warnings(self.sets().into_iter().flat_map(Set::messages), log);
        Ok(())
    }

    /// The table that a command is about, with its arguments checked. Tells the errors and the
    /// warnings that bear on it.
    pub fn subject(subject: &Subject, store: &'a Store, log: &mut dyn Log) -> Done<Table<'a>> {
        let mut library = Self::open(&subject.mods.over(subject.file.as_slice()), store, log)?;
        // The table may be missing because its file could not be read.
        let place = (library.find(subject.table.as_deref())).map_err(|failure| {
            if library.tell_errors(log) { failure } else { Failure::Reported }
        })?;
        let set = library.sets[place.set];
        let table = library.table(place, log).inspect_err(|_| log.pass_on(&set.errors()))?;
        let mut warnings = Vec::new();
        for (index, tables) in library.under(place, log)? {
            for message in library.sets[index].messages_about(tables) {
                match message.level {
                    Level::Error if index == place.set => log.error(&message.text),
                    _ => warnings.push(message),
                }
            }
        }
        args::refuse_unknown(&subject.settings.args, [table])?;
        args::require(table, &subject.settings.args)?;
        tell_warnings(warnings, log);
        Ok(table)
    }

    /// A table and those that it rolls at any depth, by their sets.
    fn under(&mut self, top: Place, log: &mut dyn Log) -> Done<BTreeMap<usize, BTreeSet<TableId>>> {
        let (mut reached, mut waiting) = (BTreeMap::<_, BTreeSet<_>>::new(), vec![top]);
        while let Some(Place { set: index, id }) = waiting.pop() {
            if !reached.entry(index).or_default().insert(id) {
                continue;
            }
            let set = self.sets[index];
            for row in &set.model().tables[id].rows {
                if let Gives::Nested(Nest { target: Target::Linked(link, _), .. }) = row.gives {
                    waiting.push(self.link(index, link, log)?);
                }
                waiting.extend(
                    row.nested_table().or(row.properties).map(|id| Place { set: index, id }),
                );
            }
        }
        Ok(reached)
    }

    pub fn table(&mut self, Place { set: index, id }: Place, log: &mut dyn Log) -> Done<Table<'a>> {
        let set = self.sets[index];
        match self.sources.get(&index) {
            Some(Some(source)) => return Ok(source.table(id as u32)),
            Some(None) => {
                return Err(Failure::Fault(format!(
                    "{}: the invocations roll each other's tables, which only the compiler can follow",
                    set.shown_path()
                )));
            }
            None => self.sources.insert(index, None),
        };
        let source = self.linked_source(index, log);
        match source {
            Ok(source) => self.sources.insert(index, Some(source)),
            Err(_) => self.sources.remove(&index),
        };
        Ok(source?.table(id as u32))
    }

    fn linked_source(&mut self, index: usize, log: &mut dyn Log) -> Done<Source<'a, &'static str>> {
        let set = self.sets[index];
        let plan = set.emitted().ok_or(Failure::Reported)?.plan();
        let (mut links, mut places) = (Vec::new(), Vec::new());
        let fault = |fault: String| Failure::Fault(format!("{}: {fault}", set.shown_path()));
        for link in 0..set.model().links.len() {
            let place = self.link(index, link, log)?;
            if self.sets[place.set].emitted().is_none() {
                log.pass_on(&self.sets[place.set].errors());
            }
            let table = self.table(place, log)?;
            let unfit = match table.has_pity() {
                true => Some("has pity, so another `loot_table!` cannot roll it".into()),
                false => {
                    let params = self.sets[place.set].model().params(place.id);
                    links::unfit_arguments(set.model(), link, params)
                }
            };
            if let Some(unfit) = unfit {
                return Err(fault(format!("{} {unfit}", quoted(table.name()))));
            }
            links.push(table);
            places.push(place);
        }
        Extent::measure(index, set.model(), &places, &mut self.extents).map_err(fault)?;
        let links = self.store.links.alloc(&*self.store.links.alloc_slice_copy(&links));
        Ok(Source { links, named_links: links, ..Source::of_names(plan) })
    }

    /// The table that a path like `gems::Gem` stands for, by its place in the links of a set.
    pub fn link(&mut self, from: usize, link: usize, log: &mut dyn Log) -> Done<Place> {
        let set = self.sets[from];
        let path = &set.model().links[link].text;
        let found = self.resolver.table(set, path, log).map_err(|why| {
            Failure::Fault(format!(
                "{}: cannot tell which table {} is: {why}; write the path of the module that declares it, or use feature `odds`",
                set.shown_site(),
                quoted(path)
            ))
        })?;
        let index = self.sets.iter().position(|known| std::ptr::eq(*known, &*found.set));
        let index = index.unwrap_or_else(|| {
            self.sets.push(self.store.sets.alloc(found.set));
            self.sets.len() - 1
        });
        Ok(Place { set: index, id: found.table })
    }
}

pub fn tell_warnings(messages: impl IntoIterator<Item = Message>, log: &mut dyn Log) {
    let warnings: Vec<_> = messages.into_iter().filter(|own| own.level == Level::Warning).collect();
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| log.warning(&warning.text));
    if warnings.len() > MOST_WARNINGS {
        let more = counted(warnings.len() - MOST_WARNINGS, "more warning");
        log.warning(&format!("{more}: `cargo loot check` shows every one"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_is_read_in_silence_and_freed_with_its_store() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::create_dir(path("more")).unwrap();
        std::fs::write(path("bad.loot"), "enum Bad { A: 1 => Absent }").unwrap();
        let linked = "mod a { loot_table! { pub enum A { X: 1 } } } loot_table! { Y: 1 => a::A }";
        std::fs::write(path("more/t.rs"), linked).unwrap();

        let mut store = Store::default();
        let inputs = Inputs { paths: vec![folder.path().into()], ..Inputs::default() };
        let (mut library, mut log) = (Library::read(&inputs, &store).unwrap(), Vec::new());
        assert!(library.table(library.find(Some("Loot")).unwrap(), &mut log).is_ok());
        assert!(!library.tell_errors(&mut log));
        assert!(matches!(&log[..], [only] if only.text.contains("no table `Absent`")), "{log:?}");
        for read in [folder.path().into(), path("more"), path("more/t.rs"), path("bad.loot")] {
            assert!(library.read_from().any(|known| known == read), "{read:?}");
        }

        drop(library);
        let sets: Vec<_> = store.sets.iter_mut().map(|set| Rc::downgrade(set)).collect();
        drop(store);
        assert!(sets.len() == 3 && sets.iter().all(|set| set.upgrade().is_none()));
    }
}
