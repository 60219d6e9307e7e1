//! Finding the entries that a question's target means.

use crate::error::OddsResult;
use crate::graph::{Graph, NodeId};
use crate::matcher::Matcher;
use crate::target::Alternative;
use crate::target_text::{alternatives, from_text};
use crate::text::quoted;
use crate::{Odds, OddsError, OddsErrorKind, Target};

impl<I> Odds<'_, I> {
    pub(super) fn matcher(&self, root: NodeId, target: Target<'_>) -> OddsResult<Matcher> {
        self.lookup(root).matcher(target)
    }

    pub(super) fn lookup(&self, root: NodeId) -> Lookup<'_> {
        Lookup { graph: &self.analysis.graph, root, table: self.table.name() }
    }
}

/// A table that is lowered in full, and what messages call it.
pub(super) struct Lookup<'g> {
    pub(super) graph: &'g Graph<'g>,
    pub(super) root: NodeId,
    pub(super) table: &'g str,
}

impl Lookup<'_> {
    pub(super) fn matcher(&self, target: Target<'_>) -> OddsResult<Matcher> {
        self.alternatives(target).into_iter().collect::<OddsResult<_>>().map(Matcher::any_of)
    }

    /// Finds each alternative of a target. A name that no entry has is read as the text of one.
    pub(super) fn alternatives(&self, target: Target<'_>) -> Vec<OddsResult<Matcher>> {
        match target {
            Target::AnyOf(targets) => {
                targets.iter().flat_map(|&it| self.alternatives(it)).collect()
            }
            Target::Name(text) if text.contains('|') && self.find(target).is_err() => {
                let rows = self.graph.rows_from(vec![self.root]);
                let names = rows.iter().map(|row| self.graph.name(row.name));
                let read = |alternative| match alternative {
                    "" => Err(unreadable(text, "write a target on each side of a single `|`")),
                    _ => self.read(alternative),
                };
                alternatives(text, names).into_iter().map(read).collect()
            }
            Target::Name(text) => vec![self.read(text)],
            Target::Path(_) | Target::SubTable(_) | Target::AnyItem => vec![self.find(target)],
        }
    }

    fn find(&self, target: Target<'_>) -> OddsResult<Matcher> {
        Matcher::of(self.graph, self.root, self.table, target)
    }

    fn read(&self, text: &str) -> OddsResult<Matcher> {
        let Self { graph, root, table } = *self;
        let unknown = match self.find(Target::Name(text)) {
            Ok(found) => return Ok(found),
            Err(unknown) => unknown,
        };
        // Before its braces, an entry's name needs no quotes whatever is in it.
        let (head, braces) = text.split_at(text.find('{').unwrap_or(text.len()));
        let named = self.find(Target::Name(head.trim())).ok();
        let read =
            if named.is_some() { from_text(&format!("_ {braces}")) } else { from_text(text) };
        let Alternative { path, conditions } = read
            .map_err(|cause| if braces.is_empty() { unknown } else { unreadable(text, &cause) })?;
        let matcher = named.map_or_else(|| Matcher::of_path(graph, root, table, &path), Ok)?;
        matcher.with(graph, root, &conditions).map_err(|(_, error)| error)
    }
}

fn unreadable(text: &str, cause: &str) -> OddsError {
    let message = format!("cannot read the target {}: {cause}", quoted(text));
    OddsError::new(OddsErrorKind::UnknownTarget, message)
}
