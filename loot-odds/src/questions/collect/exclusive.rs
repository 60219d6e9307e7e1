//! Targets of which a roll gives one at most, with no pity.
//!
//! If the number of rolls were Poisson, each target's number of drops would be Poisson too, and
//! independent of the others. The chance of being finished after exactly `n` rolls is that of being
//! finished with `n` in all, over that of `n` in all. Each is one coefficient of a product of
//! series, which a sum around the unit circle picks out. So the work grows with the number of
//! targets, and not with their sets or their rarity.

use std::f64::consts::TAU;

use super::curve::{Curve, Form};
use super::holdings;
use super::kernel::Kernel;
use crate::budget::Budget;
use crate::error::OddsResult;

#[derive(Debug)]
pub(super) struct Exclusive {
    kinds: Vec<Alike>,
    /// The chance of a roll with no target.
    idle: f64,
    /// The fewest rolls that can finish.
    fewest: u64,
}

/// Targets with the same odds.
#[derive(Debug)]
struct Alike {
    count: u32,
    /// Of a drop of one of them.
    chance: f64,
    /// Over that one's drops, and not over rolls.
    drops: Curve,
}

impl Exclusive {
    /// For two targets or more, which can all drop.
    pub(super) fn curve(kernel: &Kernel, copies: u32, budget: &mut Budget) -> OddsResult<Curve> {
        let (mut quantities, mut idle) = (vec![Vec::new(); kernel.targets], 0.0);
        for outcome in &kernel.outcomes {
            match outcome.gains.first() {
                Some(&(target, gain)) => quantities[target].push((gain, outcome.moves[0].chance)),
                None => idle = outcome.moves[0].chance,
            }
        }
        quantities.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        let (mut kinds, mut fewest) = (Vec::new(), 0);
        for alike in quantities.chunk_by(|a, b| a == b) {
            let chance: f64 = alike[0].iter().map(|(_, chance)| chance).sum();
            let Some(&(most, _)) = alike[0].last() else { return Ok(Curve::never()) };
            if chance == 0.0 {
                return Err(super::curve::too_long());
            }
            let given_a_drop = alike[0].iter().map(|&(gain, part)| (vec![gain], part / chance));
            let drops = holdings::curve(&Kernel::of_chances(1, given_a_drop), copies, budget)?;
            fewest += u64::from(copies.div_ceil(most)) * alike.len() as u64;
            kinds.push(Alike { count: alike.len() as u32, chance, drops });
        }
        let form = Form::Exclusive(Self { kinds, idle, fewest });
        Ok(Curve { form, worst_case: None, may_never_end: false })
    }

    pub(super) fn unfinished(&self, rolls: u64, steps: &mut u64) -> f64 {
        if rolls < self.fewest {
            return 1.0;
        }
        let rolls = rolls as f64;
        // A target that is all but surely finished is as good as no target.
        let (mut idle, mut open) = (self.idle, Vec::new());
        for kind in &self.kinds {
            let mean = kind.chance * rolls;
            if kind.drops.unfinished((mean - reach(mean)) as u64) < 1e-18 {
                idle += kind.chance * f64::from(kind.count);
            } else {
                open.push(Series::of(kind, mean, steps));
            }
        }
        *steps += self.kinds.len() as u64 * Budget::OVERHEAD;
        if open.is_empty() {
            return 0.0;
        }
        1.0 - coefficient(rolls, idle, &open, steps) / coefficient(rolls, 1.0, &[], steps)
    }
}

/// How far from its mean a Poisson number can be, but for a chance of 1e-18.
fn reach(mean: f64) -> f64 {
    9.0 * mean.sqrt() + 25.0
}

/// The chance of each number of drops of one target, and of their being enough. It is held as the
/// Poisson series less the terms that fall short, which are few.
struct Series {
    count: u32,
    mean: f64,
    /// The number of drops in the first of `short`.
    low: f64,
    short: Vec<f64>,
    /// The sum of `short`.
    shortfall: f64,
    /// The sum of the series' rises and falls, which bounds it away from an angle of 0.
    variation: f64,
}

