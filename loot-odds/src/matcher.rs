//! Which rows count towards a target.

use std::collections::HashSet;
use std::sync::Arc;

use crate::Target;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::graph::{Edge, Graph, Key, Leaf, NodeId, Yields};
use crate::properties::{self, Conditions};
use crate::target::Condition;
use crate::text::{did_you_mean, nearest, quoted};

/// A [`Target`] with its names resolved. Figures are keyed by item for `EachItem`, and by 0 otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Matcher {
    EachItem,
    AnyItem,
    /// The items of this name.
    Item(Key),
    /// The rows that give one of the game's own items, and the first name that it goes by.
    #[cfg_attr(not(feature = "questions"), expect(dead_code))]
    Leaves {
        name: Key,
        leaves: Arc<[Leaf]>,
    },
    /// The entries of this name, none of which is an item.
    Name(Key),
    Path {
        /// The names still to match, one for each level.
        names: Vec<Key>,
        /// Whether the last is that of an item.
        is_item: bool,
    },
    /// Those stacks of one of the others, which hits only items, whose properties meet conditions.
    With(Box<Matcher>, Conditions),
}

/// Whether one row counts.
pub(crate) enum Match {
    Hit(Key),
    /// Only rows of its sub-table can count.
    Inside(Matcher),
    Miss,
}

impl Matcher {
    /// Finds `target` under `root`, which is called `table`.
    pub(crate) fn of(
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
            let advice = match properties::owner_of(graph, root, name) {
                Some(item) => {
                    let target = properties::spelled(item, name);
                    format!(": it is a property, so ask for {target}")
                }
                None => did_you_mean(nearest(name, names())),
            };
            Err(OddsError::new(
                OddsErrorKind::UnknownTarget,
                format!("there is no entry {} in {}{}", quoted(name), quoted(place), advice),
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

    /// Finds the path of a written target, which is empty for `_`.
    pub(crate) fn of_path(
        graph: &Graph,
        root: NodeId,
        table: &str,
        path: &[impl AsRef<str>],
    ) -> OddsResult<Self> {
        let path: Vec<_> = path.iter().map(AsRef::as_ref).collect();
        let target = if let [name] = path[..] { Target::Name(name) } else { Target::Path(&path) };
        Self::of(graph, root, table, target)
    }

    /// Narrows it to the stacks whose properties meet `conditions`.
    pub(crate) fn with<'n, N: AsRef<str>>(
        self,
        graph: &Graph,
        root: NodeId,
        conditions: &'n [Condition<N>],
    ) -> Result<Self, (&'n N, OddsError)> {
        let Some(first) = conditions.first() else { return Ok(self) };
        let owner = self.name(graph).map_or_else(|| "this table's loot".to_owned(), quoted);
        if !self.hits_only_items() {
            let message = format!(
                "{owner} is not an item, and only items have properties: name an item, or `_` for any"
            );
            return Err((&first.name, OddsError::new(OddsErrorKind::UnknownTarget, message)));
        }
        let conditions = properties::resolve(graph, &self.rows(graph, root), &owner, conditions)?;
        Ok(Self::With(Box::new(self), conditions))
    }

    /// The name of the entries that it hits, if they have one name.
    pub(crate) fn name(&self, graph: &Graph) -> Option<&'static str> {
        match self {
            Self::EachItem | Self::AnyItem => None,
            Self::Item(name) | Self::Name(name) | Self::Leaves { name, .. } => {
                Some(graph.names[*name as usize])
            }
            Self::Path { names, .. } => names.last().map(|name| graph.names[*name as usize]),
            Self::With(items, _) => items.name(graph),
        }
    }

    pub(crate) fn hits_only_items(&self) -> bool {
        match self {
            Self::EachItem
            | Self::AnyItem
            | Self::Item(_)
            | Self::Leaves { .. }
            | Self::With(..) => true,
            Self::Name(_) => false,
            Self::Path { is_item, .. } => *is_item,
        }
    }

    /// The rows that it hits under `root`, whatever their odds.
    pub(crate) fn rows<'g>(&self, graph: &'g Graph, root: NodeId) -> Vec<&'g Edge> {
        let (mut hits, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = vec![(root, self.clone())];
        while let Some((id, matcher)) = pending.pop() {
            for edge in &graph.nodes[id].edges {
                match (matcher.test(edge), &edge.yields) {
                    (Match::Hit(_), _) => hits.push(edge),
                    (Match::Inside(inside), Yields::Table { node, .. })
                        if seen.insert((*node, inside.clone())) =>
                    {
                        pending.push((*node, inside));
                    }
                    _ => {}
                }
            }
        }
        hits
    }

    pub(crate) fn test(&self, edge: &Edge) -> Match {
        match (self, &edge.yields) {
            (Self::With(items, conditions), _) => match items.test(edge) {
                Match::Inside(items) => {
                    Match::Inside(Self::With(Box::new(items), Arc::clone(conditions)))
                }
                other => other,
            },
            (Self::EachItem, Yields::Item(_)) => Match::Hit(edge.name),
            (Self::AnyItem, Yields::Item(_)) => Match::Hit(0),
            (Self::Item(name), Yields::Item(_)) | (Self::Name(name), _) if *name == edge.name => {
                Match::Hit(0)
            }
            (Self::Leaves { leaves, .. }, Yields::Item(_))
                if edge.leaf.is_some_and(|leaf| leaves.contains(&leaf)) =>
            {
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
