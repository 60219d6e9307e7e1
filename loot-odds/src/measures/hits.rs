//! The figures of a matcher, where they depend on the order of the stacks.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use num_bigint::BigUint;

use super::ordered::{self, ByStacks, Capacity, Event, Ordered, Tracker};
use super::{capped, figures, race};
use crate::analysis::Analysis;
use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold;
use crate::graph::{Form, Gives, Key, Node, NodeId, Row, Stack};
use crate::item_figures::{EXACT_BITS, ItemFigures};
use crate::matcher::{Match, Matcher};
use crate::numbers::Fraction;
use crate::pool::Pool;
use crate::statistic::Statistic;

/// The key of an event in which nothing counts. No name has it.
pub(super) const BLANK: Key = Key::MAX;

impl Event for ItemFigures {
    fn blank() -> Self {
        Self::single(BLANK, Fraction::one())
    }

    fn is_blank(&self) -> bool {
        self.exact && matches!(&self.parts[..], [(BLANK, part)] if *part == self.whole)
    }

    fn is_possible(&self) -> bool {
        !self.parts.is_empty()
    }

    fn mix(terms: &[(&BigUint, &Self)], whole: &BigUint, budget: &mut Budget) -> OddsResult<Self> {
        Self::mix(terms, whole, budget)
    }
}

/// The figures of one roll of a table with this cap.
pub(super) fn figures(
    analysis: &mut Analysis<'_>,
    node: &Node,
    cap: u32,
    matcher: &Matcher,
    statistic: Statistic,
) -> OddsResult<ItemFigures> {
    analysis.on(Task::Cap, |analysis| {
        let (mut walk, mut parts) = (Ordered::new(Hits(statistic)), Vec::new());
        let view = (Some(matcher.clone()), Capacity::Of(cap));
        add_parts(&mut walk, analysis, node, &view, &mut parts)?;
        let figures = capped::figures(&parts, cap as usize, statistic, &mut analysis.budget)?;
        Ok(Hits(statistic).figures(figures))
    })
}

/// Adds the independent parts of one roll of a table, in their order and whatever its cap.
fn add_parts(
    walk: &mut Ordered<Hits>,
    analysis: &mut Analysis<'_>,
    node: &Node,
    view: &(Option<Matcher>, Capacity),
    parts: &mut Vec<capped::Part>,
) -> OddsResult<()> {
    if node.form == Form::Choice {
        parts.push((fold::rows(walk, analysis, node, None, view)?, 1));
        return Ok(());
    }
    analysis.budget.spend(Budget::OVERHEAD * node.rows.len() as u64)?;
    for row in &node.rows {
        let chance = row.chance().reduced();
        if chance.is_zero() {
            continue;
        }
        if let (Gives::Repeat(rolls), true) = (&row.gives, chance.part == chance.whole) {
            let is_plain = walk.tracker.reach(row, &view.0, &mut analysis.budget)?.is_blank();
            if let Some(times @ 1..) = rolls.times.constant().filter(|_| is_plain) {
                let (inner, inside) =
                    (analysis.node(rolls.node)?, (walk.tracker.inside(row, &view.0), view.1));
                // Only the limit on stacks bounds the paths through shared tables.
                let is_list = inner.form == Form::Sequence && analysis.size(inner.id)?.hits > 1;
                if times == 1 && is_list && inner.cap.is_none() {
                    add_parts(walk, analysis, &inner, &inside, parts)?;
                } else {
                    parts.push((fold::table(walk, analysis, inner.id, &inside)?, times));
                }
                continue;
            }
        }
        let value = fold::row(walk, analysis, row, view)?;
        let case = vec![(&chance.part, &*value)];
        parts.push((Rc::new(ByStacks::one_of(case, &chance.whole, &mut analysis.budget)?), 1));
    }
    Ok(())
}

/// The figures of unique picks, from those of each row.
pub(super) fn unique(
    pool: Pool<figures::Value>,
    picks: &Distribution,
    statistic: Statistic,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    if pool.split(picks.greatest()).is_some() {
        return by_events(pool, picks, statistic, budget);
    }
    // A mean adds up over rows. So does the chance of an item that only one group gives.
    let (mut groups, mut adds_up) = (HashMap::new(), true);
    for pick in &pool.picks {
        for (key, _) in pick.value.iter().flat_map(|figures| &figures.parts) {
            adds_up &=
                pick.group.is_some() && *groups.entry(*key).or_insert(pick.group) == pick.group;
        }
    }
    if groups.len() > 1 && (adds_up || statistic != Statistic::Chance) {
        by_sort(pool, picks, statistic, budget)
    } else {
        by_events(pool, picks, statistic, budget)
    }
}

/// Figures that add up over the rows. Rows that are alike are picked equally often, whatever they
/// give, so it is enough to count the picks of each sort.
fn by_sort(
    pool: Pool<figures::Value>,
    picks: &Distribution,
    statistic: Statistic,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    let (sorts, mut values) = (pool.first_alike(|_| ()), Vec::new());
    let mut sizes = vec![0u32; sorts.len()];
    sorts.iter().for_each(|&sort| sizes[sort] += 1);
    let counted = pool.map(|value| {
        let sort = sorts[values.len()];
        values.push(value);
        OddsResult::Ok(Some(Arc::new(ItemFigures::single(
            sort as Key,
            Fraction::new(1u8, sizes[sort]),
        ))))
    })?;
    let means = by_events(counted, picks, Statistic::Stacks, budget)?;
    let parts: Vec<_> = sorts.iter().map(|&sort| means.get(sort as Key).part).collect();
    let terms = parts.iter().zip(&values).filter_map(|(part, it)| Some((part, it.as_deref()?)));
    let figures = ItemFigures::mix(&terms.collect::<Vec<_>>(), &means.whole, budget)?;
    Ok(Hits(statistic).figures(ItemFigures { exact: figures.exact && means.exact, ..figures }))
}

