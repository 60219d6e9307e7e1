//! Rust's rules for what a path means. Where a `#[cfg]` or a macro leaves a choice, every
//! possibility is kept.

use std::collections::HashSet;

use loot_compiler::{printable, quoted};

use super::Resolver;
use super::scope::{Access, Binding, Item, ItemPath, Meaning, ScopeId, modules_around, outward};

/// How many imports and aliases a path may lead through, one inside the other and in all.
const DEEPEST: usize = 200;
const MOST_STEPS: usize = 20_000;
/// How many globs may each depend on the one before.
const GLOB_ROUNDS: usize = 32;
/// A glob of one of these brings no table, and no module with one.
const WITHOUT_TABLES: [&str; 5] = ["alloc", "core", "loot_table", "rand", "std"];

/// Where a path is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Position {
    Use,
    Type,
}

/// What a name may mean in one scope.
#[derive(Default)]
struct Meanings {
    items: Vec<Item>,
    /// Whether it means one of them under every `#[cfg]`.
    is_certain: bool,
    /// The crates without source whose globs may bring it.
    foreign_globs: Vec<String>,
}

/// One search through the globs of a scope.
struct Search<'a> {
    name: &'a str,
    /// The scopes that were looked into, each with its viewer.
    seen: HashSet<(ScopeId, Option<ScopeId>)>,
}

/// An import or an alias that is being followed.
#[derive(PartialEq)]
pub struct Following {
    scope: ScopeId,
    name: String,
    binding: usize,
}

pub fn add(items: &mut Vec<Item>, more: impl IntoIterator<Item = Item>) {
    for item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}

impl Resolver {
    /// Works out where the globs of the scopes from `first` on lead. The path of one glob may start
    /// with a name that another brings, so this goes round until nothing moves.
    pub(super) fn resolve_globs(&mut self, first: ScopeId) {
        let globs: Vec<_> = (first..self.scopes.len())
            .flat_map(|scope| (0..self.scopes[scope].globs.len()).map(move |at| (scope, at)))
            .collect();
        let (following, steps) = (std::mem::take(&mut self.following), self.steps);
        for round in 0.. {
            let mut has_moved = false;
            for &(scope, at) in &globs {
                self.steps = 0;
                let path = self.scopes[scope].globs[at].path.clone();
                let mut sources = self.follow(scope, &path, Position::Use);
                if sources != self.scopes[scope].globs[at].sources {
                    has_moved = true;
                    if round == GLOB_ROUNDS {
                        sources = vec![Item::Unknown("its globs depend on each other".into())];
                    }
                    self.scopes[scope].globs[at].sources = sources;
                }
            }
            if !has_moved || round == GLOB_ROUNDS {
                break;
            }
        }
        (self.following, self.steps) = (following, steps);
    }

    /// Everything that `path` may lead to from `scope`.
    pub(super) fn follow(&mut self, scope: ScopeId, path: &ItemPath, at: Position) -> Vec<Item> {
        let Some((first, rest)) = path.segments.split_first() else { return Vec::new() };
        let crate_index = self.scopes[scope].crate_index;
        let (root, is_2015) = (self.crates[crate_index].root, self.crates[crate_index].is_2015);
        let mut items = match first.as_str() {
            "crate" => vec![self.crate_root(crate_index)],
            "self" => self.module_above(scope, 0),
            "super" => self.module_above(scope, 1),
            _ if is_2015 && (path.is_global || at == Position::Use) => {
                self.in_scope(root, first, Position::Use)
            }
            _ if path.is_global => self.extern_prelude(crate_index, first),
            _ => self.in_scope(scope, first, at),
        };
        for segment in rest {
            for item in std::mem::take(&mut items) {
                let inside = self.member(item, segment);
                add(&mut items, inside);
            }
        }
        items
    }

    fn module_above(&self, scope: ScopeId, steps: usize) -> Vec<Item> {
        let module = modules_around(&self.scopes, scope).nth(steps);
        vec![module.map_or_else(|| self.no_root(self.scopes[scope].crate_index), Item::Module)]
    }

