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
use crate::odds::budget::Budget;
use crate::odds::error::OddsResult;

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
            let given_a_drop = alike[0].iter().map(|&(gain, own)| (vec![gain], own / chance));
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
                open.push(Series::of(kind, mean));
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

/// The chance of each number of drops of one target, and of their being enough.
struct Series {
    count: u32,
    /// How far the first number is above the mean.
    offset: f64,
    terms: Vec<f64>,
    /// The sum of the terms' rises and falls, which bounds the series away from an angle of 0.
    variation: f64,
}

impl Series {
    fn of(kind: &Alike, mean: f64) -> Self {
        let (low, high) = ((mean - reach(mean)) as usize, (mean + reach(mean)) as usize);
        let (likeliest, mut terms) = (mean as usize - low, vec![1.0; high - low + 1]);
        for at in likeliest + 1..terms.len() {
            terms[at] = terms[at - 1] * mean / (low + at) as f64;
        }
        for at in (0..likeliest).rev() {
            terms[at] = terms[at + 1] * (low + at + 1) as f64 / mean;
        }
        let whole: f64 = terms.iter().sum();
        for (term, drops) in terms.iter_mut().zip(low as u64..) {
            *term *= (1.0 - kind.drops.unfinished(drops)) / whole;
        }
        let changes: f64 = terms.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
        let variation = terms[0] + changes + terms[terms.len() - 1];
        Self { count: kind.count, offset: low as f64 - mean, terms, variation }
    }

    /// Its size and its argument at an angle, about its mean.
    fn at(&self, angle: f64) -> (f64, f64) {
        let (sine, cosine) = angle.sin_cos();
        let (real, imaginary) =
            self.terms.iter().rev().fold((0.0, 0.0), |(x, y): (f64, f64), term| {
                (x * cosine - y * sine + term, x * sine + y * cosine)
            });
        (real.hypot(imaginary), imaginary.atan2(real) + self.offset * angle)
    }
}

/// The chance of exactly `rolls` in all with every series finished, times a factor of `rolls` alone.
fn coefficient(rolls: f64, idle: f64, open: &[Series], steps: &mut u64) -> f64 {
    let half = (reach(rolls) / 2.0).ceil();
    let cost: usize = open.iter().map(|series| 3 * series.terms.len() + 100).sum();
    let mut sum = 0.0;
    for point in 0..=half as u64 {
        *steps += cost as u64 + 100;
        let angle = TAU * point as f64 / (2.0 * half + 1.0);
        let chord = 2.0 * (angle / 2.0).sin();
        let mut size = (-idle * rolls * chord * chord / 2.0).exp();
        let (mut argument, mut bound) = (idle * rolls * sine_less_angle(angle), size);
        for series in open {
            let (own_size, own_argument) = series.at(angle);
            size *= own_size.powi(series.count as i32);
            argument += own_argument * f64::from(series.count);
            bound *= (series.variation / chord).min(1.0).powi(series.count as i32);
        }
        // The lower half of the circle mirrors the upper.
        sum += size * argument.cos() * if point == 0 { 1.0 } else { 2.0 };
        if bound * half < 1e-16 {
            break;
        }
    }
    sum
}

fn sine_less_angle(angle: f64) -> f64 {
    if angle > 0.05 {
        return angle.sin() - angle;
    }
    let square = angle * angle;
    -angle * square / 6.0 * (1.0 - square / 20.0 * (1.0 - square / 42.0 * (1.0 - square / 72.0)))
}
