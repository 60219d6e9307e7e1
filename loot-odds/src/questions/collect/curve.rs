//! The chance that a collection is unfinished after each number of rolls, and its mean.

use std::f64::consts::PI;

use super::exclusive::Exclusive;
use super::tail::Tail;
use crate::budget::Budget;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::text::grouped;

/// A chance of being unfinished that adds nothing to a mean.
const SPENT: f64 = 1e-14;
/// The longest wait that is told, which `Wait::rolls_for` can still find.
const MOST_ROLLS: u64 = 1 << 60;

#[derive(Debug)]
pub(crate) struct Curve {
    pub(super) form: Form,
    pub(crate) worst_case: Option<u64>,
    pub(super) may_never_end: bool,
}

#[derive(Debug)]
pub(super) enum Form {
    /// The chances from 0 rolls on. The last stays, unless a tail goes on from it.
    Listed(Vec<f64>, Option<Tail>),
    Exclusive(Exclusive),
    /// Parts that are independent of each other.
    Each(Vec<Curve>),
    /// Each roll makes this many of another table.
    Times(u64, Box<Curve>),
}

impl Curve {
    pub(super) fn never() -> Self {
        Self { form: Form::Listed(vec![1.0], None), worst_case: None, may_never_end: true }
    }

    pub(super) fn each(parts: Vec<Self>) -> Self {
        let worst_case = parts.iter().try_fold(0, |most, part| Some(part.worst_case?.max(most)));
        let may_never_end = parts.iter().any(|part| part.may_never_end);
        Self { form: Form::Each(parts), worst_case, may_never_end }
    }

    /// For a table that makes `draws` rolls of this one.
    pub(super) fn times(self, draws: u64) -> Self {
        Self {
            worst_case: self.worst_case.map(|most| most.div_ceil(draws)),
            may_never_end: self.may_never_end,
            form: Form::Times(draws, Box::new(self)),
        }
    }

    /// The same for a random number, from the chance of each in rising order. `None` if the wait
    /// is too long to list.
    pub(super) fn repeated(
        &self,
        counts: &[(usize, f64)],
        budget: &mut Budget,
    ) -> OddsResult<Option<Self>> {
        const MOST_LISTED: f64 = 300_000.0;
        let mean: f64 = counts.iter().map(|&(count, chance)| count as f64 * chance).sum();
        if self.unfinished((MOST_LISTED * mean.min(1.0)) as u64) > SPENT {
            return Ok(None);
        }
        let (fewest, most) = (counts[0].0, counts[counts.len() - 1].0);
        // The chance of each number of draws so far, from `low` on.
        let (mut low, mut drawn) = (0, vec![1.0]);
        let (mut inner, mut listed) = (Vec::new(), vec![1.0]);
        while listed[listed.len() - 1] > 100.0 * SPENT {
            budget.spend((drawn.len() * (counts.len() + 2) + most) as u64)?;
            let mut next = vec![0.0; drawn.len() + most - fewest];
            for &(count, chance) in counts {
                for (sum, before) in next[count - fewest..].iter_mut().zip(&drawn) {
                    *sum += before * chance;
                }
            }
            let matters = |chance: &f64| *chance > 1e-20;
            let first = next.iter().position(matters).unwrap_or(0);
            drawn = next[first..=next.iter().rposition(matters).unwrap_or(0)].to_vec();
            low += fewest + first;
            while inner.len() < low + drawn.len() {
                let span = (inner.len() as u64).next_power_of_two().max(SAMPLES);
                self.list(&mut inner, span, budget)?;
            }
            let unfinished: f64 = drawn.iter().zip(&inner[low..]).map(|(a, b)| a * b).sum();
            listed.push(unfinished / drawn.iter().sum::<f64>());
        }
        listed.push(0.0);
        let worst_case = self.worst_case.filter(|_| fewest > 0);
        Ok(Some(Self {
            form: Form::Listed(listed, None),
            worst_case: worst_case.map(|most| most.div_ceil(fewest as u64)),
            may_never_end: self.may_never_end,
        }))
    }

    /// Adds the chances for `span` more rolls, a power of two. Where a polynomial through a few of
    /// them meets those between, it stands for the rest.
    fn list(&self, listed: &mut Vec<f64>, span: u64, budget: &mut Budget) -> OddsResult<()> {
        const DEGREE: u32 = 12;
        let from = listed.len() as u64;
        if span <= 2 * SAMPLES || from < self.smooth_from() {
            for rolls in from..from + span {
                listed.push(self.paid_for(rolls, budget)?);
            }
            return Ok(());
        }
        // Chebyshev's points, and those halfway.
        let mut point = |half_steps: u32| {
            let angle = PI * f64::from(half_steps) / f64::from(2 * DEGREE);
            let at = (span as f64 * (1.0 - angle.cos()) / 2.0).round();
            self.paid_for(from + at as u64, budget).map(|chance| (at, chance))
        };
        let known = (0..=DEGREE).map(|at| point(2 * at)).collect::<OddsResult<Vec<_>>>()?;
        let checks = [3, DEGREE - 1, 2 * DEGREE - 3].map(point);
        let between = |at: f64| -> f64 {
            let term = |&(point, chance): &(f64, f64)| {
                let others = known.iter().filter(|other| other.0 != point);
                chance * others.map(|other| (at - other.0) / (point - other.0)).product::<f64>()
            };
            known.iter().map(term).sum()
        };
        for check in checks {
            let (at, chance) = check?;
            if (between(at) - chance).abs() > 1e-12 {
                self.list(listed, span / 2, budget)?;
                return self.list(listed, span / 2, budget);
            }
        }
        budget.spend(span * 400)?;
        listed.extend((0..span).map(|at| between(at as f64)));
        Ok(())
    }

