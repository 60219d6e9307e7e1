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
use super::float_race;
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
pub(super) struct Contributor<'a> {
    /// Its position among the groups.
    pub(super) at: usize,
    group: &'a Group<'a, Value>,
    /// Its chance of a hit once it is picked.
    pub(super) chance: Fraction,
}

/// What is done with figures that are long to work out.
#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// They are rounded if their denominator would be longer.
    pub(super) exact_bits: u64,
    /// Whether floats may stand in for rounded figures. Their differences would lose too much.
    pub(super) allows_floats: bool,
}

/// The terms, times the distinct weights, past which floats are quicker than rounding.
const FLOATS_FROM: usize = 500_000;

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

pub(super) fn figures(
    groups: &[Group<'_, Value>],
    picks: &Distribution,
    statistic: Statistic,
    precision: Precision,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    let mut values = groups.iter().flat_map(|group| &group.rows).map(|(_, value)| value);
    if picks.greatest() == 0 || values.all(|value| value.is_none()) {
        return Ok(ItemFigures::default());
    }
    let race = Race::new(groups, picks, precision, budget)?;

    // A mean adds up over groups. So does the chance of an item that only one group gives.
    let mut contributors: HashMap<Key, Vec<Contributor<'_>>> = HashMap::new();
    let mut by_group = Vec::new();
    for (at, group) in groups.iter().enumerate() {
        let terms = group.rows.iter().filter_map(|(weight, it)| Some((weight, it.as_deref()?)));
        let figures = ItemFigures::mix(&terms.collect::<Vec<_>>(), &group.weight.into(), budget)?;
        if statistic == Statistic::Chance {
            figures.parts.iter().for_each(|(key, _)| {
                contributors.entry(*key).or_default().push(Contributor {
                    at,
                    group,
                    chance: figures.get(*key),
                })
            });
        }
        by_group.push((group, figures));
    }
    contributors.retain(|_, contributors| contributors.len() > 1);
    let exact = race.as_ref().is_some_and(|race| race.exact)
        && by_group.iter().all(|(_, figures)| figures.exact);

    // Each term is some figures, and the list of contributors whose hit multiplies them.
    let (mut lists, mut of_class, mut terms) = (Vec::new(), HashMap::new(), Vec::new());
    for (at, (group, mut figures)) in by_group.into_iter().enumerate() {
        figures.parts.retain(|(key, _)| !contributors.contains_key(key));
        if !figures.parts.is_empty() {
            let list = *of_class.entry((group.weight, group.stays)).or_insert_with(|| {
                lists.push(vec![Contributor { at, group, chance: Fraction::one() }]);
                lists.len() - 1
            });
            terms.push((list, figures));
        }
    }
    for (key, list) in BTreeMap::from_iter(contributors) {
        terms.push((lists.len(), ItemFigures::single(key, Fraction::one())));
        lists.push(list);
    }
    let (hits, divisor): (Vec<_>, _) = match race {
        Some(race) => {
            let hits = lists.iter().map(|list| race.hit(list, budget));
            (hits.collect::<OddsResult<_>>()?, &race.whole * picks.whole())
        }
        None => {
            let whole = BigUint::from(1u8) << ROUNDED_BITS;
            let hit = |hit: f64| {
                let Fraction { part, whole } = Fraction::of_float(hit);
                Fraction::new((part << ROUNDED_BITS) / whole + 1u8, 1u8)
            };
            (float_race::hits(groups, &lists, picks, budget)?.into_iter().map(hit).collect(), whole)
        }
    };
    terms.iter_mut().for_each(|(list, figures)| figures.whole *= &hits[*list].whole);
    let terms: Vec<_> = terms.iter().map(|(list, figures)| (&hits[*list].part, figures)).collect();
    let figures = ItemFigures::mix(&terms, &divisor, budget)?;
    let mut figures = ItemFigures { exact: exact && figures.exact, ..figures };
    if statistic == Statistic::Chance {
        figures.limit_to_one();
    }
    Ok(figures)
}

impl Race {
    /// `None` if floats are to be used.
    fn new(
        groups: &[Group<'_, Value>],
        picks: &Distribution,
        Precision { exact_bits, allows_floats }: Precision,
        budget: &mut Budget,
    ) -> OddsResult<Option<Self>> {
        let mut weights: Vec<_> =
            groups.iter().filter(|it| !it.stays).map(|it| it.weight).collect();
        weights.sort_unstable();
        let runners = weights.len();
        let length = (picks.greatest() as usize).min(runners + 1);

        let total = groups.iter().map(|group| group.weight).sum();
        let nothing = total - weights.iter().sum::<u128>();
        let denominator = |sets: &Series, budget: &mut Budget| {
            let (mut whole, mut seen) = (BigUint::from(1u8), HashSet::new());
            for (sums, size) in sets.iter().zip(0..) {
                // Each further pick can be wasted while this set is out.
                let power = if nothing == 0 { 1 } else { picks.greatest() - size };
                for &sum in sums.keys().filter(|&&sum| sum < total && seen.insert(sum)) {
                    let factor = BigUint::from(total - sum).pow(power);
                    budget.products(2, whole.bits(), factor.bits())?;
                    whole = lcm(&whole, &factor);
                    if whole.bits() > exact_bits {
                        return Ok(None);
                    }
                }
            }
            OddsResult::Ok(Some(whole))
        };
        let classes = || weights.chunk_by(|one, other| one == other);
        let mut check_at =
            if allows_floats { FLOATS_FROM / classes().count().max(1) } else { usize::MAX };

        // First count the sets of each size and weight sum, a whole class of equal weights at a time.
        let mut sets: Series = vec![Terms::new(); length];
        sets[0].insert(0, 1u8.into());
        for class in classes() {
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
            let terms: usize = sets.iter().map(Terms::len).sum();
            if terms > check_at {
                if denominator(&sets, budget)?.is_none() {
                    return Ok(None);
                }
                check_at = 2 * terms;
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

        let reached = (0..picks.greatest()).map(|made| picks.weight_above(made).into()).collect();
        let (whole, exact) = match denominator(&sets, budget)? {
            Some(whole) => (whole, true),
            None => (BigUint::from(1u8) << (2 * ROUNDED_BITS), false),
        };
        Ok(Some(Self { reached, total, nothing, product, whole, exact }))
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
        for Contributor { group, chance, .. } in contributors {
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
