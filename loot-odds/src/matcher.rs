//! Which rows count towards a target.

use std::collections::HashSet;
use std::sync::Arc;

use crate::Target;
use crate::conditions::{self, Conditions};
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::graph::{Gives, Graph, Key, Leaf, NodeId, Row};
use crate::target::Condition;
use crate::text::{did_you_mean, nearest, quoted};

/// A [`Target`] with its names resolved. Figures are keyed by item for `EachItem`, and by 0 otherwise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Matcher {
    #[cfg_attr(not(feature = "questions"), expect(dead_code))]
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
    /// The rows that at least one of several others hits.
    AnyOf(Arc<[Matcher]>),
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
        graph: &Graph<'_>,
        root: NodeId,
        table: &str,
        target: Target<'_>,
    ) -> OddsResult<Self> {
        let find = |name: &str, rows: &[&Row], place: &str| {
            let names = || rows.iter().map(|row| graph.name(row.name));
            let name = if name.eq_ignore_ascii_case("nothing") { "Nothing" } else { name };
            if names().any(|known| known == name) {
                return Ok(graph.keys[name]);
            }
            let advice = match conditions::owner_of(graph, root, name) {
                Some(item) => {
                    let target = conditions::spelled(item, name);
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
                let rows = graph.rows_from(vec![root]);
                let key = find(name, &rows, table)?;
                return Ok(if has_item(&rows, key) { Self::Item(key) } else { Self::Name(key) });
            }
            Target::Path(path) | Target::SubTable(path) => path,
            Target::AnyOf(targets) => {
                let each = targets.iter().map(|&target| Self::of(graph, root, table, target));
                return each.collect::<OddsResult<_>>().map(Self::any_of);
            }
        };
        let mut rows: Vec<_> = graph[root].rows.iter().collect();
        if path.len() > 1 && path[0] == table && find(table, &rows, table).is_err() {
            path = &path[1..];
        }
        let (mut names, mut place, mut is_item) = (Vec::new(), table.to_owned(), false);
        for name in path {
            let key = find(name, &rows, &place)?;
            is_item = has_item(&rows, key);
            let named = rows.iter().filter(|row| row.name == key);
            let mut inner: Vec<_> = named.filter_map(|row| Some(row.rolls()?.node)).collect();
            if matches!(target, Target::SubTable(_)) {
                if inner.is_empty() {
                    let message =
                        format!("{} in {} has no sub-table", quoted(name), quoted(&place));
                    return Err(OddsError::new(OddsErrorKind::UnknownTarget, message));
                }
                is_item = false;
            }
            let mut seen = HashSet::new();
            inner.retain(|&id| seen.insert(id));
            rows = inner.into_iter().flat_map(|node| &graph[node].rows).collect();
            place = format!("{place}.{name}");
            names.push(key);
        }
        Ok(Self::Path { names, is_item })
    }

    pub(crate) fn any_of(mut alternatives: Vec<Self>) -> Self {
        match alternatives.len() {
            1 => alternatives.remove(0),
            _ => Self::AnyOf(alternatives.into()),
        }
    }

    /// Finds the path of a written target, which is empty for `_`.
    pub(crate) fn of_path(
        graph: &Graph<'_>,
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
        graph: &Graph<'_>,
        root: NodeId,
        conditions: &'n [Condition<N>],
    ) -> Result<Self, (&'n N, OddsError)> {
        let Some(first) = conditions.first() else { return Ok(self) };
        let owner = self
            .key()
            .map_or_else(|| "this table's loot".to_owned(), |key| quoted(graph.name(key)));
        if !self.hits_only_items() {
            let message = format!(
                "{owner} is not an item, and only items have properties: name an item, or `_` for any"
            );
            return Err((&first.name, OddsError::new(OddsErrorKind::UnknownTarget, message)));
        }
        let conditions = conditions::resolve(graph, &self.rows(graph, root), &owner, conditions)?;
        Ok(Self::With(Box::new(self), conditions))
    }

    /// The name of the entries that it hits, if they have one name, or that of its first alternative.
    pub(crate) fn key(&self) -> Option<Key> {
        match self {
            Self::EachItem | Self::AnyItem => None,
            Self::Item(name) | Self::Name(name) | Self::Leaves { name, .. } => Some(*name),
            Self::Path { names, .. } => names.last().copied(),
            Self::With(items, _) => items.key(),
            Self::AnyOf(alternatives) => alternatives.first()?.key(),
        }
    }

    /// Whether each item has figures of its own, under the key of its name.
    #[cfg(feature = "questions")]
    pub(crate) fn is_by_item(&self) -> bool {
        self.without_conditions() == Self::EachItem
    }

    /// What it asks of the properties of a row that it hits.
    pub(crate) fn conditions(&self, row: &Row) -> Conditions {
        match self {
            Self::With(_, conditions) => Arc::clone(conditions),
            Self::AnyOf(alternatives) => {
                let hitting = alternatives.iter().filter(|it| it.hits(row));
                conditions::any_of(hitting.map(|it| it.conditions(row)))
            }
            _ => Arc::default(),
        }
    }

    pub(crate) fn without_conditions(&self) -> Self {
        match self {
            Self::With(items, _) => Self::clone(items),
            Self::AnyOf(all) => Self::AnyOf(all.iter().map(Self::without_conditions).collect()),
            _ => self.clone(),
        }
    }

    pub(crate) fn hits(&self, row: &Row) -> bool {
        matches!(self.test(row), Match::Hit(_))
    }

    /// What counts in a row's sub-table, unless the row itself is the hit.
    pub(crate) fn inside(&self, row: &Row) -> Option<Self> {
        if let Match::Inside(inside) = self.test(row) { Some(inside) } else { None }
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
            Self::AnyOf(alternatives) => alternatives.iter().all(Self::hits_only_items),
        }
    }

    /// The rows that it hits under `root`, whatever their odds.
    pub(crate) fn rows<'g>(&self, graph: &'g Graph<'_>, root: NodeId) -> Vec<&'g Row> {
        let (mut hits, mut seen) = (Vec::new(), HashSet::new());
        let mut pending = vec![(root, self.clone())];
        while let Some((id, matcher)) = pending.pop() {
            for row in &graph[id].rows {
                match (matcher.test(row), row.rolls()) {
                    (Match::Hit(_), _) => hits.push(row),
                    (Match::Inside(inside), Some(rolls))
                        if seen.insert((rolls.node, inside.clone())) =>
                    {
                        pending.push((rolls.node, inside));
                    }
                    _ => {}
                }
            }
        }
        hits
    }

    pub(crate) fn test(&self, row: &Row) -> Match {
        match (self, &row.gives) {
            (Self::AnyOf(alternatives), _) => {
                let mut inside = Vec::new();
                for alternative in alternatives.iter() {
                    match alternative.test(row) {
                        Match::Hit(_) => return Match::Hit(0),
                        Match::Inside(matcher) => inside.push(matcher),
                        Match::Miss => {}
                    }
                }
                if inside.is_empty() { Match::Miss } else { Match::Inside(Self::any_of(inside)) }
            }
            (Self::With(items, conditions), _) => match items.test(row) {
                Match::Inside(items) => {
                    Match::Inside(Self::With(Box::new(items), Arc::clone(conditions)))
                }
                other => other,
            },
            (Self::EachItem, Gives::Stack(_)) => Match::Hit(row.name),
            (Self::AnyItem, Gives::Stack(_)) => Match::Hit(0),
            (Self::Item(name), Gives::Stack(_)) | (Self::Name(name), _) if *name == row.name => {
                Match::Hit(0)
            }
            (Self::Leaves { leaves, .. }, Gives::Stack(_))
                if row.leaf.is_some_and(|leaf| leaves.contains(&leaf)) =>
            {
                Match::Hit(0)
            }
            (Self::Path { names, .. }, _) if names[0] != row.name => Match::Miss,
            (Self::Path { names, is_item }, _) if names.len() == 1 => {
                if *is_item == row.is_item() {
                    Match::Hit(0)
                } else {
                    Match::Miss
                }
            }
            (Self::Path { names, is_item }, Gives::Repeat(_) | Gives::Unique(..)) => {
                Match::Inside(Self::Path { names: names[1..].to_vec(), is_item: *is_item })
            }
            (_, Gives::Repeat(_) | Gives::Unique(..)) => Match::Inside(self.clone()),
            _ => Match::Miss,
        }
    }
}

