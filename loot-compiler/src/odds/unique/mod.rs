//! The odds of picks without replacement.

mod race;
mod sets;

use std::sync::Arc;

use loot_runtime::pick::Share;

use super::analysis::Measure;
use super::distribution::Distribution;
use super::error::{Budget, OddsResult};
use super::graph::Node;
use super::spread::Spread;

/// The figures of a number of `unique` picks from `node`, given those of its rows.
pub(super) fn figures(
    node: &Node,
    rows: &[(usize, Arc<Spread>)],
    picks: &Distribution,
    measure: Measure,
    budget: &mut Budget,
) -> OddsResult<Spread> {
    if rows.is_empty() {
        Ok(Spread::empty())
    } else if node.edges.iter().all(|edge| matches!(edge.share, Share::Weight(_) | Share::Out)) {
        race::figures(node, rows, picks, measure, budget)
    } else {
        sets::figures(node, rows, picks, measure, budget)
    }
}
