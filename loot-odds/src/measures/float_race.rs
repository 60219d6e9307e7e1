//! The race of `race` in floats, for weights with too many distinct sums.
//!
//! At any moment each group has arrived or not, whatever the others did. What remains is an integral
//! over the moment of the first hit, whose terms are all positive, so small chances keep their digits.

use super::figures::Value;
use super::race::Contributor;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::numbers::ratio;
use crate::pool::Group;

/// Chances by a number of arrivals.
type Series = Vec<f64>;

/// The chance of a hit from each list of contributors, which are in the order of `groups`.
pub(super) fn hits(
    groups: &[Group<'_, Value>],
    lists: &[Vec<Contributor<'_>>],
    picks: &Distribution,
    budget: &mut Budget,
) -> OddsResult<Vec<f64>> {
    let whole = picks.whole();
    let reached: Series =
        (0..picks.greatest()).map(|made| ratio(&picks.weight_above(made), &whole)).collect();
    let length = reached.len();
    let chances = |list: &Vec<Contributor<'_>>| {
        let mut chances = vec![0.0; list[list.len() - 1].at + 1 - list[0].at];
        list.iter().for_each(|it| chances[it.at - list[0].at] = it.chance.to_f64());
        (list[0].at, chances)
    };
    let spans: usize = lists.iter().map(|list| list[list.len() - 1].at + 1 - list[0].at).sum();
    let (step, times) = times(groups.iter().map(|group| group.weight as f64), length);
    let times: Vec<_> = times.collect();
    let each = (spans + groups.len()) * (100 + 8 * length) + (lists.len() + 4) * length * length;
    budget.spend((each as u64).saturating_mul(times.len() as u64))?;

    let (lists, mut hits) = (Vec::from_iter(lists.iter().map(chances)), vec![0.0; lists.len()]);
    for time in times {
        // The arrivals among the groups before each, and among those from it on.
        let (mut before, mut after) = (vec![vec![1.0]], vec![vec![1.0]]);
        for (at, (first, last)) in groups.iter().zip(groups.iter().rev()).enumerate() {
            before.push(product(&before[at], &misses(first, 0.0, time, length), length));
            after.push(product(&after[at], &misses(last, 0.0, time, length), length));
        }
        for ((start, chances), hit) in lists.iter().zip(&mut hits) {
            let (mut no_hit, mut first_hit) = (before[*start].clone(), vec![0.0; length]);
            for (group, &chance) in groups[*start..].iter().zip(chances) {
                let misses = misses(group, chance, time, length);
                // A group that is taken out can hit only if it has not come yet.
                let hits_now =
                    product(&no_hit, if group.stays { &misses } else { &misses[..1] }, length);
                first_hit = product(&first_hit, &misses, length);
                for (sum, term) in first_hit.iter_mut().zip(hits_now) {
                    *sum += term * chance * group.weight as f64;
                }
                no_hit = product(&no_hit, &misses, length);
            }
            let all = product(&first_hit, &after[groups.len() - start - chances.len()], length);
            *hit += time * step * all.iter().zip(&reached).map(|(a, b)| a * b).sum::<f64>();
        }
    }
    Ok(hits)
}

/// That a group, which hits with this chance, has arrived so many times by `time` and never hit.
fn misses(group: &Group<'_, Value>, chance: f64, time: f64, length: usize) -> Series {
    let mean = group.weight as f64 * time;
    if !group.stays {
        return vec![(-mean).exp(), -(-mean).exp_m1() * (1.0 - chance)];
    }
    let mut logarithm = -mean;
    let term = |count: usize| {
        let term = logarithm.exp();
        logarithm += (mean * (1.0 - chance) / count as f64).ln();
        term
    };
    (1..=length).map(term).collect()
}

fn product(left: &[f64], right: &[f64], length: usize) -> Series {
    let mut product = vec![0.0; length];
    for (shift, factor) in right.iter().enumerate().take(length) {
        product[shift..].iter_mut().zip(left).for_each(|(sum, term)| *sum += term * factor);
    }
    product
}

/// The moments at which to look at a race, and the step between their logarithms.
///
/// On that scale the chance of a last pick is a smooth hump, no narrower than `1 / √picks`, whose
/// sum at even steps is its integral to a float's precision. Under e^-36 of it lies outside them.
pub(super) fn times(
    weights: impl Iterator<Item = f64> + Clone,
    picks: usize,
) -> (f64, impl Iterator<Item = f64>) {
    let (picks, lightest) = (picks as f64, weights.clone().fold(f64::MAX, f64::min));
    let (first, last) = (-36.0 - weights.sum::<f64>().ln(), (50.0 + 3.0 * picks) / lightest);
    let step = 0.3 / picks.max(2.0).sqrt();
    let times = (0u32..).map(move |at| (first + step * f64::from(at)).exp());
    (step, times.take_while(move |&time| time <= last))
}
