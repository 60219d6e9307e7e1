//! Unique picks among weights, of which only a few groups matter.
//!
//! The others only use up picks. A race gives the chance that any of a set of groups is picked, and
//! inclusion-exclusion turns those into the chance that just that set is.

use std::rc::Rc;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use super::figures::Value;
use super::ordered::{ByStacks, Capacity, Event, Tracker};
use super::race;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::Key;
use crate::item_figures::{EXACT_BITS, ItemFigures, ROUNDED_BITS};
use crate::pool::{Group, Pool};
use crate::statistic::Statistic;

/// The work doubles with each.
const MOST_GROUPS: usize = 6;

type Picked<E> = Rc<ByStacks<E>>;

/// The event of the picks, and whether their chances are exact. `None` if there is a cap around them,
/// if not all the rows are weights, or if too many groups matter.
pub(crate) fn event<E: Event>(
    pool: &Pool<Picked<E>>,
    picks: &Distribution,
    capacity: Capacity,
    tracker: &mut impl Tracker<Event = E>,
    budget: &mut Budget,
) -> OddsResult<Option<(E, bool)>> {
    let Some(groups) = pool.weights().filter(|_| capacity == Capacity::Unlimited) else {
        return Ok(None);
    };
    let matters = |group: &&Group<'_, Picked<E>>| group.rows.iter().any(|(_, it)| !it.is_blank());
    let (few, others): (Vec<_>, Vec<_>) = groups.iter().partition(matters);
    if few.len() > MOST_GROUPS || few.iter().any(|group| group.stays) {
        return Ok(None);
    }
    // A set has a bit for each of the few, and is the key of the chance that any of it is picked.
    let all: Key = (1 << few.len()) - 1;
    let sets_with = |bit: usize| {
        let parts = (1..=all).filter(|set| set >> bit & 1 == 1).map(|set| (set, 1u8.into()));
        Some(Arc::new(ItemFigures { parts: parts.collect(), ..ItemFigures::default() }))
    };
    let values: Vec<Value> = (0..few.len()).map(sets_with).collect();
    let runners = few.iter().chain(&others).enumerate().map(|(at, group)| Group {
        weight: group.weight,
        stays: group.stays,
        rows: vec![(group.weight.into(), values.get(at).unwrap_or(&None))],
    });
    let runners: Vec<_> = runners.collect();
    let precision = race::Precision { exact_bits: EXACT_BITS, allows_floats: false };
    let any = race::figures(&runners, picks, Statistic::Chance, precision, budget)?;

    let none_outside = |set: Key| BigInt::from(&any.whole - any.get(all ^ set).part);
    let mut parts: Vec<_> = (0..=all).map(none_outside).collect();
    let impossible = E::mix(&[], &1u8.into(), budget)?;
    let mut events = vec![E::blank()];
    for (bit, group) in few.iter().enumerate() {
        for set in (0..parts.len()).filter(|set| set >> bit & 1 == 1) {
            parts[set] = &parts[set] - &parts[set ^ 1 << bit];
        }
        let rows = group.rows.iter().map(|(weight, value)| (weight, &***value)).collect();
        let picked = ByStacks::one_of(rows, &group.weight.into(), budget)?.merged(budget)?;
        for set in 0..events.len() {
            events.push(match set.count_ones() < picks.greatest() {
                true => tracker.both(&events[set], &picked, budget)?,
                false => impossible.clone(),
            });
        }
    }
    // Rounding leaves a trace of the sets that cannot be picked.
    let trace = if any.exact { BigUint::ZERO } else { &any.whole >> ROUNDED_BITS };
    let parts = parts.iter().map(|part| part.to_biguint().filter(|part| *part > trace));
    let parts: Vec<_> = parts.map(Option::unwrap_or_default).collect();
    let event = E::mix(&Vec::from_iter(parts.iter().zip(&events)), &any.whole, budget)?;
    Ok(Some((event, any.exact)))
}
