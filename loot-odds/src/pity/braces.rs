//! Items whose braces move a relevant counter.
//!
//! What such braces give depends on the counters, so they are no lot. They are stepped through
//! like any table, and the draws of a step there are the totals that the conditions ask about.

use num_bigint::BigUint;

use super::step::{Counts, Draws, End, Step};
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::numbers::Fraction;
use crate::ordered::Joint;
use crate::properties::{self, Conditions};

/// What counts in the tables beneath one pair of braces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Asked {
    /// The table of the braces themselves.
    pub(super) braces: NodeId,
    pub(super) conditions: Conditions,
}

/// The braces of a branch's item.
pub(super) struct Braces {
    pub(super) stage: usize,
    /// The chance of a stack that is not empty, without which they are not rolled.
    pub(super) rolled: Fraction,
    pub(super) owner: Owner,
}

/// What their totals decide.
pub(super) enum Owner {
    /// Whether a drop meets these conditions, and so draws the lot of its branch.
    Drop(Conditions),
    /// For which of these conditions a property of this name counts.
    Property(Key, Conditions),
    /// For which targets of a collection a drop counts, from the conditions of each in turn.
    #[cfg(feature = "questions")]
    Gain(Vec<Conditions>),
}

/// The chance of each list of totals that one row adds, given that it is drawn.
pub(super) struct Totals {
    cases: Vec<(Draws, Fraction)>,
    pub(super) exact: bool,
}

impl Totals {
    pub(super) fn of_row(
        analysis: &mut Analysis,
        asked: &Asked,
        id: NodeId,
        at: usize,
    ) -> OddsResult<Self> {
        properties::joint_of_row(analysis, asked.braces, (id, at), &asked.conditions).map(Self::of)
    }

    pub(super) fn of(joint: Joint) -> Self {
        // Rounded parts may not add up to their whole, which the moves of a chain must.
        let whole: BigUint = joint.cases.iter().map(|(_, part)| part).sum();
        let case = |(totals, part): (Vec<u32>, BigUint)| {
            (as_draws(totals.into_iter()), Fraction::new(part, whole.clone()).reduced())
        };
        Self { cases: joint.cases.into_iter().map(case).collect(), exact: joint.exact }
    }

    /// The same for an item, given that its stack is not empty, which has this chance.
    pub(super) fn given_a_stack(mut self, stack: &Fraction) -> Self {
        for (totals, chance) in &mut self.cases {
            if totals.is_empty() {
                *chance = (&*chance + stack).saturating_sub(&Fraction::one());
            }
            *chance = chance.checked_div(stack).unwrap_or_default();
        }
        self.cases.retain(|(_, chance)| !chance.is_zero());
        self
    }

    /// It adds to the totals for which `is_counted` holds, and leaves the counters at `counts`.
    pub(super) fn step(&self, counts: &Counts, is_counted: impl Fn(usize) -> bool) -> Step {
        let mut step = Step::default();
        for (totals, chance) in &self.cases {
            let counted = |(at, &total)| if is_counted(at) { total as u32 } else { 0 };
            let draws = as_draws(totals.iter().enumerate().map(counted));
            let sum = step.ends.entry(End { counts: counts.clone(), draws }).or_default();
            *sum = &*sum + chance;
        }
        step
    }
}

/// Totals that are all zero have no draws, like a step that has yet to give anything.
fn as_draws(totals: impl Iterator<Item = u32>) -> Draws {
    let draws: Draws = totals.map(|total| total as usize).collect();
    if draws.iter().all(|&total| total == 0) { Draws::new() } else { draws }
}

/// The `count` totals that these draws stand for.
pub(super) fn as_totals(draws: &Draws, count: usize) -> Vec<u32> {
    (0..count).map(|at| draws.get(at).map_or(0, |&total| total as u32)).collect()
}
