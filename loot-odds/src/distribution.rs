//! The odds of each value of a quantity or a number of rolls.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::memory;
use crate::numbers::Fraction;

/// How likely each value of an amount is, as weights over a [`whole`](Self::whole).
///
/// Neighbouring values of one weight are kept together, so a range costs the same however wide.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Distribution {
    /// In rising order. There is at least one, and none has a weight of zero.
    runs: Arc<[Run]>,
}

/// The values `low..=high`, which each have this weight.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Run {
    pub(crate) low: u32,
    pub(crate) high: u32,
    pub(crate) weight: BigUint,
}

impl Run {
    fn length(&self) -> u64 {
        u64::from(self.high - self.low) + 1
    }
}

impl Distribution {
    /// Each of `low..=high` alike. If `high` is the smaller, it is always `low`.
    pub(crate) fn uniform(low: u32, high: u32) -> Self {
        Self { runs: Arc::new([Run { low, high: high.max(low), weight: 1u8.into() }]) }
    }

    /// Ranges that rise and do not overlap, each with the weight of each of its values.
    pub(crate) fn of_runs(runs: impl Iterator<Item = Run>) -> Self {
        Self { runs: runs.collect() }
    }

    /// These values, in rising order, with these weights.
    #[cfg(test)]
    pub(crate) fn weighted(values: &[(u32, u32)]) -> Self {
        Self::of_runs(values.iter().map(|&(value, weight)| Run {
            low: value,
            high: value,
            weight: weight.into(),
        }))
    }

    /// Its value, if it has only one.
    pub(crate) fn constant(&self) -> Option<u32> {
        Some(self.greatest()).filter(|&greatest| greatest == self.least())
    }

    /// The least value that can be drawn.
    pub(crate) fn least(&self) -> u32 {
        self.runs[0].low
    }

    /// The greatest value that can be drawn.
    pub(crate) fn greatest(&self) -> u32 {
        self.runs[self.runs.len() - 1].high
    }

    /// The sum of all the weights.
    pub(crate) fn whole(&self) -> BigUint {
        self.runs.iter().map(|run| &run.weight * run.length()).sum()
    }

    /// The weight of one value, unless it cannot be drawn.
    pub(crate) fn weight(&self, value: u32) -> Option<&BigUint> {
        let run = self.runs.get(self.runs.partition_point(|run| run.high < value))?;
        (run.low <= value).then_some(&run.weight)
    }

    /// Each value that can be drawn, in rising order, with its weight. There may be billions.
    #[cfg(any(feature = "questions", test))]
    pub(crate) fn weights(&self) -> impl Iterator<Item = (u32, &BigUint)> {
        self.runs.iter().flat_map(|run| (run.low..=run.high).map(|value| (value, &run.weight)))
    }

    /// Each range of values that have one weight, in rising order, with that weight.
    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The weight of all of `low..=high`.
    pub(crate) fn weight_between(&self, low: u32, high: u32) -> BigUint {
        let from_low = &self.runs[self.runs.partition_point(|run| run.high < low)..];
        let inside = |run: &Run| u64::from(run.high.min(high) - run.low.max(low)) + 1;
        from_low.iter().take_while(|run| run.low <= high).map(|run| &run.weight * inside(run)).sum()
    }

    /// The weight of all the values greater than `bound`, which is less than `u32::MAX`.
    pub(crate) fn weight_above(&self, bound: u32) -> BigUint {
        self.weight_between(bound + 1, u32::MAX)
    }

    pub(crate) fn bytes(&self) -> usize {
        let runs = self.runs.iter().map(|run| size_of::<Run>() + memory::of_number(&run.weight));
        memory::ALLOCATION + runs.sum::<usize>()
    }

    /// The steps that one [`weight_above`](Self::weight_above) takes.
    pub(crate) fn cost_of_weighing(&self) -> u64 {
        self.runs.iter().map(|run| Budget::OVERHEAD + run.weight.bits() / 64).sum()
    }

    /// The chance of a value other than 0.
    pub(crate) fn chance_positive(&self) -> Fraction {
        match self.weight(0) {
            Some(_) => Fraction::new(self.weight_above(0), self.whole()),
            None => Fraction::one(),
        }
    }

    /// In lowest terms, since its denominator goes into every figure above it.
    pub(crate) fn mean(&self) -> Fraction {
        if let Some(value) = self.constant() {
            return Fraction::new(value, 1u8);
        }
        let twice_the_sum =
            |run: &Run| &run.weight * run.length() * (u64::from(run.low) + u64::from(run.high));
        Fraction::new(self.runs.iter().map(twice_the_sum).sum::<BigUint>(), self.whole() * 2u8)
            .reduced()
    }
}
