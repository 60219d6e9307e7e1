//! What pity does to one entry, on the small budget that warnings can afford.

use loot_runtime::handle::{Scope, Source};
use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use super::analysis::Analysis;
use super::budget::Budget;
use super::distribution::Distribution;
use super::error::OddsResult;
use super::graph::{Edge, NodeId, Yields};
use super::matcher::Matcher;
use super::measure::Measure;
use super::{Figure, Target, pity};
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

/// The chance of an entry, with pity and without.
pub(crate) struct PityEffect {
    pub(crate) long_run: Figure,
    pub(crate) without_pity: Figure,
}

/// Answers a few questions about one plan.
pub(crate) struct Probe<'a> {
    model: &'a Model,
    emitted: &'a Emitted,
    analysis: Analysis,
    asked: u32,
    failed: u32,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(model: &'a Model, emitted: &'a Emitted) -> Self {
        Self { model, emitted, analysis: Analysis::new(), asked: 0, failed: 0 }
    }

    /// `None` past the budget, or if a table of another invocation is rolled.
    pub(crate) fn ask(&mut self, question: Question<'_>) -> Option<PityEffect> {
        let mut tables = question.in_turn_with.into_iter().chain([question.table]);
        let is_linked = tables.any(|id| self.model.tables[id].size.first_link.is_some());
        if is_linked || self.asked == QUESTIONS || self.failed == FAILURES {
            return None;
        }
        self.asked += 1;
        self.analysis.budget = Budget::new(STEPS);
        self.answer(question).inspect_err(|_| self.failed += 1).ok()
    }

    fn answer(&mut self, question: Question<'_>) -> OddsResult<PityEffect> {
        let mut root = self.node(question.table, question.args)?;
        let mut path = vec![question.entry];
        if let Some(other) = question.in_turn_with {
            let other = self.node(other, &[])?;
            let edges = vec![self.turn("first", 0, root), self.turn("second", 1, other)];
            path.insert(0, "first");
            let Analysis { graph, budget, .. } = &mut self.analysis;
            root = graph.add(Kind::All, edges, Vec::new(), true, budget)?;
        }
        let analysis = &mut self.analysis;
        let matcher = Matcher::of(&analysis.graph, root, "", Target::Path(&path))?;
        let written = analysis.table(root, &matcher, Measure::Chance)?;
        let without_pity = Figure::new(written.get(0), written.exact);
        let long_run = match pity::long_run(analysis, root, &matcher)?.remove(&0) {
            Some(figures) => figures.chance,
            None => without_pity.clone(),
        };
        Ok(PityEffect { long_run, without_pity })
    }

    fn node(&mut self, table: TableId, args: &[i64]) -> OddsResult<NodeId> {
        let source = Source::of_names(self.emitted.plan());
        let Analysis { graph, budget, .. } = &mut self.analysis;
        graph.node(&Scope { source: &source, args }, table as u32, budget)
    }

    /// A row that always rolls `node` once.
    fn turn(&mut self, name: &'static str, entry: u16, node: NodeId) -> Edge {
        Edge {
            name: self.analysis.graph.key(name),
            leaf: None,
            entry,
            share: Share::Chance(Ratio::ALWAYS),
            yields: Yields::Table { node, rolls: Distribution::uniform(1, 1), unique: false },
            properties: None,
        }
    }
}
