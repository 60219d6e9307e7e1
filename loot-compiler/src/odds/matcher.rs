//! Which rows count towards a target.

use super::Target;
use super::error::{OddsError, OddsResult};
use super::graph::{Edge, Graph, Key, NodeId, Yields};
use crate::diagnostic::{nearest, quoted};

/// A [`Target`] with its names resolved. Figures are keyed by item for `EachItem`, and by 0 otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Matcher {
    #[cfg_attr(not(feature = "odds"), expect(dead_code, reason = "no assertion asks for it"))]
    EachItem,
    AnyItem,
    Name(Key),
    /// The names still to match, one for each level.
    Path(Vec<Key>),
}

/// Whether one row counts.
pub(super) enum Match {
    Hit(Key),
    /// Only rows of its sub-table can count.
    Inside(Matcher),
    Miss,
}

impl Matcher {
    /// Finds `target` under `root`, which is called `table`.
    pub(super) fn of(
        graph: &Graph,
        root: NodeId,
        table: &str,
        target: Target<'_>,
    ) -> OddsResult<Self> {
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
            Target::AnyItem | Target::Path([]) => return Ok(Self::AnyItem),
            Target::Name(name) => {
                return find(name, &graph.edges_from(root).collect::<Vec<_>>(), table)
                    .map(Self::Name);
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
        Ok(Self::Path(keys))
    }

    pub(super) fn test(&self, edge: &Edge) -> Match {
        match (self, &edge.yields) {
            (Self::EachItem, Yields::Item(_)) => Match::Hit(edge.name),
            (Self::AnyItem, Yields::Item(_)) => Match::Hit(0),
            (Self::Name(name), _) if *name == edge.name => Match::Hit(0),
            (Self::Path(path), _) if path[0] != edge.name => Match::Miss,
            (Self::Path(path), _) if path.len() == 1 => Match::Hit(0),
            (Self::Path(path), Yields::Table { .. }) => {
                Match::Inside(Self::Path(path[1..].to_vec()))
            }
            (_, Yields::Table { .. }) => Match::Inside(self.clone()),
            _ => Match::Miss,
        }
    }
}
