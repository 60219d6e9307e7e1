//! Finding the properties that a target names.

use super::{Condition, Conditions};
use crate::error::{OddsError, OddsErrorKind};
use crate::graph::{Graph, NodeId, Row};
use crate::target;
use crate::text::{did_you_mean, nearest, quoted};

/// Every row that the braces of these rows may reach, apart from those in further braces.
fn in_braces<'a>(graph: &'a Graph<'_>, owners: &[&Row]) -> Vec<&'a Row> {
    graph.rows_from(owners.iter().filter_map(|row| row.properties()).collect())
}

/// Resolves conditions on the stacks of the rows `owners`, which a message calls `owner`.
pub(crate) fn resolve<'n, N: AsRef<str>>(
    graph: &Graph<'_>,
    owners: &[&Row],
    owner: &str,
    written: &'n [target::Condition<N>],
) -> Result<Conditions, (&'n N, OddsError)> {
    if written.is_empty() {
        return Ok(Conditions::default());
    }
    let rows = in_braces(graph, owners);
    let condition = |written: &'n target::Condition<N>| {
        let name = written.name.as_ref();
        let is_named = |row: &&Row| row.is_item() && graph.name(row.name) == name;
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
            starts_alternative: false,
        })
    };
    written.iter().map(condition).collect()
}

/// Why `name` is none of the properties that `rows` give.
fn missing(graph: &Graph<'_>, rows: &[&Row], owner: &str, name: &str) -> String {
    if rows.is_empty() {
        return format!("{owner} has no properties: leave out the braces after it");
    }
    let properties = rows.iter().filter(|row| row.is_item()).map(|row| graph.name(row.name));
    let advice = if rows.iter().any(|row| graph.name(row.name) == name) {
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
fn holder<'a>(graph: &Graph<'a>, rows: &[&Row], name: &str) -> Option<&'a str> {
    let has_it = |owners: &[&Row]| {
        in_braces(graph, owners).iter().any(|row| row.is_item() && graph.name(row.name) == name)
    };
    // By halves, since many rows may share one large table.
    let mut rows = Some(rows).filter(|rows| has_it(rows))?;
    while rows.len() > 1 {
        let (front, back) = rows.split_at(rows.len() / 2);
        rows = if has_it(front) { front } else { back };
    }
    Some(graph.name(rows[0].name))
}

/// An item of `root` that can have the property `name`.
pub(crate) fn owner_of<'a>(graph: &Graph<'a>, root: NodeId, name: &str) -> Option<&'a str> {
    holder(graph, &graph.rows_from(vec![root]), name)
}
