//! What each layer does to each name, from which the game after any layer can be put together.

use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use loot_compiler::check::{two_constants, two_tables};
use loot_compiler::syntax::ast::{Assertion, Body, Const, Name, Nested, Patch, Source, Table};
use loot_compiler::{Report, quoted};

use super::rows::{Edit, Removals};

/// A layer's number. The base game is 0.
pub(super) type Stage = usize;

/// Something with the layer that says it.
type Staged<T> = (Stage, T);

/// What the layers say of one name, in their order.
struct Versions<T>(Vec<Staged<T>>);

impl<T> Versions<T> {
    fn until(&self, stage: Stage) -> &[Staged<T>] {
        &self.0[..self.0.partition_point(|(layer, _)| *layer <= stage)]
    }
}

struct TableHistory {
    declared: Versions<Table>,
    edits: Versions<Edit>,
}

impl TableHistory {
    /// The declaration that holds after `stage`, and the edits made to it since.
    fn at(&self, stage: Stage) -> Option<(&Staged<Table>, &[Staged<Edit>])> {
        let (declared, edits) = (self.declared.until(stage).last()?, self.edits.until(stage));
        Some((declared, &edits[edits.partition_point(|(layer, _)| *layer < declared.0)..]))
    }

    fn table(&self, stage: Stage, mut warnings: Option<&mut Report>) -> Option<Table> {
        let ((_, table), edits) = self.at(stage)?;
        let (mut table, mut removals) = (table.clone(), Removals::new());
        for (_, edit) in edits {
            if let Some(report) = &mut warnings {
                edit.warn_of_missing_rows(&table, &mut removals, report);
            }
            edit.apply(&mut table.body);
        }
        Some(table)
    }

    /// The last layer to change it, and the table's name as that layer writes it.
    fn last_change(&self, stage: Stage) -> Option<(Stage, &Name)> {
        let ((layer, table), edits) = self.at(stage)?;
        Some(edits.last().map_or((*layer, &table.name), |(layer, edit)| (*layer, &edit.table)))
    }
}

/// The layers of a game. A name keeps the place of its first declaration.
#[derive(Default)]
pub(super) struct History {
    tables: Vec<TableHistory>,
    table_places: HashMap<String, usize>,
    consts: Vec<Versions<Const>>,
    const_places: HashMap<String, usize>,
    /// By layer.
    pub(super) assertions: Vec<Vec<Assertion>>,
}

impl History {
    /// Moves the declarations of `source` into the next layer.
    pub(super) fn push(&mut self, source: &mut Source, report: &mut Report) {
        let stage = self.assertions.len();
        self.assertions.push(std::mem::take(&mut source.assertions));
        for constant in source.consts.drain(..) {
            self.constant(stage, constant, report);
        }
        for table in source.tables.drain(..) {
            self.declare(stage, table, report);
        }
        if stage == 0 {
            loot_compiler::check::refuse_patches(&std::mem::take(&mut source.patches), report);
        }
        for patch in std::mem::take(&mut source.patches) {
            self.patch(stage, patch, source.incomplete, report);
        }
    }

    fn constant(&mut self, stage: Stage, constant: Const, report: &mut Report) {
        let next = self.consts.len();
        let place = *self.const_places.entry(constant.name.text.clone()).or_insert(next);
        match self.consts.get_mut(place).map(|versions| &mut versions.0) {
            None => self.consts.push(Versions(vec![(stage, constant)])),
            Some(versions) => match versions.last().filter(|(layer, _)| *layer == stage) {
                Some((_, first)) => two_constants(&constant.name, first.name.span, report),
                None => versions.push((stage, constant)),
            },
        }
    }

    fn declare(&mut self, stage: Stage, table: Table, report: &mut Report) {
        match self.table_places.entry(table.name.text.clone()) {
            Vacant(place) => {
                place.insert(self.tables.len());
                let (declared, edits) = (Versions(vec![(stage, table)]), Versions(Vec::new()));
                self.tables.push(TableHistory { declared, edits });
            }
            Occupied(place) => {
                let versions = &mut self.tables[*place.get()].declared.0;
                match versions.last().filter(|(layer, _)| *layer == stage) {
                    Some((_, first)) => two_tables(&table.name, first.name.span, report),
                    None => versions.push((stage, table)),
                }
            }
        }
    }

