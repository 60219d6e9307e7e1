//! What pity does to one entry, on the small budget that warnings can afford.

use loot_odds::{Analysis, Expected, OddsError};
use loot_runtime::handle::Source;

use crate::model::{Model, TableId};
use crate::plan::Emitted;

/// The work for one question.
const STEPS: u64 = 4_000_000;
/// How many questions one invocation or one file may ask.
const QUESTIONS: u32 = 12;
/// How many of those may use up their work and give no answer.
const FAILURES: u32 = 3;

/// Asks for the chance of one entry in a roll of its own table.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) table: TableId,
    pub(crate) args: &'a [i64],
    pub(crate) entry: &'a str,
    /// A table with no parameters that is rolled once after each roll.
    pub(crate) in_turn_with: Option<TableId>,
}

/// Answers a few questions about one plan.
pub(crate) struct Probe<'a> {
    model: &'a Model,
    emitted: &'a Emitted,
    analysis: Analysis<'a>,
    asked: u32,
    failed: u32,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(model: &'a Model, emitted: &'a Emitted) -> Self {
        Self { model, emitted, analysis: emitted.analysis(), asked: 0, failed: 0 }
    }

    /// `None` past the budget, or if a table of another invocation is rolled.
    pub(crate) fn ask(&mut self, question: Question<'_>) -> Option<Expected> {
        let mut tables = question.in_turn_with.into_iter().chain([question.table]);
        let is_linked = tables.any(|id| self.model.tables[id].first_link.is_some());
        if is_linked || self.asked == QUESTIONS || self.failed == FAILURES {
            return None;
        }
        self.asked += 1;
        self.analysis.set_budget(STEPS);
        self.answer(question).inspect_err(|_| self.failed += 1).ok()
    }

    fn answer(&mut self, question: Question<'_>) -> Result<Expected, OddsError> {
        let table = |id: TableId| Source::of_names(self.emitted.unnamed_plan()).table(id as u32);
        let mut root = self.analysis.lower(table(question.table), question.args);
        let mut path = vec![question.entry];
        if let Some(other) = question.in_turn_with {
            let other = self.analysis.lower(table(other), &[]);
            root = self.analysis.in_turn(root, other);
            path.insert(0, "first");
        }
        self.analysis.chance_at(root, &path)
    }
}
