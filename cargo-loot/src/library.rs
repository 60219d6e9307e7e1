//! The tables that a command works on, as handles.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use loot_compiler::model::{Gives, Nest, TableId, Target};
use loot_compiler::{nearest, quoted};
use loot_runtime::handle::Source;
use loot_table::Table;

use crate::cli::Subject;
use crate::links::{self, Extent};
use crate::output::{Done, Failure, Output, counted, some_of};
use crate::resolve::Resolver;
use crate::set::Set;
use crate::workspace::Cargo;
use crate::{args, discover};

/// How many warnings a command shows beside its figures. `check` shows them all.
const MOST_WARNINGS: usize = 10;

/// A table by its set and its id there.
pub type Place = (usize, TableId);

/// Sets are leaked: their handles point into each other, and the process is short.
pub struct Library {
    /// Those that were asked for, then any that were read only to follow a path like `gems::Gem`.
    sets: Vec<&'static Set>,
    asked_for: usize,
    resolver: Resolver,
    /// `None` while a set's links are being followed.
    sources: HashMap<usize, Option<Source<'static, &'static str>>>,
    /// For the tables of each set that has a source.
    extents: HashMap<Place, Extent>,
}

impl Library {
    /// Searches `paths`, or with none, the selected packages.
    pub fn open(paths: &[PathBuf], out: &mut Output) -> Done<Self> {
        let mut cargo = Cargo::default();
        let findings = discover::search(paths, &mut cargo, out)?;
        findings.warn_of_templates(out);
        if findings.sets.is_empty() {
            findings.near_misses.iter().for_each(|set| set.report(false, out));
            return Err(discover::nothing_found(out));
        }
        for path in findings.near_misses.iter().map(Set::shown_path) {
            out.warning(&format!(
                "{path}: skipped, but it is nearly a file of tables: `cargo loot check` tells why"
            ));
        }
        let sets: Vec<_> = findings.sets.leak().iter().collect();
        let resolver = Resolver::new(cargo, &sets);
        Ok(Self {
            asked_for: sets.len(),
            sets,
            resolver,
            sources: HashMap::new(),
            extents: HashMap::new(),
        })
    }

