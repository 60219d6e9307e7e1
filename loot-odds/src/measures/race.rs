//! `unique` picks among weights, without listing the sets.
//!
//! Picking by weight without replacement orders the groups as a race would in which each
//! arrives after an exponential time at the rate of its weight. `Nothing` arrives again and again.
//! Let `u` be `e^t`, let `y` count arrivals, and let a group of weight `w` miss the target with
//! chance `q`. That it has not hit by time `t` is `u^-w * (1 + y q (u^w - 1))`. In the product of
//! these factors, the terms with the same power of `y` and of `u` merge, which is
//! inclusion-exclusion by size and weight sum, and each term integrates over `t` to a fraction.

use std::collections::{BTreeMap, HashMap, HashSet};

use num_bigint::{BigInt, BigUint, Sign};

use super::figures::Value;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::item_figures::{ItemFigures, ROUNDED_BITS};
use crate::numbers::{Fraction, lcm};
use crate::pool::Group;
use crate::statistic::Statistic;

/// Coefficients by the power of `u`.
type Terms = BTreeMap<u128, BigInt>;
/// Terms by the power of `y`, up to the last pick.
type Series = Vec<Terms>;

/// Adds `factor * u^shift * terms` to `sum`.
fn add_terms(
    sum: &mut Terms,
    terms: &Terms,
    shift: u128,
    factor: &BigInt,
    budget: &mut Budget,
) -> OddsResult<()> {
    let bits = terms.values().next().map_or(0, BigInt::bits);
    budget.products(terms.len() * 2, bits, factor.bits())?;
    if factor.sign() != Sign::NoSign {
        for (power, coefficient) in terms {
            *sum.entry(power + shift).or_default() += coefficient * factor;
        }
    }
    Ok(())
}

/// `n` choose 0, 1, 2 and so on.
fn binomials(n: usize) -> impl Iterator<Item = BigInt> {
    (0..=n).scan(BigInt::from(1u8), move |next, chosen| {
        Some(std::mem::replace(next, &*next * (n - chosen) / (chosen + 1)))
    })
}

/// A group that can give the target.
struct Contributor<'a> {
    group: &'a Group<'a, Value>,
    /// Its chance of a hit once it is picked.
    chance: Fraction,
}

struct Race {
    /// For each pick from the first, the weight of the numbers of picks that include it.
    reached: Vec<BigInt>,
    total: u128,
    nothing: u128,
    /// The product of every group's factor with `q` = 1.
    product: Series,
    /// A multiple of every denominator that integrating gives, or a power of two if that is too large.
    whole: BigUint,
    exact: bool,
}

