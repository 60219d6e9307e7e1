//! What every question starts from: a table at some arguments, and the work done so far.

use loot_table::Table;
use loot_table::odds::Odds;

use crate::arguments::{self, Analyst, Defaults, Setting};
use crate::game::{Game, NamedTable};

/// How many figures are worked out before the cache is dropped, which bounds its memory.
const CACHED_FIGURES: usize = 1_000_000;
/// What a question is taken to add to the cache, besides a figure for each item.
const FIGURES_PER_QUESTION: usize = 20;

/// A table at one set of arguments, with pity or without.
#[derive(Clone)]
pub struct Call<'g> {
    pub table: &'g NamedTable,
    pub handle: Table<'g>,
    pub args: Vec<Setting>,
    /// The parameters whose values the tool chose.
    pub chosen: Vec<&'static str>,
    pub with_pity: bool,
}

impl Call<'_> {
    /// Whether a roll depends on the rolls before it.
    pub fn uses_pity(&self) -> bool {
        self.with_pity && self.handle.has_pity()
    }
}

/// Answers questions about one game. Tables share sub-tables, so it keeps what it has worked out.
pub struct Calculator<'g> {
    pub game: &'g Game,
    pub defaults: Defaults<'g>,
    analyst: Analyst<'g>,
    cached_figures: usize,
}

impl<'g> Calculator<'g> {
    pub fn new(game: &'g Game) -> Self {
        let (defaults, analyst) = (Defaults::new(game), Analyst::default());
        Self { game, defaults, analyst, cached_figures: 0 }
    }

    /// A table at the `given` arguments, with defaults for the rest. `None` if it is lost to an
    /// error.
    pub fn call(
        &mut self,
        table: &'g NamedTable,
        given: &[Setting],
        with_pity: bool,
    ) -> Option<Call<'g>> {
        let handle = self.game.handle(table.id)?;
        let args = self.defaults.for_table(table.id, given);
        let chosen = handle.params().filter(|param| arguments::value_of(given, param).is_none());
        Some(Call { table, handle, args, chosen: chosen.collect(), with_pity })
    }

    /// The same call, with its chosen arguments changed so that `item` can drop, if any let it.
    pub fn call_for_item(&mut self, call: &Call<'g>, item: &str) -> Option<Call<'g>> {
        let mut given = call.args.clone();
        given.retain(|arg| !call.chosen.contains(&arg.name.as_str()));
        let args = self.defaults.for_item(call.table.id, item, &given)?;
        Some(Call { args, ..call.clone() })
    }

    pub(super) fn odds(&mut self, call: &Call<'g>) -> &mut Odds<'g> {
        if self.cached_figures > CACHED_FIGURES {
            (self.analyst, self.cached_figures) = Default::default();
        }
        let items = self.game.items_of(call.table.id).count_ones(..);
        self.cached_figures += FIGURES_PER_QUESTION + items;
        self.analyst.odds(call.handle, &call.args, call.with_pity)
    }
}
