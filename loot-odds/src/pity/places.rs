//! Where a target stands in the tables that reach pity. Items in the same places share a chain.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Graph, Key, NodeId, Part};
use crate::matcher::{Match, Matcher};

/// The parts that lead to a target, whatever their odds, of the tables that reach pity.
pub(super) type Places = BTreeSet<(NodeId, Part)>;

/// The parts of one table among some places.
pub(super) fn parts_of(places: &Places, id: NodeId) -> impl Iterator<Item = Part> {
    places.range((id, Part::Plain)..(id + 1, Part::Plain)).map(|(_, part)| *part)
}

/// The keys of `matcher`, by their places. There are none if `root` reaches no pity.
pub(super) fn groups(
    analysis: &mut Analysis<'_>,
    root: NodeId,
    matcher: &Matcher,
) -> OddsResult<Vec<(Places, Vec<Key>)>> {
    let Analysis { graph, budget, .. } = analysis;
    if !graph[root].reaches_pity {
        return Ok(Vec::new());
    }
    let mut search = Search { graph, budget, places: HashMap::new(), known: HashMap::new() };
    let (mut groups, mut numbers) = (Vec::<(Places, Vec<Key>)>::new(), HashMap::new());
    for key in search.keys(root, matcher)?.iter() {
        let places = &search.places[key];
        let number = *numbers.entry(places).or_insert(groups.len());
        if number == groups.len() {
            groups.push((places.clone(), Vec::new()));
        }
        groups[number].1.push(*key);
    }
    Ok(groups)
}

struct Search<'s> {
    graph: &'s Graph<'s>,
    budget: &'s mut Budget,
    places: HashMap<Key, Places>,
    known: HashMap<(NodeId, Matcher), Rc<[Key]>>,
}

impl Search<'_> {
    /// The keys that a table leads to, whose places in it are noted on the way.
    fn keys(&mut self, id: NodeId, matcher: &Matcher) -> OddsResult<Rc<[Key]>> {
        if let Some(known) = self.known.get(&(id, matcher.clone())) {
            return Ok(Rc::clone(known));
        }
        let node = &self.graph[id];
        let mut keys = Vec::new();
        for (at, row) in node.rows.iter().enumerate() {
            let before = keys.len();
            match (matcher.test(row), row.inner()) {
                (Match::Hit(key), inner) => {
                    let beneath = match row.is_item() {
                        true => matcher.conditions(row).iter().map(|it| it.matcher()).collect(),
                        // The means of an entry with a table are those of everything in it.
                        false => vec![Matcher::AnyItem],
                    };
                    for matcher in &beneath {
                        inner.map(|inner| self.keys(inner, matcher)).transpose()?;
                    }
                    keys.push(key);
                }
                (Match::Inside(matcher), Some(inner)) => {
                    keys.extend_from_slice(&self.keys(inner, &matcher)?);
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