/// They are rounded if their denominator would pass `exact_bits`.
pub(super) fn figures(
    groups: &[Group<'_, Value>],
    picks: &Distribution,
    statistic: Statistic,
    exact_bits: u64,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    if groups.iter().flat_map(|group| &group.rows).all(|(_, value)| value.is_none()) {
        return Ok(ItemFigures::empty());
    }
    let race = Race::new(groups, picks, exact_bits, budget)?;

    // A mean adds up over groups. So does the chance of an item that only one group gives.
    let mut contributors: HashMap<Key, Vec<Contributor<'_>>> = HashMap::new();
    let mut by_group = Vec::new();
    for group in groups {
        let terms = group.rows.iter().filter_map(|(weight, it)| Some((weight, it.as_deref()?)));
        let figures = ItemFigures::mix(&terms.collect::<Vec<_>>(), &group.weight.into(), budget)?;
        if statistic == Statistic::Chance {
            figures.parts.iter().for_each(|(key, _)| {
                contributors
                    .entry(*key)
                    .or_default()
                    .push(Contributor { group, chance: figures.get(*key) })
            });
        }
        by_group.push((group, figures));
    }
    contributors.retain(|_, contributors| contributors.len() > 1);
    let exact = race.exact && by_group.iter().all(|(_, figures)| figures.exact);

    let mut picked = HashMap::new();
    let mut terms = Vec::new();
    for (group, mut figures) in by_group {
        figures.parts.retain(|(key, _)| !contributors.contains_key(key));
        let class = (group.weight, group.stays);
        if !figures.parts.is_empty() {
            if let std::collections::hash_map::Entry::Vacant(slot) = picked.entry(class) {
                slot.insert(
                    race.hit(&[Contributor { group, chance: Fraction::one() }], budget)?.part,
                );
            }
            terms.push((picked[&class].clone(), figures));
        }
    }
    let mut shared: Vec<Key> = contributors.keys().copied().collect();
    shared.sort_unstable();
    for key in shared {
        let hit = race.hit(&contributors[&key], budget)?;
        terms.push((hit.part, ItemFigures::single(key, Fraction::new(1u8, hit.whole))));
    }
    let divisor = &race.whole * picks.whole();
    let figures = ItemFigures::mix(
        &terms.iter().map(|(factor, figures)| (factor, figures)).collect::<Vec<_>>(),
        &divisor,
        budget,
    )?;
    let mut figures = ItemFigures { exact: exact && figures.exact, ..figures };
    if statistic == Statistic::Chance {
        figures.limit_to_one();
    }
    Ok(figures)
}

impl Race {
    fn new(
        groups: &[Group<'_, Value>],
        picks: &Distribution,
        exact_bits: u64,
        budget: &mut Budget,
    ) -> OddsResult<Self> {
        let mut weights: Vec<_> =
            groups.iter().filter(|it| !it.stays).map(|it| it.weight).collect();
        weights.sort_unstable();
        let runners = weights.len();
        let length = (picks.greatest() as usize).min(runners + 1);

        // First count the sets of each size and weight sum, a whole class of equal weights at a time.
        let mut sets: Series = vec![Terms::new(); length];
        sets[0].insert(0, 1u8.into());
        for class in weights.chunk_by(|one, other| one == other) {
            let (weight, count) = (class[0], class.len());
            let ways: Vec<_> = binomials(count).take(length).collect();
            for size in (1..length).rev() {
                let (smaller, larger) = sets.split_at_mut(size);
                for (taken, ways) in ways.iter().enumerate().take(size + 1).skip(1) {
                    add_terms(
                        &mut larger[0],
                        &smaller[size - taken],
                        weight * taken as u128,
                        ways,
                        budget,
                    )?;
                }
            }
        }
        // Then give each set a factor `1 - y` for every group outside it.
        let mut product: Series = vec![Terms::new(); length];
        for (size, sets) in sets.iter().enumerate() {
            for (extra, ways) in binomials(runners - size).enumerate().take(length - size) {
                add_terms(
                    &mut product[size + extra],
                    sets,
                    0,
                    &if extra % 2 == 0 { ways } else { -ways },
                    budget,
                )?;
            }
        }

        let total = groups.iter().map(|group| group.weight).sum();
        let nothing = total - weights.iter().sum::<u128>();
        let reached = (0..picks.greatest()).map(|made| picks.weight_above(made).into()).collect();
        let (mut whole, mut seen) = (BigUint::from(1u8), HashSet::new());
        for (sums, size) in sets.iter().zip(0..) {
            // Each further pick can be wasted while this set is out.
            let power = if nothing == 0 { 1 } else { picks.greatest() - size };
            for &sum in sums.keys().filter(|&&sum| sum < total && seen.insert(sum)) {
                let factor = BigUint::from(total - sum).pow(power);
                budget.products(2, whole.bits(), factor.bits())?;
                whole = lcm(&whole, &factor);
                if whole.bits() > exact_bits {
                    let whole = BigUint::from(1u8) << (2 * ROUNDED_BITS);
                    return Ok(Self { reached, total, nothing, product, whole, exact: false });
                }
            }
        }
        Ok(Self { reached, total, nothing, product, whole, exact: true })
    }

    /// The chance of a hit, times `self.whole` and the whole of the distribution of picks.
    fn hit(&self, contributors: &[Contributor<'_>], budget: &mut Budget) -> OddsResult<Fraction> {
        let mut no_hit = self.product.clone();
        for contributor in contributors.iter().filter(|contributor| !contributor.group.stays) {
            divide_out(&mut no_hit, contributor.group.weight, budget)?;
        }
        // `first_hit` is the same product with one contributor's factor replaced by its rate of hitting.
        let mut first_hit: Series = vec![Terms::new(); no_hit.len()];
        let mut scale = BigUint::from(1u8);
        for Contributor { group, chance } in contributors {
            let chance = chance.reduced();
            let rate = BigInt::from(&chance.part * group.weight);
            if chance.part != chance.whole {
                first_hit = times_factor(&first_hit, group.weight, &chance, budget)?;
            }
            for (sum, terms) in first_hit.iter_mut().zip(&no_hit) {
                add_terms(sum, terms, 0, &rate, budget)?;
            }
            if chance.part != chance.whole {
                no_hit = times_factor(&no_hit, group.weight, &chance, budget)?;
            }
            scale *= chance.whole;
        }
        // A `Nothing` that is itself the target ends the search, and so never counts as a wasted pick.
        let wasted = if contributors.iter().any(|contributor| contributor.group.stays) {
            0
        } else {
            self.nothing
        };
        Ok(Fraction::new(self.integrate(&first_hit, wasted, budget)?, scale))
    }

    fn integrate(
        &self,
        series: &Series,
        nothing: u128,
        budget: &mut Budget,
    ) -> OddsResult<BigUint> {
        let mut by_sum: HashMap<u128, Vec<(u32, &BigInt)>> = HashMap::new();
        for (terms, arrivals) in series.iter().zip(0..) {
            for (&sum, coefficient) in terms.iter().filter(|term| term.1.bits() != 0) {
                by_sum.entry(sum).or_default().push((arrivals, coefficient));
            }
        }
        let most_wasted = if nothing == 0 { 1 } else { self.reached.len() as u32 };
        let mut total = BigInt::ZERO;
        for (sum, terms) in by_sum {
            let rate = self.total - sum;
            let size = terms[0].1.bits() + u64::from(most_wasted * (rate.ilog2() + 1));
            budget.products(most_wasted as usize * (terms.len() + 2), size, 64)?;
            budget.products(2, self.whole.bits(), size)?;
            // The sum over `m` wasted picks of `nothing^m / rate^(m + 1)`, by Horner's rule.
            let (mut numerator, mut denominator) = (BigInt::ZERO, BigInt::from(1u8));
            for wasted in (0..most_wasted).rev() {
                let in_time = |(arrivals, coefficient): &(u32, &BigInt)| {
                    Some(*coefficient * self.reached.get((arrivals + wasted) as usize)?)
                };
                numerator = numerator * nothing
                    + terms.iter().filter_map(in_time).sum::<BigInt>() * &denominator;
                denominator *= rate;
            }
            total += numerator * BigInt::from(self.whole.clone()) / denominator;
        }
        Ok(total.try_into().unwrap_or_default())
    }
}

/// Divides by `1 + y (u^weight - 1)`.
fn divide_out(series: &mut Series, weight: u128, budget: &mut Budget) -> OddsResult<()> {
    for power in 1..series.len() {
        let (lower, higher) = series.split_at_mut(power);
        add_terms(&mut higher[0], &lower[power - 1], 0, &1.into(), budget)?;
        add_terms(&mut higher[0], &lower[power - 1], weight, &(-1).into(), budget)?;
        higher[0].retain(|_, coefficient| coefficient.bits() != 0);
    }
    Ok(())
}

/// Multiplies by `1 + y q (u^weight - 1)` and by the denominator of `hit`, which is `1 - q`.
fn times_factor(
    series: &Series,
    weight: u128,
    hit: &Fraction,
    budget: &mut Budget,
) -> OddsResult<Series> {
    let (whole, miss) = (BigInt::from(hit.whole.clone()), BigInt::from(&hit.whole - &hit.part));
    let mut product: Series = vec![Terms::new(); series.len()];
    for (power, terms) in series.iter().enumerate() {
        add_terms(&mut product[power], terms, 0, &whole, budget)?;
        if let Some(next) = product.get_mut(power + 1) {
            add_terms(next, terms, weight, &miss, budget)?;
            add_terms(next, terms, 0, &-&miss, budget)?;
        }
    }
    Ok(product)
}
