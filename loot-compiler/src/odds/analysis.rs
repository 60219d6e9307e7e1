//! The figures of tables at their written odds, worked out from the leaves up.

use std::collections::HashMap;
use std::sync::Arc;

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;

use super::distribution::Distribution;
use super::error::{Budget, OddsError, OddsResult};
use super::graph::{Edge, Graph, Key, NodeId, Yields};
use super::spread::Spread;
use super::{Target, unique};
use crate::diagnostic::{nearest, quoted};
use crate::numbers::Fraction;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    /// Of at least one.
    Chance,
    Quantity,
    Stacks,
}

/// Which rows count. Figures are keyed by item for `EachItem`, and by 0 otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Aim {
    #[cfg_attr(not(feature = "odds"), expect(dead_code, reason = "no assertion asks for it"))]
    EachItem,
    AnyItem,
    Name(Key),
    /// The names still to match, one for each level.
    Path(Vec<Key>),
}

/// What an aim makes of one row.
pub(super) enum Sight {
    Hit(Key),
    /// Only rows of its sub-table can count.
    Inside(Aim),
    Miss,
}

impl Aim {
    pub(super) fn sight(&self, edge: &Edge) -> Sight {
        match (self, &edge.yields) {
            (Self::EachItem, Yields::Item(_)) => Sight::Hit(edge.name),
            (Self::AnyItem, Yields::Item(_)) => Sight::Hit(0),
            (Self::Name(name), _) if *name == edge.name => Sight::Hit(0),
            (Self::Path(path), _) if path[0] != edge.name => Sight::Miss,
            (Self::Path(path), _) if path.len() == 1 => Sight::Hit(0),
            (Self::Path(path), Yields::Table { .. }) => {
                Sight::Inside(Self::Path(path[1..].to_vec()))
            }
            (_, Yields::Table { .. }) => Sight::Inside(self.clone()),
            _ => Sight::Miss,
        }
    }
}

/// Remembers every table's figures, so that tables which share sub-tables share the work.
#[derive(Debug)]
pub(super) struct Analysis {
    pub(super) graph: Graph,
    pub(super) budget: Budget,
    known: HashMap<(NodeId, Aim, Measure), Arc<Spread>>,
}

impl Analysis {
    pub(super) fn new() -> Self {
        Self { graph: Graph::default(), budget: Budget::new(0), known: HashMap::new() }
    }

    /// Finds `target` under `root`, which is called `table`.
    pub(super) fn aim(&self, root: NodeId, table: &str, target: Target<'_>) -> OddsResult<Aim> {
        let graph = &self.graph;
        let find = |name: &str, edges: &[&Edge], place: &str| {
            let names = || edges.iter().map(|edge| graph.names[edge.name as usize]);
            let name = if name.eq_ignore_ascii_case("nothing") { "Nothing" } else { name };
            if names().any(|known| known == name) {
                return Ok(graph.keys[name]);
            }
            let advice =
                nearest(name, names()).map(|meant| format!(": did you mean {}?", quoted(meant)));
            Err(OddsError(format!(
                "there is no entry {} in {}{}",
                quoted(name),
                quoted(place),
                advice.unwrap_or_default()
            )))
        };
        let mut path = match target {
            Target::AnyItem | Target::Path([]) => return Ok(Aim::AnyItem),
            Target::Name(name) => {
                return find(name, &graph.edges_from(root).collect::<Vec<_>>(), table)
                    .map(Aim::Name);
            }
            Target::Path(path) => path,
        };
        let mut edges: Vec<_> = graph.nodes[root].edges.iter().collect();
        if path.len() > 1 && path[0] == table && find(table, &edges, table).is_err() {
            path = &path[1..];
        }
        let (mut keys, mut place) = (Vec::new(), table.to_owned());
        for name in path {
            let key = find(name, &edges, &place)?;
            let mut inner: Vec<_> = edges
                .iter()
                .filter(|edge| edge.name == key)
                .filter_map(|edge| match edge.yields {
                    Yields::Table { node, .. } => Some(node),
                    _ => None,
                })
                .collect();
            inner.sort_unstable();
            inner.dedup();
            edges = inner.into_iter().flat_map(|node| &graph.nodes[node].edges).collect();
            place = format!("{place}.{name}");
            keys.push(key);
        }
        Ok(Aim::Path(keys))
    }

