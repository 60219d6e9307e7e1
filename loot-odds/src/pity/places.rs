//! Where a target stands in the tables that reach pity. Items in the same places share a chain.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Graph, Key, NodeId, Part, Yields};
use crate::matcher::{Match, Matcher};

/// The parts that lead to a target, whatever their odds, of the tables that reach pity.
pub(super) type Places = BTreeSet<(NodeId, Part)>;

/// The keys of `matcher`, by their places. There are none if `root` reaches no pity.
pub(super) fn groups(
    analysis: &mut Analysis,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<BTreeMap<Places, Vec<Key>>> {
    let Analysis { graph, budget, .. } = analysis;
    let mut search = Search { graph, budget, places: BTreeMap::new(), known: HashMap::new() };
    if graph.nodes[root].reaches_pity {
        search.keys(root, matcher)?;
    }
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (key, places) in search.places {
        groups.entry(places).or_default().push(key);
    }
    Ok(groups)
}

struct Search<'a> {
    graph: &'a Graph,
    budget: &'a mut Budget,
    places: BTreeMap<Key, Places>,
    known: HashMap<(NodeId, Matcher), Rc<[Key]>>,
}

impl Search<'_> {
    /// The keys that a table leads to, whose places in it are noted on the way.
    fn keys(&mut self, id: NodeId, matcher: &Matcher) -> OddsResult<Rc<[Key]>> {
        if let Some(known) = self.known.get(&(id, matcher.clone())) {
            return Ok(Rc::clone(known));
        }
        let node = &self.graph.nodes[id];
        let mut keys = Vec::new();
        for (at, edge) in node.edges.iter().enumerate() {
            let before = keys.len();
            match (matcher.test(edge), &edge.yields) {
                // The means of an entry with a table are those of everything in it.
                (Match::Hit(key), Yields::Table { node, .. }) => {
                    self.keys(*node, &Matcher::AnyItem)?;
                    keys.push(key);
                }
                (Match::Hit(key), _) => {
                    if let (Matcher::With(_, conditions), Some(braces)) = (matcher, edge.properties)
                    {
                        for condition in conditions.iter() {
                            self.keys(braces, &condition.matcher())?;
                        }
                    }
                    keys.push(key);
                }
                (Match::Inside(matcher), Yields::Table { node, .. }) => {
                    keys.extend_from_slice(&self.keys(*node, &matcher)?);
                }
                _ => {}
            }
            self.budget.spend(8 + (keys.len() - before) as u64 * Budget::OVERHEAD)?;
            for &key in keys[before..].iter().filter(|_| node.reaches_pity) {
                self.places.entry(key).or_default().insert((id, node.part(at)));
            }
        }
        keys.sort_unstable();
        keys.dedup();
        Ok(Rc::clone(self.known.entry((id, matcher.clone())).or_insert(keys.into())))
    }
}
