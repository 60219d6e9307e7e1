//! A project's tables, read, compiled and linked once. Every command asks its questions of a
//! [`Game`], which never changes and can be shared between threads.

mod draft;
mod find;
mod items;
mod named;
mod problems;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{panic, thread};

use bumpalo::Bump;
use loot_compiler::Emitted;
use loot_compiler::arguments::Tables;
use loot_compiler::model::{self, Gives, Model, Param, Row, Target};
use loot_odds::Origin;
use loot_runtime::handle::Source;
use loot_runtime::plan::PlanId;
use loot_table::Table;
use self_cell::{MutBorrow, self_cell};

pub use self::draft::{Draft, RowRef};
pub use self::find::suggest_table;
use self::items::Items;
pub use self::named::NamedTable;
pub use self::problems::Subject;
use crate::error::Result;
pub use crate::project::TableRef;
use crate::project::{Inputs, Links, Project, Unit, reachable};

/// The stack of any thread that reads or walks tables. Parsing Rust takes some for each level of
/// nesting, and Windows gives the first thread 1 MiB.
pub const STACK_BYTES: usize = 256 << 20;

pub struct Game {
    plans: LinkedPlans,
    links: Links,
    /// How many of the project's units were asked for. They come first.
    asked_units: usize,
    /// The tables that were asked for, then those outside that they roll.
    tables: Vec<NamedTable>,
    /// The unit of each plan.
    units: HashMap<PlanId, usize>,
    items: OnceLock<Items>,
}

/// What handles point into: the plans, and each plan's list of the tables that it links to.
type Storage = (Project, MutBorrow<Bump>);
/// For each unit that can be rolled.
type Sources<'a> = HashMap<usize, Source<'a, &'static str>>;

self_cell! {
    struct LinkedPlans {
        owner: Storage,
        #[covariant]
        dependent: Sources,
    }
}

/// A game with no tables.
impl Default for Game {
    fn default() -> Self {
        Self::new(Project::default())
    }
}

impl Game {
    /// Reads the inputs, and prints nothing. It fails only for misuse: a fault is among its
    /// [`problems`](Self::problems), and loses only the tables that it touches.
    pub fn open(inputs: &Inputs) -> Result<Self> {
        // proc-macro2 keeps the text of every file that a thread parses until the thread ends.
        thread::scope(|scope| {
            let reader = thread::Builder::new().stack_size(STACK_BYTES);
            let reader = reader.spawn_scoped(scope, || Project::read(inputs).map(Self::new));
            reader
                .expect("a thread can be started")
                .join()
                .unwrap_or_else(|p| panic::resume_unwind(p))
        })
    }

    fn new(mut project: Project) -> Self {
        let asked_units = project.units.len();
        let salvaged = named::salvage(&mut project.units);
        let links = Links::follow(&mut project);
        let plans = LinkedPlans::new((project, Bump::new().into()), |(project, arena)| {
            sources(|unit| project.units[unit].emitted.as_ref(), &links, arena.borrow_mut())
        });
        let units = plans.borrow_dependent().iter().map(|(&unit, it)| (it.plan.id(), unit));
        let (units, tables, items) = (units.collect(), Vec::new(), OnceLock::new());
        let mut game = Self { plans, links, asked_units, tables, units, items };
        game.list_tables(&salvaged);
        game
    }

    fn project(&self) -> &Project {
        &self.plans.borrow_owner().0
    }

    fn unit(&self, id: TableRef) -> &Unit {
        &self.project().units[id.unit]
    }

    fn asked_units(&self) -> &[Unit] {
        &self.project().units[..self.asked_units]
    }

