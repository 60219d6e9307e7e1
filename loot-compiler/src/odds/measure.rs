//! The three things that are measured of a target.

use super::error::OddsResult;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    /// Of at least one.
    Chance,
    Quantity,
    Stacks,
}

/// One value for each [`Measure`].
#[derive(Clone, Debug, Default)]
pub(super) struct Measures<T> {
    pub(super) chance: T,
    pub(super) quantity: T,
    pub(super) stacks: T,
}

impl<T> Measures<T> {
    pub(super) fn try_each(mut find: impl FnMut(Measure) -> OddsResult<T>) -> OddsResult<Self> {
        Ok(Self {
            chance: find(Measure::Chance)?,
            quantity: find(Measure::Quantity)?,
            stacks: find(Measure::Stacks)?,
        })
    }

    pub(super) fn get(&self, measure: Measure) -> &T {
        match measure {
            Measure::Chance => &self.chance,
            Measure::Quantity => &self.quantity,
            Measure::Stacks => &self.stacks,
        }
    }

    pub(super) fn all(&self, holds: impl Fn(&T) -> bool) -> bool {
        holds(&self.chance) && holds(&self.quantity) && holds(&self.stacks)
    }

    pub(super) fn map<U>(&self, change: impl Fn(&T) -> U) -> Measures<U> {
        self.zip(self, |value, _| change(value))
    }

    pub(super) fn zip<U>(&self, other: &Self, join: impl Fn(&T, &T) -> U) -> Measures<U> {
        Measures {
            chance: join(&self.chance, &other.chance),
            quantity: join(&self.quantity, &other.quantity),
            stacks: join(&self.stacks, &other.stacks),
        }
    }
}
