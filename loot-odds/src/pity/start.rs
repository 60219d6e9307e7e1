//! The counts from which a player goes on.

use std::collections::BTreeMap;

use loot_runtime::handle::{Source, Table};
use loot_runtime::pity::PityState;

use super::relevance::{LONG_STREAK, Relevance};
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::graph::Graph;
use crate::text::quoted;

/// The misses on each counter of a table, or `None` for one that the player's state lacks.
#[derive(Clone, Debug)]
pub(crate) struct Start(BTreeMap<&'static str, Option<u32>>);

/// The names of the counters that a roll of a table can move, whatever its arguments.
pub fn counters<I>(table: Table<'_, I>) -> Vec<&'static str> {
    let (Source { plan, .. }, index) = Source::of(table);
    plan.iter(plan.table(index).counters).map(|number| plan.counter_name(number)).collect()
}

impl Start {
    pub(crate) fn of<I>(table: Table<'_, I>, state: &(impl PityState + ?Sized)) -> Self {
        Self(counters(table).into_iter().map(|name| (name, state.misses(name))).collect())
    }

    /// Makes these counts the first state of a chain.
    pub(super) fn apply(&self, relevance: &mut Relevance, graph: &Graph<'_>) -> OddsResult<()> {
        for slot in &mut relevance.slots {
            let name = graph.lasting_name(slot.counter);
            let misses = self.0.get(name).copied().flatten().ok_or_else(|| {
                let message = format!(
                    "these odds need the pity counter {}, which this state lacks: start from the \
                     table's own state or a `PityMap`",
                    quoted(name)
                );
                OddsError::new(OddsErrorKind::Argument, message)
            })?;
            // Such a limit may only be where streaks from 0 become too rare to matter.
            if slot.limit >= LONG_STREAK {
                slot.limit = slot.limit.saturating_add(misses);
            }
            slot.start = misses.min(slot.limit);
        }
        Ok(())
    }
}
