//! What every question starts from: a table at some arguments, and the work done so far.

use loot_table::odds::Odds;
use loot_table::{PityMap, Table};

use crate::arguments::{self, Defaults, Setting, SharedOdds};
use crate::game::{Game, NamedTable};

/// A table at one set of arguments, with pity or without.
#[derive(Clone)]
pub struct Call<'g> {
    pub table: &'g NamedTable,
    pub handle: Table<'g>,
    pub args: Vec<Setting>,
    /// The parameters whose values the tool chose.
    pub chosen: Vec<&'static str>,
    pub with_pity: bool,
    /// A player's counters, in place of fresh ones.
    pub start: Option<PityMap>,
    /// The items that a filter takes out.
    pub without: Vec<String>,
}

impl Call<'_> {
    /// Whether a roll depends on the rolls before it.
    pub fn uses_pity(&self) -> bool {
        self.with_pity && self.handle.has_pity()
    }

    pub(super) fn keeps(&self, item: &str) -> bool {
        self.without.iter().all(|refused| refused != item)
    }
}

/// Answers questions about one game. Tables share sub-tables, so it keeps what it has worked out.
pub struct Calculator<'g> {
    pub game: &'g Game,
    pub defaults: Defaults<'g>,
    shared_odds: SharedOdds<'g>,
}

impl<'g> Calculator<'g> {
    pub fn new(game: &'g Game) -> Self {
        Self { game, defaults: Defaults::new(game), shared_odds: SharedOdds::default() }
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
        Some(Call {
            table,
            handle,
            args,
            chosen: chosen.collect(),
            with_pity,
            start: None,
            without: Vec::new(),
        })
    }

    /// The same call, with its chosen arguments changed so that `item` can drop, if any let it.
    pub fn call_for_item(&mut self, call: &Call<'g>, item: &str) -> Option<Call<'g>> {
        let mut given = call.args.clone();
        given.retain(|arg| !call.chosen.contains(&arg.name.as_str()));
        let args = self.defaults.for_item(call.table.id, item, &given)?;
        Some(Call { args, ..call.clone() })
    }

    pub(super) fn odds(&mut self, call: &Call<'g>) -> &mut Odds<'g> {
        self.shared_odds.odds(call.handle, |odds| {
            let odds = arguments::odds_at(odds, &call.args, call.with_pity);
            let odds = call.start.iter().fold(odds, Odds::starting_from);
            if call.without.is_empty() { odds } else { odds.filter(|item| call.keeps(item)) }
        })
    }
}
