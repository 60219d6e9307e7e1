//! Reads a plan into the graph, with the arguments filled in.

use loot_runtime::handle::Source;
use loot_runtime::pick::Share;
use loot_runtime::plan::{Gives, Plan, Row, TableDef};
use loot_runtime::sample::quantity_bounds;

use super::distribution::Distribution;
use super::error::{Budget, OddsResult};
use super::graph::{Edge, Graph, NodeId, Rule, Yields};

impl Graph {
    /// The node of a table with these arguments, which is added if it is new.
    pub(super) fn node<I>(
        &mut self,
        source: &Source<'_, I>,
        index: u32,
        args: &[i64],
        budget: &mut Budget,
    ) -> OddsResult<NodeId> {
        let plan = &source.plan;
        let table = plan.table(index);
        let args = &args[..table.params.len()];
        let identity = (plan.bytes.as_ptr().addr(), index, args.to_vec());
        if let Some(&id) = self.known.get(&identity) {
            return Ok(id);
        }
        // Costlier than the arithmetic, to bound the memory of tables with endless distinct arguments.
        budget.spend(25 * Budget::OVERHEAD * (table.rows.len() as u64 + 2))?;
        let mut edges = Vec::with_capacity(table.rows.len());
        for row in plan.iter(table.rows) {
            let (name, share) = (self.key(plan.name(row.name)), plan.share(&table, &row, args));
            edges.push(Edge {
                name,
                entry: row.entry,
                share,
                yields: self.yields(source, &row, args, budget)?,
            });
        }
        let rules = rules(plan, &table, &edges);
        let id = self.add(table.kind, edges, rules, !table.counters.is_empty(), budget)?;
        self.known.insert(identity, id);
        Ok(id)
    }

    fn yields<I>(
        &mut self,
        source: &Source<'_, I>,
        row: &Row,
        args: &[i64],
        budget: &mut Budget,
    ) -> OddsResult<Yields> {
        let plan = &source.plan;
        Ok(match row.gives {
            Gives::Nothing => Yields::Nothing,
            Gives::Item(low, high) => Yields::Item(Distribution::uniform(low, high)),
            Gives::ItemOf(low, high) => {
                let (low, high) =
                    quantity_bounds(plan.evaluate(low, args), plan.evaluate(high, args));
                Yields::Item(Distribution::uniform(low, high))
            }
            Gives::Flattened(table) => Yields::Table {
                node: self.node(source, table, args, budget)?,
                rolls: Distribution::uniform(1, 1),
                unique: false,
            },
            Gives::Nested(nest) => {
                let nest = plan.get(nest);
                let node = source.enter(nest.target, args, |source, table, args| {
                    self.node(source, table, args, budget)
                })?;
                let rolls = Distribution::uniform(nest.low.into(), nest.high.into());
                Yields::Table { node, rolls, unique: nest.unique && nest.high > 1 }
            }
        })
    }
}

fn rules(plan: &Plan<'_>, table: &TableDef, edges: &[Edge]) -> Vec<Rule> {
    let written = table.pity.into_iter().flat_map(|pity| plan.iter(plan.get(pity).rules));
    written
        .filter(|rule| edges[usize::from(rule.row)].share != Share::Out)
        .map(|rule| Rule {
            row: rule.row.into(),
            counter: rule.counter,
            steady: rule.steady,
            by: rule.by,
            ramps: plan.iter(rule.ramps).collect(),
            reset_by: plan.iter(rule.reset_by).map(usize::from).collect(),
        })
        .collect()
}
