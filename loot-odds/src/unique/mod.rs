//! The odds of picks without replacement.

mod race;
mod sets;

use loot_runtime::pick::Share;

use super::analysis::FiguresByRow;
use super::budget::Budget;
use super::distribution::Distribution;
use super::error::OddsResult;
use super::graph::Node;
use super::item_figures::ItemFigures;
use super::measure::Measure;

/// The figures of a number of `unique` picks from `node`, given those of its rows.
pub(super) fn figures(
    node: &Node,
    rows: &FiguresByRow,
    picks: &Distribution,
    measure: Measure,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    if rows.is_empty() {
        Ok(ItemFigures::empty())
    } else if node.edges.iter().all(|edge| matches!(edge.share, Share::Weight(_) | Share::Out)) {
        race::figures(node, rows, picks, measure, budget)
    } else {
        sets::figures(node, rows, picks, measure, budget)
    }
}
