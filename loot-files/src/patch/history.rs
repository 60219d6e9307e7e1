//! What each layer does to each name, from which the game after any layer can be put together.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use loot_compiler::check::{refuse_patches, require_alike, two_constants, two_tables};
use loot_compiler::syntax::ast::{Assertion, Const, EnumType, Name, Node, Patch, Source, Table};
use loot_compiler::{Report, Span, quoted};

use super::rows::{Change, Removals};

/// A layer's number. The base game is 0.
pub(super) type Stage = usize;

/// Something with the layer that says it.
type Staged<T> = (Stage, T);

/// Of some versions in the order of their layers, those up to `stage`.
fn until<T>(versions: &[Staged<T>], stage: Stage) -> &[Staged<T>] {
    &versions[..versions.partition_point(|(layer, _)| *layer <= stage)]
}

/// Each layer's declaration of each name. A name keeps the place of its first declaration.
struct Declarations<T> {
    versions: Vec<Vec<Staged<T>>>,
    places: HashMap<String, usize>,
}

impl<T> Default for Declarations<T> {
    fn default() -> Self {
        Self { versions: Vec::new(), places: HashMap::new() }
    }
}

impl<T> Declarations<T> {
    /// Adds a declaration, unless the same layer already has one, which it then gives.
    fn add(&mut self, stage: Stage, name: &Name, declaration: T) -> Option<&T> {
        let place = *self.places.entry(name.text.clone()).or_insert(self.versions.len());
        self.versions.resize_with(self.places.len(), Vec::new);
        let versions = &mut self.versions[place];
        if versions.last().is_some_and(|(layer, _)| *layer == stage) {
            return versions.last().map(|(_, first)| first);
        }
        versions.push((stage, declaration));
        None
    }

    /// The declaration of each name that holds after `stage`.
    fn after(&self, stage: Stage) -> impl Iterator<Item = &Staged<T>> {
        self.versions.iter().filter_map(move |versions| until(versions, stage).last())
    }
}

/// The layers of a game.
#[derive(Default)]
pub(super) struct History {
    tables: Declarations<Table>,
    /// By the place of their table.
    patches: Vec<Vec<Staged<Change>>>,
    /// The tables, named and inline, that lose rows to the `patch _` of the last layer.
    shortened: HashSet<Span>,
    /// Where `patch _` last removed each item.
    removed_items: HashMap<String, Span>,
    consts: Declarations<Const>,
    types: Declarations<EnumType>,
    /// By layer.
    pub(super) assertions: Vec<Vec<Assertion>>,
}

impl History {
    /// Moves the declarations of `source` into the next layer, but for its `patch _`s, which it gives.
    pub(super) fn push(&mut self, source: &mut Source, report: &mut Report) -> Vec<Patch> {
        let stage = self.assertions.len();
        self.assertions.push(std::mem::take(&mut source.assertions));
        for constant in source.consts.drain(..) {
            let name = constant.name.clone();
            if let Some(first) = self.consts.add(stage, &name, constant) {
                two_constants(&name, first.name.span, report);
            }
        }
        for declared in source.types.drain(..) {
            if let Some(first) = self.types.add(stage, &declared.name, declared.clone()) {
                require_alike(&declared, first, report);
            }
        }
        for table in source.tables.drain(..) {
            let name = table.name.clone();
            if let Some(first) = self.tables.add(stage, &name, table) {
                two_tables(&name, first.name.span, report);
            }
        }
        self.patches.resize_with(self.tables.versions.len(), Vec::new);
        if stage == 0 {
            refuse_patches(&std::mem::take(&mut source.patches), report);
        }
        self.shortened.clear();
        let mut wildcards = Vec::new();
        for patch in source.patches.drain(..) {
            match self.tables.places.get(&patch.table.text) {
                Some(&place) => self.add_patch(place, patch),
                None if patch.is_wildcard => wildcards.push(patch),
                None if source.incomplete => {}
                None => self.no_table_to_patch(&patch.table, report),
            }
        }
        wildcards
    }

    pub(super) fn last(&self) -> Stage {
        self.assertions.len() - 1
    }

    /// What the last layer does to a table.
    fn change(&mut self, place: usize) -> &mut Change {
        let (stage, changes) = (self.last(), &mut self.patches[place]);
        let at = changes.partition_point(|(layer, _)| *layer < stage);
        changes.resize_with(at + 1, || (stage, Change::default()));
        &mut changes[at].1
    }

    fn add_patch(&mut self, place: usize, patch: Patch) {
        match &mut self.change(place).patch {
            Some(joined) => {
                joined.remove.extend(patch.remove);
                joined.add.extend(patch.add);
            }
            none => *none = Some(patch),
        }
    }

    /// Has the last layer remove `items` from a table and its inline tables.
    pub(super) fn remove_items(&mut self, table: &Name, items: Vec<Name>) {
        let place = self.tables.places[&table.text];
        self.removed_items.extend(items.iter().map(|name| (name.text.clone(), name.span)));
        self.change(place).items = items;
        if let Some((_, shortened)) = self.replay(place, self.last(), None) {
            self.shortened.extend(shortened);
        }
    }

    pub(super) fn removal_of(&self, item: &str) -> Option<Span> {
        self.removed_items.get(item).copied()
    }

