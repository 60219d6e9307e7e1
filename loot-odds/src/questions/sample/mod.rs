//! Counts of what real rolls give. They take no odds, so no table is too costly for them.

mod targets;

use std::collections::{HashMap, HashSet};
use std::fmt;

use loot_runtime::handle::{Arguments, Drawn, Flow, Sink, Source, Table, roll_into_sink};
use loot_runtime::pity::{PityMap, PityState};
use rand_core::Rng;

use self::targets::Watched;
use crate::error::OddsResult;
use crate::graph::Filter;
use crate::{Odds, OddsError, Target};

/// Rolls of a table, counted with no exact odds beside them. It prints as a table with bars.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Sword { Flaming: 10% }: 1, Axe: 1 }
///
/// let mut sample = Odds::of(Loot::table()).sample_of(["Sword | Axe", "Sword { Flaming }"])?;
/// sample.run(&mut loot_table::LootRng::new(1), 500)?;
/// assert_eq!(sample.counts()[0].hits, 500);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
pub struct Sample<'a, I = &'static str> {
    roller: Roller<'a, I>,
    counted: Counted<'a>,
    counts: Counts,
}

/// What a [`Sample`] saw of one item or target.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { struct Rat { Tail(2) } }
///
/// let mut sample = Odds::of(Rat::table()).sample()?;
/// sample.run(&mut loot_table::LootRng::new(1), 10)?;
/// let tail = &sample.counts()[0];
/// assert_eq!((&*tail.name, tail.hits, tail.quantity), ("Tail", 10, 20));
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The item's name, or the target as text.
    pub name: String,
    /// How many rolls gave at least one.
    pub hits: u64,
    /// The quantity over all rolls.
    pub quantity: u64,
}

struct Roller<'a, I> {
    table: Table<'a, I>,
    arguments: Arguments,
    pity: Option<PityMap>,
    filter: Filter,
}

enum Counted<'a> {
    /// The position of each item's count.
    Items(HashMap<&'static str, usize>),
    Targets(Box<Watched<'a>>),
}

struct Counts {
    rolls: u64,
    each: Vec<Count>,
    /// For each, the last roll that gave it.
    last_rolls: Vec<u64>,
}

impl<'a, I> Odds<'a, I> {
    /// A count of each item, with no rolls yet. Unlike a [`simulation`](Self::simulation), it has no
    /// need of exact odds.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit.
    pub fn sample(&self) -> Result<Sample<'a, I>, OddsError> {
        let (mut names, mut seen) = (Vec::new(), HashSet::new());
        self.each_leaf(|_, name, _| names.extend(seen.insert(name).then_some(name)));
        self.sample_of_items(names.into_iter())
    }

    /// The same, with a count for each of some targets.
    ///
    /// # Errors
    ///
    /// If an argument is missing or unfit, or a target occurs nowhere in the table.
    pub fn sample_of<'t>(
        &self,
        targets: impl IntoIterator<Item = impl Into<Target<'t>>>,
    ) -> Result<Sample<'a, I>, OddsError> {
        let targets: Vec<_> = targets.into_iter().map(Into::into).collect();
        let watched = Watched::new(self.table, &targets)?;
        self.sampling(Counted::Targets(watched.into()), targets.iter().map(label).collect())
    }

    pub(super) fn sample_of_items(
        &self,
        names: impl Iterator<Item = &'static str> + Clone,
    ) -> OddsResult<Sample<'a, I>> {
        let places = names.clone().zip(0..).collect();
        self.sampling(Counted::Items(places), names.map(String::from).collect())
    }

    fn sampling(&self, counted: Counted<'a>, names: Vec<String>) -> OddsResult<Sample<'a, I>> {
        let Self { table, arguments, .. } = *self;
        let (source, index) = Source::of(table);
        arguments.frame(&source.plan, index)?;
        let (pity, filter) = (self.with_pity.then(PityMap::new), self.filter.clone());
        let last_rolls = vec![0; names.len()];
        let each = names.into_iter().map(|name| Count { name, hits: 0, quantity: 0 }).collect();
        let counts = Counts { rolls: 0, each, last_rolls };
        Ok(Sample { roller: Roller { table, arguments, pity, filter }, counted, counts })
    }
}

fn label(target: &Target<'_>) -> String {
    match target {
        Target::Name(name) => (*name).into(),
        Target::Path(path) | Target::SubTable(path) => path.join("."),
        Target::AnyItem => "_".into(),
        Target::AnyOf(targets) => targets.iter().map(label).collect::<Vec<_>>().join(" | "),
    }
}

impl<I> Sample<'_, I> {
    /// Makes this many more rolls. Pity starts fresh and carries on from call to call.
    ///
    /// # Errors
    ///
    /// If a filter passes its work limit.
    pub fn run<R: Rng + ?Sized>(&mut self, rng: &mut R, rolls: u64) -> Result<(), OddsError> {
        let Self { roller, counted, counts } = self;
        (0..rolls).try_for_each(|_| {
            counts.rolls += 1;
            match counted {
                Counted::Items(places) => roller.roll(rng, &mut ByName { places, counts }),
                Counted::Targets(watched) => roller.roll(rng, &mut watched.sink(counts)),
            }
        })
    }

    /// How many rolls have been made.
    pub fn rolls(&self) -> u64 {
        self.counts.rolls
    }

    /// The count of each item as they are written, or of each target in the order given.
    pub fn counts(&self) -> &[Count] {
        &self.counts.each
    }
}

impl<I> Roller<'_, I> {
    fn roll<R: Rng + ?Sized>(&mut self, rng: &mut R, sink: &mut impl Sink<I>) -> OddsResult<()> {
        let Self { table, arguments, pity, filter } = self;
        let (rolled, _) = filter.lend(|lent| {
            let state = pity.as_mut().map(|state| state as &mut dyn PityState);
            let lent = Some(lent).filter(|_| !filter.refused.is_empty());
            roll_into_sink(*table, *arguments, state, lent, rng, sink)
        });
        rolled.map_err(OddsError::of_filter)
    }
}

impl Counts {
    fn add(&mut self, at: usize, quantity: u32) {
        let is_first = std::mem::replace(&mut self.last_rolls[at], self.rolls) != self.rolls;
        let count = &mut self.each[at];
        count.hits += u64::from(is_first);
        count.quantity = count.quantity.saturating_add(quantity.into());
    }
}

/// Counts the stacks of one roll by name, whatever the type of the items.
struct ByName<'s> {
    places: &'s HashMap<&'static str, usize>,
    counts: &'s mut Counts,
}

impl<I> Sink<I> for ByName<'_> {
    fn stack(&mut self, source: &Source<'_, I>, _: Drawn, name: u32, quantity: u32) -> Flow {
        if let Some(&at) = self.places.get(source.plan.name(name)) {
            self.counts.add(at, quantity);
        }
        Flow::Continue(())
    }
}

impl<I> fmt::Debug for Sample<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sample")
            .field("rolls", &self.rolls())
            .field("counts", &self.counts())
            .finish_non_exhaustive()
    }
}
