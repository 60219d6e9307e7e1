//! Random quantities, as mixtures and sums of others. A sum is never multiplied out.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

use num_integer::Integer;

use super::series::{Complex, Wave, Weight};
use crate::budget::Budget;
use crate::error::OddsResult;

/// A float that can be part of a key.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chance(pub(super) f64);

impl PartialEq for Chance {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_bits() == other.0.to_bits()
    }
}

impl Eq for Chance {}

impl Hash for Chance {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.to_bits().hash(hasher);
    }
}

/// A position among some [`Terms`].
pub(super) type TermId = usize;

/// The term that is always 0.
pub(super) const ZERO: TermId = 0;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    /// Each value from the first to the second alike.
    Range(u64, u64),
    /// One of some terms, whose chances total 1.
    Mix(Vec<(TermId, Chance)>),
    /// Of two independent terms.
    Sum(TermId, TermId),
}

/// Each after those that it is made of.
pub(super) struct Terms {
    list: Vec<Term>,
    ids: HashMap<Term, TermId>,
    /// The steps that one figure for every term takes.
    pub(super) cost: u64,
}

#[derive(Clone, Copy)]
pub(super) struct TermSummary {
    pub(super) mean: f64,
    pub(super) variance: f64,
    pub(super) least: u64,
    pub(super) most: u64,
}

impl Terms {
    pub(super) fn new() -> Self {
        let zero = Term::Range(0, 0);
        Self { list: vec![zero.clone()], ids: [(zero, ZERO)].into(), cost: Budget::OVERHEAD }
    }

    pub(super) fn add(&mut self, term: Term, budget: &mut Budget) -> OddsResult<TermId> {
        let cost = match &term {
            Term::Range(..) => Budget::OVERHEAD,
            Term::Mix(cases) => 4 * cases.len() as u64,
            Term::Sum(..) => 4,
        };
        budget.spend(2 * Budget::OVERHEAD + cost)?;
        if let Some(&id) = self.ids.get(&term) {
            return Ok(id);
        }
        // The cost of keeping it is set high, to bound the memory.
        budget.spend(3_000 + 50 * cost)?;
        self.cost += cost;
        self.list.push(term.clone());
        Ok(*self.ids.entry(term).or_insert(self.list.len() - 1))
    }

    /// The chance of any of these cases, and the term that they make given one of them.
    pub(super) fn mix(
        &mut self,
        cases: &[(TermId, Chance)],
        budget: &mut Budget,
    ) -> OddsResult<(f64, TermId)> {
        let whole = sum(cases.iter().map(|(_, chance)| chance.0));
        if let [(only, _)] = cases {
            return Ok((whole, *only));
        }
        let share = |chance: f64| Chance(if whole > 0.0 { chance / whole } else { 0.0 });
        let cases = cases.iter().map(|&(term, chance)| (term, share(chance.0)));
        Ok((whole, self.add(Term::Mix(cases.collect()), budget)?))
    }

    /// Divides all the values by their greatest common divisor, and gives it. No term can follow.
    pub(super) fn take_unit(&mut self) -> u64 {
        let divisor = |term: &Term| match *term {
            Term::Range(low, high) if low == high => low,
            Term::Range(..) => 1,
            Term::Mix(_) | Term::Sum(..) => 0,
        };
        let unit = self.list.iter().map(divisor).fold(0, |unit, it| it.gcd(&unit)).max(1);
        for term in &mut self.list {
            if let Term::Range(low, high) = term {
                (*low, *high) = (*low / unit, *high / unit);
            }
        }
        self.ids = HashMap::new();
        unit
    }

    /// A figure for each term, from those of the terms before it.
    fn each<V>(&self, figure: impl Fn(&Term, &[V]) -> V) -> Vec<V> {
        let mut figures = Vec::with_capacity(self.list.len());
        for term in &self.list {
            figures.push(figure(term, &figures));
        }
        figures
    }

    pub(super) fn summaries(&self) -> Vec<TermSummary> {
        self.each(|term, known: &[TermSummary]| match *term {
            Term::Range(least, most) => {
                let variance = (((most - least + 1) as f64).powi(2) - 1.0) / 12.0;
                TermSummary { mean: (least + most) as f64 / 2.0, variance, least, most }
            }
            Term::Mix(ref cases) => {
                let cases = || cases.iter().map(|&(term, chance)| (known[term], chance.0));
                let mean = sum(cases().map(|(it, chance)| chance * it.mean));
                let square = |it: TermSummary| it.variance + (it.mean - mean).powi(2);
                TermSummary {
                    mean,
                    variance: sum(cases().map(|(it, chance)| chance * square(it))),
                    least: cases().map(|(it, _)| it.least).min().unwrap_or(0),
                    most: cases().map(|(it, _)| it.most).max().unwrap_or(0),
                }
            }
            Term::Sum(first, second) => TermSummary {
                mean: known[first].mean + known[second].mean,
                variance: known[first].variance + known[second].variance,
                least: known[first].least + known[second].least,
                most: known[first].most + known[second].most,
            },
        })
    }

    /// The mean of `wave` at the value of each term.
    pub(super) fn transforms(&self, wave: Wave) -> Vec<Complex> {
        let divisor = wave.at_half(1).im;
        self.each(|term, known: &[Complex]| match *term {
            Term::Range(low, high) if low == high || divisor == 0.0 => wave.at_half(low + high),
            Term::Range(low, high) => {
                let count = high - low + 1;
                wave.at_half(low + high).scaled(wave.at_half(count).im / divisor / count as f64)
            }
            Term::Mix(ref cases) => {
                let part = |of: fn(Complex) -> f64| {
                    sum(cases.iter().map(|&(term, chance)| of(known[term]) * chance.0))
                };
                Complex { re: part(|it| it.re), im: part(|it| it.im) }
            }
            Term::Sum(first, second) => known[first].times(known[second]),
        })
    }

    /// A bound on the size of each transform, for `wave` and every faster one.
    pub(super) fn envelopes(&self, wave: Wave) -> Vec<f64> {
        let divisor = wave.at_half(1).im;
        self.each(|term, known: &[f64]| match *term {
            Term::Range(low, high) => (divisor * (high - low + 1) as f64).recip().min(1.0),
            Term::Mix(ref cases) => {
                cases.iter().map(|&(term, chance)| known[term] * chance.0).sum()
            }
            Term::Sum(first, second) => known[first] * known[second],
        })
    }

    /// For each term, the logarithm of the mean of `exp(rate * value)`. The rate is not 0.
    pub(super) fn growths(&self, rate: f64) -> Vec<f64> {
        self.each(|term, known: &[f64]| match *term {
            Term::Range(low, high) => {
                let (count, fall) = ((high - low + 1) as f64, -rate.abs());
                let peak = rate * if rate > 0.0 { high } else { low } as f64;
                peak + ((fall * count).exp_m1() / fall.exp_m1() / count).ln()
            }
            Term::Mix(ref cases) => {
                let peak = cases.iter().map(|&(term, _)| known[term]).fold(f64::MIN, f64::max);
                let parts =
                    cases.iter().map(|&(term, chance)| (known[term] - peak).exp() * chance.0);
                peak + sum(parts).max(f64::MIN_POSITIVE).ln()
            }
            Term::Sum(first, second) => known[first] + known[second],
        })
    }
}

/// Kahan's sum, since what one roll loses to rounding is lost again by every other.
fn sum(values: impl Iterator<Item = f64>) -> f64 {
    let (mut total, mut excess) = (0.0, 0.0);
    for value in values {
        let next = total + (value - excess);
        (total, excess) = (next, (next - total) - (value - excess));
    }
    total
}
