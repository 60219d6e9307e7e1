//! The pity settings of an entry.

use super::{Chance, Formula, Node, Object};

/// A rule by which the chance of an [`Entry`](super::Entry) grows with each miss (feature `load`).
///
/// ```
/// use loot_table::{Entry, Pity};
///
/// let five_star = Entry::item("FiveStar").chance(0.006).pity(Pity::new().ramp(74, 0.06).by(90));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Pity(pub(super) Object);

impl Pity {
    /// A rule with no settings yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this roll certain.
    pub fn by(self, roll: impl Formula) -> Self {
        Self(self.0.with("by", roll.node()))
    }

    /// Adds `step` to the chance with each roll, starting at the roll `from`.
    pub fn ramp(self, from: impl Formula, step: impl Chance) -> Self {
        Self(self.0.with("from", from.node()).with("step", step.odds()))
    }

    /// Keeps the written rate in the long run, and cuts streaks.
    pub fn steady(self) -> Self {
        Self(self.0.with("steady", Node::Bool(true)))
    }

    /// Adds a sibling entry that also resets the counter.
    pub fn reset_by(self, sibling: impl AsRef<str>) -> Self {
        Self(self.0.with_element("reset_by", Node::text(sibling)))
    }

    /// Adds a sibling entry that keeps its odds, and that also keeps the promise.
    pub fn or_better(self, sibling: impl AsRef<str>) -> Self {
        Self(self.0.with_element("or_better", Node::text(sibling)))
    }

    /// Shares the counter with the entries of other tables that give this name.
    pub fn counter(self, name: impl AsRef<str>) -> Self {
        Self(self.0.with("counter", Node::text(name)))
    }
}