    fn patch(&mut self, stage: Stage, patch: Patch, is_incomplete: bool, report: &mut Report) {
        let Some(&place) = self.table_places.get(&patch.table.text) else {
            if !is_incomplete {
                self.no_table_to_patch(&patch.table, report);
            }
            return;
        };
        let edits = &mut self.tables[place].edits.0;
        match edits.last_mut().filter(|(layer, _)| *layer == stage) {
            Some((_, edit)) => edit.join(patch),
            None => edits.push((stage, patch.into())),
        }
    }

    fn no_table_to_patch(&self, name: &Name, report: &mut Report) {
        let outer = name.text.split_once('.').map(|(outer, _)| outer);
        let advice = match outer.filter(|outer| self.table_places.contains_key(*outer)) {
            Some(outer) => format!(
                "only a named table can be patched, so patch {}: remove the entry, and add it as it should be",
                quoted(outer)
            ),
            None => {
                let names = self.tables.iter().map(|table| &*table.declared.0[0].1.name.text);
                report.suggest(&name.text, names).unwrap_or_else(|| {
                    "correct the name, or put this patch after the one that declares the table"
                        .into()
                })
            }
        };
        report.error(
            name.span,
            format!("there is no table {} to patch: {advice}", quoted(&name.text)),
        );
    }

    /// The game after `stage`, without assertions.
    pub(super) fn game(&self, stage: Stage, mut warnings: Option<&mut Report>) -> Source {
        let tables = self.tables.iter();
        self.source(stage, tables.filter_map(|table| table.table(stage, warnings.as_deref_mut())))
    }

    /// As much of it as `roots` can roll.
    pub(super) fn part(&self, stage: Stage, roots: &[&str]) -> Source {
        let places = BTreeSet::from_iter(self.reached(stage, roots));
        self.source(stage, places.into_iter().filter_map(|at| self.tables[at].table(stage, None)))
    }

    fn source(&self, stage: Stage, tables: impl Iterator<Item = Table>) -> Source {
        let consts = self.consts_at(stage).map(|(_, constant)| constant.clone()).collect();
        Source { tables: tables.collect(), consts, ..Source::default() }
    }

    fn consts_at(&self, stage: Stage) -> impl Iterator<Item = &(Stage, Const)> {
        self.consts.iter().filter_map(move |versions| versions.until(stage).last())
    }

    /// The places of `roots` and of the tables that they roll, nearest first.
    fn reached(&self, stage: Stage, roots: &[&str]) -> impl Iterator<Item = usize> {
        let mut seen = HashSet::new();
        let places = roots.iter().filter_map(|name| self.table_places.get(*name).copied());
        let mut pending: VecDeque<_> = places.filter(|place| seen.insert(*place)).collect();
        std::iter::from_fn(move || {
            let place = pending.pop_front()?;
            if let Some(table) = self.tables[place].table(stage, None) {
                each_rolled(&table.body, &mut |name| {
                    pending
                        .extend(self.table_places.get(name).filter(|place| seen.insert(**place)));
                });
            }
            Some(place)
        })
    }

    /// The last change to each table of a [`part`](Self::part), nearest first, and to each constant.
    pub(super) fn changes(
        &self,
        stage: Stage,
        roots: &[&str],
    ) -> impl Iterator<Item = (Stage, &Name)> {
        let tables =
            self.reached(stage, roots).filter_map(move |at| self.tables[at].last_change(stage));
        tables.chain(self.consts_at(stage).map(|(layer, constant)| (*layer, &constant.name)))
    }
}

/// Tells `each` the name of every table that `body` rolls. The readers bound its depth.
fn each_rolled(body: &Body, each: &mut impl FnMut(&str)) {
    for entry in &body.entries {
        match entry.nested.as_deref() {
            Some(Nested::Named(name, _)) => each(&name.text),
            Some(Nested::Inline(inner, _)) => each_rolled(inner, each),
            Some(Nested::Linked(..) | Nested::Invalid) | None => {}
        }
        if let Some(properties) = &entry.properties {
            each_rolled(&properties.body, each);
        }
    }
}