/// Several targets, as one table sees them. One that cannot be in that table is `None`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Targets(pub(crate) Arc<[Option<Matcher>]>);

impl Targets {
    /// Only the targets at these positions.
    #[cfg(feature = "questions")]
    pub(crate) fn only(&self, positions: &[usize]) -> Self {
        Self(positions.iter().map(|&at| self.0[at].clone()).collect())
    }

    /// As a row's sub-table sees them.
    pub(crate) fn inside(&self, row: &Row) -> Self {
        Self(self.0.iter().map(|target| target.as_ref()?.inside(row)).collect())
    }

    pub(crate) fn without_conditions(&self) -> Self {
        Self(self.0.iter().map(|it| Some(it.as_ref()?.without_conditions())).collect())
    }

    /// For each target, whether it names this row itself.
    pub(crate) fn hits(&self, row: &Row) -> impl Iterator<Item = bool> {
        self.0.iter().map(move |target| target.as_ref().is_some_and(|it| it.hits(row)))
    }

    /// What each target asks of the properties of a row's item.
    pub(crate) fn conditions(&self, row: &Row) -> Vec<Conditions> {
        let targets = self.0.iter().zip(self.hits(row));
        let hitting = targets.map(|(target, is_hit)| target.as_ref().filter(|_| is_hit));
        hitting.map(|target| target.map(|it| it.conditions(row)).unwrap_or_default()).collect()
    }
}

fn has_item(rows: &[&Row], name: Key) -> bool {
    rows.iter().any(|row| row.name == name && row.is_item())
}
