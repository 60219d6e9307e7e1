//! Conditions on the properties of one stack.
//!
//! Braces are rolled apart from all else, so conditions only multiply a row's figures by the chance
//! that its braces meet them.

mod names;
mod pity;
mod totals;

use std::sync::Arc;

use loot_runtime::plan::Op;

pub(super) use self::names::{owner_of, resolve, spelled};
pub(super) use self::pity::{refuse_moved_counters, refuse_pity_on_conditions};
use super::analysis::Analysis;
use super::budget::Task;
use super::error::OddsResult;
use super::graph::{Key, NodeId};
use super::item_figures::ItemFigures;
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
    fn holds(&self, total: u32) -> bool {
        self.comparison.apply(u64::from(total).cmp(&self.bound) as i64, 0) == 1
    }
}

/// Whether each condition holds of the total beside it.
fn all_hold(conditions: &[Condition], totals: &[u32]) -> bool {
    conditions.iter().zip(totals).all(|(condition, &total)| condition.holds(total))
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
    let joint = totals::joint(analysis, braces, conditions)?;
    analysis.budget.turn_to(outer);
    let met = joint.cases.iter().filter(|(totals, _)| all_hold(conditions, totals));
    let part: num_bigint::BigUint = met.map(|(_, part)| part).sum();
    let chance = ItemFigures::single(0, Fraction::new(part, joint.whole).reduced());
    let mut chance = ItemFigures { exact: joint.exact, ..chance };
    chance.limit_to_one();
    Ok(Arc::clone(analysis.conditions_met.entry(identity).or_insert(Arc::new(chance))))
}
