//! The tables that a command works on, as handles.

use std::collections::HashMap;
use std::path::PathBuf;

use loot_compiler::model::TableId;
use loot_compiler::{nearest, quoted};
use loot_runtime::handle::Source;
use loot_table::Table;

use crate::cli::Subject;
use crate::output::{Done, Failure, Output};
use crate::set::Set;
use crate::{args, discover};

/// A table by its set and its id there.
pub type Place = (usize, TableId);

/// Sets are leaked: their handles point into each other, and the process is short.
pub struct Library {
    /// Those that were asked for, then any that were read only to follow a path like `gems::Gem`.
    sets: Vec<&'static Set>,
    asked_for: usize,
    has_package: bool,
    /// `None` while a set's links are being followed.
    sources: HashMap<usize, Option<Source<'static, &'static str>>>,
}

impl Library {
    pub fn open(paths: &[PathBuf], out: &mut Output) -> Done<Self> {
        let sets: Vec<_> = discover::sets(paths, out)?.leak().iter().collect();
        Ok(Self {
            asked_for: sets.len(),
            sets,
            has_package: paths.is_empty(),
            sources: HashMap::new(),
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

    /// Prints the errors of those sets, and fails if one has no plan.
    pub fn require_plans(&self, out: &mut Output) -> Done {
        self.sets().iter().for_each(|set| set.report(false, out));
        if self.sets().iter().all(|set| set.emitted().is_some()) {
            Ok(())
        } else {
            Err(Failure::Reported)
        }
    }

    /// The table that a command is about, with its arguments checked and its set's errors printed.
    pub fn subject(subject: &Subject, out: &mut Output) -> Done<Table<'static>> {
        let mut library = Self::open(subject.file.as_slice(), out)?;
        let place = match library.find(subject.table.as_deref()) {
            Ok(place) => place,
            // The table may be missing because its file could not be read.
            Err(failure) => return Err(library.require_plans(out).err().unwrap_or(failure)),
        };
        library.sets[place.0].report(false, out);
        let table = library.table(place, out)?;
        args::refuse_unknown(&subject.settings.args, [table])?;
        args::require(table, &subject.settings.args).map(|()| table)
    }

    pub fn find(&self, name: Option<&str>) -> Done<Place> {
        let tables = self.tables();
        let listed = |tables: &[(Place, &str)]| {
            let names: Vec<_> = tables.iter().take(12).map(|(_, name)| quoted(name)).collect();
            names.join(", ") + if tables.len() > 12 { " and more" } else { "" }
        };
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
        let plan = set.emitted().ok_or(Failure::Reported)?.plan();
        let mut links = Vec::new();
        for link in 0..set.model().links.len() {
            let place = self.link(index, link, out)?;
            if self.sets[place.0].emitted().is_none() {
                self.sets[place.0].report(false, out);
            }
            let table = self.table(place, out)?;
            if table.has_pity() || table.params().next().is_some() {
                return Err(Failure::Fault(format!(
                    "{}: {} has parameters or pity, so another `loot_table!` cannot roll it",
                    set.shown_path(),
                    quoted(table.name())
                )));
            }
            links.push(table);
        }
        let source = Source { links: links.leak(), ..Source::of_names(plan) };
        self.sources.insert(index, Some(source));
        Ok(source.table(id as u32))
    }

    /// Follows a path like `gems::Gem` by its last two segments, without resolving `use`.
    pub fn link(&mut self, from: usize, link: usize, out: &mut Output) -> Done<Place> {
        let set = self.sets[from];
        let path = &set.model().links[link].text;
        let mut segments = path.rsplit("::");
        let (name, module) =
            (segments.next().unwrap_or_default(), segments.next().unwrap_or_default());
        let module = if module == "self" { &set.module } else { module };
        let others = self
            .sets
            .iter()
            .enumerate()
            .filter(|(index, other)| *index != from && !other.module.is_empty());
        let mut found: Vec<_> = others
            .flat_map(|(index, other)| {
                other.named().filter(|(_, own)| *own == name).map(move |(id, _)| (index, id))
            })
            .collect();
        let is_in_module = |(index, _): &Place| self.sets[*index].module == module;
        if found.iter().any(is_in_module) {
            found.retain(is_in_module);
        } else if let Some(package) = discover::package_of(&set.path).filter(|_| !self.has_package)
        {
            self.has_package = true;
            let known: Vec<_> = self.sets.iter().map(|set| discover::identity(&set.path)).collect();
            let more = discover::sets(&[package], out).unwrap_or_default().leak();
            self.sets
                .extend(more.iter().filter(|set| !known.contains(&discover::identity(&set.path))));
            return self.link(from, link, out);
        } else if !["crate", "super"].contains(&module) {
            // A table of that name in some other module may well be another table.
            found.clear();
        }
        let [place] = found[..] else {
            let trouble = if found.is_empty() {
                "is in no module of that name in this package"
            } else {
                "could be one of several tables"
            };
            return Err(Failure::Fault(format!(
                "{}: {} {trouble}: write the path of the module that declares it, or use feature `odds`",
                set.shown_path(),
                quoted(path)
            )));
        };
        Ok(place)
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
