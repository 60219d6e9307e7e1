//! The odds of a total, as the frequencies of its Fourier transform that matter.
//!
//! What is left out is bounded, not guessed: totals outside a window by Chernoff's bound, and a band
//! of frequencies by the most that a roll's transform can be in it.

use std::f64::consts::TAU;
use std::fmt;

use super::paths::Paths;
use super::series::{Complex, Wave, Weight};
use crate::budget::Budget;
use crate::error::OddsResult;

/// The chance on each side of the window, and the size of a transform that is left out.
const NEGLIGIBLE: f64 = 1e-14;
/// A band of no more frequencies than this costs less to work out than to bound.
const NARROW: u64 = 8;
/// What keeping one frequency costs, as every step of a search for a percentile goes through all.
const FREQUENCY_STEPS: u64 = 50 * Budget::OVERHEAD;

pub(super) struct Spectrum {
    low: u64,
    high: u64,
    /// It is odd, so that each frequency pairs with another, and no shorter than the window.
    period: u64,
    /// Each frequency, with its coefficient in the cumulative chance.
    waves: Vec<(u64, Complex)>,
}

impl Spectrum {
    /// For a total with this mean and deviation, which lies in `least..=most`.
    pub(super) fn of(
        paths: &mut Paths<'_>,
        mean: f64,
        deviation: f64,
        least: u64,
        most: u64,
    ) -> OddsResult<Self> {
        if least == most {
            return Ok(Self { low: least, high: most, period: 1, waves: Vec::new() });
        }
        let low = ((mean - reach(paths, mean, deviation, -1.0)?) as u64).clamp(least, most);
        let high = ((mean + reach(paths, mean, deviation, 1.0)?) as u64).clamp(low, most);
        let mut spectrum = Self { low, high, period: (high - low + 1) | 1, waves: Vec::new() };
        // This is 1 but for rounding, which the others share.
        let whole = transform(paths, spectrum.wave(0))?.re;
        let mut bands = vec![(1, spectrum.period / 2)];
        while let Some((first, last)) = bands.pop() {
            if last < first + NARROW {
                for frequency in first..=last {
                    let value = transform(paths, spectrum.wave(frequency))?.scaled(1.0 / whole);
                    if value.length() > NEGLIGIBLE {
                        paths.budget.spend(FREQUENCY_STEPS)?;
                        spectrum.keep(frequency, value);
                    }
                }
            } else if !is_silent(paths, spectrum.wave(first), spectrum.wave(last))? {
                let middle = first + (last - first) / 2;
                bands.extend([(first, middle), (middle + 1, last)]);
            }
        }
        Ok(spectrum)
    }

    fn wave(&self, frequency: u64) -> Wave {
        Wave { frequency, period: self.period }
    }

    /// A cumulative chance sums a wave from `low` on, which is a geometric series.
    fn keep(&mut self, frequency: u64, transform: Complex) {
        let wave = self.wave(frequency);
        let half_step = wave.at_half(1);
        let ratio = Complex { re: 1.0, im: -half_step.re / half_step.im };
        let from_low = transform.times(wave.at_half(2 * self.low).conjugate());
        self.waves.push((frequency, from_low.times(ratio).scaled(1.0 / self.period as f64)));
    }

    /// The least and the greatest total that matter.
    pub(super) fn window(&self) -> (u64, u64) {
        (self.low, self.high)
    }

    /// The chance of this total or less.
    pub(super) fn chance_up_to(&self, total: u64) -> f64 {
        if total < self.low || total >= self.high {
            return if total < self.low { 0.0 } else { 1.0 };
        }
        let count = total - self.low + 1;
        let part = |&(frequency, coefficient): &(u64, Complex)| {
            coefficient.re
                - coefficient.times(self.wave(frequency).at_half(2 * count).conjugate()).re
        };
        // The fastest waves come first, and they are the smallest.
        self.waves.iter().map(part).sum::<f64>() + count as f64 / self.period as f64
    }
}

fn transform(paths: &mut Paths<'_>, wave: Wave) -> OddsResult<Complex> {
    paths.budget.spend(paths.roll.terms.cost)?;
    let transforms = paths.roll.terms.transforms(wave);
    paths.sum(|next| transforms[next.gives].scaled(next.chance))
}

/// Whether the transform is surely negligible for these waves and all those between them.
fn is_silent(paths: &mut Paths<'_>, first: Wave, last: Wave) -> OddsResult<bool> {
    let (roll, terms) = (paths.roll, &paths.roll.terms);
    paths.budget.spend(3 * terms.cost + roll.states.len() as u64)?;
    let (ends, envelopes) = ([first, last].map(|it| terms.transforms(it)), terms.envelopes(first));
    let width = TAU * (last.frequency - first.frequency) as f64 / first.period as f64;
    let bound = |term: usize| {
        // The second derivative of a transform's squared length is at most twice the variance.
        let at_ends = ends[0][term].squared_length().max(ends[1][term].squared_length());
        let between = at_ends + roll.summaries[term].variance * width * width / 4.0;
        between.sqrt().min(envelopes[term])
    };
    let smallest = roll.moves().map(|next| bound(next.gives)).fold(1.0, f64::min);
    if smallest.powf(paths.rolls as f64) > NEGLIGIBLE {
        return Ok(false);
    }
    Ok(paths.sum(|next| Complex::real(next.chance * bound(next.gives)))?.length() <= NEGLIGIBLE)
}

/// How far a total can well be from its mean, on the side that has this sign.
fn reach(paths: &mut Paths<'_>, mean: f64, deviation: f64, sign: f64) -> OddsResult<f64> {
    let (roll, mean) = (paths.roll, mean / paths.rolls as f64);
    let (least, most) = roll
        .moves()
        .map(|next| &roll.summaries[next.gives])
        .fold((u64::MAX, 0), |(least, most), gives| (gives.least.min(least), gives.most.max(most)));
    // Any rate gives a bound. The first is best for a bell, and a long tail needs a lower one.
    let mut rate = (8.0 / deviation).min(32.0 / (most - least) as f64);
    let mut best = f64::INFINITY;
    for _ in 0..24 {
        paths.budget.spend(4 * roll.terms.cost)?;
        let growths = roll.terms.growths(sign * rate);
        let growth = paths.sum(|next| {
            Complex::real(next.chance * (growths[next.gives] - sign * rate * mean).exp())
        })?;
        // It is at least 1 about the mean, unless it has passed what a float can hold.
        let growth = if growth.length() > 0.5 { growth.length() } else { f64::INFINITY };
        let reach = (growth.ln() - NEGLIGIBLE.ln()) / rate;
        if reach >= best && best.is_finite() {
            break;
        }
        (best, rate) = (best.min(reach), rate / 2.0);
    }
    Ok(best + 1.0 + 1e-14 * most as f64 * paths.rolls as f64)
}

impl fmt::Debug for Spectrum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spectrum").field("window", &self.window()).finish_non_exhaustive()
    }
}
