//! The figures of a table with a cap.

use num_bigint::BigUint;

use crate::analysis::Analysis;
use crate::budget::{Budget, Task};
use crate::error::OddsResult;
use crate::graph::{Edge, NodeId, Yields};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::measure::Measure;
use crate::numbers::Fraction;
use crate::ordered::{self, BLANK, Tracker};

/// The figures of one roll of a table with a cap.
pub(crate) fn figures(
    analysis: &mut Analysis,
    id: NodeId,
    matcher: &Matcher,
    measure: Measure,
) -> OddsResult<ItemFigures> {
    let outer = analysis.budget.turn_to(Task::Cap);
    let mut figures = ordered::roll(analysis, &mut Hits(measure), id, &Some(matcher.clone()))?;
    analysis.budget.turn_to(outer);
    figures.parts.retain(|(key, _)| *key != BLANK);
    if measure == Measure::Chance {
        figures.limit_to_one();
    }
    Ok(figures)
}

/// An event has its chance under [`BLANK`], and under each key of the matcher what it adds to that
/// key's figure.
struct Hits(Measure);

/// The event that has this chance and adds these figures.
fn event(chance: Fraction, figures: &ItemFigures, budget: &mut Budget) -> OddsResult<ItemFigures> {
    let one = BigUint::from(1u8);
    ItemFigures::mix([(&one, figures), (&one, &ItemFigures::single(BLANK, chance))], &one, budget)
}

impl Tracker for Hits {
    /// With none, the stacks only take up room.
    type View = Option<Matcher>;

    fn stack(
        &mut self,
        analysis: &mut Analysis,
        id: NodeId,
        at: usize,
        view: &Self::View,
    ) -> OddsResult<ItemFigures> {
        let figures = match view {
            Some(matcher) => analysis.row(id, at, matcher, self.0)?,
            None => None,
        };
        let chance = analysis.row(id, at, &Matcher::AnyItem, Measure::Chance)?.unwrap_or_default();
        event(chance.get(0), &figures.unwrap_or_default(), &mut analysis.budget)
    }

    fn enter(
        &mut self,
        edge: &Edge,
        view: &Self::View,
        _: &mut Budget,
    ) -> OddsResult<(Option<ItemFigures>, Self::View)> {
        Ok(match (view.as_ref().map_or(Match::Miss, |matcher| matcher.test(edge)), self.0) {
            (Match::Hit(key), Measure::Chance) => {
                let parts = vec![(key, 1u8.into()), (BLANK, 1u8.into())];
                (Some(ItemFigures { parts, ..ItemFigures::empty() }), None)
            }
            (Match::Hit(_), Measure::Quantity | Measure::Stacks) => {
                (None, matches!(edge.yields, Yields::Table { .. }).then_some(Matcher::AnyItem))
            }
            (Match::Inside(matcher), _) => (None, Some(matcher)),
            (Match::Miss, _) => (None, None),
        })
    }

    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        let count = first.parts.len() + second.parts.len();
        budget.products(count, first.whole.bits(), second.whole.bits())?;
        let (first_chance, second_chance) = (first.get(BLANK).part, second.get(BLANK).part);
        let mut parts = Vec::with_capacity(first.parts.len().max(second.parts.len()));
        let mut seconds = second.parts.iter().filter(|(key, _)| *key != BLANK).peekable();
        // `BLANK` is the last key of `first`, so none of `seconds` is left over.
        for (key, own) in &first.parts {
            while let Some((key, added)) = seconds.next_if(|(other, _)| other < key) {
                parts.push((*key, added * &first_chance));
            }
            let mut part = own * &second_chance;
            if let Some((_, added)) = seconds.next_if(|(other, _)| other == key) {
                part += match self.0 {
                    // A second hit adds nothing. Rounding can put `own` past the event's chance.
                    Measure::Chance => (&first_chance - own.min(&first_chance)) * added,
                    Measure::Quantity | Measure::Stacks => &first_chance * added,
                };
            }
            parts.push((*key, part));
        }
        let (whole, exact) = (&first.whole * &second.whole, first.exact && second.exact);
        Ok(ItemFigures { parts, whole, exact })
    }

    fn only_stack(
        &mut self,
        analysis: &mut Analysis,
        id: NodeId,
        view: &Self::View,
    ) -> OddsResult<Option<(Fraction, ItemFigures)>> {
        if analysis.graph.nodes[id].stacks > 1
            || view.as_ref().is_some_and(|matcher| !matcher.hits_only_items())
        {
            return Ok(None);
        }
        let any = analysis.table(id, &Matcher::AnyItem, Measure::Chance)?;
        // A rounded chance cannot tell whether giving nothing is possible.
        if !any.exact {
            return Ok(None);
        }
        let figures = view.as_ref().map(|matcher| analysis.table(id, matcher, self.0));
        let (chance, figures) = (any.get(0).reduced(), figures.transpose()?.unwrap_or_default());
        Ok(Some((chance.clone(), event(chance, &figures, &mut analysis.budget)?)))
    }
}
