//! Odds under pity. The counters form a Markov chain, with one step for each roll.
//!
//! A chain knows nothing of items. It tells how often each *reward* is drawn. A reward is a part of
//! a table that moves no counter, so the fold gives its figures. In order:
//!
//! - `places` groups the items that stand in the same places,
//! - `relevance` finds the counters that bear on a group,
//! - `route` passes the tables that only lead to those counters, so that they share one chain.
//!   The rolls at its end are the *core*,
//! - `factors` parts the rows that share no counter, so that each has a small chain,
//! - `stages` cuts what remains into rewards, and `stepper` rolls it from one state,
//! - `chain` finds every state, and `stationary` the share of the long run that each has,
//! - `member` joins that to the figures of an item's rewards, and `group` joins the factors.
//!
//! Ten rolls of a table are ten steps of its chain, unless its counters go round in a cycle.
//!
//! Inside braces, and for a collection in `gains`, a step adds to totals in place of drawing
//! rewards. For deviations and ranges, `mixture` tells which rewards are drawn together.

mod cache;
#[cfg(feature = "questions")]
mod certain;
mod chain;
mod due;
mod factors;
#[cfg(feature = "questions")]
mod gains;
mod group;
mod member;
#[cfg(feature = "questions")]
mod misses;
#[cfg(feature = "questions")]
mod mixture;
mod number;
mod places;
mod recurrence;
mod relevance;
mod route;
mod stages;
#[cfg(feature = "questions")]
mod start;
mod stationary;
mod step;
mod stepper;
#[cfg(feature = "questions")]
mod survival;
mod sweeps;
#[cfg(feature = "questions")]
mod wait;

use std::collections::HashMap;

pub(crate) use cache::Cache;
#[cfg(feature = "questions")]
pub use start::counters;
#[cfg(feature = "questions")]
pub(crate) use {
    certain::is_never_empty,
    gains::{Gains, deciding_rows, gains},
    mixture::{Cluster, Mixture},
    recurrence::mark_sources,
    start::Start,
    survival::Survival,
    wait::wait,
};

use self::group::Group;
use crate::Figure;
use crate::analysis::Analysis;
use crate::budget::Task;
use crate::error::OddsResult;
use crate::graph::{Key, NodeId};
use crate::matcher::Matcher;
use crate::statistic::Statistics;

/// The long-run figures of one roll, for those keys of `matcher` on which a counter bears.
pub(crate) fn long_run(
    analysis: &mut Analysis<'_>,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<HashMap<Key, Statistics<Figure>>> {
    analysis.on(Task::Pity, |analysis| {
        let mut figures = HashMap::new();
        for (places, keys) in places::groups(analysis, root, matcher)? {
            let Some(group) = Group::of(analysis, root, matcher, &places)? else { continue };
            figures.extend(group.long_run(analysis, &keys)?);
        }
        Ok(figures)
    })
}
