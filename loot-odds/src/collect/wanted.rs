//! What a roll gives of several targets together.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Edge, Key, NodeId, Yields};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::numbers::Fraction;
use crate::ordered::{self, BLANK, CASE_STEPS, Joint, Lists, Tracker};
use crate::properties::{self, Conditions};

/// A collection, as one table sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wanted {
    /// `None` for a target that cannot be in this table.
    pub(crate) targets: Arc<[Option<Matcher>]>,
    pub(crate) copies: u32,
}

impl Wanted {
    /// Only the targets at these positions.
    pub(super) fn only(&self, positions: &[usize]) -> Self {
        Self { targets: positions.iter().map(|&at| self.targets[at].clone()).collect(), ..*self }
    }

    fn map(&self, change: impl Fn(&Matcher) -> Option<Matcher>) -> Self {
        Self { targets: self.targets.iter().map(|it| change(it.as_ref()?)).collect(), ..*self }
    }

    /// As a row's sub-table sees it.
    pub(crate) fn inside(&self, edge: &Edge) -> Self {
        self.map(|matcher| match matcher.test(edge) {
            Match::Inside(inside) => Some(inside),
            Match::Hit(_) | Match::Miss => None,
        })
    }

    pub(crate) fn without_conditions(&self) -> Self {
        self.map(|matcher| match matcher {
            Matcher::With(items, _) => Some((**items).clone()),
            other => Some(other.clone()),
        })
    }

    /// For each target, whether it names this row itself.
    pub(super) fn hits(&self, edge: &Edge) -> impl Iterator<Item = bool> {
        let hits = |matcher: &Matcher| matches!(matcher.test(edge), Match::Hit(_));
        self.targets.iter().map(move |target| target.as_ref().is_some_and(hits))
    }

    /// What each target asks of the properties of a row's item.
    pub(crate) fn conditions(&self, edge: &Edge) -> Vec<Conditions> {
        let asked = |(target, is_hit): (&Option<Matcher>, bool)| match target {
            Some(Matcher::With(_, conditions)) if is_hit => Arc::clone(conditions),
            _ => Conditions::default(),
        };
        self.targets.iter().zip(self.hits(edge)).map(asked).collect()
    }

    /// The gains of one roll of a table, at its written odds.
    pub(super) fn of_roll(&self, analysis: &mut Analysis, id: NodeId) -> OddsResult<Joint> {
        let mut gains = Gains::new(self);
        let event = ordered::roll(analysis, &mut gains, id, self)?;
        Ok(gains.0.joint(event))
    }

    /// The same for one row, given that it is drawn.
    pub(crate) fn of_row(
        &self,
        analysis: &mut Analysis,
        id: NodeId,
        at: usize,
    ) -> OddsResult<Joint> {
        let mut gains = Gains::new(self);
        let event = ordered::row(analysis, &mut gains, id, at, self)?;
        Ok(gains.0.joint(event))
    }

    /// The gains from reaching a row that has no item, apart from what is in it.
    pub(crate) fn of_reaching(&self, edge: &Edge) -> Joint {
        let gains = self.hits(edge).map(u32::from).collect();
        Joint { cases: vec![(gains, 1u8.into())], whole: 1u8.into(), exact: true }
    }
}

/// Keeps a total for each target, up to the copies that are wanted.
struct Gains(Lists);

impl Gains {
    fn new(wanted: &Wanted) -> Self {
        Self(Lists::new(vec![wanted.copies; wanted.targets.len()]))
    }
}

impl Tracker for Gains {
    type View = Wanted;

    fn stack(
        &mut self,
        analysis: &mut Analysis,
        id: NodeId,
        at: usize,
        wanted: &Wanted,
    ) -> OddsResult<ItemFigures> {
        analysis.budget.spend(4 * wanted.targets.len() as u64)?;
        let edge = &analysis.graph.nodes[id].edges[at];
        let Yields::Item(quantity) = edge.yields.clone() else { return Ok(ItemFigures::empty()) };
        let hits: Vec<_> = wanted.hits(edge).collect();
        if !hits.contains(&true) {
            return Ok(ItemFigures::single(BLANK, quantity.chance_positive()));
        }
        let asked = wanted.conditions(edge);
        let own = properties::joint(analysis, edge.properties, &asked.concat())?;
        let mut by_verdicts = BTreeMap::<Vec<bool>, BigUint>::new();
        for (totals, part) in &own.cases {
            *by_verdicts.entry(properties::each_holds(&asked, totals)).or_default() += part;
        }

        let (budget, copies) = (&mut analysis.budget, wanted.copies);
        let too_few = quantity.weights().take_while(|(value, _)| *value < copies);
        let enough = quantity.weight_above(copies - 1);
        let mut parts = BTreeMap::<Key, BigUint>::new();
        for (value, weight) in too_few.chain([(copies, &enough)]) {
            if value == 0 || weight.bits() == 0 {
                continue;
            }
            budget.spend(CASE_STEPS * by_verdicts.len() as u64)?;
            for (verdicts, part) in &by_verdicts {
                let gain = |(&is_hit, &is_met)| if is_hit && is_met { value } else { 0 };
                let gains: Vec<_> = hits.iter().zip(verdicts).map(gain).collect();
                *parts.entry(self.0.key(&gains, budget)?).or_default() += weight * part;
            }
        }
        let whole = quantity.whole() * own.whole;
        Ok(ItemFigures { parts: parts.into_iter().collect(), whole, exact: own.exact })
    }

    fn enter(
        &mut self,
        edge: &Edge,
        wanted: &Wanted,
        budget: &mut Budget,
    ) -> OddsResult<(Option<ItemFigures>, Wanted)> {
        budget.spend(Budget::OVERHEAD * wanted.targets.len() as u64)?;
        let gains: Vec<_> = wanted.hits(edge).map(u32::from).collect();
        let reached = ItemFigures::single(self.0.key(&gains, budget)?, Fraction::one());
        Ok((Some(reached), wanted.inside(edge)))
    }

    fn both(
        &mut self,
        first: &ItemFigures,
        second: &ItemFigures,
        budget: &mut Budget,
    ) -> OddsResult<ItemFigures> {
        self.0.both(first, second, budget)
    }
}
