//! The chance of at least one, or a mean, for each key of a matcher, at the written odds.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;

use num_bigint::BigUint;

use super::{hits, race};
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::conditions;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::{self, At, Case, In, Measure, Memo};
use crate::graph::{NodeId, Part, Row, Stack};
use crate::item_figures::{EXACT_BITS, ItemFigures};
use crate::matcher::{Match, Matcher};
use crate::numbers::Fraction;
use crate::pool::Pool;
use crate::statistic::Statistic;

#[derive(Debug)]
pub(crate) struct Figures;

/// `None` if every figure is 0, as it is for most rows when one item is asked about.
pub(crate) type Value = Option<Arc<ItemFigures>>;

pub(super) fn value(figures: ItemFigures) -> Value {
    (!figures.parts.is_empty()).then(|| Arc::new(figures))
}

/// The figures of one roll of a table.
pub(crate) fn of_table(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    matcher: &Matcher,
    statistic: Statistic,
) -> OddsResult<Arc<ItemFigures>> {
    Ok(fold::table(&mut Figures, analysis, id, &(matcher.clone(), statistic))?.unwrap_or_default())
}

/// The figures of one row, given that it is drawn. With no matcher, nothing counts.
pub(crate) fn of_row(
    analysis: &mut Analysis<'_>,
    row: &Row,
    matcher: Option<&Matcher>,
    statistic: Statistic,
) -> OddsResult<Arc<ItemFigures>> {
    let Some(matcher) = matcher else { return Ok(Arc::default()) };
    Ok(fold::row(&mut Figures, analysis, row, &(matcher.clone(), statistic))?.unwrap_or_default())
}

/// The figures of a part of a table that has no cap.
pub(crate) fn of_part(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    part: Part,
    matcher: &Matcher,
    statistic: Statistic,
) -> OddsResult<Arc<ItemFigures>> {
    let view = (matcher.clone(), simplest(analysis, id, matcher, statistic, part.row())?);
    let key = (id, part, view.0.clone(), view.1);
    if let Some(known) = analysis.known.parts.get(&key) {
        return Ok(Arc::clone(known));
    }
    let node = analysis.node(id)?;
    let figures = fold::rows(&mut Figures, analysis, &node, Some(part), &view)?;
    analysis.budget.keep(Figures::bytes(&figures));
    Ok(Arc::clone(analysis.known.parts.entry(key).or_insert(figures.unwrap_or_default())))
}

/// Where two statistics of a table are sure to be equal, only one is worked out. A single `row`
/// may be one that no roll draws, of which the table's size says nothing.
fn simplest(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    matcher: &Matcher,
    statistic: Statistic,
    row: Option<usize>,
) -> OddsResult<Statistic> {
    if statistic == Statistic::Chance || row.is_some() {
        return Ok(statistic);
    }
    let size = analysis.size(id)?;
    Ok(match statistic {
        Statistic::Quantity if !size.gives_only_ones => statistic,
        _ if size.hits <= 1 && matcher.hits_only_items() => Statistic::Chance,
        _ => Statistic::Stacks,
    })
}

impl Measure for Figures {
    type View = (Matcher, Statistic);
    type Value = Value;

