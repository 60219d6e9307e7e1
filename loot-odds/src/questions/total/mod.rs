//! How much of a target some number of rolls give.
//!
//! A total can have billions of likely values, so they are never listed. Its Fourier transform is
//! a product over the rolls, and few of its frequencies matter.
//!
//! - `terms` holds what a roll can give, as mixtures and sums of amounts,
//! - `roll` says which term goes with each move of the pity counters,
//! - `paths` multiplies weights along the moves of all the rolls, with `series` for its arithmetic,
//! - `spectrum` finds the frequencies that matter, and reads chances from them.

mod paths;
mod roll;
mod series;
mod spectrum;
mod terms;

use std::ops::RangeInclusive;
use std::sync::Arc;

use self::paths::Paths;
use self::roll::Roll;
use self::spectrum::Spectrum;
use crate::budget::Task;
use crate::text::grouped;
use crate::{Odds, OddsError, OddsErrorKind, Target, limits};

/// The total quantity of a target over some rolls. Its figures are floats, accurate to 1e-9, so a
/// smaller chance than that has no reliable digits.
///
/// Without pity, more rolls and wider ranges cost almost nothing. With it, the work grows with the
/// combinations of counters and with each value that a roll can give.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Gold(10): 50%, Nothing: rest }
///
/// let gold = Odds::of(Loot::table()).total("Gold", 4)?;
/// assert_eq!((gold.mean(), gold.deviation()), (20.0, 10.0));
/// assert_eq!(gold.percentile(0.1), Some(10));
/// assert!((gold.chance_at_least(30) - 5.0 / 16.0).abs() < 1e-9);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Total {
    mean: f64,
    deviation: f64,
    /// Every total is a multiple of this, and the fields below count in it.
    unit: u64,
    /// No total is outside these.
    least: u64,
    most: u64,
    /// Whether the rolls are known to reach both.
    has_exact_extremes: bool,
    spectrum: Arc<Spectrum>,
    /// About the most that rounding can take from a chance.
    slack: f64,
}

impl Total {
    /// The mean of the total.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// Its standard deviation.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }

    /// The least total whose cumulative chance reaches `chance`. For 0.1, at least one player in
    /// ten gets that much or less. It is `None` for a chance that is not from 0 to 1.
    ///
    /// For 0 and 1 it is the least and the most that the rolls can give, or `None` if there are too
    /// many rolls under pity to work those out.
    pub fn percentile(&self, chance: f64) -> Option<u64> {
        let units = match chance {
            0.0 if self.has_exact_extremes => self.least,
            1.0 if self.has_exact_extremes => self.most,
            _ if 0.0 < chance && chance < 1.0 => self.units_reaching(chance),
            _ => return None,
        };
        Some(units * self.unit)
    }

    /// The percentile in units, for a chance between 0 and 1.
    fn units_reaching(&self, chance: f64) -> u64 {
        let (mut low, mut high) = self.spectrum.window();
        while low < high {
            let middle = low + (high - low) / 2;
            // The slack keeps a chance that is reached exactly from being missed by rounding.
            if self.spectrum.chance_up_to(middle) + self.slack >= chance {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }

    /// The chance of a total of `quantity` or more. It is 0 or 1 only if that is certain.
    pub fn chance_at_least(&self, quantity: u64) -> f64 {
        match quantity.div_ceil(self.unit) {
            units if units <= self.least => 1.0,
            units if units > self.most => 0.0,
            units => (1.0 - self.spectrum.chance_up_to(units - 1))
                .clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON),
        }
    }
}

/// Every total, in runs, with the chance of each run. Up to `bars` equally wide ones hold the
/// likely totals, and one more at either end holds any that are rarer than 0.1%.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Gold(10): 50%, Nothing: rest }
///
/// let bars = loot_odds::histogram(&Odds::of(Loot::table()).total("Gold", 3)?, 2);
/// assert_eq!((&bars[0].0, &bars[1].0), (&(0..=10), &(20..=30)));
/// assert!((bars[0].1 - 0.5).abs() < 1e-9);
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
pub fn histogram(total: &Total, bars: u32) -> Vec<(RangeInclusive<u64>, f64)> {
    let [low, high] = [0.001, 0.999].map(|chance| total.units_reaching(chance));
    let width = (high - low + 1).div_ceil(bars.max(1).into());
    let count = (high - low + 1).div_ceil(width);
    let edges = (0..=count).map(|bar| (low + bar * width).clamp(total.least, total.most + 1));
    let mut edges = Vec::from_iter([total.least].into_iter().chain(edges).chain([total.most + 1]));
    edges.dedup();
    let bar = |edges: &[u64]| {
        let (first, last) = (edges[0] * total.unit, (edges[1] - 1) * total.unit);
        (first..=last, (total.chance_at_least(first) - total.chance_at_least(last + 1)).max(0.0))
    };
    edges.windows(2).map(bar).collect()
}

impl<I> Odds<'_, I> {
    /// How much of a target this many rolls give, from fresh pity or the
    /// [start](Self::starting_from).
    ///
    /// A stack counts for its quantity. `Nothing` or an entry with a sub-table counts once each time
    /// that it is drawn. See [`Total`] for an example.
    ///
    /// # Errors
    ///
    /// As for [`rate`](Self::rate), or if there are over 10,000,000 rolls.
    pub fn total<'t>(
        &mut self,
        target: impl Into<Target<'t>>,
        rolls: u64,
    ) -> Result<Total, OddsError> {
        let root = self.root()?;
        let matcher = self.matcher(root, target.into())?;
        if rolls > limits::TOTAL_ROLLS {
            let most = grouped(limits::TOTAL_ROLLS);
            let message = format!("a total is accurate for up to {most} rolls: ask about fewer");
            return Err(OddsError::new(OddsErrorKind::WorkLimit, message));
        }
        let analysis = &mut self.analysis;
        analysis.budget.turn_to(Task::Total);
        let pity =
            self.with_pity.then(|| Roll::with_pity(analysis, root, &matcher, self.start.as_ref()));
        let roll = match pity.transpose()?.flatten() {
            Some(roll) => roll,
            None => Roll::without_pity(analysis, root, &matcher)?,
        };
        let (least, most) = roll.extremes(rolls);
        // Up to here a float holds every whole number.
        if most.saturating_mul(roll.unit) > 1 << f64::MANTISSA_DIGITS {
            let message = "this total can pass 2^53: ask about fewer rolls".into();
            return Err(OddsError::new(OddsErrorKind::WorkLimit, message));
        }
        let mut paths = Paths::new(&roll, rolls, &mut analysis.budget);
        let (mean, deviation) = if least == most { (least as f64, 0.0) } else { paths.spread()? };
        let spectrum = Arc::new(Spectrum::of(&mut paths, mean, deviation, least, most)?);
        let (unit, slack) = (roll.unit, 1e-13 + rolls as f64 * f64::EPSILON / 4.0);
        let (mean, deviation) = (mean * unit as f64, deviation * unit as f64);
        let has_exact_extremes = roll.states.len() == 1 || roll.has_few_moves(rolls);
        Ok(Total { mean, deviation, unit, least, most, has_exact_extremes, spectrum, slack })
    }
}
