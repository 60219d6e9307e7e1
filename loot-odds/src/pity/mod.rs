//! Odds under pity. The counters form a Markov chain, with one step for each roll.
//!
//! A chain knows nothing of items. It tells how often each *lot* is drawn, which is a part of a
//! table that moves no counter and so has its written figures. In order:
//!
//! - `places` groups the items that stand in the same places,
//! - `relevance` finds the counters that bear on a group,
//! - `route` passes the tables that only lead to those counters, so that they share one chain,
//! - `stages` cuts what remains into lots, and `stepper` rolls it from one state,
//! - `braces` adds the properties on which a counter bears,
//! - `chain` finds every state, and `stationary` the share of the long run that each has,
//! - `group` joins that to the figures of each item's lots.
//!
//! For a collection, `gains` makes a chain whose draws are the copies of each target. For
//! `totals`, `mixture` tells which lots are drawn together.

mod braces;
mod chain;
#[cfg(feature = "questions")]
mod course;
#[cfg(feature = "questions")]
mod gains;
mod group;
mod memory;
#[cfg(feature = "questions")]
mod mixture;
mod number;
mod places;
mod relevance;
mod route;
mod stages;
mod stationary;
mod step;
mod stepper;
#[cfg(feature = "questions")]
mod survival;

use std::collections::HashMap;

pub(super) use memory::Memory;
#[cfg(feature = "questions")]
pub(super) use {
    gains::{deciding_rows, kernel},
    mixture::{Cluster, LotPlace, Mixture},
    survival::Survival,
};

use self::group::Group;
use super::Figure;
use super::analysis::Analysis;
use super::budget::Task;
use super::error::OddsResult;
use super::graph::{Key, NodeId};
use super::matcher::Matcher;
use super::measure::Measures;

/// The long-run figures of one roll, for those keys of `matcher` on which a counter bears.
pub(super) fn long_run(
    analysis: &mut Analysis,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<HashMap<Key, Measures<Figure>>> {
    let outer = analysis.budget.turn_to(Task::Pity);
    let mut figures = HashMap::new();
    for (places, keys) in places::groups(analysis, root, matcher)? {
        let Some(group) = Group::of(analysis, root, matcher, &places)? else { continue };
        for &key in &keys {
            figures.insert(key, group.long_run(analysis, key, keys.len())?);
        }
    }
    analysis.budget.turn_to(outer);
    Ok(figures)
}

/// The wait for a single target, if a counter bears on it.
#[cfg(feature = "questions")]
pub(super) fn wait(
    analysis: &mut Analysis,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<Option<super::Wait>> {
    let outer = analysis.budget.turn_to(Task::Pity);
    let group = match places::groups(analysis, root, matcher)?.pop_first() {
        Some((places, _)) => Group::of(analysis, root, matcher, &places)?,
        None => None,
    };
    let wait = group.map(|group| group.wait(analysis, 0)).transpose()?;
    analysis.budget.turn_to(outer);
    Ok(wait)
}