fn by_events(
    pool: Pool<figures::Value>,
    picks: &Distribution,
    statistic: Statistic,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    let pool = pool.map(|figures| {
        let certain = event(Fraction::one(), &figures.unwrap_or_default(), budget);
        certain.map(|event| Rc::new(ByStacks::without_stacks(event)))
    })?;
    let mut hits = Hits(statistic);
    let value = ordered::picked(pool, picks, Capacity::Unlimited, &mut hits, budget)?;
    Ok(hits.figures(value.merged(budget)?))
}

/// An event has its chance under [`BLANK`], and under each key of the matcher what it adds to that
/// key's figure.
struct Hits(Statistic);

impl Hits {
    /// The figures of an event that is certain.
    fn figures(&self, mut event: ItemFigures) -> ItemFigures {
        event.parts.retain(|(key, _)| *key != BLANK);
        if self.0 == Statistic::Chance {
            event.limit_to_one();
        }
        event
    }
}

/// The event that has this chance and adds these figures.
fn event(chance: Fraction, figures: &ItemFigures, budget: &mut Budget) -> OddsResult<ItemFigures> {
    let one = BigUint::from(1u8);
    ItemFigures::mix(&[(&one, figures), (&one, &ItemFigures::single(BLANK, chance))], &one, budget)
}

impl Tracker for Hits {
    /// With none, the stacks only count against the cap.
    type View = Option<Matcher>;
    type Event = ItemFigures;

    fn stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        row: &Row,
        stack: &Stack,
        view: &Self::View,
    ) -> OddsResult<ItemFigures> {
        let figures = figures::of_row(analysis, row, view.as_ref(), self.0)?;
        let chance = analysis.outline(row.name, stack)?.chance_positive();
        event(chance, &figures, &mut analysis.budget)
    }

    fn reach(&mut self, row: &Row, view: &Self::View, _: &mut Budget) -> OddsResult<ItemFigures> {
        let mut event = ItemFigures::blank();
        if let (Some(Match::Hit(key)), Statistic::Chance) =
            (view.as_ref().map(|matcher| matcher.test(row)), self.0)
        {
            event.parts.insert(0, (key, 1u8.into()));
        }
        Ok(event)
    }

    fn inside(&self, row: &Row, view: &Self::View) -> Self::View {
        match view.as_ref()?.test(row) {
            Match::Hit(_) => (self.0 != Statistic::Chance).then_some(Matcher::AnyItem),
            Match::Inside(matcher) => Some(matcher),
            Match::Miss => None,
        }
    }

    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        let (first, second) =
            (first.short_enough(second, budget)?, second.short_enough(first, budget)?);
        let chances = [&first, &second].map(|event| event.get(BLANK).part);
        // A second hit adds nothing to a chance, and the two events' own chances are multiplied.
        let overlaps = |key| self.0 == Statistic::Chance || key == BLANK;
        first.with_independent(&second, [&chances[0], &chances[1]], &overlaps, budget)
    }

    fn race(
        &mut self,
        pool: &Pool<Rc<ByStacks<ItemFigures>>>,
        picks: &Distribution,
        capacity: Capacity,
        budget: &mut Budget,
    ) -> OddsResult<Option<ByStacks<ItemFigures>>> {
        if capacity != Capacity::Unlimited || pool.weights().is_none() {
            return Ok(None);
        }
        let figures =
            |row: Rc<ByStacks<_>>| row.merged(budget).map(|it| figures::value(self.figures(it)));
        let pool = pool.clone().map(figures)?;
        let precision = race::Precision { exact_bits: EXACT_BITS, allows_floats: true };
        let groups = pool.weights().unwrap_or_default();
        let figures = race::figures(&groups, picks, self.0, precision, budget)?;
        Ok(Some(ByStacks::without_stacks(event(Fraction::one(), &figures, budget)?)))
    }

    fn only_stack(
        &mut self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        view: &Self::View,
    ) -> OddsResult<Option<(Fraction, ItemFigures)>> {
        if view.as_ref().is_some_and(|matcher| !matcher.hits_only_items())
            || analysis.node(id)?.cap.is_some()
            || analysis.size(id)?.hits > 1
        {
            return Ok(None);
        }
        let any = figures::of_table(analysis, id, &Matcher::AnyItem, Statistic::Chance)?;
        // A rounded chance cannot tell whether giving nothing is possible.
        if !any.exact {
            return Ok(None);
        }
        let figures = view.as_ref().map(|matcher| figures::of_table(analysis, id, matcher, self.0));
        let (chance, figures) = (any.get(0).reduced(), figures.transpose()?.unwrap_or_default());
        Ok(Some((chance.clone(), event(chance, &figures, &mut analysis.budget)?)))
    }
}
