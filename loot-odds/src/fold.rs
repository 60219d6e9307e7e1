//! The one walk over the graph. It knows what a roll does, and a [`Measure`] what is wanted of it.

use std::collections::HashMap;
use std::hash::Hash;
use std::ops::ControlFlow::{self, Break, Continue};

use num_bigint::BigUint;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Distinct, Filtered, Form, Gives, Node, NodeId, Part, Row, Stack};
use crate::pool::{Pick, Pool, Slot};

/// The value of each table that has been folded.
pub(crate) type Memo<M> = HashMap<(NodeId, <M as Measure>::View), <M as Measure>::Value>;

/// A row that can be drawn.
pub(crate) struct Case<'n, V> {
    pub(crate) row: &'n Row,
    /// Its chance, as a part of the whole that comes with the cases.
    pub(crate) part: &'n BigUint,
    /// Given that it is drawn.
    pub(crate) value: V,
}

/// Something that is worked out for each kind of node, from its value for the nodes beneath.
pub(crate) trait Measure: Sized {
    /// What counts in one table, which is passed down.
    type View: Clone + Eq + Hash;
    /// What is passed up.
    type Value: Clone;

    /// Whether the cases include the rows that only pity can draw, with a part of 0.
    const WITH_PITY: bool = false;

    /// Where its values are remembered.
    fn memo<'m>(&'m mut self, analysis: &'m mut Analysis<'_>) -> &'m mut Memo<Self>;

    /// About how much memory a value points to.
    fn bytes(_: &Self::Value) -> usize {
        0
    }

    /// A table's value, if there is a quicker way to it than through the rows.
    fn shortcut(
        &mut self,
        _: &mut Analysis<'_>,
        _: NodeId,
        _: &Self::View,
    ) -> OddsResult<Option<Self::Value>> {
        Ok(None)
    }

    fn nothing(&mut self, at: At<'_, '_, Self>) -> OddsResult<Self::Value>;

    fn stack(&mut self, at: At<'_, '_, Self>, stack: &Stack) -> OddsResult<Self::Value>;

    /// What counts in a row's table, or the row's value if nothing there matters.
    fn enter(&mut self, _: &Row, view: &Self::View) -> ControlFlow<Self::Value, Self::View> {
        Continue(view.clone())
    }

    /// Independent rolls of a table that has the value `once`.
    fn repeat(
        &mut self,
        at: At<'_, '_, Self>,
        once: Self::Value,
        times: &Distribution,
    ) -> OddsResult<Self::Value>;

    /// Picks without replacement.
    fn unique(
        &mut self,
        at: At<'_, '_, Self>,
        pool: Pool<Self::Value>,
        picks: &Distribution,
    ) -> OddsResult<Self::Value>;

    /// One of the cases. What they leave of `whole` gives nothing.
    fn choice(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Self::Value>>,
        whole: &BigUint,
    ) -> OddsResult<Self::Value>;

    /// Each of the cases in order, if its own chance comes up.
    fn sequence(
        &mut self,
        table: In<'_, '_, Self>,
        cases: Vec<Case<'_, Self::Value>>,
    ) -> OddsResult<Self::Value>;

    /// A table that stops after `cap` stacks. Its rows are folded with [`rows`].
    fn cap(&mut self, table: In<'_, '_, Self>, cap: u32) -> OddsResult<Self::Value>;
}

/// The row that is being measured, given that it is drawn.
pub(crate) struct At<'s, 'a, M: Measure> {
    pub(crate) analysis: &'s mut Analysis<'a>,
    pub(crate) row: &'s Row,
    pub(crate) view: &'s M::View,
}

/// The table that is being measured.
pub(crate) struct In<'s, 'a, M: Measure> {
    pub(crate) analysis: &'s mut Analysis<'a>,
    pub(crate) node: &'s Node,
    pub(crate) view: &'s M::View,
}

/// The value of one roll of a table.
pub(crate) fn table<M: Measure>(
    measure: &mut M,
    analysis: &mut Analysis<'_>,
    id: NodeId,
    view: &M::View,
) -> OddsResult<M::Value> {
    let key = (id, view.clone());
    if let Some(known) = measure.memo(analysis).get(&key) {
        return Ok(known.clone());
    }
    if let Some(value) = measure.shortcut(analysis, id, view)? {
        return Ok(measure.memo(analysis).entry(key).or_insert(value).clone());
    }
    let node = &*analysis.node(id)?;
    let value = match node.cap {
        Some(cap) => measure.cap(In { analysis, node, view }, cap)?,
        None => rows(measure, analysis, node, None, view)?,
    };
    analysis.budget.keep(M::bytes(&value));
    Ok(measure.memo(analysis).entry(key).or_insert(value).clone())
}

