//! The tables as they stood at one reading of the files.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use fixedbitset::FixedBitSet;
use loot_compiler::model::Kind;
use loot_compiler::present::describe::RowText;
use loot_table::Table;
use loot_table::odds::Odds;

use super::moved::Digests;
use crate::args::{self, Analyst, Setting};
use crate::error::{Error, Result};
use crate::game::TableRef;
use crate::output::Message;
use crate::project::Inputs;
use crate::project::paths::{RelativePaths, shown};
use crate::showing::Showing;

/// How many figures an analysis gives before it is started afresh, which bounds its memory.
const REMEMBERED_FIGURES: usize = 1_000_000;

type Whole = crate::game::Game;

self_cell::self_cell! {
    pub struct Reading {
        owner: Whole,
        #[not_covariant]
        dependent: Game,
    }
}

/// A named table, in terms that outlive its reading.
pub struct Listing {
    pub id: String,
    pub name: String,
    pub file: String,
    pub docs: Option<String>,
    pub kind: Kind,
    pub place: TableRef,
    pub params: Vec<String>,
    pub is_root: bool,
    pub has_pity: bool,
    pub rolled_by: Vec<String>,
    /// The items that it names, as positions in [`Game::items`].
    pub items: FixedBitSet,
    /// Of itself and all that it rolls. `None` if an error leaves it no figures.
    pub digest: Option<u64>,
}

pub struct Game<'a> {
    pub messages: Vec<Message>,
    /// Why nothing was found, if no fault explains that.
    misuse: Option<String>,
    pub read_from: BTreeSet<PathBuf>,
    pub paths: RelativePaths,
    pub listings: Vec<Rc<Listing>>,
    pub by_place: HashMap<TableRef, Rc<Listing>>,
    pub items: &'a [String],
    pub handles: HashMap<TableRef, Table<'a>>,
    pub models: &'a Whole,
    pub showing: RefCell<Showing<'a>>,
    /// For each set, its rows in words.
    pub words: Vec<OnceCell<Vec<Vec<RowText>>>>,
    /// With the number of figures that it has given.
    analyst: RefCell<(Analyst<'a>, usize)>,
}

impl Reading {
    /// Reads the inputs, and prints nothing. It fails only for misuse: faults are among its messages.
    pub fn of(inputs: &Inputs) -> Result<Self> {
        Ok(Self::new(Whole::open(&Inputs { salvages: true, ..inputs.clone() })?, |game| {
            Game::new(game)
        }))
    }

    /// The folders that were searched and the files that were read.
    pub fn read_from(&self) -> BTreeSet<PathBuf> {
        self.with_dependent(|_, game| game.read_from.clone())
    }

    /// Its errors and warnings, with their paths in full.
    pub fn messages(&self) -> Vec<Message> {
        self.with_dependent(|_, game| game.messages.clone())
    }

    /// Refuses a search that found nothing, and arguments that are mistyped or unfit.
    pub fn require_fit(&self, given: &[Setting]) -> Result {
        self.with_dependent(|_, game| {
            game.misuse.clone().map_or(Ok(()), |why| Err(Error::Misuse(why)))?;
            let handle = |own: &Rc<Listing>| Some((own.place, *game.handles.get(&own.place)?));
            let tables: Vec<_> = game.listings.iter().filter_map(handle).collect();
            if tables.len() == game.listings.len() {
                args::refuse_unknown(given, tables.iter().map(|&(_, table)| table))?;
            }
            tables.into_iter().filter(|_| !given.is_empty()).try_for_each(|(place, table)| {
                args::require(table, &game.showing.borrow_mut().table(place, given))
            })
        })
    }

    pub(super) fn listings(&self) -> Vec<Rc<Listing>> {
        self.with_dependent(|_, game| game.listings.clone())
    }
}

impl<'a> Game<'a> {
    fn new(game: &'a Whole) -> Self {
        let misuse = match game.require_tables(&mut Vec::new()) {
            Err(Error::Misuse(why)) => Some(why),
            _ => None,
        };
        let tables: Vec<_> = game.tables().iter().map(|table| (table.id, &*table.name)).collect();
        let handles = tables.iter().filter_map(|&(id, _)| Some((id, game.handle(id)?))).collect();
        let paths = RelativePaths::new(game.read_from().iter().map(PathBuf::as_path));
        let file =
            |id| game.named(id).map(|it| paths.relative(&shown(&it.file))).unwrap_or_default();
        let ids: HashMap<_, _> = tables.iter().map(|it| it.0).zip(ids(&tables, file)).collect();
        let mut digests = Digests::new(game);
        let listings = game.tables().iter().map(|table| {
            let (place, handle) = (table.id, game.handle(table.id));
            Rc::new(Listing {
                id: ids[&place].clone(),
                name: table.name.clone(),
                file: file(place),
                docs: table.docs.clone(),
                kind: game.table(place).kind,
                place,
                params: game.params(place).iter().map(|own| own.name.text.clone()).collect(),
                is_root: table.rolled_by.is_empty(),
                has_pity: handle.is_some_and(|handle| handle.has_pity()),
                rolled_by: table.rolled_by.iter().map(|outer| ids[outer].clone()).collect(),
                items: game.items_of(place).clone(),
                digest: handle.map(|_| digests.table(place)),
            })
        });
        let listings: Vec<_> = listings.collect();
        Self {
            messages: game.problems(),
            misuse,
            read_from: game.read_from().clone(),
            paths,
            by_place: listings.iter().map(|own| (own.place, Rc::clone(own))).collect(),
            listings,
            items: game.items(),
            handles,
            words: game.models().map(|_| OnceCell::new()).collect(),
            models: game,
            showing: Showing::new(game).into(),
            analyst: RefCell::default(),
        }
    }

    /// Asks about the odds of a table that has a handle.
    pub fn odds<T>(
        &self,
        table: &Listing,
        settings: &[Setting],
        with_pity: bool,
        ask: impl FnOnce(&mut Odds<'a>) -> T,
    ) -> T {
        let (analyst, figures) = &mut *self.analyst.borrow_mut();
        if *figures > REMEMBERED_FIGURES {
            (*analyst, *figures) = Default::default();
        }
        *figures += 20 + table.items.count_ones(..);
        ask(analyst.odds(self.handles[&table.place], settings, with_pity))
    }
}

/// A table's name, with its file if another has that name, and a number if that is not enough.
fn ids(tables: &[(TableRef, &str)], file: impl Fn(TableRef) -> String) -> Vec<String> {
    let mut uses = HashMap::<_, usize>::new();
    tables.iter().for_each(|(_, name)| *uses.entry(*name).or_default() += 1);
    let mut taken: HashSet<String> = uses.keys().map(|&name| name.into()).collect();
    let id = |&(place, name): &(TableRef, &str)| {
        if uses[name] == 1 {
            return name.into();
        }
        let placed = format!("{name} ({})", file(place));
        let numbered = (2..).map(|number| format!("{placed} #{number}"));
        let mut ids = [placed.clone()].into_iter().chain(numbered);
        ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
    };
    tables.iter().map(id).collect()
}
