//! The odds of an operator's result, from those of its two operands.
//!
//! One operand is taken a value at a time and the other a run at a time, so that a wide range
//! stays cheap wherever its result is a few ranges too.

use loot_runtime::plan::Op;
use num_bigint::BigUint;

use super::spread::{Run, RunSum, Spread, length};
use super::work::Work;
use crate::error::OddsResult;

pub(super) fn apply(
    op: Op,
    left: &Spread,
    right: &Spread,
    work: &mut Work<'_>,
) -> OddsResult<Spread> {
    let pairs = |known: &Spread, other: &Spread| known.count() * other.runs().len() as u128;
    let is_left = op != Op::Divide && pairs(left, right) < pairs(right, left);
    let (known, other) = if is_left { (left, right) } else { (right, left) };
    let bits = left.bits() + right.bits();
    work.handle(pairs(known, other), bits)?;
    work.budget.products(pairs(known, other) as usize, left.bits(), right.bits())?;

    let sections = known.weights().map(|(value, weight)| (Section { op, value, is_left }, weight));
    let sections: Vec<_> = sections.collect();
    let scattering = sections.iter().filter(|(section, _)| section.scatters()).count();
    work.handle(scattering as u128 * (other.count() - other.runs().len() as u128), bits)?;

    let mut sum = RunSum::default();
    for (section, weight) in sections {
        for run in other.runs() {
            section.add(run, weight * &run.weight, &mut sum);
        }
    }
    Ok(sum.into_spread())
}

/// An operator with one operand known.
#[derive(Clone, Copy)]
struct Section {
    op: Op,
    value: i64,
    /// Whether the known operand is the left one. It never is for a division.
    is_left: bool,
}

impl Section {
    fn apply(self, other: i64) -> i128 {
        let (left, right) = if self.is_left { (self.value, other) } else { (other, self.value) };
        self.op.apply(left, right).into()
    }

    /// Whether a run must be taken a value at a time.
    fn scatters(self) -> bool {
        match self.op {
            Op::Multiply => self.value.unsigned_abs() > 1,
            op => matches!(op, Op::And | Op::Or),
        }
    }

    /// Adds the result of each value of `run`, with this weight.
    fn add(self, run: &Run, weight: BigUint, sum: &mut RunSum) {
        if run.low == run.high || self.scatters() {
            for result in (run.low..=run.high).map(|other| self.apply(other)) {
                sum.add(result, result, weight.clone());
            }
            return;
        }
        let [value, low, high] = [self.value, run.low, run.high].map(i128::from);
        match self.op {
            Op::Add => sum.add(low + value, high + value, weight),
            Op::Subtract if self.is_left => sum.add(value - high, value - low, weight),
            Op::Subtract => sum.add(low - value, high - value, weight),
            Op::Multiply | Op::Divide if value == 0 => sum.add(0, 0, weight * length(low, high)),
            // A factor that does not scatter is 1 or -1, so it may as well divide.
            Op::Multiply | Op::Divide => {
                let (low, high) = if value < 0 { (-high, -low) } else { (low, high) };
                add_quotients(low, high, value.abs(), &weight, sum);
            }
            Op::Min => sum.add_clamped(low, high, weight, [i64::MIN, self.value]),
            Op::Max => sum.add_clamped(low, high, weight, [self.value, i64::MAX]),
            Op::Equal
            | Op::NotEqual
            | Op::Less
            | Op::LessOrEqual
            | Op::Greater
            | Op::GreaterOrEqual => {
                let sides = [(low, value - 1), (value, value), (value + 1, high)];
                let parts = sides.map(|(from, to)| (from.max(low), to.min(high)));
                for (from, to) in parts.into_iter().filter(|(from, to)| from <= to) {
                    let result = self.apply(from as i64);
                    sum.add(result, result, &weight * length(from, to));
                }
            }
            Op::And | Op::Or => unreachable!("they scatter"),
        }
    }
}

/// Adds each of `low..=high` over a positive `divisor`, rounded towards zero.
fn add_quotients(low: i128, high: i128, divisor: i128, weight: &BigUint, sum: &mut RunSum) {
    let (first, last) = (low / divisor, high / divisor);
    // Every quotient comes from `divisor` values, except perhaps the two ends and 0.
    let full = weight * divisor.unsigned_abs();
    sum.add(first + 1, (last - 1).min(-1), full.clone());
    sum.add((first + 1).max(1), last - 1, full);
    let mut others = vec![first, 0.clamp(first, last), last];
    others.dedup();
    for quotient in others {
        let from = quotient * divisor - if quotient <= 0 { divisor - 1 } else { 0 };
        let to = quotient * divisor + if quotient >= 0 { divisor - 1 } else { 0 };
        sum.add(quotient, quotient, weight * length(from.max(low), to.min(high)));
    }
}
