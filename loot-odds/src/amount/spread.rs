//! The odds of each value of a part of an amount, which may be any `i64`.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};

use super::work::Work;
use crate::distribution::{self, Distribution};
use crate::error::OddsResult;
use crate::numbers::lcm;

/// A [`Distribution`] before its last clamp.
pub(super) struct Spread {
    /// In rising order. There is at least one, and none has a weight of zero.
    runs: Vec<Run>,
    whole: BigUint,
}

/// The values `low..=high`, which each have this weight.
pub(super) struct Run {
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) weight: BigUint,
}

/// The number of values in `low..=high`.
pub(super) fn length(low: impl Into<i128>, high: impl Into<i128>) -> u128 {
    (high.into() - low.into() + 1).max(0) as u128
}

impl Spread {
    fn new(mut runs: Vec<Run>) -> Self {
        if let [only] = &mut runs[..] {
            only.weight = 1u8.into();
        }
        let whole = runs.iter().map(|run| &run.weight * length(run.low, run.high)).sum();
        Self { runs, whole }
    }

    pub(super) fn constant(value: i64) -> Self {
        Self::uniform(value, value)
    }

    /// Each of `low..=high` alike. If `high` is the smaller, it is always `low`.
    pub(super) fn uniform(low: i64, high: i64) -> Self {
        Self::new(vec![Run { low, high: high.max(low), weight: 1u8.into() }])
    }

    /// The values from `first` up, with these weights.
    pub(super) fn rising(first: i64, weights: impl IntoIterator<Item = BigUint>) -> Self {
        let run = |(weight, value)| Run { low: value, high: value, weight };
        let runs = weights.into_iter().zip(first..).map(run);
        Self::new(runs.filter(|run| run.weight.bits() != 0).collect())
    }

    pub(super) fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The sum of all the weights.
    pub(super) fn whole(&self) -> &BigUint {
        &self.whole
    }

    /// No weight is longer.
    pub(super) fn bits(&self) -> u64 {
        self.whole.bits()
    }

    /// The number of values that can be drawn.
    pub(super) fn count(&self) -> u128 {
        self.runs.iter().map(|run| length(run.low, run.high)).sum()
    }

    /// Each value that can be drawn, with its weight. Pay for their [`count`](Self::count) first.
    pub(super) fn weights(&self) -> impl Iterator<Item = (i64, &BigUint)> {
        self.runs.iter().flat_map(|run| (run.low..=run.high).map(|value| (value, &run.weight)))
    }

    /// The weight of all of `low..=high`.
    pub(super) fn weight_between(&self, low: i64, high: i64) -> BigUint {
        let from_low = &self.runs[self.runs.partition_point(|run| run.high < low)..];
        let inside = from_low.iter().take_while(|run| run.low <= high);
        inside.map(|run| &run.weight * length(run.low.max(low), run.high.min(high))).sum()
    }

    /// Draws a value, and then from what `then` gives for it.
    pub(super) fn given(
        &self,
        work: &mut Work<'_>,
        then: &dyn Fn(i64, &mut Work<'_>) -> OddsResult<Self>,
    ) -> OddsResult<Self> {
        work.handle(self.count(), self.bits())?;
        let cases = self.weights().map(|(value, weight)| Ok((weight.clone(), then(value, work)?)));
        Self::mix(cases.collect::<OddsResult<_>>()?, work)
    }

    /// Draws from one of these, chosen by weight.
    pub(super) fn mix(mut cases: Vec<(BigUint, Self)>, work: &mut Work<'_>) -> OddsResult<Self> {
        if cases.len() == 1 {
            return Ok(cases.remove(0).1);
        }
        let runs: u128 = cases.iter().map(|(_, case)| case.runs.len() as u128).sum();
        let mut common = BigUint::from(1u8);
        for (_, case) in &cases {
            work.budget.products(4, common.bits(), case.bits())?;
            common = lcm(&common, &case.whole);
            work.foresee(Work::counted(runs, common.bits()))?;
        }
        let mut sum = RunSum::default();
        for (weight, case) in cases {
            let factor = &common / &case.whole * weight;
            work.handle(case.runs.len() as u128, factor.bits() + case.bits())?;
            work.budget.products(case.runs.len(), factor.bits(), case.bits())?;
            for Run { low, high, weight } in case.runs {
                sum.add(low.into(), high.into(), weight * &factor);
            }
        }
        Ok(sum.into_spread())
    }

    /// Whether every value is a `u32`.
    pub(super) fn fits(&self) -> bool {
        self.runs[0].low >= 0 && self.runs[self.runs.len() - 1].high <= u32::MAX.into()
    }

    /// Clamps it to `u32`.
    pub(super) fn into_distribution(self) -> Distribution {
        let (least, most) = (0, u32::MAX.into());
        let clamped = if self.fits() {
            self
        } else {
            let mut sum = RunSum::default();
            for Run { low, high, weight } in self.runs {
                sum.add_clamped(low.into(), high.into(), weight, [least, most]);
            }
            sum.into_spread()
        };
        let runs = clamped.runs.into_iter();
        Distribution::of_runs(runs.map(|run| distribution::Run {
            low: run.low as u32,
            high: run.high as u32,
            weight: run.weight,
        }))
    }
}

/// A sum of runs that may overlap, kept as the change of weight at each end of one.
#[derive(Default)]
pub(super) struct RunSum(BTreeMap<i128, BigInt>);

impl RunSum {
    /// Adds `weight` to each of `low..=high`, if there are any. They saturate like arithmetic.
    pub(super) fn add(&mut self, low: i128, high: i128, weight: BigUint) {
        self.add_clamped(low, high, weight, [i64::MIN, i64::MAX]);
    }

    /// The same, with the values beyond either bound moved onto it.
    pub(super) fn add_clamped(&mut self, low: i128, high: i128, weight: BigUint, bounds: [i64; 2]) {
        let [least, most] = bounds.map(i128::from);
        let beyond = [(least, low, high.min(least - 1)), (most, low.max(most + 1), high)];
        for (bound, low, high) in beyond.into_iter().filter(|(_, low, high)| low <= high) {
            self.raise(bound, bound, &weight * length(low, high));
        }
        self.raise(low.max(least), high.min(most), weight);
    }

    fn raise(&mut self, low: i128, high: i128, weight: BigUint) {
        if low <= high {
            let weight = BigInt::from(weight);
            *self.0.entry(high + 1).or_default() -= &weight;
            *self.0.entry(low).or_default() += weight;
        }
    }

    pub(super) fn into_spread(self) -> Spread {
        let (mut runs, mut low, mut weight) = (Vec::new(), 0, BigInt::ZERO);
        for (next, change) in self.0.into_iter().filter(|(_, change)| change.bits() != 0) {
            if weight.bits() != 0 {
                let weight = weight.magnitude().clone();
                runs.push(Run { low: low as i64, high: (next - 1) as i64, weight });
            }
            (low, weight) = (next, weight + change);
        }
        Spread::new(runs)
    }
}
