//! `unique` picks from any table, by the chance of each set of rows. The sets soon get too many.

use std::collections::BTreeMap;

use loot_runtime::pick::Share;
use num_bigint::BigUint;

use crate::analysis::FiguresByRow;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Node, Yields};
use crate::item_figures::ItemFigures;
use crate::measure::Measure;
use crate::numbers::{Shares, lcm};

/// The chance of each sorted set of picked rows, over a denominator kept beside it.
type Sets = BTreeMap<Vec<usize>, BigUint>;

pub(super) fn figures(
    node: &Node,
    rows: &FiguresByRow,
    picks: &Distribution,
    measure: Measure,
    budget: &mut Budget,
) -> OddsResult<ItemFigures> {
    let one = BigUint::from(1u8);
    let (mut sets, mut whole) = (Sets::from([(Vec::new(), one.clone())]), one);
    let mut by_count = Vec::new();
    for count in 1..=picks.greatest() {
        sets = pick_again(node, &sets, &mut whole, budget)?;
        let Some(weight) = picks.weight(count) else { continue };
        // Sets that differ only in rows without figures come to the same.
        let mut merged = Sets::new();
        for (set, chance) in &sets {
            let counted = set.iter().copied().filter(|at| rows.contains_key(at));
            let groups = if measure == Measure::Chance {
                vec![counted.collect()]
            } else {
                counted.map(|at| vec![at]).collect()
            };
            for group in groups {
                *merged.entry(group).or_default() += chance;
            }
        }
        let of_set = |set: &Vec<usize>| {
            ItemFigures::any_of(&set.iter().map(|at| &*rows[at]).collect::<Vec<_>>(), budget)
        };
        let of_sets = merged.keys().map(of_set).collect::<OddsResult<Vec<_>>>()?;
        by_count.push((weight, ItemFigures::mix(merged.values().zip(&of_sets), &whole, budget)?));
    }
    ItemFigures::mix(
        by_count.iter().map(|(weight, figures)| (*weight, figures)),
        &picks.whole(),
        budget,
    )
}

fn pick_again(
    node: &Node,
    sets: &Sets,
    whole: &mut BigUint,
    budget: &mut Budget,
) -> OddsResult<Sets> {
    budget.products(sets.len() * node.edges.len() * 6, 64, 64)?;
    let shares_after = |set: &Vec<usize>| {
        let removes = |&at: &usize| {
            (!matches!(node.edges[at].yields, Yields::Nothing)).then_some(node.edges[at].entry)
        };
        let removed: Vec<_> = set.iter().filter_map(removes).collect();
        let left = node
            .edges
            .iter()
            .map(|edge| if removed.contains(&edge.entry) { Share::Out } else { edge.share });
        Shares::of(node.kind, &left.collect::<Vec<_>>())
    };
    let shares: Vec<_> = sets.keys().map(shares_after).collect();
    let mut multiple = BigUint::from(1u8);
    for shares in &shares {
        budget.products(2, multiple.bits(), shares.whole.bits())?;
        multiple = lcm(&multiple, &shares.whole);
    }
    budget.products(sets.len(), whole.bits(), multiple.bits())?;
    *whole *= &multiple;
    budget.products(sets.len() * node.edges.len() * 4, whole.bits(), 64)?;

    let mut next = Sets::new();
    for ((set, chance), shares) in sets.iter().zip(shares) {
        if shares.parts.iter().all(|part| part.bits() == 0) {
            // No row is left, so further picks give nothing.
            *next.entry(set.clone()).or_default() += chance * &multiple;
        }
        let scaled = chance * (&multiple / shares.whole);
        for (at, part) in shares.parts.iter().enumerate().filter(|(_, part)| part.bits() != 0) {
            let mut grown = set.clone();
            if let Err(place) = grown.binary_search(&at) {
                grown.insert(place, at);
            }
            *next.entry(grown).or_default() += &scaled * part;
        }
    }
    Ok(next)
}