    /// `None` if the table is lost to a fault. Only a table that has a handle is safe to walk down
    /// from: any other can lead back to itself.
    pub fn handle(&self, id: TableRef) -> Option<Table<'_>> {
        Some(self.plans.borrow_dependent().get(&id.unit)?.table(id.index as u32))
    }

    /// Whether a table compiles, though a link of its unit may lead nowhere.
    pub fn has_plan(&self, id: TableRef) -> bool {
        self.unit(id).emitted.is_some()
    }

    /// The table that a node of the odds stands for.
    pub fn id_of(&self, origin: &Origin<'_>) -> TableRef {
        TableRef { unit: self.units[&origin.source.plan.id()], index: origin.table as usize }
    }

    /// The handles of the tables that were asked for.
    pub fn handles(&self) -> impl Iterator<Item = Table<'_>> {
        self.tables().iter().filter_map(|table| self.handle(table.id))
    }

    /// The model of each unit, even of one that nothing rolls.
    pub fn models(&self) -> impl ExactSizeIterator<Item = &Model> {
        self.project().units.iter().map(|unit| &unit.model)
    }

    /// The model of a table's unit.
    pub fn model(&self, id: TableRef) -> &Model {
        &self.unit(id).model
    }

    pub fn table(&self, id: TableRef) -> &model::Table {
        &self.model(id).tables[id.index]
    }

    /// The parameters that a table's expressions see.
    pub fn params(&self, id: TableRef) -> &[Param] {
        self.model(id).params(id.index)
    }

    /// A table's name as it is written.
    pub fn name(&self, id: TableRef) -> &str {
        &self.unit(id).declarations[id.index].name
    }

    /// False for a table that is written inside another.
    pub fn is_named(&self, id: TableRef) -> bool {
        self.table(id).owner == id.index
    }

    /// The table whose stacks a row of `from` gives.
    pub fn sub_table(&self, from: TableRef, row: &Row) -> Option<TableRef> {
        let Gives::Nested(nest) = &row.gives else { return None };
        self.target(from, &nest.target)
    }

    /// The tables that a row of `from` rolls: its sub-table, and then its braces.
    pub fn beneath(&self, from: TableRef, row: &Row) -> impl Iterator<Item = TableRef> + use<> {
        Tables::beneath(self, from, row).into_iter().flatten()
    }

    /// The table that a target in `from` stands for, unless it is a link that cannot be followed.
    pub fn target(&self, from: TableRef, target: &Target) -> Option<TableRef> {
        match *target {
            Target::Inline(index) | Target::Named(index, _) => Some(from.sibling(index)),
            Target::Linked(link, _) => self.links.targets(from.unit)[link],
        }
    }

    /// A table and those that it rolls at any depth, outside braces.
    pub fn descendants(&self, top: TableRef) -> BTreeSet<TableRef> {
        reachable([top], |id| {
            self.table(id).rows.iter().filter_map(move |row| self.sub_table(id, row))
        })
    }

    /// A table and those that it rolls at any depth, in braces too.
    pub fn all_beneath(&self, top: TableRef) -> BTreeSet<TableRef> {
        reachable([top], |id| self.table(id).rows.iter().flat_map(move |row| self.beneath(id, row)))
    }

    /// The units that hold [`all_tables`](Self::all_tables).
    fn used_units(&self) -> impl Iterator<Item = &Unit> {
        let units: BTreeSet<_> = self.tables.iter().map(|table| table.id.unit).collect();
        units.into_iter().map(|unit| &self.project().units[unit])
    }

    /// The models that hold [`all_tables`](Self::all_tables).
    pub fn used_models(&self) -> impl Iterator<Item = &Model> {
        self.used_units().map(|unit| &unit.model)
    }

    /// The files that hold [`all_tables`](Self::all_tables), and those that they include.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.used_units().flat_map(|unit| &unit.files).map(PathBuf::as_path)
    }

    /// A table's file, from the one file or folder that was asked for, if there was just one.
    pub fn file_within_input<'t>(&self, table: &'t NamedTable) -> &'t Path {
        match &self.project().paths[..] {
            [only] => table.file.strip_prefix(only).unwrap_or(&table.file),
            _ => &table.file,
        }
    }

    /// The folders that were searched and the files that were opened. The working directory is the
    /// empty path.
    pub fn read_from(&self) -> &BTreeSet<PathBuf> {
        &self.project().read_from
    }
}

impl Tables for Game {
    type Id = TableRef;

    fn table(&self, id: TableRef) -> &model::Table {
        self.table(id)
    }

    fn params(&self, id: TableRef) -> &[Param] {
        self.params(id)
    }

    fn beneath(&self, id: TableRef, row: &Row) -> [Option<TableRef>; 2] {
        [self.sub_table(id, row), row.properties.map(|braces| id.sibling(braces))]
    }
}

/// Joins the plan of each unit that can be rolled to the tables that it links to.
fn sources<'a>(
    plan_of: impl Fn(usize) -> Option<&'a Emitted>,
    links: &Links,
    arena: &'a Bump,
) -> Sources<'a> {
    let mut sources = Sources::new();
    for &unit in &links.sound_units {
        let Some(emitted) = plan_of(unit) else { continue };
        let handle = |id: &TableRef| sources[&id.unit].table(id.index as u32);
        let linked: Vec<_> = links.targets(unit).iter().flatten().map(handle).collect();
        let links = &*arena.alloc(&*arena.alloc_slice_copy(&linked));
        sources
            .insert(unit, Source { links, named_links: links, ..Source::of_names(emitted.plan()) });
    }
    sources
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_keeps_its_problems_and_loses_only_what_they_touch() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        std::fs::create_dir(path("more")).unwrap();
        std::fs::write(path("bad.loot"), "enum Bad { A: 1 => Absent } enum Good { B: 1 }").unwrap();
        let linked = "mod a { loot_table! { pub enum A { X: 1 } } } loot_table! { Y: 1 => a::A }";
        std::fs::write(path("more/t.rs"), linked).unwrap();

        for salvages in [false, true] {
            let inputs =
                Inputs { paths: vec![folder.path().into()], salvages, ..Inputs::default() };
            let game = Game::open(&inputs).unwrap();
            let table = |name| game.find(Some(name)).unwrap();
            let can_roll = |name| game.handle(table(name).id).is_some();
            assert_eq!(["Loot", "A", "Bad", "Good"].map(can_roll), [true, true, false, salvages]);
            assert_eq!(table("A").rolled_by, [table("Loot").id]);
            let items = thread::scope(|s| s.spawn(|| game.items_of(table("Loot").id)).join());
            assert_eq!(Vec::from_iter(items.unwrap().ones()), [game.item_number("X").unwrap()]);

            let problems = game.problems();
            assert!(matches!(&problems[..], [only] if only.text.contains("no table `Absent`")));
            for read in [folder.path().into(), path("more"), path("more/t.rs"), path("bad.loot")] {
                assert!(game.read_from().contains(&read), "{read:?}");
            }
        }
    }
}
