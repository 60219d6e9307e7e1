//! The questions that can be asked of a table at run time.

mod by_item;
mod collect;
mod display;
mod filter;
mod lookup;
mod pity_entries;
mod rates;
mod sample;
mod simulation;
mod sources;
mod start;
mod total;
mod wait;
mod whole_roll;
mod with_property;
mod worth;

use std::collections::HashSet;
use std::fmt;

use loot_runtime::handle::{Arg, Arguments, Source, Table};
use rand_core::Rng;

pub use self::pity_entries::{PityEntries, PityEntry};
pub use self::rates::{Rate, Rates};
pub use self::sample::{Count, Sample};
pub use self::simulation::{Simulation, Tally};
pub use self::sources::{roots, sources};
pub use self::total::{Total, histogram};
pub use self::wait::Wait;
pub use self::with_property::written_rates_with;
pub use self::worth::{ItemWorth, Worth};
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Filter, Key, NodeId};

use crate::limits;
use crate::matcher::Matcher;
use crate::measures::figures;
use crate::pity::{self, Start, Survival};
use crate::statistic::{Statistic, Statistics};
use crate::text::{did_you_mean, nearest, quoted};
use crate::{OddsError, OddsErrorKind, Target};

/// Works out the exact odds of a [`Table`].
///
/// With pity, figures are for the long run, unless [`without_pity`](Self::without_pity) is
/// asked for. That goes for pity in braces too, even where one table gives both drops and
/// properties. Under a cap, an entry counts only if the roll gets to it, even if it is `Nothing` or
/// has a sub-table. This type and its answers are `Send` and `Sync`.
///
/// ```
/// use loot_table::odds::Odds;
///
/// loot_table::loot_table! { enum Mine(luck: u8) { Gem: (1 + luck), Rock: 9 } }
///
/// let mut odds = Odds::of(Mine::table()).arg("luck", 2);
/// assert_eq!(odds.rate("Gem")?.chance.percent(), "25%");
/// println!("{}", odds.items()?); // a rates screen
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
///
/// # Cost
///
/// It allocates, and remembers about 32 MiB of what it has worked out, so keep one for many
/// questions. Ask for [`items`](Self::items) before single rates, which reuse its work, and move to
/// another table with [`switch_to`](Self::switch_to). Each set of pity counters is solved once for
/// all its items, and for all the tables that reach it through one entry each, at any chance.
///
/// These take many steps towards the work limit:
///
/// | What | Why it costs | What is cheap |
/// |---|---|---|
/// | `unique` picks among many chances | Every set of the chances is tried. | Weights, with a few chances beside them |
/// | `unique items` across sub-tables | Every set of items is tried. | Items of equal weight in one table, which count as alike |
/// | A `cap` over a table that is rolled many times | For each item, the work is the cap times those rolls. | A list of entries, however long, or a cap that no roll can reach |
/// | `unique` picks under a cap | Every set of entries is tried, where those of equal weight count as alike unless the question tells them apart. | Weights that each give exactly one stack |
/// | `unique` picks in braces | The same | Weights, of which the target names up to six entries or groups |
/// | Conditions on properties | Their combinations of totals multiply. A property that a stack can have twice is followed value by value, up to the condition's number. | A property that a stack has at most once, however wide its range |
/// | Pity counters that affect each other | Their combinations multiply, and again if several entries of one struct roll their table. | Counters that do not affect each other, and one entry that repeats a table, like `Pulls[10]` |
/// | A deviation under pity | The counters of each pair of items are followed together, through every way in which a roll can draw them. | The mean |
/// | A `wait` under pity | Every combination of counters is followed roll by roll, until a drop is almost certain or its chance stops changing. | The rate |
/// | An amount like `max(1d100000 * 1d1000, 500)` | Each of its values is handled, and one with a long fraction counts as several. This has a limit of its own, which `1000d100` is within. | A range. So are the chance, mean, deviation and range of a quantity that fits a `u32` and only adds, multiplies or scales its terms, like `div((1..=3000000) * 135, 100)`. |
pub struct Odds<'a, I = &'static str> {
    table: Table<'a, I>,
    arguments: Arguments,
    with_pity: bool,
    start: Option<Start>,
    filter: Filter,
    analysis: Analysis<'a>,
}

impl<'a, I> Odds<'a, I> {
    /// Starts on a table.
    pub fn of(table: Table<'a, I>) -> Self {
        Self {
            table,
            arguments: Arguments::default(),
            with_pity: true,
            start: None,
            filter: Filter::default(),
            analysis: Analysis::new(),
        }
    }

