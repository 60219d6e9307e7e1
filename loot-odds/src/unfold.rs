//! Reads a plan into the graph, with the arguments filled in.

use loot_runtime::handle::Scope;
use loot_runtime::pick::Share;
use loot_runtime::plan::{Amount, Gives, Plan, RowView, TableDef};

use crate::amount;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::graph::{Edge, Graph, Leaf, NodeId, Rule, Yields};

impl Graph {
    /// The node of a table with these arguments, which is added if it is new.
    pub(crate) fn node<I>(
        &mut self,
        scope: &Scope<'_, I>,
        index: u32,
        budget: &mut Budget,
    ) -> OddsResult<NodeId> {
        let plan = &scope.source.plan;
        let table = plan.table(index);
        let args = &scope.args[..table.params.len()];
        let identity = (plan.id(), index, args.to_vec());
        if let Some(&id) = self.known.get(&identity) {
            return Ok(id);
        }
        // Costlier than the arithmetic, to bound the memory of tables with endless distinct arguments.
        budget.spend(25 * Budget::OVERHEAD * (table.rows.len() as u64 + 2))?;
        // A linked table that is only rolled inside braces has no other handle.
        let in_braces = Scope { source: &scope.source.named(), args: scope.args };
        let mut edges = Vec::with_capacity(table.rows.len());
        for row in plan.views(table.rows) {
            let (name, share) =
                (self.key(plan.name(row.name())), plan.share(table.places, row, args));
            edges.push(Edge {
                name,
                leaf: Some(Leaf { plan: plan.id(), name: row.name() }),
                entry: row.entry(),
                share,
                yields: self.yields(scope, row, budget)?,
                properties: row
                    .properties()
                    .map(|table| self.node(&in_braces, table, budget))
                    .transpose()?,
            });
        }
        let rules = rules(plan, &table, &edges);
        let id = self.add(table.kind, edges, rules, !table.counters.is_empty(), budget)?;
        self.limit(id, table.cap);
        self.known.insert(identity, id);
        Ok(id)
    }

    fn yields<I>(
        &mut self,
        scope: &Scope<'_, I>,
        row: RowView<'_>,
        budget: &mut Budget,
    ) -> OddsResult<Yields> {
        let distribution =
            |amount, budget: &mut Budget| amount::distribution(scope, row, amount, budget);
        Ok(match row.gives() {
            Gives::Nothing => Yields::Nothing,
            Gives::Item(quantity) => Yields::Item(distribution(quantity, budget)?),
            Gives::Flattened(table) => Yields::Table {
                node: self.node(scope, table, budget)?,
                rolls: distribution(Amount::ONE, budget)?,
                unique: false,
            },
            Gives::Nested(nest) => {
                let nest = scope.source.plan.get(nest);
                let node =
                    scope.enter(nest.target, |scope, table| self.node(scope, table, budget))?;
                let rolls = distribution(nest.rolls, budget)?;
                Yields::Table { node, unique: nest.unique && rolls.greatest() > 1, rolls }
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
