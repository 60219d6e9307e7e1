//! One figure of one target, for assertions and lints.

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;
use loot_runtime::sample::Ratio;

use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Gives, NodeId, Rolls, Row};
use crate::matcher::Matcher;
use crate::measures::figures;
use crate::statistic::Statistic;
use crate::target::Alternative;
use crate::{Figure, OddsError, Target, pity};

/// A figure at the written odds, and with pity.
#[derive(Clone, Debug)]
pub struct Expected {
    /// Without pity.
    pub written: Figure,
    /// In the long run, if pity bears on it.
    pub long_run: Option<Figure>,
}

impl Expected {
    /// The figure that a game sees, which is that of the long run if pity bears on it.
    pub fn actual(&self) -> &Figure {
        self.long_run.as_ref().unwrap_or(&self.written)
    }
}

/// Why a target has no figure.
#[derive(Debug)]
pub enum Unanswered<'n, N> {
    /// This path leads to no entry.
    Path(&'n [N], OddsError),
    /// The condition with this name cannot be asked.
    Condition(&'n N, OddsError),
    /// The work limit was passed.
    Work(OddsError),
}

impl Analysis<'_> {
    /// A table that rolls one table under the name `first`, and then another.
    pub fn in_turn(&mut self, first: NodeId, second: NodeId) -> NodeId {
        let turn = |(name, node)| {
            let gives = Gives::Repeat(Rolls::once(node));
            Row::new(self.graph.key(name), Share::Chance(Ratio::ALWAYS), gives)
        };
        let rows = [("first", first), ("second", second)].map(turn).into();
        self.graph.add(Kind::All, rows, Vec::new())
    }

    /// One figure of a written target in a roll of `root`, which messages call `table`.
    pub fn expected<'n, N: AsRef<str>>(
        &mut self,
        (root, table): (NodeId, &str),
        target: &'n [Alternative<N>],
        statistic: Statistic,
    ) -> Result<Expected, Unanswered<'n, N>> {
        self.graph.lower_all(root, &mut self.budget).map_err(Unanswered::Work)?;
        let find = |Alternative { path, conditions }: &'n Alternative<N>| {
            Matcher::of_path(&self.graph, root, table, path)
                .map_err(|error| Unanswered::Path(path, error))?
                .with(&self.graph, root, conditions)
                .map_err(|(name, error)| Unanswered::Condition(name, error))
        };
        let matcher = Matcher::any_of(target.iter().map(find).collect::<Result<_, _>>()?);
        self.expected_of(root, &matcher, statistic).map_err(Unanswered::Work)
    }

    /// The chance of the entry at exactly this path.
    pub fn chance_at(&mut self, root: NodeId, path: &[&str]) -> OddsResult<Expected> {
        self.graph.lower_all(root, &mut self.budget)?;
        let matcher = Matcher::of(&self.graph, root, "", Target::Path(path))?;
        self.expected_of(root, &matcher, Statistic::Chance)
    }

    fn expected_of(
        &mut self,
        root: NodeId,
        matcher: &Matcher,
        statistic: Statistic,
    ) -> OddsResult<Expected> {
        let long_run = pity::long_run(self, root, matcher)?.remove(&0);
        Ok(Expected {
            written: figures::of_table(self, root, matcher, statistic)?.figure(0),
            long_run: long_run.map(|figures| figures.get(statistic).clone()),
        })
    }
}
