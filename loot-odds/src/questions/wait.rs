use std::sync::Arc;

use super::collect::Curve;
use crate::Figure;
use crate::numbers::Fraction;
use crate::pity::Survival;

/// How many rolls a target takes to drop, or a collection takes to complete.
///
/// It starts from fresh pity, or from the counters given to
/// [`starting_from`](crate::Odds::starting_from).
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Egg: 10%, Nothing: rest }
///
/// let wait = Odds::of(Loot::table()).wait("Egg")?;
/// assert_eq!(wait.mean().unwrap().to_f64(), 10.0);
/// assert_eq!(wait.rolls_for(0.9), Some(22)); // nine players in ten have one by then
/// assert!((wait.chance_within(2) - 0.19).abs() < 1e-9);
/// assert_eq!(wait.worst_case(), None); // only pity would guarantee it
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Wait {
    mean: Option<Figure>,
    until: Until,
}

#[derive(Clone, Debug)]
enum Until {
    Drop(Survival),
    Complete(Arc<Curve>),
}

impl Wait {
    pub(crate) fn new(chance: &Figure, survival: Survival) -> Self {
        let mean = match chance.exact() {
            Some(chance) => Fraction::one().checked_div(chance).map(|mean| Figure::new(mean, true)),
            None => {
                Some(1.0 / chance.to_f64()).filter(|mean| mean.is_finite()).map(Figure::approximate)
            }
        };
        Self { mean, until: Until::Drop(survival) }
    }

    pub(crate) fn of_collection(mean: Option<Figure>, curve: Curve) -> Self {
        Self { mean, until: Until::Complete(Arc::new(curve)) }
    }

    /// The mean number of rolls, or `None` if the wait may never end. For a drop with no given
    /// counters it is from one to the next in the long run, and otherwise from the start.
    pub fn mean(&self) -> Option<&Figure> {
        self.mean.as_ref()
    }

    /// The most rolls that it can ever take, or `None` if there is no guarantee. The
    /// guarantee of a `steady` entry is only given up to 20,000 rolls.
    pub fn worst_case(&self) -> Option<u64> {
        match &self.until {
            Until::Drop(survival) => survival.worst_case,
            Until::Complete(curve) => curve.worst_case,
        }
    }

    /// The chance that the wait ends within this many rolls.
    pub fn chance_within(&self, rolls: u64) -> f64 {
        0.0 - self.logarithm(rolls).exp_m1()
    }

    /// The fewest rolls that end the wait with this chance, such as 0.9,
    /// or `None` if no number does.
    pub fn rolls_for(&self, chance: f64) -> Option<u64> {
        // The slack keeps a chance that is reached exactly from being missed by rounding.
        let goal = (-chance).ln_1p() * (1.0 - 1e-12);
        let is_enough = |rolls: &u64| self.logarithm(*rolls) <= goal;
        let powers = (0..=60).map(|power| 1 << power);
        let Some(mut enough) = [0].into_iter().chain(powers).find(is_enough) else {
            return self.worst_case().filter(|_| chance <= 1.0);
        };
        let mut too_few = enough / 2;
        while enough - too_few > 1 {
            let middle = too_few + (enough - too_few) / 2;
            if is_enough(&middle) { enough = middle } else { too_few = middle }
        }
        Some(enough)
    }

    /// The logarithm of the chance that the wait goes on after this many rolls.
    fn logarithm(&self, rolls: u64) -> f64 {
        match &self.until {
            Until::Drop(survival) => survival.logarithm(rolls),
            Until::Complete(curve) if curve.worst_case.is_some_and(|most| rolls >= most) => {
                f64::NEG_INFINITY
            }
            // Only a guarantee makes it certain.
            Until::Complete(curve) => curve.unfinished(rolls).max(f64::MIN_POSITIVE).ln(),
        }
    }
}