/// The value of a table's rows, or of a part of them, whatever its cap.
pub(crate) fn rows<M: Measure>(
    measure: &mut M,
    analysis: &mut Analysis<'_>,
    node: &Node,
    part: Option<Part>,
    view: &M::View,
) -> OddsResult<M::Value> {
    if let Some(Part::Row(at)) = part {
        return row(measure, analysis, &node.rows[at], view);
    }
    analysis.budget.spend(8 * node.rows.len() as u64)?;
    let mut cases = Vec::new();
    for (at, (each, share)) in node.rows.iter().zip(&node.shares.parts).enumerate() {
        let is_wanted = match part {
            Some(Part::AllBut(other)) => at != other,
            Some(part) => node.part(at) == part,
            None => true,
        };
        if is_wanted && (share.bits() != 0 || M::WITH_PITY && each.can_be_drawn) {
            cases.push(Case { row: each, part: share, value: row(measure, analysis, each, view)? });
        }
    }
    let table = In { analysis, node, view };
    match (node.form, part) {
        (Form::Choice, Some(Part::Plain)) => measure.choice(table, cases, &node.plain_share()),
        (Form::Choice, _) => measure.choice(table, cases, &node.shares.whole),
        (Form::Sequence, _) => measure.sequence(table, cases),
    }
}

/// The value of one row, given that it is drawn.
pub(crate) fn row<M: Measure>(
    measure: &mut M,
    analysis: &mut Analysis<'_>,
    row: &Row,
    view: &M::View,
) -> OddsResult<M::Value> {
    let rolls = match &row.gives {
        Gives::Nothing => return measure.nothing(At { analysis, row, view }),
        Gives::Stack(stack) => return measure.stack(At { analysis, row, view }, stack),
        Gives::Repeat(rolls) | Gives::Unique(rolls, _) => rolls,
    };
    let inside = match measure.enter(row, view) {
        Break(value) => return Ok(value),
        Continue(inside) => inside,
    };
    if let Gives::Unique(_, distinct) = row.gives {
        let mut picks = Vec::new();
        let slots = slots(measure, analysis, rolls.node, distinct, Continue(&inside), &mut picks)?;
        let pool = Pool::new(picks, slots);
        return measure.unique(At { analysis, row, view }, pool, &rolls.times);
    }
    let once = table(measure, analysis, rolls.node, &inside)?;
    measure.repeat(At { analysis, row, view }, once, &rolls.times)
}

/// Adds to `picks` whatever a unique pick from a table can come to, with its value for that table,
/// and gives the table's shape. `view` is the value of them all, if nothing in the table matters.
fn slots<M: Measure>(
    measure: &mut M,
    analysis: &mut Analysis<'_>,
    id: NodeId,
    distinct: Distinct,
    view: ControlFlow<&M::Value, &M::View>,
    picks: &mut Vec<Pick<M::Value>>,
) -> OddsResult<Vec<Slot>> {
    let (node, mut table) = (analysis.node(id)?, Vec::new());
    analysis.budget.spend(Budget::OVERHEAD * node.rows.len() as u64)?;
    for each in &node.rows {
        if let Some(Filtered::Refused(claim)) = each.filtered {
            table.push(Slot::Refused(claim, each.group.filter(|_| distinct == Distinct::Rows)));
        }
        // A row with no share yet, such as `rest`, can gain one as others are taken out.
        if !each.share.is_possible() {
            continue;
        }
        let first = picks.len();
        let Some(rolls) = each.rolls().filter(|_| distinct == Distinct::Items) else {
            let value = match view {
                Break(value) => value.clone(),
                Continue(view) => row(measure, analysis, each, view)?,
            };
            picks.push(Pick { share: each.share, group: each.group, count: 1, value });
            let is_gap = each.filtered == Some(Filtered::Gap);
            table.push(if is_gap { Slot::Gap(first) } else { Slot::Pick(first) });
            continue;
        };
        let entered = match view {
            Break(value) => Break(value.clone()),
            Continue(view) => measure.enter(each, view),
        };
        let inside = match &entered {
            Break(value) => Break(value),
            Continue(view) => Continue(view),
        };
        table.push(Slot::Table(
            each.share,
            slots(measure, analysis, rolls.node, distinct, inside, picks)?,
        ));
        if let (Continue(view), Continue(_)) = (view, inside) {
            for Pick { value, .. } in &mut picks[first..] {
                *value = measure.repeat(
                    At { analysis, row: each, view },
                    value.clone(),
                    &rolls.times,
                )?;
            }
        }
    }
    Ok(table)
}
