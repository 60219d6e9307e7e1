//! The figures of tables at their written odds, worked out from the leaves up.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use loot_runtime::pick::Share;
use loot_runtime::plan::Kind;

use crate::budget::{Budget, Task};
use crate::distribution::Distribution;
use crate::error::OddsResult;
use crate::graph::{Graph, Node, NodeId, Part, Yields};
use crate::item_figures::ItemFigures;
use crate::matcher::{Match, Matcher};
use crate::measure::Measure;
use crate::numbers::Fraction;
use crate::properties::{self, Conditions};
use crate::{caps, pity, unique};

/// The figures of those rows of a table that have any, each given that it is drawn.
pub(crate) type FiguresByRow = BTreeMap<usize, Arc<ItemFigures>>;

/// Which rows of a table to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Rows {
    All,
    AllBut(usize),
    /// Those of [`Part::Plain`]. Where rows exclude each other, given that one is drawn.
    Plain,
}

/// Remembers every table's figures, so that tables which share sub-tables share the work.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) graph: Graph,
    pub(crate) budget: Budget,
    pub(crate) pity: pity::Memory,
    /// The chance that some braces, or none, meet some conditions.
    pub(crate) conditions_met: HashMap<(Option<NodeId>, Conditions), Arc<ItemFigures>>,
    known: HashMap<(NodeId, Rows, Matcher, Measure), Arc<ItemFigures>>,
}

impl Analysis {
    /// It has no budget yet.
    #[expect(clippy::new_without_default)]
    pub fn new() -> Self {
        Self {
            graph: Graph::default(),
            budget: Budget::new(0),
            pity: pity::Memory::default(),
            conditions_met: HashMap::new(),
            known: HashMap::new(),
        }
    }

    /// The figures of one roll of a table.
    pub(crate) fn table(
        &mut self,
        id: NodeId,
        matcher: &Matcher,
        measure: Measure,
    ) -> OddsResult<Arc<ItemFigures>> {
        self.some_rows(id, Rows::All, matcher, measure)
    }

    /// The figures that some of a table's rows give in one roll.
    pub(crate) fn some_rows(
        &mut self,
        id: NodeId,
        counted: Rows,
        matcher: &Matcher,
        measure: Measure,
    ) -> OddsResult<Arc<ItemFigures>> {
        let node = &self.graph.nodes[id];
        let measure = match measure {
            Measure::Quantity if node.gives_only_ones => {
                return self.some_rows(id, counted, matcher, Measure::Stacks);
            }
            Measure::Stacks if node.stacks <= 1 && matcher.hits_only_items() => Measure::Chance,
            measure => measure,
        };
        let identity = (id, counted, matcher.clone(), measure);
        if let Some(known) = self.known.get(&identity) {
            return Ok(Arc::clone(known));
        }
        // No pity lies beneath a cap, and only pity asks for some of the rows.
        if node.cap.is_some() {
            let figures = Arc::new(caps::figures(self, id, matcher, measure)?);
            return Ok(Arc::clone(self.known.entry(identity).or_insert(figures)));
        }
        let rows = self.rows(id, matcher, measure, |node, at| {
            node.shares.is_possible(at)
                && match counted {
                    Rows::All => true,
                    Rows::AllBut(other) => at != other,
                    Rows::Plain => node.part(at) == Part::Plain,
                }
        })?;
        let node = &self.graph.nodes[id];
        let figures = match (node.kind, measure) {
            (Kind::All, Measure::Chance) => {
                let mut tries = Vec::new();
                for (at, figures) in &rows {
                    if let Share::Chance(chance) = node.edges[*at].share {
                        tries.push(figures.times(&chance.into(), &mut self.budget)?);
                    }
                }
                ItemFigures::any_of(&tries.iter().collect::<Vec<_>>(), &mut self.budget)?
            }
            // The rows exclude each other, or the figure is a mean.
            (Kind::One | Kind::First, _) | (Kind::All, Measure::Quantity | Measure::Stacks) => {
                let terms = rows.iter().map(|(at, figures)| (&node.shares.parts[*at], &**figures));
                let whole = match (node.kind, counted) {
                    (Kind::One | Kind::First, Rows::Plain) => &node.plain_share(),
                    (Kind::One | Kind::All | Kind::First, _) => &node.shares.whole,
                };
                ItemFigures::mix(terms, whole, &mut self.budget)?
            }
        };
        Ok(Arc::clone(self.known.entry(identity).or_insert(Arc::new(figures))))
    }

    fn rows(
        &mut self,
        id: NodeId,
        matcher: &Matcher,
        measure: Measure,
        wanted: impl Fn(&Node, usize) -> bool,
    ) -> OddsResult<FiguresByRow> {
        let count = self.graph.nodes[id].edges.len();
        self.budget.spend(count as u64 * 8)?;
        let mut rows = FiguresByRow::new();
        for at in 0..count {
            if wanted(&self.graph.nodes[id], at) {
                rows.extend(self.row(id, at, matcher, measure)?.map(|figures| (at, figures)));
            }
        }
        Ok(rows)
    }

    /// The figures of one row, given that it is drawn, unless it has none.
    pub(crate) fn row(
        &mut self,
        id: NodeId,
        at: usize,
        matcher: &Matcher,
        measure: Measure,
    ) -> OddsResult<Option<Arc<ItemFigures>>> {
        let edge = &self.graph.nodes[id].edges[at];

        let mut figures = match (matcher.test(edge), &edge.yields, measure) {
            (Match::Hit(key), Yields::Nothing, Measure::Chance) => {
                ItemFigures::single(key, Fraction::one())
            }
            (Match::Hit(key), Yields::Item(quantity), Measure::Quantity) => {
                ItemFigures::single(key, quantity.mean())
            }
            (Match::Hit(key), Yields::Item(count), _)
            | (Match::Hit(key), Yields::Table { rolls: count, .. }, Measure::Chance) => {
                ItemFigures::single(key, count.chance_positive())
            }
            (Match::Hit(_), Yields::Table { node, rolls, unique }, _) => {
                return self.rolls(*node, &rolls.clone(), *unique, &Matcher::AnyItem, measure);
            }
            (Match::Inside(matcher), Yields::Table { node, rolls, unique }, _) => {
                return self.rolls(*node, &rolls.clone(), *unique, &matcher, measure);
            }
            _ => return Ok(None),
        };
        if let Matcher::With(_, conditions) = matcher {
            let met = properties::chance(self, edge.properties, conditions)?;
            figures = met.times(&figures.get(0), &mut self.budget)?;
        }
        Ok((!figures.parts.is_empty()).then(|| Arc::new(figures)))
    }

    fn rolls(
        &mut self,
        id: NodeId,
        rolls: &Distribution,
        unique: bool,
        matcher: &Matcher,
        measure: Measure,
    ) -> OddsResult<Option<Arc<ItemFigures>>> {
        let figures = if unique {
            // A row with no share yet, such as `rest`, can gain one as others are removed.
            let rows = self.rows(id, matcher, measure, |_, _| true)?;
            let outer = self.budget.turn_to(Task::Unique);
            let figures =
                unique::figures(&self.graph.nodes[id], &rows, rolls, measure, &mut self.budget);
            self.budget.turn_to(outer);
            Arc::new(figures?)
        } else {
            let once = self.table(id, matcher, measure)?;
            match measure {
                _ if rolls.constant() == Some(1) => once,
                Measure::Chance => Arc::new(once.repeated(rolls, &mut self.budget)?),
                _ => Arc::new(once.times(&rolls.mean(), &mut self.budget)?),
            }
        };
        Ok((!figures.parts.is_empty()).then_some(figures))
    }
}
