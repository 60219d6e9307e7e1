//! Pity inside braces. The chains of `odds::pity` do not follow it, so the figures that it bears on
//! are refused. All others are as if it were not there.

use std::collections::HashMap;

use loot_runtime::plan::Kind;

use super::Condition;
use crate::diagnostic::quoted;
use crate::odds::error::{OddsError, OddsErrorKind, OddsResult};
use crate::odds::graph::{Graph, NodeId, Yields};
use crate::odds::matcher::Matcher;

/// Refuses a target whose conditions depend on pity.
pub(in crate::odds) fn refuse_pity_on_conditions(
    graph: &Graph,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<()> {
    let Matcher::With(_, conditions) = matcher else { return Ok(()) };
    let mut search = Search { graph, known: HashMap::new() };
    for braces in matcher.rows(graph, root).iter().filter_map(|edge| edge.properties) {
        if let Some(condition) = conditions.iter().find(|it| search.bearing(braces, it).has_pity) {
            let message = format!(
                "pity inside braces bears on {}, and its long run is not worked out there: ask \
                 about a named table that has the pity, or for the odds without pity",
                quoted(graph.names[condition.name as usize])
            );
            return Err(OddsError::new(OddsErrorKind::PityInProperties, message));
        }
    }
    Ok(())
}

/// Refuses figures that depend on a counter which braces under `root` move too.
pub(in crate::odds) fn refuse_moved_counters(
    graph: &Graph,
    root: NodeId,
    is_relevant: impl Fn(u32) -> bool,
) -> OddsResult<()> {
    let braces = graph.edges_from(root).filter_map(|edge| edge.properties);
    for node in graph.reachable_from(braces, true).into_iter().map(|id| &graph.nodes[id]) {
        if let Some(rule) = node.rules.iter().find(|rule| rule.counter.is_some_and(&is_relevant)) {
            let message = format!(
                "the pity counter of {} is moved both by drops and inside braces, and that long \
                 run is not worked out: give the braces a table and a counter of their own, or \
                 ask for the odds without pity",
                quoted(graph.name(&node.edges[rule.row]))
            );
            return Err(OddsError::new(OddsErrorKind::PityInProperties, message));
        }
    }
    Ok(())
}

/// What a table has to do with one condition.
#[derive(Clone, Copy, Default)]
struct Bearing {
    gives_name: bool,
    has_pity: bool,
}

struct Search<'a> {
    graph: &'a Graph,
    known: HashMap<(NodeId, &'a Condition), Bearing>,
}

impl<'a> Search<'a> {
    fn bearing(&mut self, id: NodeId, condition: &'a Condition) -> Bearing {
        if let Some(&known) = self.known.get(&(id, condition)) {
            return known;
        }
        let (node, mut found) = (&self.graph.nodes[id], Bearing::default());
        for (at, edge) in node.edges.iter().enumerate() {
            let row = match edge.yields {
                Yields::Item(_) if edge.name == condition.name => {
                    let mut depends =
                        |own| condition.inner.iter().any(|inner| self.bearing(own, inner).has_pity);
                    Bearing {
                        gives_name: true,
                        has_pity: edge.properties.is_some_and(&mut depends),
                    }
                }
                Yields::Table { node, .. } => self.bearing(node, condition),
                Yields::Item(_) | Yields::Nothing => continue,
            };
            let is_moved = || {
                node.rules.iter().any(|rule| match node.kind {
                    Kind::One => true,
                    Kind::First => rule.row <= at,
                    Kind::All => rule.row == at,
                })
            };
            found.gives_name |= row.gives_name;
            found.has_pity |= row.has_pity || (row.gives_name && is_moved());
        }
        self.known.insert((id, condition), found);
        found
    }
}
