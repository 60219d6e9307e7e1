//! The joint odds of the total quantities of several targets in one roll.
//!
//! Conditions on properties ask this of an item's braces, and a collection asks it of a table.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::rc::Rc;
use std::sync::Arc;

use num_bigint::BigUint;

use super::hits::BLANK;
use super::lists::{CASE_STEPS, Joint, Lists};
use super::ordered::{ByStacks, Capacity, Ordered, Tracker};
use super::subsets;
use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::conditions::{self, Condition};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{NodeId, Part, Row, Stack};
use crate::item_figures::ItemFigures;
use crate::matcher::Targets;
use crate::numbers::Fraction;
use crate::pool::Pool;

/// Some targets, and how finely their totals are told apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Totals {
    pub(crate) targets: Targets,
    /// For each target. A stack of less than the start is as good as none, and a total past the end
    /// is as good as the end.
    pub(crate) spans: Arc<[RangeInclusive<u32>]>,
}

impl Totals {
    /// The totals that conditions ask about in a roll of these braces.
    pub(crate) fn of_conditions(
        analysis: &mut Analysis<'_>,
        braces: NodeId,
        conditions: &[Condition],
    ) -> OddsResult<Self> {
        let (mut targets, mut spans) = (Vec::new(), Vec::new());
        for condition in conditions {
            let (target, (floor, ceiling)) = (Some(condition.matcher()), condition.thresholds());
            // If nothing can be added to a small stack, a wide range of them needs no listing.
            let is_single = analysis.most(braces, &Targets(Arc::new([target.clone()])))?.hits <= 1;
            spans.push(if is_single { floor } else { 0 }..=ceiling);
            targets.push(target);
        }
        Ok(Self { targets: Targets(targets.into()), spans: spans.into() })
    }

    /// The same totals, of other targets.
    pub(crate) fn of(&self, targets: Targets) -> Self {
        Self { targets, spans: Arc::clone(&self.spans) }
    }

    pub(crate) fn ceilings(&self) -> Vec<u32> {
        self.spans.iter().map(|span| *span.end()).collect()
    }

    /// Their odds in one roll of a table, or of a part of it, at the written odds.
    pub(crate) fn joint(
        &self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        part: Option<Part>,
    ) -> OddsResult<Joint> {
        let mut ordered =
            Ordered::new(Adder { spans: &self.spans, lists: Lists::new(self.ceilings()) });
        let event = ordered.event(analysis, id, part, &self.targets)?;
        Ok(ordered.tracker.lists.joint(event))
    }
}

/// The odds of the totals that conditions ask about, in a stack with these braces or none.
pub(crate) fn of_braces(
    analysis: &mut Analysis<'_>,
    braces: Option<NodeId>,
    conditions: &[Condition],
) -> OddsResult<Joint> {
    match braces.filter(|_| !conditions.is_empty()) {
        Some(id) => Totals::of_conditions(analysis, id, conditions)?.joint(analysis, id, None),
        None => Ok(Joint::certain(vec![0; conditions.len()])),
    }
}

/// Keeps a total for each target.
struct Adder<'a> {
    spans: &'a [RangeInclusive<u32>],
    lists: Lists,
}

/// The quantities above 0 that these spans tell apart, each with the weight of all that it stands for.
fn quantities<'s>(
    quantity: &Distribution,
    spans: impl Iterator<Item = &'s RangeInclusive<u32>>,
    budget: &mut Budget,
) -> OddsResult<Vec<(u32, BigUint)>> {
    let mut starts = vec![1];
    for span in spans {
        let (floor, ceiling) = (*span.start(), *span.end());
        let told_apart = floor.max(quantity.least()).max(1)..=ceiling.min(quantity.greatest());
        budget.spend(CASE_STEPS.saturating_mul(told_apart.size_hint().0 as u64))?;
        starts.extend(told_apart.chain([ceiling.max(1)]));
    }
    starts.sort_unstable();
    starts.dedup();
    budget.spend(quantity.cost_of_weighing())?;
    let ends = starts[1..].iter().map(|next| next - 1).chain([u32::MAX]);
    let cases =
        starts.iter().zip(ends).map(|(&low, high)| (low, quantity.weight_between(low, high)));
    Ok(cases.filter(|(_, weight)| weight.bits() != 0).collect())
}

impl Tracker for Adder<'_> {
    type View = Targets;
    type Event = ItemFigures;

    fn stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        row: &Row,
        stack: &Stack,
        targets: &Targets,
    ) -> OddsResult<ItemFigures> {
        analysis.budget.spend(4 * self.spans.len() as u64)?;
        let hits = Vec::from_iter(targets.hits(row));
        if !hits.contains(&true) {
            let chance = analysis.outline(row.name, stack)?.chance_positive();
            return Ok(ItemFigures::single(BLANK, chance));
        }
        let quantity = analysis.quantity(row.name, stack)?;
        // Several targets may look into this one stack, so their conditions are worked out jointly.
        let asked = targets.conditions(row);
        let properties = of_braces(analysis, stack.properties, &asked.concat())?;
        let mut by_verdicts = HashMap::<Vec<bool>, BigUint>::new();
        for (totals, part) in &properties.cases {
            *by_verdicts.entry(conditions::each_holds(&asked, totals)).or_default() += part;
        }
        // Keys are given out in turn, so the order must not be a hash map's.
        let verdicts = properties.cases.iter().filter_map(|(totals, _)| {
            by_verdicts.remove_entry(&conditions::each_holds(&asked, totals))
        });
        let verdicts: Vec<_> = verdicts.collect();

        let (budget, mut parts) = (&mut analysis.budget, Vec::new());
        let spans =
            self.spans.iter().zip(&hits).filter_map(|(span, is_hit)| is_hit.then_some(span));
        for (value, weight) in quantities(&quantity, spans, budget)? {
            budget.products(4 * verdicts.len(), weight.bits(), properties.whole.bits())?;
            for (are_met, part) in &verdicts {
                let added = |(at, span): (usize, &RangeInclusive<u32>)| {
                    let counts = hits[at] && are_met[at] && value >= *span.start();
                    if counts { value.min(*span.end()) } else { 0 }
                };
                let totals: Vec<_> = self.spans.iter().enumerate().map(added).collect();
                parts.push((self.lists.key(&totals, budget)?, &weight * part));
            }
        }
        Ok(ItemFigures::summed(parts, quantity.whole() * properties.whole, properties.exact))
    }

    fn reach(
        &mut self,
        row: &Row,
        targets: &Targets,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        budget.spend(Budget::OVERHEAD * self.spans.len() as u64)?;
        let totals: Vec<_> = targets.hits(row).map(u32::from).collect();
        Ok(ItemFigures::single(self.lists.key(&totals, budget)?, Fraction::one()))
    }

    fn inside(&self, row: &Row, targets: &Targets) -> Targets {
        targets.inside(row)
    }

    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        let (first, second) =
            (first.short_enough(second, budget)?, second.short_enough(first, budget)?);
        self.lists.both(&first, &second, budget)
    }

    fn race(
        &mut self,
        pool: &Pool<Rc<ByStacks<ItemFigures>>>,
        picks: &Distribution,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Option<ByStacks<ItemFigures>>> {
        Ok(subsets::event(pool, picks, capacity, self, budget)?.map(|(event, exact)| {
            ByStacks::without_stacks(ItemFigures { exact: event.exact && exact, ..event })
        }))
    }
}
