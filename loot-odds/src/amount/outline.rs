//! What most questions need of a quantity, which does not take a list of its values: a few sums,
//! which follow from those of its operands.

use loot_runtime::plan::Op;
use loot_runtime::sample::Ratio;
use num_bigint::BigUint;

use super::formula::{Formula, Operation};
use super::terms::{hit_and_miss, power_bits};
use super::work::Work;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::memory;
use crate::numbers::Fraction;

/// Sums over the values of a quantity, each counted as often as its weight.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    whole: BigUint,
    /// The weight of the values other than 0.
    positive: BigUint,
    sum: BigUint,
    squares: BigUint,
    /// Apart from 0, unless there is no other value.
    pub(crate) least: u32,
    pub(crate) greatest: u32,
}

impl Outline {
    /// Each of `low..=high` alike.
    pub(super) fn uniform(low: u32, high: u32) -> Self {
        let (first, last) = (u128::from(low), u128::from(high));
        let squares_to = |end: u128| end * (end + 1) * (2 * end + 1) / 6;
        Self {
            whole: (last - first + 1).into(),
            positive: (last + 1 - first.max(1)).into(),
            sum: ((last - first + 1) * (first + last) / 2).into(),
            squares: (squares_to(last) - squares_to(first.saturating_sub(1))).into(),
            least: low.max(1).min(high),
            greatest: high,
        }
    }

    pub(super) fn of(odds: &Distribution) -> Self {
        let mut all = Self { whole: odds.whole(), ..Self::uniform(0, 0) };
        for run in odds.runs() {
            all.include(Self::uniform(run.low, run.high), &run.weight);
        }
        all
    }

    /// Counts more values, which are already part of its whole.
    fn include(&mut self, values: Self, weight: &BigUint) {
        self.positive += values.positive * weight;
        self.sum += values.sum * weight;
        self.squares += values.squares * weight;
        self.least = [self.least, values.least].into_iter().filter(|&it| it > 0).min().unwrap_or(0);
        self.greatest = self.greatest.max(values.greatest);
    }

    /// A sum or a product follows from the outlines of its operands. `None` if a value may lie
    /// outside `u32`, since the clamp needs them all.
    pub(super) fn of_formula(formula: &Formula, work: &mut Work<'_>) -> OddsResult<Option<Self>> {
        let (op, operands) = match formula {
            Formula::Of(Operation::Apply(op), operands) => (op, operands),
            Formula::Of(Operation::Binomial(chance), tries)
                if (1..chance.denominator).contains(&chance.numerator) =>
            {
                return Self::binomial(&tries[0], *chance, work).map(Some);
            }
            _ => return Self::by_values(formula, work),
        };
        match (op, &operands[..]) {
            (Op::Add | Op::Multiply, _) => {}
            (Op::Max, [value, Formula::Constant(0)]) => return Self::of_formula(value, work),
            (
                Op::Divide,
                [
                    Formula::Of(Operation::Apply(Op::Multiply), factors),
                    Formula::Constant(divisor @ 1..),
                ],
            ) => {
                return match &factors[..] {
                    [value, Formula::Constant(factor)] | [Formula::Constant(factor), value] => {
                        Self::scaled(value, *factor, *divisor, work)
                    }
                    _ => Self::by_values(formula, work),
                };
            }
            _ => return Self::by_values(formula, work),
        }
        let Some(left) = Self::of_formula(&operands[0], work)? else { return Ok(None) };
        let Some(right) = Self::of_formula(&operands[1], work)? else { return Ok(None) };
        work.budget.products(8, left.squares.bits(), right.squares.bits())?;
        Ok(if *op == Op::Add { left.plus(&right) } else { left.times(&right) })
    }

    fn by_values(formula: &Formula, work: &mut Work<'_>) -> OddsResult<Option<Self>> {
        let spread = formula.spread(work)?;
        Ok(spread.fits().then(|| Self::of(&spread.into_distribution())))
    }

