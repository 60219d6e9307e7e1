//! A game as it was read once, with the work that has been done on it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use loot_compiler::present::describe::Style;
use loot_files::Prices;

use super::question::{Answer, Question, Refusal};
use crate::answers::{Calculator, Call, Rulebook};
use crate::arguments::pity_state;
use crate::game::{Game, NamedTable, TableRef};
use crate::project::paths::{RelativePaths, shown};

struct Caches<'g> {
    /// The calculators that no question is using.
    calculators: Mutex<Vec<Calculator<'g>>>,
    rulebook: Rulebook<'g>,
}

self_cell::self_cell! {
    struct CachedGame {
        owner: Arc<Game>,
        #[not_covariant]
        dependent: Caches,
    }
}

pub struct Snapshot {
    game: CachedGame,
    pub prices: Option<Arc<Prices>>,
    pub paths: RelativePaths,
    /// What the page calls each table that was asked for.
    pub ids: HashMap<TableRef, String>,
}

/// A table as one snapshot has it.
#[derive(Clone)]
pub struct TableVersion {
    pub snapshot: Arc<Snapshot>,
    /// Among the game's tables.
    pub position: usize,
}

impl Snapshot {
    pub fn new(game: Arc<Game>, prices: Option<Arc<Prices>>) -> Arc<Self> {
        let paths = RelativePaths::new(game.read_from().iter().map(AsRef::as_ref));
        let ids = ids(game.tables(), &paths);
        let game = CachedGame::new(game, |game| Caches {
            calculators: Mutex::default(),
            rulebook: Rulebook::new(game, Style::Outline),
        });
        Arc::new(Self { game, prices, paths, ids })
    }

    pub fn game(&self) -> &Game {
        self.game.borrow_owner()
    }

    pub fn versions(self: &Arc<Self>) -> Vec<TableVersion> {
        let version = |position| TableVersion { snapshot: Arc::clone(self), position };
        (0..self.game().tables().len()).map(version).collect()
    }

    /// Lends a calculator. No lock is held meanwhile, so a slow question holds up no other, and a
    /// panic drops the figures that were half worked out.
    pub fn with_calculator<T>(&self, work: impl FnOnce(&mut Calculator<'_>) -> T) -> T {
        self.game.with_dependent(|game, Caches { calculators, .. }| {
            let idle = calculators.lock().unwrap().pop();
            let mut calculator = idle.unwrap_or_else(|| Calculator::new(game));
            let result = work(&mut calculator);
            calculators.lock().unwrap().push(calculator);
            result
        })
    }

    pub fn with_rulebook<T>(&self, work: impl FnOnce(&Rulebook<'_>) -> T) -> T {
        self.game.with_dependent(|_, caches| work(&caches.rulebook))
    }
}

impl TableVersion {
    pub fn game(&self) -> &Game {
        self.snapshot.game()
    }

    pub fn table(&self) -> &NamedTable {
        &self.game().tables()[self.position]
    }

    pub fn id(&self) -> &str {
        &self.snapshot.ids[&self.table().id]
    }

    pub fn file(&self) -> String {
        self.snapshot.paths.relative(&shown(&self.table().file))
    }

    pub fn params(&self) -> impl Iterator<Item = &str> {
        self.game().params(self.table().id).iter().map(|param| param.name.text.as_str())
    }

    /// False if an error has taken them away.
    pub fn has_figures(&self) -> bool {
        self.game().handle(self.table().id).is_some()
    }

    pub fn prices(&self) -> Option<&Prices> {
        self.snapshot.prices.as_deref()
    }

    pub fn has_pity(&self) -> bool {
        self.game().handle(self.table().id).is_some_and(|handle| handle.has_pity())
    }

    /// The items that it names at any depth.
    pub fn items(&self) -> impl Iterator<Item = &str> {
        self.game().item_names(self.table().id)
    }

    /// Works on the table at a question's arguments. The others keep their usual values, so that
    /// one control never moves another.
    pub fn with_call<T>(
        &self,
        question: &Question<'_>,
        work: impl for<'g> FnOnce(&mut Calculator<'g>, &Call<'g>) -> Answer<T>,
    ) -> Answer<T> {
        let lost =
            || Refusal::Unfit("this table has no figures until the errors are mended".into());
        self.snapshot.with_calculator(|calculator| {
            let table = &calculator.game.tables()[self.position];
            let usual = calculator.call(table, question.given, true).ok_or_else(lost)?;
            let args = [&usual.args[..], &question.args].concat();
            let mut call = calculator.call(table, &args, question.with_pity).ok_or_else(lost)?;
            call.start = pity_state(call.handle, &question.counts)?;
            work(calculator, &call)
        })
    }
}

/// Each table's name, with its file if another has that name, and a number if that is not enough.
fn ids(tables: &[NamedTable], paths: &RelativePaths) -> HashMap<TableRef, String> {
    let mut taken: HashSet<_> = tables.iter().map(|table| table.name.clone()).collect();
    let mut id = |table: &NamedTable| {
        if table.label == table.name {
            return table.name.clone();
        }
        let placed = format!("{} ({})", table.name, paths.relative(&shown(&table.file)));
        let numbered = (2..).map(|number| format!("{placed} #{number}"));
        let mut ids = [placed.clone()].into_iter().chain(numbered);
        ids.find(|id| taken.insert(id.clone())).unwrap_or_default()
    };
    tables.iter().map(|table| (table.id, id(table))).collect()
}
