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
use super::paths::Paths;
use crate::args::{self, Analyst, Setting};
use crate::discover::{Inputs, shown};
use crate::library::{Library, Place, Store};
use crate::log::{Level, Log, Message};
use crate::models::Models;
use crate::output::{Done, Failure};
use crate::showing::Showing;

/// How many figures an analysis gives before it is started afresh, which bounds its memory.
const REMEMBERED_FIGURES: usize = 1_000_000;

self_cell::self_cell! {
    pub struct Reading {
        owner: Store,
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
    pub place: Place,
    pub params: Vec<String>,
    pub is_root: bool,
    pub has_pity: bool,
    pub rolled_by: Vec<String>,
    /// The items that it names, as positions in [`Game::items`].
    pub items: Rc<FixedBitSet>,
    /// Of itself and all that it rolls. `None` if an error leaves it no figures.
    pub digest: Option<u64>,
}

pub struct Game<'a> {
    pub messages: Vec<Message>,
    /// Why nothing was found, if no fault explains that.
    misuse: Option<String>,
    pub read_from: BTreeSet<PathBuf>,
    pub paths: Paths,
    pub listings: Vec<Rc<Listing>>,
    pub by_place: HashMap<Place, Rc<Listing>>,
    pub items: Vec<&'a str>,
    pub handles: HashMap<Place, Table<'a>>,
    pub models: Rc<Models<'a>>,
    pub showing: RefCell<Showing<'a>>,
    /// For each set, its rows in words.
    pub words: Vec<OnceCell<Vec<Vec<RowText>>>>,
    /// With the number of figures that it has given.
    analyst: RefCell<(Analyst<'a>, usize)>,
}

impl Reading {
    /// Reads the inputs, and prints nothing. It fails only for misuse: faults are among its messages.
    pub fn of(inputs: &Inputs) -> Done<Self> {
        Self::try_new(Store::default(), |store| Ok(Game::new(Library::read(inputs, store)?)))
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
    pub fn require_fit(&self, given: &[Setting]) -> Done {
        self.with_dependent(|_, game| {
            game.misuse.clone().map_or(Ok(()), |why| Err(Failure::Misuse(why)))?;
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
    fn new(mut library: Library<'a>) -> Self {
        let mut messages = Vec::new();
        let misuse = match library.tell_findings(&mut messages) {
            Err(Failure::Misuse(why)) => Some(why),
            _ => None,
        };
        misuse.iter().for_each(|why| messages.error(why));
        library.sets().iter().for_each(|set| messages.extend(set.messages()));
        let (tables, mut handles) = (library.salvaged_tables(), HashMap::new());
        for &(place, _) in &tables {
            match library.table(place, &mut messages) {
                Ok(handle) => _ = handles.insert(place, handle),
                Err(Failure::Fault(why) | Failure::Misuse(why)) => messages.error(&why),
                Err(Failure::Reported | Failure::ClosedPipe) => {}
            }
        }
        let mut seen = HashSet::new();
        messages
            .retain(|message| message.level != Level::Note && seen.insert(message.text.clone()));

        let mut showing = Showing::new(&mut library);
        let (models, paths) = (showing.models(), Paths::new(library.read_from()));
        let file = |Place { set, id }| paths.relative(&shown(library.set(set).file_of(id)));
        let ids = ids(&tables, file);
        // A table with an error knows a salvaged one by its first place.
        let salvaged: HashMap<_, _> =
            library.tables().into_iter().map(|own| own.0).zip(&tables).collect();
        let mut rolled_by = HashMap::<_, Vec<_>>::new();
        for ((place, _), id) in tables.iter().zip(&ids) {
            for inner in BTreeSet::from_iter(models.rolled(*place)) {
                rolled_by
                    .entry(salvaged.get(&inner).map_or(inner, |own| own.0))
                    .or_default()
                    .push(id.clone());
            }
        }
        let mut digests = Digests::new(&models);
        let listings = tables.iter().zip(ids).map(|(&(place, name), id)| {
            let handle = handles.get(&place);
            Rc::new(Listing {
                id,
                name: name.into(),
                file: file(place),
                docs: library.set(place.set).docs(place.id),
                kind: models.table(place).kind,
                place,
                params: models.params(place).iter().map(|own| own.name.text.clone()).collect(),
                is_root: !rolled_by.contains_key(&place),
                has_pity: handle.is_some_and(Table::has_pity),
                rolled_by: rolled_by.remove(&place).unwrap_or_default(),
                items: handle.map(|_| showing.named(place)).unwrap_or_default(),
                digest: handle.map(|_| digests.table(place)),
            })
        });
        let listings: Vec<_> = listings.collect();
        Self {
            messages,
            misuse,
            read_from: library.read_from().map(PathBuf::from).collect(),
            paths,
            by_place: listings.iter().map(|own| (own.place, Rc::clone(own))).collect(),
            listings,
            items: showing.names().into(),
            handles,
            words: std::iter::repeat_with(OnceCell::new).take(models.set_count()).collect(),
            models,
            showing: showing.into(),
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
fn ids(tables: &[(Place, &str)], file: impl Fn(Place) -> String) -> Vec<String> {
    let mut uses = HashMap::<_, usize>::new();
    tables.iter().for_each(|(_, name)| *uses.entry(*name).or_default() += 1);
    let mut taken: HashSet<String> = uses.keys().map(|&name| name.into()).collect();
    let id = |&(place, name): &(Place, &str)| {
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
