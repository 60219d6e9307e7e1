//! The syntax tree that every reader adds to.

use std::collections::HashSet;
use std::rc::Rc;

use loot_compiler::check::too_many_entries;
use loot_compiler::syntax::ast::Source;
use loot_compiler::syntax::parse::Parsed;
use loot_compiler::{Report, Span, grouped};

use crate::limits;

/// The declarations and the faults of the files that have been read so far.
#[derive(Clone, Default)]
pub(crate) struct Tree {
    pub(crate) source: Source,
    pub(crate) report: Report,
    pub(crate) size: Size,
    /// The names of tables, in any file, that a sheet would else take for the phrase `with X`.
    pub(crate) named_like_phrases: Rc<HashSet<String>>,
}

impl Tree {
    /// Whether a limit was passed and reported, so that reading on would only take memory.
    pub(crate) fn is_full(&self) -> bool {
        self.size.entries > limits::ALL_ENTRIES
            || self.size.values > limits::FILE_VALUES
            || self.report.is_full()
    }
}

/// How much a tree holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub(crate) entries: usize,
    /// Operands, arguments and settings.
    pub(crate) values: usize,
}

impl Size {
    /// Stops a reader before it holds more than the checks would accept, or than memory should.
    pub(crate) fn check(self, span: Span, report: &mut Report) -> Parsed<()> {
        if self.entries > limits::ALL_ENTRIES {
            return Err(report.error(span, too_many_entries()));
        }
        if self.values > limits::FILE_VALUES {
            let message = format!(
                "the data passes the limit of {} operands, arguments and settings here: load it as \
                 separate sets of tables",
                grouped(limits::FILE_VALUES)
            );
            return Err(report.error(span, message));
        }
        Ok(())
    }
}

/// About how many operands a value has, beyond the two that any entry may.
pub(crate) fn operands(text: &str) -> usize {
    let signs = text.bytes().filter(|byte| b"+-*,<>&|![{".contains(byte)).count();
    // The numbers of a list are not within the limit on operands.
    if text.contains('[') { 2 * signs } else { (2 * signs).min(2 * limits::OPERANDS) }
}
