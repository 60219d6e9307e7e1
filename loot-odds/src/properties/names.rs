//! Finding the properties that a target names.

use super::{Condition, Conditions};
use crate::error::{OddsError, OddsErrorKind};
use crate::graph::{Edge, Graph, NodeId};
use crate::target;
use crate::text::{did_you_mean, nearest, quoted};

/// Every row that the braces of these rows may reach, apart from those in further braces.
fn in_braces<'a>(graph: &'a Graph, owners: &[&Edge]) -> Vec<&'a Edge> {
    let braces = owners.iter().filter_map(|edge| edge.properties);
    graph.reachable_from(braces, false).into_iter().flat_map(|id| &graph.nodes[id].edges).collect()
}

/// Resolves conditions on the stacks of the rows `owners`, which a message calls `owner`.
pub(crate) fn resolve<'n, N: AsRef<str>>(
    graph: &Graph,
    owners: &[&Edge],
    owner: &str,
    written: &'n [target::Condition<N>],
) -> Result<Conditions, (&'n N, OddsError)> {
    if written.is_empty() {
        return Ok(Conditions::default());
    }
    let rows = in_braces(graph, owners);
    let condition = |written: &'n target::Condition<N>| {
        let name = written.name.as_ref();
        let is_named = |edge: &&Edge| edge.is_item() && graph.name(edge) == name;
        let named: Vec<_> = rows.iter().copied().filter(is_named).collect();
        let Some(first) = named.first() else {
            let error =
                OddsError::new(OddsErrorKind::UnknownTarget, missing(graph, &rows, owner, name));
            return Err((&written.name, error));
        };
        Ok(Condition {
            name: first.name,
            comparison: written.comparison,
            bound: written.bound,
            inner: resolve(graph, &named, &quoted(name), &written.inner)?,
        })
    };
    written.iter().map(condition).collect()
}

/// Why `name` is none of the properties that `rows` give.
fn missing(graph: &Graph, rows: &[&Edge], owner: &str, name: &str) -> String {
    if rows.is_empty() {
        return format!("{owner} has no properties: leave out the braces after it");
    }
    let properties = rows.iter().filter(|edge| edge.is_item()).map(|edge| graph.name(edge));
    let advice = if rows.iter().any(|edge| graph.name(edge) == name) {
        ": that entry is no property itself, so name one that is".to_owned()
    } else if let Some(parent) = holder(graph, rows, name) {
        format!(": it belongs to a property, so write {} inside the braces", spelled(parent, name))
    } else {
        did_you_mean(nearest(name, properties))
    };
    format!("{owner} has no property {}{advice}", quoted(name))
}

/// The target of an item with a property, in backticks.
pub(crate) fn spelled(item: &str, property: &str) -> String {
    let [item, property] = [item, property].map(target::spelled);
    quoted(&format!("{item} {{ {property} }}"))
}

/// The first of `rows` that can have the property `name`.
fn holder(graph: &Graph, rows: &[&Edge], name: &str) -> Option<&'static str> {
    let has_it = |owners: &[&Edge]| {
        in_braces(graph, owners).iter().any(|edge| edge.is_item() && graph.name(edge) == name)
    };
    // By halves, since many rows may share one large table.
    let mut rows = Some(rows).filter(|rows| has_it(rows))?;
    while rows.len() > 1 {
        let (front, back) = rows.split_at(rows.len() / 2);
        rows = if has_it(front) { front } else { back };
    }
    Some(graph.name(rows[0]))
}

/// An item of `root` that can have the property `name`.
pub(crate) fn owner_of(graph: &Graph, root: NodeId, name: &str) -> Option<&'static str> {
    holder(graph, &graph.edges_from(root).collect::<Vec<_>>(), name)
}