    /// Whether the table at `span` loses rows to the `patch _` of the last layer.
    pub(super) fn drops_rows(&self, span: Span) -> bool {
        self.shortened.contains(&span)
    }

    /// Lets that table, which is written in `owner`, keep them empty.
    pub(super) fn keep_rows(&mut self, owner: &str, span: Span) {
        self.shortened.remove(&span);
        self.change(self.tables.places[owner]).keeping_rows.insert(span);
    }

    fn no_table_to_patch(&self, name: &Name, report: &mut Report) {
        let outer = name.text.split_once('.').map(|(outer, _)| outer);
        let advice = match outer.filter(|outer| self.tables.places.contains_key(*outer)) {
            Some(outer) => format!(
                "only a named table can be patched, so patch {}: remove the entry, and add it as it should be",
                quoted(outer)
            ),
            None => {
                let names = self.tables.versions.iter().map(|versions| &*versions[0].1.name.text);
                report.suggest(&name.text, names).unwrap_or_else(|| {
                    "correct the name, or put this patch after the one that declares the table"
                        .into()
                })
            }
        };
        let message = format!("there is no table {} to patch: {advice}", quoted(&name.text));
        report.error(name.span, message);
    }

    /// The declaration of a table that holds after `stage`, and the patches of it since.
    fn at(&self, place: usize, stage: Stage) -> Option<(&Staged<Table>, &[Staged<Change>])> {
        let declared = until(&self.tables.versions[place], stage).last()?;
        let patches = until(&self.patches[place], stage);
        Some((declared, &patches[patches.partition_point(|(layer, _)| *layer < declared.0)..]))
    }

    /// A table as `stage` leaves it.
    fn table(&self, place: usize, stage: Stage, report: Option<&mut Report>) -> Option<Table> {
        self.replay(place, stage, report).map(|(table, _)| table)
    }

    /// The same, and the tables in it that lose rows to `patch _` in its last change.
    fn replay(
        &self,
        place: usize,
        stage: Stage,
        mut report: Option<&mut Report>,
    ) -> Option<(Table, HashSet<Span>)> {
        let ((_, table), changes) = self.at(place, stage)?;
        let (mut table, mut removals, mut shortened) =
            (table.clone(), Removals::new(), HashSet::new());
        for (_, change) in changes {
            shortened =
                change.apply(&mut table, report.as_deref_mut().map(|it| (&mut removals, it)));
        }
        Some((table, shortened))
    }

    /// The tables that the patches of `stage` find: those that it declares, and the earlier ones.
    pub(super) fn before_patches(&self, stage: Stage) -> Vec<Table> {
        let found = |place| match self.at(place, stage)? {
            ((layer, table), _) if *layer == stage => Some(table.clone()),
            _ => self.table(place, stage - 1, None),
        };
        (0..self.patches.len()).filter_map(found).collect()
    }

    /// The game after `stage`, without assertions.
    pub(super) fn game(&self, stage: Stage, mut report: Option<&mut Report>) -> Source {
        let places = 0..self.patches.len();
        self.source(stage, places.filter_map(|at| self.table(at, stage, report.as_deref_mut())))
    }

    /// As much of the game after `stage` as `roots` can roll.
    pub(super) fn part(&self, stage: Stage, roots: &[&str]) -> Source {
        let places = BTreeSet::from_iter(self.reached(stage, roots));
        self.source(stage, places.into_iter().filter_map(|at| self.table(at, stage, None)))
    }

    fn source(&self, stage: Stage, tables: impl Iterator<Item = Table>) -> Source {
        let consts = self.consts.after(stage).map(|(_, constant)| constant.clone()).collect();
        let types = self.types.after(stage).map(|(_, declared)| declared.clone()).collect();
        Source { tables: tables.collect(), consts, types, ..Source::default() }
    }

    /// The places of `roots` and of the tables that they roll, nearest first.
    fn reached(&self, stage: Stage, roots: &[&str]) -> impl Iterator<Item = usize> {
        let mut seen = HashSet::new();
        let places = roots.iter().filter_map(|name| self.tables.places.get(*name).copied());
        let mut pending: VecDeque<_> = places.filter(|place| seen.insert(*place)).collect();
        std::iter::from_fn(move || {
            let place = pending.pop_front()?;
            if let Some(mut table) = self.table(place, stage, None) {
                table.walk(&mut |node| {
                    let Node::Table(name, _) = node else { return };
                    pending
                        .extend(self.tables.places.get(&name.text).filter(|at| seen.insert(**at)));
                });
            }
            Some(place)
        })
    }

    /// The last change to each table of a [`part`](Self::part), nearest first, and to each
    /// constant and type.
    pub(super) fn changes(
        &self,
        stage: Stage,
        roots: &[&str],
    ) -> impl Iterator<Item = (Stage, &Name)> {
        let tables = self.reached(stage, roots).filter_map(move |place| {
            let ((layer, table), patches) = self.at(place, stage)?;
            let changed = patches.last().and_then(|(layer, change)| Some((*layer, change.name()?)));
            Some(changed.unwrap_or((*layer, &table.name)))
        });
        let consts = self.consts.after(stage).map(|(layer, constant)| (*layer, &constant.name));
        tables.chain(consts).chain(self.types.after(stage).map(|(layer, it)| (*layer, &it.name)))
    }
}
