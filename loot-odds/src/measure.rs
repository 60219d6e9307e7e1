//! The three things that are measured of a target.

use crate::error::OddsResult;

/// What is measured of a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// Of at least one.
    Chance,
    /// The mean quantity.
    Quantity,
    /// The mean number of stacks.
    Stacks,
}

/// One value for each [`Measure`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Measures<T> {
    pub(crate) chance: T,
    pub(crate) quantity: T,
    pub(crate) stacks: T,
}

impl<T> Measures<T> {
    pub(crate) fn try_each(mut find: impl FnMut(Measure) -> OddsResult<T>) -> OddsResult<Self> {
        Ok(Self {
            chance: find(Measure::Chance)?,
            quantity: find(Measure::Quantity)?,
            stacks: find(Measure::Stacks)?,
        })
    }

    pub(crate) fn get(&self, measure: Measure) -> &T {
        match measure {
            Measure::Chance => &self.chance,
            Measure::Quantity => &self.quantity,
            Measure::Stacks => &self.stacks,
        }
    }

    pub(crate) fn all(&self, holds: impl Fn(&T) -> bool) -> bool {
        holds(&self.chance) && holds(&self.quantity) && holds(&self.stacks)
    }

    pub(crate) fn map<U>(&self, change: impl Fn(&T) -> U) -> Measures<U> {
        self.zip(self, |value, _| change(value))
    }

    pub(crate) fn zip<U>(&self, other: &Self, join: impl Fn(&T, &T) -> U) -> Measures<U> {
        Measures {
            chance: join(&self.chance, &other.chance),
            quantity: join(&self.quantity, &other.quantity),
            stacks: join(&self.stacks, &other.stacks),
        }
    }
}