impl Series {
    fn of(kind: &Alike, mean: f64, steps: &mut u64) -> Self {
        let (low, high) = ((mean - reach(mean)) as usize, (mean + reach(mean)) as usize);
        let (likeliest, mut terms) = (mean as usize - low, vec![1.0; high - low + 1]);
        for at in likeliest + 1..terms.len() {
            terms[at] = terms[at - 1] * mean / (low + at) as f64;
        }
        for at in (0..likeliest).rev() {
            terms[at] = terms[at + 1] * (low + at + 1) as f64 / mean;
        }
        let whole: f64 = terms.iter().sum();
        *steps += 10 * terms.len() as u64;
        let (mut short, mut variation, mut before) = (Vec::new(), 0.0, 0.0);
        let mut is_short = 1.0;
        for (term, drops) in terms.iter().zip(low as u64..) {
            if is_short > 0.0 {
                is_short = kind.drops.unfinished(drops);
                short.push(is_short * term / whole);
            }
            let enough = (1.0 - is_short) * term / whole;
            variation += (enough - std::mem::replace(&mut before, enough)).abs();
        }
        let (shortfall, variation) = (short.iter().sum(), variation + before);
        Self { count: kind.count, mean, low: low as f64, short, shortfall, variation }
    }

    fn at(&self, angle: &Angle) -> Value {
        let (sine, cosine) = angle.sine_and_cosine;
        let horner =
            |(x, y): (f64, f64), term| (x * cosine - y * sine + term, x * sine + y * cosine);
        let (x, y) = self.short.iter().rev().fold((0.0, 0.0), horner);
        // Both are turned so that the first of `short` is real.
        let Value { size, argument, .. } = angle.poisson(self.mean);
        let turn = (self.low - self.mean) * angle.radians;
        let (sine, cosine) = (argument - turn).sin_cos();
        let (x, y) = (size * cosine - x, size * sine - y);
        let bound = (size + self.shortfall).min(self.variation / angle.chord);
        let bound = bound.min((1.0 - self.shortfall).abs());
        Value { size: x.hypot(y), argument: y.atan2(x) + turn, bound }
    }
}

/// The complex value of a series at an angle.
struct Value {
    size: f64,
    /// About the series' mean.
    argument: f64,
    /// No greater angle gives a greater size than this.
    bound: f64,
}

/// A point on the unit circle.
struct Angle {
    radians: f64,
    sine_and_cosine: (f64, f64),
    /// Its distance from 1.
    chord: f64,
}

impl Angle {
    fn of(radians: f64) -> Self {
        Self { radians, sine_and_cosine: radians.sin_cos(), chord: 2.0 * (radians / 2.0).sin() }
    }

    /// The value of a whole Poisson series here.
    fn poisson(&self, mean: f64) -> Value {
        let size = (-mean * self.chord * self.chord / 2.0).exp();
        Value { size, argument: mean * sine_minus_angle(self.radians), bound: size }
    }
}

/// The chance of exactly `rolls` in all with every series finished, times a factor of `rolls` alone.
fn coefficient(rolls: f64, idle: f64, open: &[Series], steps: &mut u64) -> f64 {
    let half = (reach(rolls) / 2.0).ceil();
    let cost: usize = open.iter().map(|series| 3 * series.short.len() + 100).sum();
    let mut sum = 0.0;
    for point in 0..=half as u64 {
        *steps += cost as u64 + 100;
        let angle = Angle::of(TAU * point as f64 / (2.0 * half + 1.0));
        let Value { mut size, mut argument, mut bound } = angle.poisson(idle * rolls);
        for series in open {
            let value = series.at(&angle);
            size *= value.size.powi(series.count as i32);
            argument += value.argument * f64::from(series.count);
            bound *= value.bound.powi(series.count as i32);
        }
        // The lower half of the circle mirrors the upper.
        sum += size * argument.cos() * if point == 0 { 1.0 } else { 2.0 };
        if bound * half < 1e-16 {
            break;
        }
    }
    sum
}

fn sine_minus_angle(angle: f64) -> f64 {
    if angle > 0.05 {
        return angle.sin() - angle;
    }
    let square = angle * angle;
    -angle * square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0)))
}
