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
pub struct Pity {
    settings: Object,
    /// The settings hold only one ramp.
    further_ramps: Vec<Object>,
}

impl Pity {
    /// A rule with no settings yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this roll certain.
    pub fn by(self, roll: impl Formula) -> Self {
        Self { settings: self.settings.with("by", roll.node()), ..self }
    }

    /// Adds `step` to the chance with each roll, starting at the roll `from`. Each call adds a ramp.
    pub fn ramp(mut self, from: impl Formula, step: impl Chance) -> Self {
        let with_ramp = |rule: Object| rule.with("from", from.node()).with("step", step.odds());
        if self.settings.0.iter().any(|(key, _)| key == "from") {
            self.further_ramps.push(with_ramp(Object::default()));
        } else {
            self.settings = with_ramp(self.settings);
        }
        self
    }

    /// Keeps the written rate in the long run, and cuts streaks.
    pub fn steady(self) -> Self {
        Self { settings: self.settings.with("steady", Node::Bool(true)), ..self }
    }

    /// Adds a sibling entry that also resets the counter.
    pub fn reset_by(self, sibling: impl AsRef<str>) -> Self {
        Self { settings: self.settings.with_element("reset_by", Node::text(sibling)), ..self }
    }

    /// Adds a sibling entry that keeps its odds, and that also keeps the promise.
    pub fn or_better(self, sibling: impl AsRef<str>) -> Self {
        Self { settings: self.settings.with_element("or_better", Node::text(sibling)), ..self }
    }

    /// Shares the counter with the entries of other tables that give this name. A blank name is
    /// an error when the tables are built.
    pub fn counter(self, name: impl AsRef<str>) -> Self {
        // A game's row with no counter often holds `""`, and all such rows would share it.
        let name = match name.as_ref().trim().is_empty() {
            true => {
                Node::Fault("a counter needs a name: to share none, leave out `counter`".into())
            }
            false => Node::text(name),
        };
        Self { settings: self.settings.with("counter", name), ..self }
    }

    /// The objects that JSON would list under `pity`.
    pub(super) fn nodes(self) -> impl Iterator<Item = Node> {
        [self.settings].into_iter().chain(self.further_ramps).map(Node::Object)
    }
}
