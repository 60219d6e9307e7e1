//! How long a fresh player goes without a hit, in rolls of the table that was asked about.

use std::sync::Arc;

use super::course::{Course, NEGLIGIBLE};
use super::route::Approach;
use crate::numbers::Fraction;

/// A roll can hit beside the way to the core, or else take a step of its chain, or do neither.
#[derive(Clone, Debug)]
pub(in crate::odds) struct Survival {
    course: Arc<Course>,
    /// The logarithm of the chance of no hit beside the way.
    aside: f64,
    /// The chance of a step, given no such hit.
    onward: f64,
    pub(in crate::odds) worst_case: Option<u64>,
}

impl Survival {
    /// With the same chance on every roll.
    pub(in crate::odds) fn constant(chance: &Fraction, exact: bool) -> Self {
        let worst_case = (exact && chance.part == chance.whole).then_some(1);
        let aside = (-chance.to_f64()).ln_1p();
        Self { course: Arc::new(Course::endless()), aside, onward: 1.0, worst_case }
    }

    pub(super) fn new(course: Arc<Course>, approach: &Approach) -> Self {
        let Approach { aside, onward, exact } = approach;
        let no_hit = Fraction::one().saturating_sub(&aside.chance);
        let Some(step) = onward.chance.checked_div(&no_hit) else {
            return Self::constant(&Fraction::one(), *exact);
        };
        let worst_case = course.worst_case.filter(|_| step >= Fraction::one());
        let aside = (-aside.chance.to_f64()).ln_1p();
        Self { course, aside, onward: step.to_f64().min(1.0), worst_case }
    }

    pub(in crate::odds) fn chance_within(&self, rolls: u64) -> f64 {
        0.0 - self.logarithm(rolls).exp_m1()
    }

    pub(in crate::odds) fn rolls_for(&self, chance: f64) -> Option<u64> {
        // The slack keeps a chance that is reached exactly from being missed by rounding.
        let goal = (-chance).ln_1p() * (1.0 - 1e-12);
        let is_enough = |rolls: &u64| self.logarithm(*rolls) <= goal;
        let powers = (0..=60).map(|power| 1 << power);
        let Some(mut enough) = [0].into_iter().chain(powers).find(is_enough) else {
            return self.worst_case.filter(|_| chance <= 1.0);
        };
        let mut too_few = enough / 2;
        while enough - too_few > 1 {
            let middle = too_few + (enough - too_few) / 2;
            if is_enough(&middle) { enough = middle } else { too_few = middle }
        }
        Some(enough)
    }

    /// Of the chance of no hit in this many rolls.
    fn logarithm(&self, rolls: u64) -> f64 {
        match rolls {
            0 => 0.0,
            _ if self.onward == 1.0 => self.aside * rolls as f64 + self.course.logarithm(rolls),
            _ => self.aside * rolls as f64 + self.spaced_out(rolls as f64).max(NEGLIGIBLE),
        }
    }

    /// The course's logarithm, averaged over the binomial number of steps that `rolls` take.
    fn spaced_out(&self, rolls: f64) -> f64 {
        let (mean, odds) = (rolls * self.onward, self.onward / (1.0 - self.onward));
        if let Some(logarithm) = self.course.far_out(rolls, self.onward) {
            return logarithm;
        }
        // Outwards from the likeliest number, with weights relative to its own.
        let middle = (mean + self.onward).floor().min(rolls);
        let (mut hit, mut total) = (self.course.chance_within(middle as u64), 1.0);
        let (mut steps, mut weight) = (middle, 1.0);
        while weight > 1e-14 * hit.max(1e-16) {
            weight *= odds * (rolls - steps) / (steps + 1.0);
            steps += 1.0;
            (hit, total) = (hit + weight * self.course.chance_within(steps as u64), total + weight);
        }
        let (mut steps, mut weight) = (middle, 1.0);
        while weight > 1e-14 && steps > 0.0 {
            weight *= steps / (odds * (rolls - steps + 1.0));
            steps -= 1.0;
            (hit, total) = (hit + weight * self.course.chance_within(steps as u64), total + weight);
        }
        (-(hit / total).min(1.0)).ln_1p()
    }
}
