use std::fmt;

use rand_core::Rng;

use crate::{Rate, Sample};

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
    pub(super) sample: Sample<'a, I>,
    /// One for each of its counts.
    tallies: Vec<Tally>,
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
    /// A correct table has a flagged row in under 1% of simulations. The test is Chernoff's bound,
    /// with that 1% divided among the rows, so it holds for rare items too.
    pub surprising: bool,
}

impl<'a, I> Simulation<'a, I> {
    pub(crate) fn new(sample: Sample<'a, I>, rates: impl IntoIterator<Item = Rate>) -> Self {
        let tally = |expected| Tally { expected, hits: 0, quantity: 0, surprising: false };
        Self { sample, tallies: rates.into_iter().map(tally).collect() }
    }

    /// Makes this many more rolls. Pity starts fresh and carries on from call to call.
    pub fn run<R: Rng + ?Sized>(&mut self, rng: &mut R, rolls: u64) {
        for _ in 0..rolls {
            // A roll that a filter's work limit ends early counts with what it gave, as in a game.
            _ = self.sample.run(rng, 1);
        }
        let (rolls, rows) = (self.rolls(), self.tallies.len());
        for (tally, count) in self.tallies.iter_mut().zip(self.sample.counts()) {
            (tally.hits, tally.quantity) = (count.hits, count.quantity);
            tally.surprising =
                is_surprising(count.hits, rolls, tally.expected.chance.to_f64(), rows);
        }
    }

    /// How many rolls have been made.
    pub fn rolls(&self) -> u64 {
        self.sample.rolls()
    }

    /// The counts for each item, likeliest first, or for each target in the order given.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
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
            .field("rolls", &self.rolls())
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
