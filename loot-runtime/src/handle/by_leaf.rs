//! A filter that knows items only by where they are written, for the odds.

use super::error::Fault;
use super::filter::{Filter, Keep};
use super::verdicts::Verdicts;
use super::{RollError, Scope, Source};
use crate::pick::Share;
use crate::plan::{ALWAYS_KEPT, PlanId};

/// A filter for items of any type.
#[derive(Clone, Copy)]
pub struct LeafFilter<'a> {
    /// Takes the plan of an item, and the id of its name there.
    pub keeps: &'a (dyn Fn(PlanId, u32) -> bool + Sync),
    /// See [`Roll::rescale`](super::Roll::rescale).
    pub rescales: bool,
}

impl<I> Keep<I> for LeafFilter<'_> {
    fn keeps_witness(&self, source: &Source<'_, I>, witness: u32) -> bool {
        match source.plan.names.get(witness as usize) {
            Some(_) => (self.keeps)(source.plan.id(), witness),
            None => witness == ALWAYS_KEPT,
        }
    }
}

impl LeafFilter<'_> {
    /// Calls `each` with the position of every row that it takes out of a table.
    ///
    /// # Errors
    ///
    /// If it passes the work limit of a roll.
    pub fn each_refused(
        &self,
        scope: &Scope<'_, &'static str>,
        table: u32,
        with_pity: bool,
        each: &mut dyn FnMut(usize),
    ) -> Result<(), RollError> {
        let (plan, pick) = (&scope.source.plan, scope.pick(table));
        let is_within_limit = Verdicts::lend(plan, |verdicts| {
            let filter = Filter { keep: self, with_pity, rescales: self.rescales, verdicts };
            for (at, row) in pick.rows().enumerate() {
                let written = pick.written(row);
                if written != Share::Out && filter.adjust(scope, row, written) == Share::Out {
                    each(at);
                }
            }
        });
        match is_within_limit {
            true => Ok(()),
            false => Err(RollError::new(plan.name(pick.table.name()), "", Fault::FilterWork)),
        }
    }
}