    fn memo<'m>(&'m mut self, analysis: &'m mut Analysis<'_>) -> &'m mut Memo<Self> {
        &mut analysis.known.figures
    }

    fn bytes(value: &Value) -> usize {
        value.as_deref().map_or(0, ItemFigures::bytes)
    }

    fn shortcut(
        &mut self,
        analysis: &mut Analysis<'_>,
        id: NodeId,
        (matcher, statistic): &Self::View,
    ) -> OddsResult<Option<Value>> {
        let simpler = simplest(analysis, id, matcher, *statistic, None)?;
        let same = || fold::table(self, analysis, id, &(matcher.clone(), simpler));
        (simpler != *statistic).then(same).transpose()
    }

    fn nothing(&mut self, At { row, view, .. }: At<'_, '_, Self>) -> OddsResult<Value> {
        Ok(match (view.0.test(row), view.1) {
            (Match::Hit(key), Statistic::Chance) => {
                value(ItemFigures::single(key, Fraction::one()))
            }
            _ => None,
        })
    }

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<Value> {
        let At { analysis, row, view: (matcher, statistic) } = at;
        let Match::Hit(key) = matcher.test(row) else { return Ok(None) };
        let quantity = analysis.outline(row.name, stack)?;
        let figure = match statistic {
            Statistic::Quantity => quantity.mean(),
            Statistic::Chance | Statistic::Stacks => quantity.chance_positive(),
        };
        let asked = matcher.conditions(row);
        if asked.is_empty() {
            return Ok(value(ItemFigures::single(key, figure)));
        }
        let met = conditions::chance(analysis, stack.properties, &asked)?;
        let figures = ItemFigures::single(key, &met.get(0) * &figure);
        Ok(value(ItemFigures { exact: met.exact, ..figures }))
    }

    fn enter(&mut self, row: &Row, view: &Self::View) -> ControlFlow<Value, Self::View> {
        match (view.0.test(row), view.1, row.rolls()) {
            (Match::Hit(key), Statistic::Chance, Some(rolls)) => {
                Break(value(ItemFigures::single(key, rolls.times.chance_positive())))
            }
            // The means of an entry with a table are those of everything in it.
            (Match::Hit(_), statistic, _) => Continue((Matcher::AnyItem, statistic)),
            (Match::Inside(matcher), statistic, _) => Continue((matcher, statistic)),
            (Match::Miss, ..) => Break(None),
        }
    }

    fn repeat(
        &mut self,
        At { analysis, view, .. }: At<'_, '_, Self>,
        once: Value,
        times: &Distribution,
    ) -> OddsResult<Value> {
        Ok(match (&once, view.1) {
            _ if times.constant() == Some(1) => once,
            (None, _) => None,
            (Some(once), Statistic::Chance) => value(once.repeated(times, &mut analysis.budget)?),
            (Some(once), _) => value(once.times(&times.mean(), &mut analysis.budget)?),
        })
    }

    fn unique(
        &mut self,
        At { analysis, view, .. }: At<'_, '_, Self>,
        pool: Pool<Value>,
        picks: &Distribution,
    ) -> OddsResult<Value> {
        if pool.picks.iter().all(|pick| pick.value.is_none()) {
            return Ok(None);
        }
        let figures = analysis.budget.on(Task::Unique, |budget| match pool.weights() {
            Some(groups) => {
                let precision = race::Precision { exact_bits: EXACT_BITS / 2, allows_floats: true };
                race::figures(&groups, picks, view.1, precision, budget)
            }
            None => hits::unique(pool, picks, view.1, budget),
        });
        figures.map(value)
    }

    fn choice(
        &mut self,
        In { analysis, .. }: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value>>,
        whole: &BigUint,
    ) -> OddsResult<Value> {
        let terms = cases.iter().filter_map(|case| Some((case.part, case.value.as_deref()?)));
        ItemFigures::mix(&terms.collect::<Vec<_>>(), whole, &mut analysis.budget).map(value)
    }

    fn sequence(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Value>>,
    ) -> OddsResult<Value> {
        // Means add up whether or not the rows exclude each other.
        if table.view.1 != Statistic::Chance {
            let whole = &table.node.shares.whole;
            return self.choice(table, cases, whole);
        }
        let (budget, mut tries) = (&mut table.analysis.budget, Vec::new());
        for Case { row, value, .. } in &cases {
            tries.extend(value.as_ref().map(|it| it.times(&row.chance(), budget)).transpose()?);
        }
        ItemFigures::any_of(tries, budget).map(value)
    }

    fn cap(&mut self, In { analysis, node, view }: In<'_, '_, Self>, _: u32) -> OddsResult<Value> {
        match analysis.cap(node)? {
            Some(cap) => hits::figures(analysis, node, cap, &view.0, view.1).map(value),
            None => fold::rows(self, analysis, node, None, view),
        }
    }
}
