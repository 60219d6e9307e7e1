//! Follows a real roll through an outline of its tables, to see which targets it meets.

use loot_runtime::handle::{Drawn, Flow, Sink, Source, Table};
use loot_runtime::plan::{self, Plan};
use loot_runtime::properties::Properties;

use super::Counts;
use crate::analysis::Analysis;
use crate::error::OddsResult;
use crate::graph::{Graph, NodeId, Row};
use crate::matcher::{Match, Matcher};
use crate::questions::lookup::Lookup;
use crate::{Target, conditions, limits};

/// Some targets, and the outline that they were found in.
pub(super) struct Watched<'a> {
    graph: Graph<'a>,
    root: NodeId,
    matchers: Vec<Matcher>,
}

impl<'a> Watched<'a> {
    pub(super) fn new<I>(table: Table<'a, I>, targets: &[Target<'_>]) -> OddsResult<Self> {
        let mut analysis = Analysis::new();
        analysis.graph.is_outline = true;
        analysis.set_budget(limits::QUERY_STEPS);
        let root = analysis.lower(table, &[]);
        let Analysis { mut graph, mut budget, .. } = analysis;
        graph.lower_all(root, &mut budget)?;
        let lookup = Lookup { graph: &graph, root, table: table.name() };
        let matchers = targets.iter().map(|&it| lookup.matcher(it)).collect::<OddsResult<_>>()?;
        Ok(Self { graph, root, matchers })
    }

    /// Adds one roll to `counts`.
    pub(super) fn sink<'s>(&'s self, counts: &'s mut Counts) -> Follower<'s> {
        let (path, entered) = Default::default();
        Follower { watched: self, counts, path, entered, properties: Properties::EMPTY }
    }
}

pub(super) struct Follower<'s> {
    watched: &'s Watched<'s>,
    counts: &'s mut Counts,
    /// The rows that the roll is inside, from the top down.
    path: Vec<&'s Row>,
    /// For each row that was entered, the length of the path before it.
    entered: Vec<usize>,
    properties: Properties,
}

impl Follower<'_> {
    /// Adds a row to the path, after those that it is flattened into.
    fn push(&mut self, plan: &Plan<'_>, row: plan::Row) {
        if let Some(parent) = row.parent {
            self.push(plan, plan.get(parent));
        }
        let Watched { graph, root, .. } = self.watched;
        let table = self.path.last().and_then(|row| row.rolls()).map_or(*root, |rolls| rolls.node);
        self.path.push(&graph[table].rows[usize::from(row.index)]);
    }

    /// Counts a row that was drawn, and gave this quantity.
    fn count_drawn(&mut self, plan: &Plan<'_>, drawn: Drawn, quantity: u32) {
        let before = self.path.len();
        self.push(plan, drawn.row(plan));
        self.count(quantity);
        self.path.truncate(before);
    }

    /// Counts the end of the path for each target that it meets.
    fn count(&mut self, quantity: u32) {
        for (at, matcher) in self.watched.matchers.iter().enumerate() {
            if self.is_met(matcher, &self.path, quantity) {
                self.counts.add(at, quantity);
            }
        }
    }

    fn is_met(&self, matcher: &Matcher, path: &[&Row], quantity: u32) -> bool {
        let Some((row, beneath)) = path.split_first() else { return false };
        match matcher.test(row) {
            Match::Hit(_) if row.is_item() => {
                let (graph, asked) = (&self.watched.graph, matcher.conditions(row));
                quantity > 0
                    && conditions::are_met_by(
                        graph,
                        &asked,
                        &self.properties.iter().collect::<Vec<_>>(),
                    )
            }
            Match::Hit(_) => true,
            Match::Inside(inside) => self.is_met(&inside, beneath, quantity),
            Match::Miss => false,
        }
    }
}

impl<I> Sink<I> for Follower<'_> {
    fn stack(&mut self, source: &Source<'_, I>, drawn: Drawn, _: u32, quantity: u32) -> Flow {
        self.count_drawn(&source.plan, drawn, quantity);
        self.properties.clear();
        Flow::Continue(())
    }

    fn properties(&mut self) -> Option<&mut Properties> {
        Some(&mut self.properties)
    }

    fn empty(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.count_drawn(&source.plan, drawn, 0);
    }

    /// An entry counts only if its table is rolled.
    fn no_rolls(&mut self) {
        self.path.pop();
    }

    fn enter(&mut self, source: &Source<'_, I>, drawn: Drawn) {
        self.entered.push(self.path.len());
        match drawn.row(&source.plan) {
            // The row that is drawn beneath a flattened one names it as its parent.
            plan::Row { gives: plan::Gives::Flattened(_), .. } => {
                self.count_drawn(&source.plan, drawn, 0)
            }
            row => self.push(&source.plan, row),
        }
    }

    fn leave(&mut self, count: usize) {
        self.count(0);
        let left = self.entered.len() - count;
        if let Some(before) = self.entered.drain(left..).next() {
            self.path.truncate(before);
        }
    }
}
