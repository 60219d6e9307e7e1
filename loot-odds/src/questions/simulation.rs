use std::collections::HashMap;
use std::fmt;

use loot_runtime::handle::{Arguments, Drawn, Flow, Sink, Source, Table, roll_into_sink};
use loot_runtime::pity::{PityMap, PityState};
use rand_core::Rng;

use crate::{Rate, Rates};

/// The most often that a correct table may have any row flagged.
const FALSE_ALARMS: f64 = 0.01;

/// Rolls of a table, counted beside its exact odds. It prints as a table with bars.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
///
/// let mut simulation = Odds::of(Loot::table()).simulation()?;
/// simulation.run(&mut loot_table::LootRng::new(1), 500);
/// assert_eq!(simulation.rolls(), 500);
/// println!("{simulation}");
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
pub struct Simulation<'a, I = &'static str> {
    table: Table<'a, I>,
    arguments: Arguments,
    pity: Option<PityMap>,
    rolls: u64,
    tallies: Vec<Tally>,
    places: HashMap<&'static str, Place>,
}

/// Where one item is counted.
struct Place {
    tally: usize,
    /// The last roll that gave it.
    last_roll: u64,
}

/// What a simulation saw of one item.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
///
/// let simulation = Odds::of(Loot::table()).simulate(&mut loot_table::LootRng::new(1))?;
/// for tally in simulation.tallies() {
///     assert!(!tally.surprising, "{} dropped {} times", tally.expected.name, tally.hits);
/// }
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// The item's name and exact figures.
    pub expected: Rate,
    /// How many rolls gave at least one.
    pub hits: u64,
    /// The quantity over all rolls.
    pub quantity: u64,
    /// Whether `hits` is further from the odds than luck explains, given the number of items.
    /// A correct table has a flagged row in under 1% of simulations.
    pub surprising: bool,
}

impl<'a, I> Simulation<'a, I> {
    pub(crate) fn new(
        table: Table<'a, I>,
        arguments: Arguments,
        with_pity: bool,
        rates: Rates,
    ) -> Self {
        let tally =
            |rate: &Rate| Tally { expected: rate.clone(), hits: 0, quantity: 0, surprising: false };
        let places = rates
            .iter()
            .enumerate()
            .map(|(tally, rate)| (rate.name, Place { tally, last_roll: 0 }))
            .collect();
        Self {
            table,
            arguments,
            pity: with_pity.then(PityMap::new),
            rolls: 0,
            tallies: rates.iter().map(tally).collect(),
            places,
        }
    }

    /// Makes this many more rolls. Pity starts fresh and carries on from call to call.
    pub fn run<R: Rng + ?Sized>(&mut self, rng: &mut R, rolls: u64) {
        for _ in 0..rolls {
            self.rolls += 1;
            let state = self.pity.as_mut().map(|state| state as &mut dyn PityState);
            let sink = &mut Counting {
                roll: self.rolls,
                tallies: &mut self.tallies,
                places: &mut self.places,
            };
            let rolled = roll_into_sink(self.table, self.arguments, state, rng, sink);
            rolled.expect("the arguments were checked with the odds");
        }
        let rows = self.tallies.len();
        for tally in &mut self.tallies {
            tally.surprising =
                is_surprising(tally.hits, self.rolls, tally.expected.chance.to_f64(), rows);
        }
    }

    /// How many rolls have been made.
    pub fn rolls(&self) -> u64 {
        self.rolls
    }

    /// The counts for each item, likeliest first.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }
}

/// Counts the stacks of one roll by name, whatever the type of the items.
struct Counting<'s> {
    roll: u64,
    tallies: &'s mut [Tally],
    places: &'s mut HashMap<&'static str, Place>,
}

impl<I> Sink<I> for Counting<'_> {
    fn stack(&mut self, source: &Source<'_, I>, _: Drawn, name: u32, quantity: u32) -> Flow {
        if let Some(Place { tally, last_roll }) = self.places.get_mut(source.plan.name(name)) {
            let tally = &mut self.tallies[*tally];
            tally.hits += u64::from(std::mem::replace(last_roll, self.roll) != self.roll);
            tally.quantity = tally.quantity.saturating_add(quantity.into());
        }
        Flow::Continue(())
    }
}

/// Chernoff's bound on the tail holds for rare items too, where a normal approximation does not.
fn is_surprising(hits: u64, rolls: u64, chance: f64, rows: usize) -> bool {
    let term = |count: u64, chance: f64| match count as f64 {
        0.0 => 0.0,
        count => count * (count / (rolls as f64 * chance)).ln(),
    };
    term(hits, chance) + term(rolls - hits, (1.0 - chance).max(0.0))
        > (2.0 * rows as f64 / FALSE_ALARMS).ln()
}

impl<I> fmt::Debug for Simulation<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("rolls", &self.rolls)
            .field("tallies", &self.tallies)
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::is_surprising;

    #[test]
    fn flags_only_what_luck_does_not_explain() {
        assert!(!is_surprising(5_100, 10_000, 0.5, 2));
        assert!(is_surprising(5_200, 10_000, 0.5, 2));
        assert!(!is_surprising(5_200, 10_000, 0.5, 500), "many rows make one outlier likely");
        assert!(!is_surprising(1, 10_000, 1e-5, 4), "one lucky rare drop");
        assert!(is_surprising(1, 10_000, 0.0, 4));
        assert!(is_surprising(9_999, 10_000, 1.0, 4));
        assert!(!is_surprising(0, 0, 0.5, 4));
    }
}
