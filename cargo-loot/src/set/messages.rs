//! A set's errors and warnings, in words.

use std::collections::HashSet;

use loot_compiler::model::TableId;
use loot_compiler::{Diagnostic, Span, printable};

use super::{Origin, Set, file_number};
use crate::log::{Level, Message};

impl Set {
    fn diagnostics(&self) -> &[Diagnostic] {
        match &self.origin {
            Origin::Data(data) => &data.compiled.diagnostics,
            Origin::Rust(invocation, _) => &invocation.diagnostics,
        }
    }

    /// Whether a mod has an error that leaves no plan, so that it is not known what it would change.
    pub fn has_broken_patch(&self) -> bool {
        let Origin::Data(data) = &self.origin else { return false };
        let is_of_patch = |found: &Diagnostic| found.is_error() && data.is_of_patch(found);
        self.emitted().is_none() && self.diagnostics().iter().any(is_of_patch)
    }

    /// Its errors and warnings.
    pub fn messages(&self) -> Vec<Message> {
        self.messages_where(|_| true)
    }

    pub fn errors(&self) -> Vec<Message> {
        self.messages_where(Diagnostic::is_error)
    }

    /// The errors in the files of `tables` and in mods, and the warnings that are about no other
    /// table.
    pub fn messages_about(&self, tables: impl IntoIterator<Item = TableId>) -> Vec<Message> {
        let of_table =
            |id: TableId| (&self.model().tables[id].path, file_number(self.declared_at(id)));
        let (paths, files): (HashSet<_>, HashSet<_>) = tables.into_iter().map(of_table).unzip();
        self.messages_where(|found| {
            let is_in_their_files = match &self.origin {
                Origin::Data(data) => {
                    data.is_of_patch(found) || files.contains(&file_number(found.span))
                }
                Origin::Rust(..) => true,
            };
            match &found.context {
                Some(context) if !found.is_error() => paths.contains(&context.table),
                _ => is_in_their_files,
            }
        })
    }

    fn messages_where(&self, is_wanted: impl Fn(&Diagnostic) -> bool) -> Vec<Message> {
        let is_ours = |found: &Diagnostic| {
            self.lists(found.span) || found.is_error() && self.emitted().is_none()
        };
        let all = self.diagnostics().iter().enumerate();
        let message = |(at, found): (usize, &Diagnostic)| {
            let mut text = self.describe(found);
            if let Origin::Data(data) = &self.origin {
                text.extend(
                    data.far_ends.get(&at).into_iter().flatten().map(|end| format!("\n  {end}")),
                );
            }
            Message { level: if found.is_error() { Level::Error } else { Level::Warning }, text }
        };
        all.filter(|(_, found)| is_ours(found) && is_wanted(found)).map(message).collect()
    }

    /// A fault with its place, its name if it is a warning, and a line for each of its other ends.
    fn describe(&self, diagnostic: &Diagnostic) -> String {
        let bare = Diagnostic { lint: None, other_ends: Vec::new(), ..diagnostic.clone() };
        let mut text = self.locate(&bare);
        text.extend(diagnostic.lint.map(|lint| format!(" [{}]", lint.name())));
        for end in &diagnostic.other_ends {
            let (span, message) = (end.span, end.label.clone());
            let end = Diagnostic { span, message, context: None, ..bare.clone() };
            text += &format!("\n  {}", self.locate(&end));
        }
        text
    }

    fn locate(&self, diagnostic: &Diagnostic) -> String {
        match (&self.origin, diagnostic.span) {
            (Origin::Data(data), _) => data.game.locate(diagnostic).to_string(),
            (Origin::Rust(invocation, _), Span::File { .. }) => invocation.message(diagnostic),
            (Origin::Rust(invocation, _), span) => {
                let start = invocation.tokens.ends(span).0.start();
                let context = diagnostic
                    .context
                    .as_ref()
                    .map(|context| format!("{context}: "))
                    .unwrap_or_default();
                format!(
                    "{}:{}:{}: {context}{}",
                    self.shown_path(),
                    start.line,
                    start.column + 1,
                    printable(&diagnostic.message)
                )
            }
        }
    }
}