    /// The sets that were asked for.
    pub fn sets(&self) -> Vec<&'static Set> {
        self.sets[..self.asked_for].to_vec()
    }

    pub fn set(&self, index: usize) -> &'static Set {
        self.sets[index]
    }

    /// Every named table of those sets.
    pub fn tables(&self) -> Vec<(Place, &'static str)> {
        let sets = self.sets().into_iter().enumerate();
        sets.flat_map(|(index, set)| set.named().map(move |(id, name)| ((index, id), name)))
            .collect()
    }

    /// Prints the errors of those sets and their first warnings, and fails if one has no plan.
    pub fn require_plans(&self, out: &mut Output) -> Done {
        self.sets().iter().for_each(|set| set.report(false, out));
        if self.sets().iter().all(|set| set.emitted().is_some()) {
            let all = |set: &Set| set.warnings_about(0..set.model().tables.len());
            show_warnings(self.sets().into_iter().flat_map(all).collect(), out);
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }

    /// The table that a command is about, with its arguments checked. Prints its set's errors, and
    /// the warnings that bear on it.
    pub fn subject(subject: &Subject, out: &mut Output) -> Done<Table<'static>> {
        let mut library = Self::open(subject.file.as_slice(), out)?;
        let place = match library.find(subject.table.as_deref()) {
            Ok(place) => place,
            // The table may be missing because its file could not be read.
            Err(failure) => {
                library.sets().iter().for_each(|set| set.report(false, out));
                let is_whole = library.sets().iter().all(|set| set.emitted().is_some());
                return Err(if is_whole { failure } else { Failure::Reported });
            }
        };
        library.sets[place.0].report(false, out);
        let table = library.table(place, out)?;
        args::refuse_unknown(&subject.settings.args, [table])?;
        args::require(table, &subject.settings.args)?;
        show_warnings(library.warnings_under(place, out)?, out);
        Ok(table)
    }

    /// The warnings about a table and those that it rolls, at any depth.
    fn warnings_under(&mut self, top: Place, out: &mut Output) -> Done<Vec<String>> {
        let (mut reached, mut waiting) = (BTreeMap::<_, BTreeSet<_>>::new(), vec![top]);
        while let Some((index, id)) = waiting.pop() {
            if !reached.entry(index).or_default().insert(id) {
                continue;
            }
            let set = self.sets[index];
            for row in &set.model().tables[id].rows {
                if let Gives::Nested(Nest { target: Target::Linked(link, _), .. }) = row.gives {
                    waiting.push(self.link(index, link, out)?);
                }
                waiting.extend(row.nested_table().or(row.properties).map(|inner| (index, inner)));
            }
        }
        Ok(reached
            .into_iter()
            .flat_map(|(index, ids)| self.sets[index].warnings_about(ids))
            .collect())
    }

    pub fn find(&self, name: Option<&str>) -> Done<Place> {
        let tables = self.tables();
        let listed = |tables: &[(Place, &str)]| some_of(tables.iter().map(|(_, name)| *name));
        let found: Vec<_> = match name {
            Some(wanted) => tables.iter().copied().filter(|(_, name)| *name == wanted).collect(),
            None => self
                .sets()
                .into_iter()
                .enumerate()
                .flat_map(|(index, set)| set.outermost().map(move |(id, name)| ((index, id), name)))
                .collect(),
        };
        Err(Failure::Misuse(match (&found[..], name) {
            ([(place, _)], _) => return Ok(*place),
            _ if tables.is_empty() => "there are no tables here".into(),
            (_, None) => format!("choose a table with `--table`: there are {}", listed(&tables)),
            ([], Some(name)) => match suggest_table(name, tables.iter().map(|(_, name)| *name)) {
                Some(meant) => {
                    format!("there is no table {}: did you mean {}?", quoted(name), quoted(meant))
                }
                None => {
                    format!("there is no table {}: there are {}", quoted(name), listed(&tables))
                }
            },
            (_, Some(name)) => {
                let files: Vec<_> =
                    found.iter().map(|((set, _), _)| self.sets[*set].shown_path()).collect();
                format!(
                    "several tables are named {}, in {}: name one file, or rename a table",
                    quoted(name),
                    files.join(" and ")
                )
            }
        }))
    }

    pub fn table(&mut self, (index, id): Place, out: &mut Output) -> Done<Table<'static>> {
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
        let source = self.linked_source(index, out);
        match source {
            Ok(source) => self.sources.insert(index, Some(source)),
            Err(_) => self.sources.remove(&index),
        };
        Ok(source?.table(id as u32))
    }

    fn linked_source(
        &mut self,
        index: usize,
        out: &mut Output,
    ) -> Done<Source<'static, &'static str>> {
        let set = self.sets[index];
        let plan = set.emitted().ok_or(Failure::Reported)?.plan();
        let (mut links, mut places) = (Vec::new(), Vec::new());
        let fault = |fault: String| Failure::Fault(format!("{}: {fault}", set.shown_path()));
        for link in 0..set.model().links.len() {
            let place = self.link(index, link, out)?;
            if self.sets[place.0].emitted().is_none() {
                self.sets[place.0].report(false, out);
            }
            let table = self.table(place, out)?;
            let unfit = match table.has_pity() {
                true => Some("has pity, so another `loot_table!` cannot roll it".into()),
                false => {
                    let params = self.sets[place.0].model().params(place.1);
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
        let links = Box::leak(Box::new(&*links.leak()));
        Ok(Source { links, named_links: links, ..Source::of_names(plan) })
    }

    /// The table that a path like `gems::Gem` stands for, by its place in the links of a set.
    pub fn link(&mut self, from: usize, link: usize, out: &mut Output) -> Done<Place> {
        let set = self.sets[from];
        let path = &set.model().links[link].text;
        let found = self.resolver.table(set, path, out).map_err(|why| {
            Failure::Fault(format!(
                "{}: cannot tell which table {} is: {why}; write the path of the module that declares it, or use feature `odds`",
                set.shown_site(),
                quoted(path)
            ))
        })?;
        let index = self.sets.iter().position(|known| std::ptr::eq(*known, found.set));
        let index = index.unwrap_or_else(|| {
            self.sets.push(found.set);
            self.sets.len() - 1
        });
        Ok((index, found.table))
    }
}

fn show_warnings(warnings: Vec<String>, out: &mut Output) {
    warnings.iter().take(MOST_WARNINGS).for_each(|warning| out.warning(warning));
    if warnings.len() > MOST_WARNINGS {
        let more = counted(warnings.len() - MOST_WARNINGS, "more warning");
        out.warning(&format!("{more}: `cargo loot check` shows every one"));
    }
}

/// The table that `name` most likely stands for: one whose name ends in it, as `blocks/diamond_ore`
/// does in `diamond_ore`, or else one that it is a misspelling of, whole or in its last part.
pub fn suggest_table<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const SEPARATORS: [char; 4] = ['/', '\\', ':', '.'];
    let last_part = |name: &'a str| name.rsplit(SEPARATORS).next().unwrap_or(name);
    let (names, lowered): (Vec<_>, _) = (names.into_iter().collect(), name.to_lowercase());
    let ends_in_it = |known: &&str| {
        let known = known.to_lowercase();
        known
            .strip_suffix(&lowered)
            .is_some_and(|rest| rest.is_empty() || rest.ends_with(SEPARATORS))
    };
    let by_ending = names.iter().copied().filter(ends_in_it).min_by_key(|known| known.len());
    by_ending.or_else(|| nearest(name, names.iter().copied())).or_else(|| {
        let part = nearest(name.rsplit(SEPARATORS).next()?, names.iter().copied().map(last_part))?;
        names.iter().copied().find(|known| last_part(known) == part)
    })
}