    pub(crate) fn unfinished(&self, rolls: u64) -> f64 {
        self.worked_out(rolls, &mut 0)
    }

    fn paid_for(&self, rolls: u64, budget: &mut Budget) -> OddsResult<f64> {
        let mut steps = 0;
        let unfinished = self.worked_out(rolls, &mut steps);
        budget.spend(steps).map(|()| unfinished)
    }

    /// The chance of being unfinished. Its work is added to `steps`.
    fn worked_out(&self, rolls: u64, steps: &mut u64) -> f64 {
        *steps += 10;
        let chance = match &self.form {
            Form::Listed(listed, tail) => {
                let last = listed.len() as u64 - 1;
                match tail {
                    Some(tail) if rolls > last => tail.unfinished(rolls - last, steps),
                    _ => listed[rolls.min(last) as usize],
                }
            }
            Form::Exclusive(targets) => targets.unfinished(rolls, steps),
            Form::Each(parts) => {
                let finished = parts.iter().map(|part| (-part.worked_out(rolls, steps)).ln_1p());
                0.0 - finished.sum::<f64>().exp_m1()
            }
            Form::Times(draws, inner) => inner.worked_out(rolls.saturating_mul(*draws), steps),
        };
        chance.clamp(0.0, 1.0)
    }

    /// The rolls after which it has no jumps, such as a guarantee makes.
    fn smooth_from(&self) -> u64 {
        match &self.form {
            Form::Listed(listed, _) => listed.len() as u64,
            Form::Exclusive(_) => 0,
            Form::Each(parts) => parts.iter().map(Self::smooth_from).max().unwrap_or(0),
            Form::Times(draws, inner) => inner.smooth_from().div_ceil(*draws),
        }
    }

    /// The sum of the chances of being unfinished, unless it has no end.
    pub(super) fn mean(&self, budget: &mut Budget) -> OddsResult<Option<f64>> {
        if self.may_never_end {
            return Ok(None);
        }
        if self.unfinished(MOST_ROLLS) > SPENT {
            return Err(too_long());
        }
        let (mut rolls, mut sum) = (self.smooth_from(), 0.0);
        for rolls in 0..rolls {
            sum += self.paid_for(rolls, budget)?;
        }
        while self.paid_for(rolls, budget)? > SPENT {
            let span = rolls.next_power_of_two().max(SAMPLES);
            sum += self.sum(rolls, span, budget)?;
            rolls += span;
        }
        Ok(Some(sum))
    }

    /// The sum over `span` rolls, a power of two, in which it is smooth.
    ///
    /// This is Romberg's method, but carried to a stride of one roll and not to none.
    fn sum(&self, from: u64, span: u64, budget: &mut Budget) -> OddsResult<f64> {
        let stride = span / SAMPLES;
        let samples = (0..=SAMPLES).map(|at| self.paid_for(from + at * stride, budget));
        let samples = samples.collect::<OddsResult<Vec<_>>>()?;
        let (first, last) = (samples[0], samples[SAMPLES as usize]);
        if stride == 1 {
            return Ok(samples.iter().sum::<f64>() - last);
        }
        let square = |level: usize| ((stride << level) as f64).powi(2);
        let trapezoid = |level: u32| {
            let sum: f64 = samples.iter().step_by(1 << level).sum();
            (sum - (first + last) / 2.0) * (stride << level) as f64
        };
        let mut sums: Vec<_> = (0..SAMPLES.ilog2()).map(trapezoid).collect();
        let mut change = 0.0;
        for order in 1..sums.len() {
            for at in (0..sums.len() - order).map(|at| (at, at + order)) {
                let (fine, coarse) = (square(at.0), square(at.1));
                let step = (sums[at.0] - sums[at.0 + 1]) * (fine - 1.0) / (coarse - fine);
                sums[at.0] += step;
                if at.0 == 0 {
                    change = step;
                }
            }
        }
        if change.abs() <= 1e-11 * span as f64 {
            return Ok(sums[0] + (first - last) / 2.0);
        }
        Ok(self.sum(from, span / 2, budget)? + self.sum(from + span / 2, span / 2, budget)?)
    }
}

/// The strides in one span of a sum.
const SAMPLES: u64 = 32;

pub(super) fn too_long() -> OddsError {
    let message = format!(
        "this collection can take more than the limit of {} rolls: leave out its rarest item",
        grouped(MOST_ROLLS)
    );
    OddsError::new(OddsErrorKind::WorkLimit, message)
}