    /// The figures of one roll of a table.
    pub(super) fn table(
        &mut self,
        id: NodeId,
        aim: &Aim,
        measure: Measure,
    ) -> OddsResult<Arc<Spread>> {
        let node = &self.graph.nodes[id];
        let measure = match measure {
            Measure::Quantity if node.gives_only_ones => {
                return self.table(id, aim, Measure::Stacks);
            }
            Measure::Stacks
                if node.size.stacks <= 1 && matches!(aim, Aim::EachItem | Aim::AnyItem) =>
            {
                Measure::Chance
            }
            measure => measure,
        };
        let identity = (id, aim.clone(), measure);
        if let Some(known) = self.known.get(&identity) {
            return Ok(Arc::clone(known));
        }
        let rows = self.rows(id, aim, measure, |node, at| node.shares.is_possible(at))?;
        let node = &self.graph.nodes[id];
        let figures = match (node.kind, measure) {
            (Kind::All, Measure::Chance) => {
                let mut tries = Vec::new();
                for (at, spread) in &rows {
                    if let Share::Chance(chance) = node.edges[*at].share {
                        tries.push(spread.times(&chance.into(), &mut self.budget)?);
                    }
                }
                Spread::any_of(&tries.iter().collect::<Vec<_>>(), &mut self.budget)?
            }
            // The rows exclude each other, or the figure is a mean.
            (Kind::One, _) | (Kind::All, Measure::Quantity | Measure::Stacks) => {
                let terms = rows.iter().map(|(at, spread)| (&node.shares.parts[*at], &**spread));
                Spread::mix(terms, &node.shares.whole, &mut self.budget)?
            }
        };
        Ok(Arc::clone(self.known.entry(identity).or_insert(Arc::new(figures))))
    }

    /// The figures of those `wanted` rows that have any, each given that it is drawn.
    fn rows(
        &mut self,
        id: NodeId,
        aim: &Aim,
        measure: Measure,
        wanted: fn(&super::graph::Node, usize) -> bool,
    ) -> OddsResult<Vec<(usize, Arc<Spread>)>> {
        let count = self.graph.nodes[id].edges.len();
        self.budget.spend(count as u64 * 8)?;
        let mut rows = Vec::new();
        for at in 0..count {
            if wanted(&self.graph.nodes[id], at) {
                rows.extend(self.row(id, at, aim, measure)?.map(|spread| (at, spread)));
            }
        }
        Ok(rows)
    }

    /// The figures of one row, given that it is drawn, unless it has none.
    pub(super) fn row(
        &mut self,
        id: NodeId,
        at: usize,
        aim: &Aim,
        measure: Measure,
    ) -> OddsResult<Option<Arc<Spread>>> {
        let edge = &self.graph.nodes[id].edges[at];

        let spread = match (aim.sight(edge), &edge.yields, measure) {
            (Sight::Hit(key), Yields::Nothing, Measure::Chance) => {
                Spread::single(key, Fraction::one())
            }
            (Sight::Hit(key), Yields::Item(quantity), Measure::Quantity) => {
                Spread::single(key, quantity.mean())
            }
            (Sight::Hit(key), Yields::Item(count), _)
            | (Sight::Hit(key), Yields::Table { rolls: count, .. }, Measure::Chance) => {
                Spread::single(key, count.chance_positive())
            }
            (Sight::Hit(_), Yields::Table { node, rolls, unique }, _) => {
                return self.rolls(*node, &rolls.clone(), *unique, &Aim::AnyItem, measure);
            }
            (Sight::Inside(aim), Yields::Table { node, rolls, unique }, _) => {
                return self.rolls(*node, &rolls.clone(), *unique, &aim, measure);
            }
            _ => return Ok(None),
        };
        Ok((!spread.parts.is_empty()).then(|| Arc::new(spread)))
    }

    fn rolls(
        &mut self,
        id: NodeId,
        rolls: &Distribution,
        unique: bool,
        aim: &Aim,
        measure: Measure,
    ) -> OddsResult<Option<Arc<Spread>>> {
        let spread = if unique {
            // A row with no share yet, such as `rest`, can gain one as others are removed.
            let rows = self.rows(id, aim, measure, |_, _| true)?;
            Arc::new(unique::figures(
                &self.graph.nodes[id],
                &rows,
                rolls,
                measure,
                &mut self.budget,
            )?)
        } else {
            let once = self.table(id, aim, measure)?;
            match measure {
                _ if rolls.constant() == Some(1) => once,
                Measure::Chance => Arc::new(once.repeated(rolls, &mut self.budget)?),
                _ => Arc::new(once.times(&rolls.mean(), &mut self.budget)?),
            }
        };
        Ok((!spread.parts.is_empty()).then_some(spread))
    }
}
