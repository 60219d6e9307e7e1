//! The three things that are measured of a target.

use crate::error::OddsResult;

/// What is measured of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Statistic {
    /// Of at least one.
    Chance,
    /// The mean quantity.
    Quantity,
    /// The mean number of stacks.
    Stacks,
}

/// One value for each [`Statistic`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Statistics<T> {
    pub(crate) chance: T,
    pub(crate) quantity: T,
    pub(crate) stacks: T,
}

impl<T> Statistics<T> {
    pub(crate) fn try_each(mut find: impl FnMut(Statistic) -> OddsResult<T>) -> OddsResult<Self> {
        Ok(Self {
            chance: find(Statistic::Chance)?,
            quantity: find(Statistic::Quantity)?,
            stacks: find(Statistic::Stacks)?,
        })
    }

    pub(crate) fn get(&self, statistic: Statistic) -> &T {
        match statistic {
            Statistic::Chance => &self.chance,
            Statistic::Quantity => &self.quantity,
            Statistic::Stacks => &self.stacks,
        }
    }

    pub(crate) fn all(&self, holds: impl Fn(&T) -> bool) -> bool {
        holds(&self.chance) && holds(&self.quantity) && holds(&self.stacks)
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Statistics<U> {
        self.zip(self, |value, _| change(value))
    }

    pub(crate) fn zip<U>(&self, other: &Self, join: impl Fn(&T, &T) -> U) -> Statistics<U> {
        Statistics {
            chance: join(&self.chance, &other.chance),
            quantity: join(&self.quantity, &other.quantity),
            stacks: join(&self.stacks, &other.stacks),
        }
    }
}
