//! Whether every roll gives an item, whatever the counters hold. That needs no chain.

use std::collections::HashMap;

use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Form, NodeId, Part, Row};
use crate::matcher::Matcher;
use crate::measures::figures;
use crate::statistic::Statistic;

/// It may miss a table that only its counters keep from being empty.
pub(crate) fn is_never_empty(analysis: &mut Analysis<'_>, root: NodeId) -> OddsResult<bool> {
    let node = &analysis.graph[root];
    Ok(node.reaches_pity && table(analysis, root, &mut HashMap::new())?)
}

fn table(
    analysis: &mut Analysis<'_>,
    id: NodeId,
    known: &mut HashMap<NodeId, bool>,
) -> OddsResult<bool> {
    if let Some(&known) = known.get(&id) {
        return Ok(known);
    }
    let node = analysis.node(id)?;
    if node.cap.is_some() {
        return Ok(false);
    }
    // `steady` is the only pity that can lower a chance.
    let is_steady = |row: &Row| row.rule.is_some_and(|at| node.pity.rules[at].steady);
    let is_full = !node.rows.iter().any(is_steady);
    let is_choice = node.form == Form::Choice;
    let mut is_certain = is_choice && is_full && node.share_of(|_| true) == node.shares.whole;
    for (at, row) in node.rows.iter().enumerate() {
        // One row can spoil a choice, and one can settle a sequence.
        let matters = match node.form {
            Form::Choice => is_certain && row.can_be_drawn,
            Form::Sequence => {
                !is_certain && !is_steady(row) && node.shares.parts[at] == node.shares.whole
            }
        };
        if !matters {
            continue;
        }
        is_certain = match row.rolls().filter(|rolls| analysis.graph[rolls.node].reaches_pity) {
            Some(rolls) => rolls.times.least() > 0 && table(analysis, rolls.node, known)?,
            None => {
                let (part, any) = (Part::Row(at), &Matcher::AnyItem);
                let figures = figures::of_part(analysis, id, part, any, Statistic::Chance)?;
                figures.is_exact(0) && figures.get(0).complement().is_zero()
            }
        };
    }
    known.insert(id, is_certain);
    Ok(is_certain)
}
