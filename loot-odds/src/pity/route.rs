//! The way down to the table whose rolls move the counters.
//!
//! A monster that sometimes rolls a table with pity only spaces those rolls out. Its figures
//! follow from that table's, so a hundred such monsters need one chain.

use std::sync::Arc;

use loot_runtime::plan::Kind;

use super::relevance::Relevance;
use crate::analysis::{Analysis, Rows};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Key, Node, NodeId, Yields};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::measure::Measures;
use crate::numbers::Fraction;

/// The rolls that make one step of a chain.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Core {
    pub(super) node: NodeId,
    pub(super) rolls: Distribution,
    pub(super) matcher: Matcher,
}

pub(super) struct Route {
    /// From the root down.
    passages: Vec<Passage>,
    pub(super) core: Core,
}

/// A table with no relevant counter of its own, and one row that leads to some.
struct Passage {
    kind: Kind,
    /// The chance of that row.
    onward: Fraction,
    /// The figures of all the other rows.
    aside: Measures<Arc<ItemFigures>>,
}

/// What a roll does for one target on its way to the core.
pub(super) struct Approach {
    /// The figures of the rows beside the way.
    pub(super) aside: Measures<Fraction>,
    /// What each figure of the core counts for: the chance of reaching it, and for the chance of
    /// a hit, of doing so without a hit beside the way.
    pub(super) onward: Measures<Fraction>,
    pub(super) exact: bool,
}

impl Route {
    pub(super) fn of(
        analysis: &mut Analysis,
        root: NodeId,
        matcher: &Matcher,
        relevance: &Relevance,
    ) -> OddsResult<Self> {
        let rolls = Distribution::uniform(1, 1);
        let mut core = Core { node: root, rolls, matcher: matcher.clone() };
        let mut passages = Vec::new();
        while core.rolls.constant() == Some(1) {
            let node = &analysis.graph.nodes[core.node];
            let Some(at) = only_way(node, relevance) else { break };
            let (Match::Inside(matcher), Yields::Table { node: inner, rolls, .. }) =
                (core.matcher.test(&node.edges[at]), &node.edges[at].yields)
            else {
                break;
            };
            let next = Core { node: *inner, rolls: rolls.clone(), matcher };
            let (kind, onward) = (node.kind, node.shares.chance(at).reduced());
            let aside = Measures::try_each(|measure| {
                analysis.some_rows(core.node, Rows::AllBut(at), &core.matcher, measure)
            })?;
            passages.push(Passage { kind, onward, aside });
            core = next;
        }
        Ok(Self { passages, core })
    }

    pub(super) fn approach(&self, key: Key) -> Approach {
        let mut aside = Measures::<Fraction>::default();
        let (mut onward, mut exact) = (aside.map(|_| Fraction::one()), true);
        for passage in &self.passages {
            let own = passage.aside.map(|figures| figures.get(key));
            exact &= passage.aside.all(|figures| figures.is_exact(key));
            aside = aside.zip(&onward.zip(&own, |reach, own| reach * own), |sum, own| sum + own);
            onward = onward.map(|reach| reach * &passage.onward);
            match passage.kind {
                Kind::One | Kind::First => {}
                Kind::All => {
                    onward.chance = &onward.chance * &Fraction::one().saturating_sub(&own.chance);
                }
            }
        }
        Approach { aside, onward, exact }
    }
}

/// The one row through which a table moves the relevant counters, if it can be drawn.
fn only_way(node: &Node, relevance: &Relevance) -> Option<usize> {
    let has_own = node.rules.iter().any(|rule| relevance.slot(rule).is_some());
    let mut ways = (0..node.edges.len()).filter(|&at| relevance.is_moved_by(&node.edges[at]));
    ways.next().filter(|&at| !has_own && ways.next().is_none() && node.shares.is_possible(at))
}