    pub(super) fn member(&mut self, item: Item, name: &str) -> Vec<Item> {
        match item {
            Item::Module(module) if name == "super" => self.module_above(module, 1),
            Item::Module(module) => {
                let Meanings { mut items, foreign_globs, .. } = self.meanings(module, name);
                add(&mut items, foreign_globs.into_iter().map(Item::Foreign));
                items
            }
            Item::Foreign(_) | Item::Unknown(_) => vec![item],
            Item::Table(_) | Item::Other => Vec::new(),
        }
    }

    /// The first segment of a path: a name of a block around it or of its module, or a crate.
    fn in_scope(&mut self, mut scope: ScopeId, name: &str, at: Position) -> Vec<Item> {
        let (mut items, mut hiding) = (Vec::new(), Vec::new());
        loop {
            let meanings = self.meanings(scope, name);
            add(&mut items, meanings.items);
            if meanings.is_certain {
                break;
            }
            hiding.extend(meanings.foreign_globs);
            match self.scopes[scope].parent {
                Some(parent) if self.scopes[scope].is_block => scope = parent,
                _ => {
                    let crates = self.extern_prelude(self.scopes[scope].crate_index, name);
                    // In a `use`, rustc refuses a crate that a macro or a glob would hide.
                    if at == Position::Use && !crates.is_empty() {
                        items.retain(|item| !matches!(item, Item::Unknown(_)));
                    }
                    add(&mut items, crates);
                    break;
                }
            }
        }
        match (hiding.first(), at) {
            (Some(_), _) if items.is_empty() => items.push(Item::Foreign(name.into())),
            (Some(other), Position::Type) => items.push(Item::Unknown(format!(
                "a glob of the crate {} may hide {}, which it could not if the path started with `crate::`, or with `::` for another crate",
                quoted(other),
                quoted(name)
            ))),
            _ => {}
        }
        items
    }

    fn extern_prelude(&mut self, crate_index: usize, name: &str) -> Vec<Item> {
        let bindings = self.scopes[self.crates[crate_index].root].names.get(name);
        let mut names: Vec<_> = (bindings.into_iter().flatten())
            .filter_map(|binding| match &binding.meaning {
                Meaning::Crate(name) => Some(name.clone()),
                _ => None,
            })
            .collect();
        if names.is_empty() {
            names.push(name.into());
        }
        names.iter().flat_map(|name| self.dependency(crate_index, name)).collect()
    }

    fn meanings(&mut self, scope: ScopeId, name: &str) -> Meanings {
        self.search(scope, Some(scope), &mut Search { name, seen: HashSet::new() })
    }

    /// What a name means in `scope`, by its own items or else by its globs. A chain of globs brings
    /// only what is visible from every module in the chain, and so from `viewer`, the innermost
    /// module around them all. There is none once the chain has crossed crates.
    fn search(&mut self, scope: ScopeId, viewer: Option<ScopeId>, search: &mut Search) -> Meanings {
        let (name, mut found) = (search.name, Meanings::default());
        if !search.seen.insert((scope, viewer)) {
            return found;
        }
        let mut hides_globs = false;
        let bindings = self.scopes[scope].names.get(name).cloned().unwrap_or_default();
        for (at, binding) in bindings.into_iter().enumerate() {
            let access = binding.access;
            let items = self.bound(Following { scope, name: name.into(), binding: at }, binding);
            let is_certain = !items.is_empty() && !access.is_conditional;
            let items = if self.sees(viewer, access) { items } else { Vec::new() };
            // Any other binding of the name must then be a function's or a macro's.
            if is_certain && !items.iter().any(|item| matches!(item, Item::Foreign(_))) {
                return Meanings { is_certain: !items.is_empty(), items, ..Meanings::default() };
            }
            hides_globs |= is_certain;
            found.is_certain |= is_certain && !items.is_empty();
            add(&mut found.items, items);
        }
        if hides_globs {
            return found;
        }
        let mut brought = self.brought_by_globs(scope, viewer, search);
        if !found.items.is_empty() {
            // The name is declared here under a `#[cfg]`, and no condition picks another crate's.
            let has_choice = self.scopes[scope].globs.iter().any(|glob| glob.access.is_conditional);
            brought.foreign_globs.retain(|_| has_choice);
        }
        add(&mut found.items, brought.items);
        add(&mut found.items, self.uncertainty(scope, name).map(Item::Unknown));
        Meanings { items: found.items, ..brought }
    }

