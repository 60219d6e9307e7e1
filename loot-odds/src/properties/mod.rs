//! Conditions on the properties of one stack.
//!
//! Braces are rolled apart from all else, so conditions only multiply a row's figures by the chance
//! that its braces meet them. Where pity bears on that chance, `pity` follows the braces.

mod names;
mod totals;

use std::sync::Arc;

use loot_runtime::plan::Op;

pub(super) use self::names::{owner_of, resolve, spelled};
pub(super) use self::totals::{ceilings, joint, joint_of_row};
use super::analysis::Analysis;
use super::budget::Task;
use super::error::OddsResult;
use super::graph::{Key, NodeId};
use super::item_figures::ItemFigures;
use super::matcher::Matcher;
use crate::numbers::Fraction;

/// What a target asks of the total quantity of one name among a stack's own properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Condition {
    name: Key,
    comparison: Op,
    bound: u64,
    /// Only the properties whose own properties meet these count.
    inner: Conditions,
}

/// Conditions that all hold on one stack.
pub(super) type Conditions = Arc<[Condition]>;

impl Condition {
    /// The properties that count towards it.
    pub(super) fn matcher(&self) -> Matcher {
        Matcher::With(Box::new(Matcher::Item(self.name)), Arc::clone(&self.inner))
    }

    fn holds(&self, total: u32) -> bool {
        self.comparison.apply(u64::from(total).cmp(&self.bound) as i64, 0) == 1
    }
}

/// Whether each condition holds of the total beside it.
pub(super) fn all_hold(conditions: &[Condition], totals: &[u32]) -> bool {
    conditions.iter().zip(totals).all(|(condition, &total)| condition.holds(total))
}

/// Whether each set of conditions holds, given the totals of all the sets in turn.
#[cfg(feature = "questions")]
pub(super) fn each_holds(sets: &[Conditions], mut totals: &[u32]) -> Vec<bool> {
    let holds = |conditions: &Conditions| {
        let its_own;
        (its_own, totals) = totals.split_at(conditions.len());
        all_hold(conditions, its_own)
    };
    sets.iter().map(holds).collect()
}

/// What these conditions ask of the own properties of a property called `name`, all together.
pub(super) fn asked_of(conditions: &[Condition], name: Key) -> Conditions {
    let named = conditions.iter().filter(|condition| condition.name == name);
    named.flat_map(|condition| condition.inner.to_vec()).collect()
}

/// For each condition, whether it counts a property called `name`, given the totals of what is
/// [`asked_of`] that.
pub(super) fn counted_by(conditions: &[Condition], name: Key, mut totals: &[u32]) -> Vec<bool> {
    let counts = |condition: &Condition| {
        condition.name == name && {
            let its_own;
            (its_own, totals) = totals.split_at(condition.inner.len());
            all_hold(&condition.inner, its_own)
        }
    };
    conditions.iter().map(counts).collect()
}

/// The same conditions, asking nothing of the properties' own properties.
pub(super) fn outermost(conditions: &[Condition]) -> Conditions {
    conditions.iter().map(|it| Condition { inner: Conditions::default(), ..*it }).collect()
}

/// The chance, under key 0, that a stack with these braces meets the conditions.
pub(super) fn chance(
    analysis: &mut Analysis,
    braces: Option<NodeId>,
    conditions: &Conditions,
) -> OddsResult<Arc<ItemFigures>> {
    let identity = (braces, Arc::clone(conditions));
    if let Some(known) = analysis.conditions_met.get(&identity) {
        return Ok(Arc::clone(known));
    }
    let outer = analysis.budget.turn_to(Task::Properties);
    let joint = joint(analysis, braces, conditions)?;
    analysis.budget.turn_to(outer);
    let met = joint.cases.iter().filter(|(totals, _)| all_hold(conditions, totals));
    let part: num_bigint::BigUint = met.map(|(_, part)| part).sum();
    let chance = ItemFigures::single(0, Fraction::new(part, joint.whole).reduced());
    let mut chance = ItemFigures { exact: joint.exact, ..chance };
    chance.limit_to_one();
    Ok(Arc::clone(analysis.conditions_met.entry(identity).or_insert(Arc::new(chance))))
}
