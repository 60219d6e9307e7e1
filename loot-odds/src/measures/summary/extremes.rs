//! The least and the most of each item.

use std::ops::RangeInclusive;

use super::Summary;
use crate::amount::Outline;
use crate::budget::Budget;
use crate::graph::Key;

/// The items that an event can give, sorted by key. `None` if it cannot happen.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extremes(Option<Vec<Total>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Total {
    item: Key,
    can_be_zero: bool,
    /// Apart from zero.
    least: u64,
    most: u64,
}

impl Extremes {
    pub(crate) fn of_stack(item: Key, quantity: &Outline) -> Self {
        let (least, most) = (quantity.least.into(), quantity.greatest.into());
        Self(Some(vec![Total { item, can_be_zero: false, least, most }]))
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = (Key, RangeInclusive<u64>)> {
        self.totals().iter().map(|total| (total.item, total.least..=total.most))
    }

    fn totals(&self) -> &[Total] {
        self.0.as_deref().unwrap_or_default()
    }

    /// The items of both, changed by `alone` if only one has them, and else by `both`.
    fn joined(
        &self,
        other: &Self,
        alone: impl Fn(&Total) -> Total,
        both: impl Fn(&Total, &Total) -> Total,
    ) -> Self {
        let mut totals = Vec::with_capacity(self.totals().len().max(other.totals().len()));
        let mut seconds = other.totals().iter().peekable();
        for first in self.totals() {
            while let Some(second) = seconds.next_if(|second| second.item < first.item) {
                totals.push(alone(second));
            }
            let second = seconds.next_if(|second| second.item == first.item);
            totals.push(second.map_or_else(|| alone(first), |second| both(first, second)));
        }
        totals.extend(seconds.map(alone));
        Self(Some(totals))
    }
}

impl Summary for Extremes {
    const WEIGHS: bool = false;

    fn empty() -> Self {
        Self(Some(Vec::new()))
    }

    fn add(&mut self, _: f64, case: &Self) {
        let either = |first: &Total, second: &Total| Total {
            item: first.item,
            can_be_zero: first.can_be_zero || second.can_be_zero,
            least: first.least.min(second.least),
            most: first.most.max(second.most),
        };
        if self.0.is_none() {
            self.clone_from(case);
        } else if case.0.is_some() {
            *self = self.joined(case, |total| Total { can_be_zero: true, ..*total }, either);
        }
    }

    fn and(&self, other: &Self) -> Self {
        let sum = |first: &Total, second: &Total| Total {
            item: first.item,
            can_be_zero: first.can_be_zero && second.can_be_zero,
            least: match (first.can_be_zero, second.can_be_zero) {
                (true, true) => first.least.min(second.least),
                (true, false) => second.least,
                (false, true) => first.least,
                (false, false) => first.least.saturating_add(second.least),
            },
            most: first.most.saturating_add(second.most),
        };
        self.joined(other, |total| *total, sum)
    }

    fn cost(&self) -> u64 {
        Budget::OVERHEAD + 4 * self.totals().len() as u64
    }
}
