//! The mean and variance of a value.

use std::hash::{Hash, Hasher};

use super::Summary;
use crate::amount::Outline;

/// An event's chance, and the value given that it happens. No sum of squares is kept, since the
/// variance would be lost in taking the square of a large mean from it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moments {
    chance: f64,
    mean: f64,
    pub(crate) variance: f64,
}

impl Moments {
    /// A stack that is not empty.
    pub(crate) fn of_stack(price: f64, quantity: &Outline) -> Self {
        let (mean, variance) = quantity.moments();
        Self { chance: 1.0, mean: price * mean, variance: price * price * variance }
    }

    fn bits(&self) -> [u64; 3] {
        // Adding 0 turns -0 into 0.
        [self.chance, self.mean, self.variance].map(|value| (value + 0.0).to_bits())
    }
}

/// By their bits, which is enough to find the rows that are alike.
impl PartialEq for Moments {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Moments {}

impl Hash for Moments {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.bits().hash(hasher);
    }
}

impl Summary for Moments {
    const WEIGHS: bool = true;

    fn empty() -> Self {
        Self { chance: 1.0, ..Self::default() }
    }

    fn add(&mut self, chance: f64, case: &Self) {
        let added = chance * case.chance;
        if added > 0.0 {
            let sum = self.chance + added;
            let (old, new, gap) = (self.chance / sum, added / sum, case.mean - self.mean);
            *self = Self {
                chance: sum,
                mean: if new < old { self.mean + new * gap } else { case.mean - old * gap },
                variance: old * self.variance + new * case.variance + old * new * gap * gap,
            };
        }
    }

    fn and(&self, other: &Self) -> Self {
        Self {
            chance: self.chance * other.chance,
            mean: self.mean + other.mean,
            variance: self.variance + other.variance,
        }
    }

    fn cost(&self) -> u64 {
        16
    }
}