    fn brought_by_globs(
        &mut self,
        scope: ScopeId,
        viewer: Option<ScopeId>,
        search: &mut Search,
    ) -> Meanings {
        let (mut found, mut is_settled) = (Meanings::default(), false);
        let is_known = |item: &Item| !matches!(item, Item::Unknown(_));
        for glob in self.scopes[scope].globs.clone() {
            if !self.sees(viewer, glob.access) {
                continue;
            }
            let is_fixed = !glob.access.is_conditional && glob.sources.len() == 1;
            for source in glob.sources {
                match source {
                    Item::Module(module) => {
                        let viewer = viewer.and_then(|viewer| self.around_both(viewer, module));
                        let inner = self.search(module, viewer, search);
                        found.is_certain |= inner.is_certain && is_fixed;
                        is_settled |=
                            inner.is_certain && is_fixed && inner.items.iter().all(is_known);
                        found.foreign_globs.extend(inner.foreign_globs);
                        add(&mut found.items, inner.items);
                    }
                    Item::Foreign(name) if WITHOUT_TABLES.contains(&name.as_str()) => {}
                    Item::Foreign(name) => found.foreign_globs.push(name),
                    Item::Unknown(_) => add(&mut found.items, [source]),
                    Item::Table(_) | Item::Other => {}
                }
            }
        }
        // If a glob that cannot be looked into brought the name too, rustc would refuse it.
        if is_settled {
            found.foreign_globs.clear();
            found.items.retain(is_known);
        }
        found
    }

    fn bound(&mut self, following: Following, binding: Binding) -> Vec<Item> {
        let scope = following.scope;
        let (path, at) = match binding.meaning {
            Meaning::Declared(item) => return vec![item],
            Meaning::Crate(name) => return self.dependency(self.scopes[scope].crate_index, &name),
            Meaning::Imported(path) => (path, Position::Use),
            Meaning::Aliased(path) => (path, Position::Type),
        };
        if self.following.contains(&following) {
            return Vec::new();
        }
        self.steps += 1;
        if self.following.len() > DEEPEST || self.steps > MOST_STEPS {
            return vec![Item::Unknown("it leads through too many imports".into())];
        }
        self.following.push(following);
        let mut items = self.follow(scope, &path, at);
        // Only an import from a module that was read can be known to name no type.
        if items.is_empty() && (at == Position::Type || self.starts_undeclared(scope, &path)) {
            items.push(Item::Foreign(path.segments.first().cloned().unwrap_or_default()));
        }
        self.following.pop();
        items
    }

    /// Whether a path of several segments starts with a name that nothing declares.
    fn starts_undeclared(&mut self, scope: ScopeId, path: &ItemPath) -> bool {
        let [first, _, ..] = &path.segments[..] else { return false };
        let start = ItemPath { is_global: path.is_global, segments: vec![first.clone()] };
        self.follow(scope, &start, Position::Use).is_empty()
    }

    /// Why `scope` may declare `name` unseen.
    fn uncertainty(&self, scope: ScopeId, name: &str) -> Option<String> {
        let scope = &self.scopes[scope];
        scope.unread.clone().or_else(|| {
            let call = scope.macro_calls.iter().find(|call| self.may_declare(call, name))?;
            let (macro_name, place) = (printable(&call.name), &call.place);
            Some(format!("the `{macro_name}!` at {place} may declare {}", quoted(name)))
        })
    }

    fn sees(&self, viewer: Option<ScopeId>, access: Access) -> bool {
        access.within.is_none_or(|within| {
            viewer.is_some_and(|viewer| outward(&self.scopes, viewer).any(|scope| scope == within))
        })
    }

    fn around_both(&self, one: ScopeId, other: ScopeId) -> Option<ScopeId> {
        outward(&self.scopes, one).find(|&scope| outward(&self.scopes, other).any(|it| it == scope))
    }
}
