use super::Figure;
use super::pity::Survival;
use crate::numbers::Fraction;

/// How many rolls a target takes to drop.
#[derive(Clone, Debug)]
pub struct Wait {
    mean: Option<Figure>,
    survival: Survival,
}

impl Wait {
    pub(super) fn new(chance: &Figure, survival: Survival) -> Self {
        let mean = match chance.exact() {
            Some(chance) => Fraction::one().checked_div(chance).map(|mean| Figure::new(mean, true)),
            None => {
                Some(1.0 / chance.to_f64()).filter(|mean| mean.is_finite()).map(Figure::approximate)
            }
        };
        Self { mean, survival }
    }

    /// The mean number of rolls from one drop to the next in the long run, or `None` if it never drops.
    pub fn mean(&self) -> Option<&Figure> {
        self.mean.as_ref()
    }

    /// The most rolls that a drop can ever take, or `None` if there is no guarantee. The
    /// guarantee of a `steady` entry is only given up to 20,000 rolls.
    pub fn worst_case(&self) -> Option<u64> {
        self.survival.worst_case
    }

    /// The chance of at least one drop within this many rolls, starting from a fresh pity state.
    pub fn chance_within(&self, rolls: u64) -> f64 {
        self.survival.chance_within(rolls)
    }

    /// The fewest rolls from a fresh pity state that give at least one drop with this chance,
    /// such as 0.9, or `None` if no number does.
    pub fn rolls_for(&self, chance: f64) -> Option<u64> {
        self.survival.rolls_for(chance)
    }
}
