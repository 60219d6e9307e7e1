//! One figure of one target, for assertions and lints.

use loot_runtime::handle::{Scope, Source, Table};
use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use crate::analysis::Analysis;
use crate::budget::Budget;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Edge, NodeId, Yields};
use crate::matcher::Matcher;
use crate::measure::Measure;
use crate::target::Condition;
use crate::{Figure, OddsError, pity};

/// A figure at the written odds, and with pity.
#[derive(Clone, Debug)]
pub struct Expected {
    /// Without pity.
    pub written: Figure,
    /// In the long run, if pity bears on it.
    pub long_run: Option<Figure>,
}

/// Why a target has no figure.
#[derive(Debug)]
pub enum Unanswered<'n, N> {
    /// Its path leads to no entry.
    Path(OddsError),
    /// The condition with this name cannot be asked.
    Condition(&'n N, OddsError),
    /// The work limit was passed.
    Work(OddsError),
}

impl Analysis {
    /// Allows this many more steps of work.
    pub fn set_budget(&mut self, steps: u64) {
        self.budget = Budget::new(steps);
    }

    /// The node of a table at these arguments, which are as its plan holds them.
    pub fn lower(&mut self, table: Table<'_>, args: &[i64]) -> OddsResult<NodeId> {
        let (source, index) = Source::of(table);
        self.graph.node(&Scope { source: &source, args }, index, &mut self.budget)
    }

    /// A table that rolls one table under the name `first`, and then another.
    pub fn in_turn(&mut self, first: NodeId, second: NodeId) -> OddsResult<NodeId> {
        let turn = |(entry, name, node)| Edge {
            name: self.graph.key(name),
            leaf: None,
            entry,
            share: Share::Chance(Ratio::ALWAYS),
            yields: Yields::Table { node, rolls: Distribution::uniform(1, 1), unique: false },
            properties: None,
        };
        let edges = [(0, "first", first), (1, "second", second)].map(turn).into();
        self.graph.add(Kind::All, edges, Vec::new(), true, &mut self.budget)
    }

    /// One figure of a written target in a roll of `root`, which messages call `table`.
    pub fn expected<'n, N: AsRef<str>>(
        &mut self,
        (root, table): (NodeId, &str),
        (path, conditions): (&[N], &'n [Condition<N>]),
        measure: Measure,
    ) -> Result<Expected, Unanswered<'n, N>> {
        let matcher = Matcher::of_path(&self.graph, root, table, path)
            .map_err(Unanswered::Path)?
            .with(&self.graph, root, conditions)
            .map_err(|(name, error)| Unanswered::Condition(name, error))?;
        self.expected_of(root, &matcher, measure).map_err(Unanswered::Work)
    }

    /// The chance of the entry at exactly this path.
    pub fn chance_at(&mut self, root: NodeId, path: &[&str]) -> OddsResult<Expected> {
        let matcher = Matcher::of(&self.graph, root, "", crate::Target::Path(path))?;
        self.expected_of(root, &matcher, Measure::Chance)
    }

    fn expected_of(
        &mut self,
        root: NodeId,
        matcher: &Matcher,
        measure: Measure,
    ) -> OddsResult<Expected> {
        let long_run = pity::long_run(self, root, matcher)?.remove(&0);
        let written = self.table(root, matcher, measure)?;
        Ok(Expected {
            written: Figure::new(written.get(0), written.exact),
            long_run: long_run.map(|figures| figures.get(measure).clone()),
        })
    }
}