    /// Of the hits in `tries`, where a try can hit or miss. Only the chance of no hit takes a step
    /// for each number of tries.
    fn binomial(tries: &Formula, chance: Ratio, work: &mut Work<'_>) -> OddsResult<Self> {
        let (odds, (hit, miss)) = (tries.spread(work)?.into_distribution(), hit_and_miss(chance));
        let tries = Self::of(&odds);
        let (most, both) = (tries.greatest, hit + miss);
        work.handle(u128::from(most) + 1, tries.whole.bits() + power_bits(both, most.into()))?;
        let (mut no_hit, mut all_miss, mut next) = (BigUint::ZERO, BigUint::from(1u8), 0);
        for run in odds.runs() {
            for count in next..=run.high {
                no_hit *= both;
                if count >= run.low {
                    no_hit += &run.weight * &all_miss;
                }
                all_miss *= miss;
            }
            next = run.high + 1;
        }
        let scale = BigUint::from(both).pow(most);
        let whole = tries.whole * &scale;
        Ok(Self {
            positive: &whole - no_hit,
            whole,
            sum: &tries.sum * hit * &scale / both,
            squares: (tries.sum * miss + tries.squares * hit) * hit * scale / both / both,
            least: most.min(1),
            greatest: most,
        })
    }

    /// Of `value * factor / divisor`. Values that are `divisor` apart give results `factor` apart.
    fn scaled(
        value: &Formula,
        factor: i64,
        divisor: i64,
        work: &mut Work<'_>,
    ) -> OddsResult<Option<Self>> {
        let spread = value.spread(work)?;
        let constant = |value| u32::try_from(value).ok().map(|it| Self::uniform(it, it));
        let Some(step) = constant(factor).filter(|_| spread.fits()) else { return Ok(None) };
        let mut all = Self { whole: spread.whole().clone(), ..Self::uniform(0, 0) };
        for run in spread.runs() {
            let starts = (run.high - run.low + 1).min(divisor);
            work.handle(starts as u128, spread.bits())?;
            work.budget.spend(starts as u64 * 20 * Budget::OVERHEAD)?;
            if run.high.checked_mul(factor).is_none() {
                return Ok(None);
            }
            for start in run.low..run.low + starts {
                let steps = Self::uniform(0, ((run.high - start) / divisor) as u32).times(&step);
                let first = constant(start * factor / divisor);
                match steps.zip(first).and_then(|(steps, first)| steps.plus(&first)) {
                    Some(values) => all.include(values, &run.weight),
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(all))
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        let greatest = self.greatest.checked_add(other.greatest)?;
        let whole = &self.whole * &other.whole;
        let both_zero = (&self.whole - &self.positive) * (&other.whole - &other.positive);
        let sums = [self.least + other.lowest(), self.lowest() + other.least];
        Some(Self {
            positive: &whole - both_zero,
            whole,
            sum: &self.sum * &other.whole + &other.sum * &self.whole,
            squares: &self.squares * &other.whole
                + &self.sum * &other.sum * 2u8
                + &other.squares * &self.whole,
            least: sums.into_iter().filter(|&sum| sum > 0).min().unwrap_or(0),
            greatest,
        })
    }

    fn times(&self, other: &Self) -> Option<Self> {
        Some(Self {
            greatest: self.greatest.checked_mul(other.greatest)?,
            least: self.least * other.least,
            whole: &self.whole * &other.whole,
            positive: &self.positive * &other.positive,
            sum: &self.sum * &other.sum,
            squares: &self.squares * &other.squares,
        })
    }

    /// The least value, 0 included.
    pub(crate) fn lowest(&self) -> u32 {
        if self.positive == self.whole { self.least } else { 0 }
    }

    /// The chance of a value other than 0.
    pub(crate) fn chance_positive(&self) -> Fraction {
        match self.lowest() {
            0 => Fraction::new(self.positive.clone(), self.whole.clone()).reduced(),
            _ => Fraction::one(),
        }
    }

    /// In lowest terms, since its denominator goes into every figure above it.
    pub(crate) fn mean(&self) -> Fraction {
        Fraction::new(self.sum.clone(), self.whole.clone()).reduced()
    }

    /// The mean and the variance, given that the value is not 0.
    #[cfg(feature = "questions")]
    pub(crate) fn moments(&self) -> (f64, f64) {
        use crate::numbers::ratio;
        let spread = &self.squares * &self.positive - &self.sum * &self.sum;
        (ratio(&self.sum, &self.positive), ratio(&spread, &self.positive.pow(2)))
    }

    pub(super) fn bytes(&self) -> usize {
        4 * memory::of_number(&self.whole)
    }
}
