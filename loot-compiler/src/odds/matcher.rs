//! Which rows count towards a target.

use super::Target;
use super::error::{OddsError, OddsErrorKind, OddsResult};
use super::graph::{Edge, Graph, Key, NodeId, Yields};
use crate::diagnostic::{nearest, quoted};

/// A [`Target`] with its names resolved. Figures are keyed by item for `EachItem`, and by 0 otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Matcher {
    EachItem,
    AnyItem,
    /// The items of this name.
    Item(Key),
    /// The entries of this name, none of which is an item.
    Name(Key),
    Path {
        /// The names still to match, one for each level.
        names: Vec<Key>,
        /// Whether the last is that of an item.
        is_item: bool,
    },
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
            Err(OddsError::new(
                OddsErrorKind::UnknownTarget,
                format!(
                    "there is no entry {} in {}{}",
                    quoted(name),
                    quoted(place),
                    advice.unwrap_or_default()
                ),
            ))
        };
        let mut path = match target {
            Target::AnyItem | Target::Path([]) | Target::SubTable([]) => return Ok(Self::AnyItem),
            Target::Name(name) => {
                let edges: Vec<_> = graph.edges_from(root).collect();
                let key = find(name, &edges, table)?;
                return Ok(if has_item(&edges, key) { Self::Item(key) } else { Self::Name(key) });
            }
            Target::Path(path) | Target::SubTable(path) => path,
        };
        let mut edges: Vec<_> = graph.nodes[root].edges.iter().collect();
        if path.len() > 1 && path[0] == table && find(table, &edges, table).is_err() {
            path = &path[1..];
        }
        let (mut names, mut place, mut is_item) = (Vec::new(), table.to_owned(), false);
        for name in path {
            let key = find(name, &edges, &place)?;
            is_item = has_item(&edges, key);
            let mut inner: Vec<_> = edges
                .iter()
                .filter(|edge| edge.name == key)
                .filter_map(|edge| match edge.yields {
                    Yields::Table { node, .. } => Some(node),
                    _ => None,
                })
                .collect();
            if matches!(target, Target::SubTable(_)) {
                if inner.is_empty() {
                    let message =
                        format!("{} in {} has no sub-table", quoted(name), quoted(&place));
                    return Err(OddsError::new(OddsErrorKind::UnknownTarget, message));
                }
                is_item = false;
            }
            inner.sort_unstable();
            inner.dedup();
            edges = inner.into_iter().flat_map(|node| &graph.nodes[node].edges).collect();
            place = format!("{place}.{name}");
            names.push(key);
        }
        Ok(Self::Path { names, is_item })
    }

    pub(super) fn test(&self, edge: &Edge) -> Match {
        match (self, &edge.yields) {
            (Self::EachItem, Yields::Item(_)) => Match::Hit(edge.name),
            (Self::AnyItem, Yields::Item(_)) => Match::Hit(0),
            (Self::Item(name), Yields::Item(_)) | (Self::Name(name), _) if *name == edge.name => {
                Match::Hit(0)
            }
            (Self::Path { names, .. }, _) if names[0] != edge.name => Match::Miss,
            (Self::Path { names, is_item }, _) if names.len() == 1 => {
                if *is_item == edge.is_item() { Match::Hit(0) } else { Match::Miss }
            }
            (Self::Path { names, is_item }, Yields::Table { .. }) => {
                Match::Inside(Self::Path { names: names[1..].to_vec(), is_item: *is_item })
            }
            (_, Yields::Table { .. }) => Match::Inside(self.clone()),
            _ => Match::Miss,
        }
    }
}

fn has_item(edges: &[&Edge], name: Key) -> bool {
    edges.iter().any(|edge| edge.name == name && edge.is_item())
}