    /// Starts afresh on another table, but keeps the figures and the pity of the sub-tables
    /// worked out so far. Arguments and every other setting must be given again.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! {
    ///     enum Gem { Ruby: 1, Opal: 3 }
    ///     enum Rat { Tail: 1, Jewel: 1 => Gem }
    /// }
    ///
    /// let mut odds = Odds::of(Gem::table());
    /// assert_eq!(odds.rate("Ruby")?.chance.to_f64(), 0.25);
    /// let mut odds = odds.switch_to(Rat::table());
    /// assert_eq!(odds.rate("Ruby")?.chance.to_f64(), 0.125);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    #[must_use]
    pub fn switch_to(self, table: Table<'a, I>) -> Self {
        Self { analysis: self.analysis, ..Self::of(table) }
    }

    /// Gives the parameter `name` a value. A table without that parameter ignores it. If it is
    /// given twice, the last value counts.
    #[must_use]
    pub fn arg<'v>(mut self, name: &str, value: impl Into<Arg<'v>>) -> Self {
        let (source, index) = Source::of(self.table);
        self.arguments.set(&source.plan, index, name, value.into());
        self
    }

    /// Uses the written odds, as `roll_without_pity` does.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! {
    ///     pity Luck;
    ///     enum Wish { #[pity(by = 2)] Star: 50%, Dust: rest }
    /// }
    ///
    /// let mut odds = Odds::of(Wish::table());
    /// assert!(odds.rate("Star")?.chance.to_f64() > 0.66);
    /// assert_eq!(odds.without_pity().rate("Star")?.chance.to_f64(), 0.5);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    #[must_use]
    pub fn without_pity(self) -> Self {
        Self { with_pity: false, ..self }
    }

    /// The figures of every item that the table names, likeliest first.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit, or the work limit is passed.
    pub fn items(&mut self) -> Result<Rates, OddsError> {
        let root = self.root()?;
        let keys = self.item_keys(root);
        let rates = self.rates(root, &Matcher::EachItem, &keys)?;
        Ok(Rates::new(rates))
    }

    /// The figures of one target, such as `"Sword"`, `"Sword { Flaming, Damage >= 8 }"` or
    /// `"Sword | Axe"`.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { Sword { Flaming: 10% }: 1, Stick: 1 }
    ///
    /// let rate = Odds::of(Loot::table()).rate("Sword { Flaming }")?;
    /// assert_eq!(rate.chance.percent(), "5%");
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items), or if the target occurs nowhere in the table.
    pub fn rate<'t>(&mut self, target: impl Into<Target<'t>>) -> Result<Rate, OddsError> {
        let root = self.root()?;
        let matcher = self.matcher(root, target.into())?;
        self.rate_at(root, &matcher)
    }

    fn rate_at(&mut self, root: NodeId, matcher: &Matcher) -> OddsResult<Rate> {
        Ok(self.rates(root, matcher, &[0])?.remove(0))
    }

    /// How long one target takes to drop.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn wait<'t>(&mut self, target: impl Into<Target<'t>>) -> Result<Wait, OddsError> {
        if self.start.is_some() {
            // Unlike the wait from one drop to the next, a collection has a first state.
            return self.collect([target], 1);
        }
        let root = self.root()?;
        let matcher = self.matcher(root, target.into())?;
        self.wait_at(root, &matcher)
    }

    fn wait_at(&mut self, root: NodeId, matcher: &Matcher) -> OddsResult<Wait> {
        if self.with_pity {
            if let Some((chance, survival)) = pity::wait(&mut self.analysis, root, matcher)? {
                return Ok(Wait::new(&chance, survival));
            }
        }
        let figures = figures::of_table(&mut self.analysis, root, matcher, Statistic::Chance)?;
        Ok(Wait::new(&figures.figure(0), Survival::constant(&figures.get(0), figures.exact)))
    }

    /// Asks a question at each of the `values` of the parameter `name`. The tables that the
    /// parameter does not reach are worked out once, and the arguments are afterwards as before.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { enum Mine(luck: u8) { Gem: (1 + luck), Rock: 9 } }
    ///
    /// let gem = |odds: &mut Odds<'_>| Ok(odds.rate("Gem")?.chance.percent());
    /// assert_eq!(Odds::of(Mine::table()).sweep("luck", [0, 2, 8], gem)?, ["10%", "25%", "50%"]);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the table has no such parameter, or the first that `ask` gives.
    pub fn sweep<'v, T>(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = impl Into<Arg<'v>>>,
        mut ask: impl FnMut(&mut Self) -> Result<T, OddsError>,
    ) -> Result<Vec<T>, OddsError> {
        let (Source { plan, .. }, index) = Source::of(self.table);
        let params = || plan.views(plan.table_view(index).params()).map(|it| plan.name(it.name()));
        if params().all(|param| param != name) {
            let advice = did_you_mean(nearest(name, params()));
            let (table, name) = (quoted(self.table.name()), quoted(name));
            let message = format!("{table} has no parameter {name}{advice}");
            return Err(OddsError::new(OddsErrorKind::Argument, message));
        }
        let before = self.arguments;
        let answer = |value| {
            self.arguments.set(&plan, index, name, value);
            let answer = ask(self);
            self.arguments = before;
            answer
        };
        values.into_iter().map(Into::into).map(answer).collect()
    }

    /// Rolls the table 10,000 times, and sets what dropped beside the odds.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
    ///
    /// println!("{}", Odds::of(Loot::table()).simulate(&mut loot_table::LootRng::new(1))?);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items).
    pub fn simulate<R: Rng + ?Sized>(
        &mut self,
        rng: &mut R,
    ) -> Result<Simulation<'a, I>, OddsError> {
        let mut simulation = self.simulation()?;
        simulation.run(rng, 10_000);
        Ok(simulation)
    }

    /// A simulation with no rolls yet, to [`run`](Simulation::run) for as many as you like.
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items).
    pub fn simulation(&mut self) -> Result<Simulation<'a, I>, OddsError> {
        let rates = self.items()?;
        let sample = self.sample_of_items(rates.iter().map(|rate| rate.name))?;
        Ok(Simulation::new(sample, rates))
    }

    /// The same, with a row for each of some targets.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate).
    pub fn simulation_of<'t>(
        &mut self,
        targets: impl IntoIterator<Item = impl Into<Target<'t>>>,
    ) -> Result<Simulation<'a, I>, OddsError> {
        let targets: Vec<_> = targets.into_iter().map(Into::into).collect();
        let sample = self.sample_of(targets.iter().copied())?;
        let rates: OddsResult<Vec<_>> = targets.iter().map(|&target| self.rate(target)).collect();
        Ok(Simulation::new(sample, rates?))
    }

    /// Starts a query, with a budget of its own.
    fn root(&mut self) -> OddsResult<NodeId> {
        self.analysis.trim();
        self.analysis.set_budget(limits::QUERY_STEPS);
        self.lowered(self.with_pity && self.table.has_pity())
    }

    fn lowered(&mut self, with_pity: bool) -> OddsResult<NodeId> {
        let (source, index) = Source::of(self.table);
        let (graph, args) = (&mut self.analysis.graph, self.arguments.frame(&source.plan, index)?);
        let filter = graph.filter_id(Filter { with_pity, ..self.filter.clone() });
        let root = graph.modified_id(source.named(), index, args, None, filter);
        graph.lower_all(root, &mut self.analysis.budget).map(|()| root)
    }

    /// Every item that the table names, once.
    fn item_keys(&self, root: NodeId) -> Vec<Key> {
        let mut seen = HashSet::new();
        let rows =
            self.analysis.graph.rows_from(vec![root]).into_iter().filter(|row| row.is_item());
        rows.map(|row| row.name).filter(|&key| seen.insert(key)).collect()
    }

    /// The rates of some keys of `matcher`, at the written odds.
    fn written_rates(
        &mut self,
        root: NodeId,
        matcher: &Matcher,
        keys: &[Key],
    ) -> OddsResult<Vec<Rate>> {
        let analysis = &mut self.analysis;
        let table = Statistics::try_each(|it| figures::of_table(analysis, root, matcher, it))?;
        let rate = |&key: &Key| {
            let name = if matcher.is_by_item() { Some(key) } else { matcher.key() };
            let name = name.map_or("_", |name| analysis.graph.lasting_name(name));
            Rate::new(name, table.map(|figures| figures.figure(key)), None)
        };
        Ok(keys.iter().map(rate).collect())
    }

    /// The same with pity, unless that is turned off.
    fn rates(&mut self, root: NodeId, matcher: &Matcher, keys: &[Key]) -> OddsResult<Vec<Rate>> {
        let mut rates = self.written_rates(root, matcher, keys)?;
        if !self.with_pity {
            return Ok(rates);
        }
        let mut long_run = pity::long_run(&mut self.analysis, root, matcher)?;
        // Without pity, a filter can empty a table that pity keeps in play.
        let unpitied = if long_run.is_empty() { root } else { self.lowered(false)? };
        let base = figures::of_table(&mut self.analysis, unpitied, matcher, Statistic::Chance)?;
        for (rate, &key) in rates.iter_mut().zip(keys) {
            if let Some(figures) = long_run.remove(&key) {
                *rate = Rate::new(rate.name, figures, Some(base.figure(key)));
            }
        }
        Ok(rates)
    }
}

impl<I> fmt::Debug for Odds<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Odds").field("table", &self.table).finish_non_exhaustive()
    }
}
