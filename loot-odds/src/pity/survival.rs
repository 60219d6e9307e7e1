//! How long a fresh player goes without a hit, in rolls of the table that was asked about.

use std::sync::Arc;

use super::misses::{Misses, NEGLIGIBLE};
use super::route::Approach;
use crate::numbers::Fraction;

/// A roll can hit beside the way to the core, or else take a step of its chain, or do neither.
#[derive(Clone, Debug)]
pub(crate) struct Survival {
    misses: Arc<Misses>,
    /// The logarithm of the chance of no hit beside the way.
    aside: f64,
    /// The chance of a step, given no such hit.
    onward: f64,
    pub(crate) worst_case: Option<u64>,
}

impl Survival {
    /// With the same chance on every roll.
    pub(crate) fn constant(chance: &Fraction, exact: bool) -> Self {
        let worst_case = (exact && chance.part == chance.whole).then_some(1);
        let aside = (-chance.to_f64()).ln_1p();
        Self { misses: Arc::new(Misses::endless()), aside, onward: 1.0, worst_case }
    }

    pub(super) fn new(misses: Arc<Misses>, approach: &Approach) -> Self {
        let Approach { aside, onward, exact } = approach;
        let no_hit = aside.chance.complement();
        let Some(step) = onward.chance.checked_div(&no_hit) else {
            return Self::constant(&Fraction::one(), *exact);
        };
        let worst_case = misses.worst_case.filter(|_| step >= Fraction::one());
        let aside = (-aside.chance.to_f64()).ln_1p();
        Self { misses, aside, onward: step.to_f64().min(1.0), worst_case }
    }

    /// The logarithm of the chance of no hit in this many rolls.
    pub(crate) fn logarithm(&self, rolls: u64) -> f64 {
        match rolls {
            0 => 0.0,
            _ if self.onward == 1.0 => self.aside * rolls as f64 + self.misses.logarithm(rolls),
            _ => self.aside * rolls as f64 + self.spaced_out(rolls as f64).max(NEGLIGIBLE),
        }
    }

    /// The logarithm of no hit in the core, averaged over the binomial number of steps that `rolls` take.
    fn spaced_out(&self, rolls: f64) -> f64 {
        let (mean, odds) = (rolls * self.onward, self.onward / (1.0 - self.onward));
        if let Some(logarithm) = self.misses.far_out(rolls, self.onward) {
            return logarithm;
        }
        // Outwards from the likeliest number, with weights relative to its own.
        let middle = (mean + self.onward).floor().min(rolls);
        let (mut hit, mut total) = (self.misses.chance_within(middle as u64), 1.0);
        let (mut steps, mut weight) = (middle, 1.0);
        while weight > 1e-14 * hit.max(1e-16) {
            weight *= odds * (rolls - steps) / (steps + 1.0);
            steps += 1.0;
            (hit, total) = (hit + weight * self.misses.chance_within(steps as u64), total + weight);
        }
        let (mut steps, mut weight) = (middle, 1.0);
        while weight > 1e-14 && steps > 0.0 {
            weight *= steps / (odds * (rolls - steps + 1.0));
            steps -= 1.0;
            (hit, total) = (hit + weight * self.misses.chance_within(steps as u64), total + weight);
        }
        (-(hit / total).min(1.0)).ln_1p()
    }
}
