//! The way down to the table whose rolls move the counters.
//!
//! A monster that sometimes rolls a table with pity only spaces those rolls out. Its figures
//! follow from that table's, so a hundred such monsters need one chain.

use std::sync::Arc;

use super::relevance::Relevance;
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Form, Key, Node, NodeId, Part, Rolls};
use crate::item_figures::ItemFigures;
use crate::matcher::Matcher;
use crate::measures::figures;
use crate::numbers::Fraction;
use crate::statistic::Statistics;

/// The rolls that move the counters.
pub(super) struct Core {
    pub(super) rolls: Rolls,
    pub(super) matcher: Matcher,
}

pub(super) struct Route {
    /// From the root down.
    passages: Vec<Passage>,
    pub(super) core: Core,
}

/// A table with no relevant counter of its own, and one row that leads to some.
struct Passage {
    form: Form,
    /// The chance of that row.
    onward: Fraction,
    /// The figures of all the other rows.
    aside: Statistics<Arc<ItemFigures>>,
}

/// What a roll does for one target on its way to the core.
pub(super) struct Approach {
    /// The figures of the rows beside the way.
    pub(super) aside: Statistics<Fraction>,
    /// What each figure of the core counts for: the chance of reaching it, and for the chance of
    /// a hit, of doing so without a hit beside the way.
    pub(super) onward: Statistics<Fraction>,
    pub(super) exact: bool,
}

impl Route {
    pub(super) fn of(
        analysis: &mut Analysis<'_>,
        root: NodeId,
        matcher: &Matcher,
        relevance: &Relevance,
    ) -> OddsResult<Self> {
        let mut core = Core { rolls: Rolls::once(root), matcher: matcher.clone() };
        let mut passages = Vec::new();
        while core.rolls.times.constant() == Some(1) {
            let node = analysis.node(core.rolls.node)?;
            let Some(at) = only_way(&node, relevance) else { break };
            let row = &node.rows[at];
            let Some((matcher, rolls)) = core.matcher.inside(row).zip(row.rolls()) else {
                break;
            };
            let aside = Statistics::try_each(|statistic| {
                figures::of_part(analysis, node.id, Part::AllBut(at), &core.matcher, statistic)
            })?;
            passages.push(Passage {
                form: node.form,
                onward: node.shares.chance(at).reduced(),
                aside,
            });
            core = Core { rolls: rolls.clone(), matcher };
        }
        Ok(Self { passages, core })
    }

    /// How many tables lie above the core.
    #[cfg(feature = "questions")]
    pub(super) fn depth(&self) -> usize {
        self.passages.len()
    }

    pub(super) fn approach(&self, key: Key) -> Approach {
        let mut aside = Statistics::<Fraction>::default();
        let (mut onward, mut exact) = (aside.map(|_| Fraction::one()), true);
        for passage in &self.passages {
            let here = passage.aside.map(|figures| figures.get(key));
            exact &= passage.aside.all(|figures| figures.is_exact(key));
            aside =
                aside.zip(&onward.zip(&here, |reach, here| reach * here), |sum, here| sum + here);
            onward = onward.map(|reach| reach * &passage.onward);
            if passage.form == Form::Sequence {
                onward.chance = &onward.chance * &here.chance.complement();
            }
        }
        Approach { aside, onward, exact }
    }
}

/// The one row through which a table moves the relevant counters, if it can be drawn.
fn only_way(node: &Node, relevance: &Relevance) -> Option<usize> {
    let has_counter = node.pity.rules.iter().any(|rule| relevance.slot(rule).is_some());
    let mut ways = (0..node.rows.len()).filter(|&at| relevance.is_moved_by(&node.rows[at]));
    ways.next().filter(|&at| !has_counter && ways.next().is_none() && node.shares.is_possible(at))
}
