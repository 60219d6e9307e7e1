//! Which table a path like `gems::Gem` means, by Rust's own rules and without the compiler.

mod crates;
mod lookup;
mod macros;
mod read;
mod scope;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use loot_compiler::quoted;

use super::cargo::Cargo;
use super::paths::{from_here, shown};
use super::unit::{Site, TableRef, Unit};
use crate::output::Log;
use crates::{Crate, Library};
use lookup::{Following, Position, add};
use scope::{Access, Binding, Item, ItemPath, Meaning, Scope, ScopeId};

/// The crates that have been read so far. None is read until a path needs it.
#[derive(Default)]
pub struct Resolver {
    /// Those of the project, then every other invocation of the crates that were read.
    pub units: Vec<Unit>,
    cargo: Cargo,
    crates: Vec<Crate>,
    scopes: Vec<Scope>,
    /// The libraries that a package, by its folder, knows by a name.
    libraries: HashMap<(PathBuf, String), Vec<Option<Library>>>,
    /// Each invocation is compiled once, however many crates it is in.
    unit_at: HashMap<Site, usize>,
    /// The files that were read before, as a pipe cannot be read again.
    texts: HashMap<PathBuf, Arc<str>>,
    /// A file can be a module of several crates, and so stand in several scopes.
    file_scopes: HashMap<PathBuf, Vec<ScopeId>>,
    site_scopes: HashMap<Site, Vec<ScopeId>>,
    /// The words of each `macro_rules!`, by its name.
    macro_words: HashMap<String, HashSet<String>>,
    open_files: Vec<PathBuf>,
    following: Vec<Following>,
    /// How many imports the present path has led through.
    steps: usize,
}

impl Resolver {
    pub fn new(cargo: Cargo, units: Vec<Unit>) -> Self {
        let mut resolver = Self { cargo, units, ..Self::default() };
        for (at, unit) in resolver.units.iter().enumerate() {
            if let Some(source) = &unit.source {
                resolver.unit_at.insert(source.site.clone(), at);
                resolver.texts.insert(source.site.file.clone(), source.text.clone());
            }
        }
        resolver
    }

    /// The Rust files that have been read to follow paths.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.file_scopes.keys()
    }

    /// The table that `written` means in the invocation `from`, or why that cannot be told.
    pub fn table(
        &mut self,
        from: usize,
        written: &str,
        log: &mut dyn Log,
    ) -> Result<TableRef, String> {
        let path = ItemPath::parse(written);
        let mut items = Vec::new();
        let mut is_missing = false;
        for scope in self.scopes_of(from, &path)? {
            self.steps = 0;
            let mut here = self.follow(scope, &path, Position::Type);
            if here.is_empty() && self.adopt_undeclared(scope, &path, log) {
                here = self.follow(scope, &path, Position::Type);
            }
            is_missing |= here.is_empty();
            add(&mut items, here);
        }
        let uncertainty = items.iter().find_map(|item| match item {
            Item::Unknown(why) => Some(why.clone()),
            Item::Foreign(name) => Some(format!(
                "it may lead into {}, which is neither a module here nor a crate that cargo finds by a `path`",
                quoted(name)
            )),
            _ => None,
        });
        match (&items[..], uncertainty) {
            ([Item::Table(found)], _) if !is_missing => Ok(*found),
            (_, Some(why)) => Err(why),
            _ if is_missing => {
                Err("no `mod`, `use` or dependency leads to a table of that name".into())
            }
            ([_], _) => Err("it names something that no `loot_table!` declares".into()),
            _ => {
                let meanings = items.iter().map(|item| match item {
                    Item::Table(found) => {
                        format!("the table at {}", self.units[found.unit].shown_site())
                    }
                    _ => "something that is no table".into(),
                });
                let meanings = meanings.collect::<Vec<_>>().join(" or ");
                Err(format!(
                    "it may be {meanings}, by a `#[cfg]`, a glob or the crate it is built in"
                ))
            }
        }
    }

    /// The scopes from which `path` is to be followed.
    fn scopes_of(&mut self, from: usize, path: &ItemPath) -> Result<Vec<ScopeId>, String> {
        let Unit { path: file, source, .. } = &self.units[from];
        let (file, site) =
            (file.clone(), &source.as_ref().ok_or("a data file has no modules")?.site.clone());
        self.read_crates_of(&file);
        if let Some(scopes) = self.site_scopes.get(site) {
            return Ok(scopes.clone());
        }
        match self.file_scopes.get(&site.file) {
            Some(scopes) if path.is_global || path.segments[0] == "crate" => Ok(scopes.clone()),
            Some(_) => Err("this `loot_table!` stands inside another macro, where only a path that starts with `crate::` or `::` is plain".into()),
            None => Err(format!("{} is not valid Rust", shown(&file))),
        }
    }

    /// If `path` starts with a name that means nothing, but `mod name;` would find a file, reads the
    /// file as that module and says so. Nothing else could make the path compile.
    fn adopt_undeclared(&mut self, scope: ScopeId, path: &ItemPath, log: &mut dyn Log) -> bool {
        let (name, folder) = (&path.segments[0], self.scopes[scope].folder.clone());
        let file = read::module_file(&folder.join(name));
        let start = ItemPath { is_global: false, segments: vec![name.clone()] };
        if path.is_global
            || !file.is_file()
            || !self.follow(scope, &start, Position::Type).is_empty()
        {
            return false;
        }
        let file = shown(&from_here(&file));
        log.warning(&format!(
            "{file}: read as a module, but nothing declares it: add `mod {name};`"
        ));
        let module = self.read_module(scope, &folder, name).scope;
        let access = Access { within: Some(scope), is_conditional: false };
        let binding = Binding { meaning: Meaning::Declared(Item::Module(module)), access };
        self.scopes[scope].names.entry(name.clone()).or_default().push(binding);
        self.resolve_globs(module);
        true
    }
}
