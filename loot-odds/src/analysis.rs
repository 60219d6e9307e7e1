//! The graph, with everything that has been worked out from it.

use std::collections::HashMap;
use std::sync::Arc;

use loot_runtime::handle::{Source, Table};

use crate::amount::Outline;
use crate::budget::{Budget, Task};
use crate::conditions::Conditions;
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::fold::Memo;
use crate::graph::{Graph, Key, Node, NodeId, Origin, Part, Stack};
use crate::item_figures::ItemFigures;
use crate::matcher::Matcher;
use crate::measures::{Bounds, CanDrop, Digest, Figures};

use crate::statistic::Statistic;
use crate::{limits, memory, pity};

/// Remembers what it has worked out, so that tables which share sub-tables share the work.
#[derive(Debug, Default)]
pub struct Analysis<'a> {
    pub(crate) graph: Graph<'a>,
    pub(crate) budget: Budget,
    pub(crate) known: Known,
    /// The bytes that it held when the latest question began.
    bytes_before: usize,
    /// The most that one question has added.
    largest_question: usize,
}

/// The values that are kept from one question to the next.
#[derive(Debug, Default)]
pub(crate) struct Known {
    pub(crate) figures: Memo<Figures>,
    pub(crate) parts: HashMap<(NodeId, Part, Matcher, Statistic), Arc<ItemFigures>>,
    /// The chance that some braces, or none, meet some conditions.
    pub(crate) conditions: HashMap<(Option<NodeId>, Conditions), Arc<ItemFigures>>,
    pub(crate) bounds: Memo<Bounds>,
    pub(crate) support: Memo<CanDrop>,
    pub(crate) digests: Memo<Digest>,
    pub(crate) pity: pity::Cache,
}

impl Known {
    fn bytes(&self) -> usize {
        let Self { figures, parts, conditions, bounds, support, digests, pity } = self;
        memory::of_map(figures)
            + memory::of_map(parts)
            + memory::of_map(conditions)
            + memory::of_map(bounds)
            + memory::of_map(support)
            + memory::of_map(digests)
            + pity.bytes()
    }
}

impl<'a> Analysis<'a> {
    /// One that knows nothing, and has no budget yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// One for a single plan whose names are blank, as they are not yet worth keeping for ever.
    /// `names` has the text of each of its name ids.
    pub fn with_names(names: &'a [String]) -> Self {
        let mut analysis = Self::default();
        analysis.graph.borrowed_names = names;
        analysis
    }

    /// Allows this many more steps of work. Lowering a row takes about 1,000.
    pub fn set_budget(&mut self, steps: u64) {
        self.budget.renew(steps);
    }

    /// Forgets everything if it holds too much. Call it between questions, since the nodes that it
    /// gave before then mean nothing. It tells whether it forgot.
    ///
    /// There is always room for twice the largest question. Otherwise each question about a huge
    /// table would start from nothing.
    pub fn trim(&mut self) -> bool {
        let bytes = self.budget.kept() + self.graph.bytes() + self.known.bytes();
        self.largest_question = self.largest_question.max(bytes.saturating_sub(self.bytes_before));
        self.bytes_before = bytes;
        let is_full = bytes > limits::KEPT_BYTES.max(2 * self.largest_question);
        if is_full {
            *self = Self::with_names(self.graph.borrowed_names);
        }
        is_full
    }

    /// The node of a table at these arguments, which are as its plan holds them. The table is only
    /// read when something is asked of it.
    pub fn lower<I>(&mut self, table: Table<'a, I>, args: &[i64]) -> NodeId {
        let (source, index) = Source::of(table);
        self.graph.id(source.named(), index, args)
    }

    /// The table and the arguments of a node that [`lower`](Self::lower) gave, or of one beneath it.
    pub fn origin(&self, id: NodeId) -> &Origin<'a> {
        self.graph.origin(id).expect("only `in_turn` gives out a node that is in no plan")
    }

    pub(crate) fn node(&mut self, id: NodeId) -> OddsResult<Arc<Node>> {
        self.graph.node(id, &mut self.budget)
    }

    /// Puts the steps of some work down to `task`.
    pub(crate) fn on<T>(&mut self, task: Task, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.budget.turn_to(task);
        let result = work(self);
        self.budget.turn_to(outer);
        result
    }

    /// The odds of the quantity of a stack that is called `name`.
    pub(crate) fn quantity(&mut self, name: Key, stack: &Stack) -> OddsResult<Distribution> {
        let name = self.graph.name(name);
        self.graph.formulas.distribution(&stack.quantity, name, &mut self.budget)
    }

    /// Its outline, which is far cheaper where that is enough.
    pub(crate) fn outline(&mut self, name: Key, stack: &Stack) -> OddsResult<Outline> {
        let name = self.graph.name(name);
        self.graph.formulas.outline(&stack.quantity, name, &mut self.budget)
    }
}
