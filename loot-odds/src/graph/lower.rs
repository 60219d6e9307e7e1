//! Reads the tables of a plan into the graph, with their arguments filled in.

use std::sync::Arc;

use loot_runtime::handle::{Scope, Source};
use loot_runtime::pick::Share;
use loot_runtime::plan::{self, Kind, MAX_PARAMS, Nest, Removes, RowView, Target};

use super::{
    Distinct, FilterId, Form, Gives, Graph, Leaf, Modifier, Node, NodeId, Origin, Pity, Rolls, Row,
    Rule, Slot, Stack,
};
use crate::amount::Amount;
use crate::budget::Budget;
use crate::error::OddsResult;
use crate::memory::ALLOCATION;
use crate::numbers::Shares;

impl<'a> Graph<'a> {
    /// Names a table at these arguments, without lowering it yet.
    pub(crate) fn id(
        &mut self,
        source: Source<'a, &'static str>,
        table: u32,
        args: &[i64],
    ) -> NodeId {
        self.modified_id(source, table, args, None, None)
    }

    pub(crate) fn modified_id(
        &mut self,
        source: Source<'a, &'static str>,
        table: u32,
        args: &[i64],
        modifier: Option<Arc<Modifier>>,
        filter: Option<FilterId>,
    ) -> NodeId {
        let args = if self.is_outline { &[0; MAX_PARAMS] } else { args };
        let args = &args[..source.plan.table_view(table).params().len()];
        *self
            .ids
            .entry((source.plan.id(), table, args.to_vec(), modifier.clone(), filter))
            .or_insert_with(|| {
                let origin = Some(Origin { source, table, args: args.to_vec() });
                self.argument_bytes += ALLOCATION + 2 * size_of_val(args);
                self.slots.push(Slot { origin, modifier, filter, node: None, is_complete: false });
                self.slots.len() - 1
            })
    }

    /// A node, which is lowered if that has not been done.
    pub(crate) fn node(&mut self, id: NodeId, budget: &mut Budget) -> OddsResult<Arc<Node>> {
        if let Slot { origin: Some(origin), node: None, .. } = &self.slots[id] {
            let node = self.lower(id, &origin.clone(), budget)?;
            budget.keep(node.bytes());
            self.slots[id].node = Some(Arc::new(node));
        }
        Ok(Arc::clone(&self[id]))
    }

    /// Lowers a table and all that it names, whatever their odds.
    pub(crate) fn lower_all(&mut self, id: NodeId, budget: &mut Budget) -> OddsResult<()> {
        if !self.slots[id].is_complete {
            for inner in self.node(id, budget)?.rows.iter().filter_map(Row::inner) {
                self.lower_all(inner, budget)?;
            }
            self.slots[id].is_complete = true;
        }
        Ok(())
    }

    /// Adds a table that is in no plan.
    pub(crate) fn add(&mut self, kind: Kind, rows: Vec<Row>, rules: Vec<Rule>) -> NodeId {
        let id = self.slots.len();
        let node = Some(Arc::new(self.assemble(id, kind, rows, rules)));
        self.slots.push(Slot {
            origin: None,
            modifier: None,
            filter: None,
            node,
            is_complete: false,
        });
        id
    }

    fn lower(&mut self, id: NodeId, origin: &Origin<'a>, budget: &mut Budget) -> OddsResult<Node> {
        let (plan, args) = (origin.source.plan, &origin.args[..]);
        let table = plan.table(origin.table);
        // Costlier than the arithmetic, to bound the memory of tables with endless distinct arguments.
        budget.spend(25 * Budget::OVERHEAD * (table.rows.len() as u64 + 2))?;
        let (modifier, filter) = (self.slots[id].modifier.clone(), self.slots[id].filter);
        let mut rows = Vec::with_capacity(table.rows.len());
        for row in plan.views(table.rows) {
            let name = self.key_of_id(plan, row.name());
            let share =
                if self.is_outline { Share::Out } else { plan.share(table.places, row, args) };
            let gives = self.gives(origin, modifier.as_ref(), filter, row, share, budget)?;
            let leaf = Some(Leaf { plan: plan.id(), name: row.name() });
            rows.push(Row { leaf, group: row.group(), ..Row::new(name, share, gives) });
        }
        if let Some(filter) = filter {
            self.apply_filter(filter, origin, &mut rows, budget)?;
        }
        pay_for_shares(table.kind, &rows, budget)?;
        let written = table.pity.into_iter().flat_map(|pity| plan.iter(plan.get(pity).rules));
        let present = written.filter(|rule| rows[usize::from(rule.row)].share != Share::Out);
        let counters = plan.header().counters;
        let rules = present.map(|rule| Rule {
            row: rule.row.into(),
            counter: rule
                .counter
                .map(|at| self.key_of_id(plan, plan.get(counters.at(at as usize)))),
            steady: rule.steady,
            by: rule.by,
            ramps: plan.iter(rule.ramps).collect(),
            reset_by: plan.iter(rule.reset_by).map(usize::from).collect(),
            ..Rule::default()
        });
        let rules = rules.collect();
        let (cap, reaches_pity) = (table.cap, self.reaches_pity(id));
        Ok(Node { cap, reaches_pity, ..self.assemble(id, table.kind, rows, rules) })
    }

    fn gives(
        &mut self,
        Origin { source, args, .. }: &Origin<'a>,
        outer: Option<&Arc<Modifier>>,
        filter: Option<FilterId>,
        row: RowView<'_>,
        share: Share,
        budget: &mut Budget,
    ) -> OddsResult<Gives> {
        let plan = source.plan;
        let amount = |amount| match amount {
            // A row that is out of the table draws nothing, however wide its amount.
            plan::Amount::Formula(_) if share == Share::Out => Amount::Range(1, 1),
            _ => Amount::of(&plan, amount, args),
        };
        let properties = row.properties().map(|table| self.id(*source, table, args));
        let Nest { target, rolls, removes, multiplier } = match row.gives() {
            plan::Gives::Nothing => return Ok(Gives::Nothing),
            plan::Gives::Item(quantity) => {
                let stack = Stack { quantity: amount(quantity), properties };
                return Ok(Gives::Stack(match outer {
                    Some(modifier) => self.modified(stack, modifier, budget)?,
                    None => stack,
                }));
            }
            plan::Gives::Flattened(table) => {
                let node = self.modified_id(*source, table, args, outer.cloned(), filter);
                return Ok(Gives::Repeat(Rolls::once(node)));
            }
            plan::Gives::Nested(nest) => plan.get(nest),
        };
        let inner = match target {
            Target::Sharing(_) | Target::Passing(..) => *source,
            Target::Linked(link, _) => match source.links.get(link as usize) {
                Some(&linked) => Source::of(linked).0,
                // A macro cannot see another invocation's table, which may give anything or nothing.
                None => {
                    let quantity = Amount::Range(0, 1);
                    return Ok(Gives::Stack(Stack { quantity, properties: None }));
                }
            },
        };
        let modifier = match multiplier.map(|it| amount(plan.get(it))) {
            Some(quantity) => {
                self.modifier(outer.map(Arc::as_ref), quantity, properties, budget)?
            }
            None => outer.cloned(),
        };
        let scope = Scope { source, args };
        let node = scope.enter(target, |scope, table| {
            self.modified_id(inner, table, scope.args, modifier, filter)
        });
        let name = self.text(plan, row.name());
        let times = self.formulas.distribution(&amount(rolls), name, budget)?;
        let rolls = Rolls { node, times };
        Ok(match removes {
            Removes::Entry if rolls.times.greatest() > 1 => Gives::Unique(rolls, Distinct::Rows),
            Removes::Item(_) if rolls.times.greatest() > 1 => Gives::Unique(rolls, Distinct::Items),
            Removes::Nothing | Removes::Entry | Removes::Item(_) => Gives::Repeat(rolls),
        })
    }

    fn reaches_pity(&self, id: NodeId) -> bool {
        let Slot { origin: Some(origin), modifier, .. } = &self.slots[id] else {
            return self[id].reaches_pity;
        };
        let braces = modifier.as_ref().and_then(|modifier| modifier.braces);
        !origin.source.plan.table_view(origin.table).counters().is_empty()
            || braces.is_some_and(|braces| self.reaches_pity(braces))
    }

    /// Works out all that depends on the kind of table.
    fn assemble(&self, id: NodeId, kind: Kind, mut rows: Vec<Row>, mut rules: Vec<Rule>) -> Node {
        let shares = Shares::of(kind, &rows.iter().map(|row| row.share).collect::<Vec<_>>());
        let (form, in_turn) = match kind {
            Kind::One => (Form::Choice, false),
            Kind::All => (Form::Sequence, false),
            Kind::First => (Form::Choice, true),
        };
        if in_turn {
            rules = with_earlier_rows(&rows, rules);
        }
        for (at, row) in rows.iter_mut().enumerate() {
            row.can_be_drawn = shares.is_possible(at);
            row.is_plain = !row.inner().is_some_and(|inner| self.reaches_pity(inner));
        }
        let reaches_pity = !rules.is_empty() || rows.iter().any(|row| !row.is_plain);
        for (place, rule) in rules.iter_mut().enumerate() {
            rule.reset_by.iter().chain([&rule.row]).for_each(|&at| rows[at].is_plain = false);
            let row = &mut rows[rule.row];
            rule.written = if in_turn { row.chance() } else { shares.chance(rule.row).reduced() };
            row.rule = Some(place);
            row.can_be_drawn |= rule.by != 0 || !rule.ramps.is_empty();
        }
        if in_turn {
            let is_certain = |row: &Row| matches!(row.share, Share::Chance(chance) if chance.numerator == chance.denominator);
            for untried in rows.iter_mut().skip_while(|row| !is_certain(row)).skip(1) {
                (untried.share, untried.can_be_drawn) = (Share::Out, false);
            }
        }
        let has_steady = form == Form::Choice && !in_turn && rules.iter().any(|rule| rule.steady);
        let pity = Pity { rules, in_turn, hands_back: false };
        let mut node = Node { id, form, cap: None, rows, shares, pity, reaches_pity };
        node.pity.hands_back =
            has_steady && node.share_of(|row| row.rule.is_some()) == node.shares.whole;
        node
    }
}

/// Pity changes what is left for later rows, so each row up to the last with pity needs a rule.
fn with_earlier_rows(rows: &[Row], rules: Vec<Rule>) -> Vec<Rule> {
    let count = rules.iter().map(|rule| rule.row + 1).max().unwrap_or(0);
    let mut in_order: Vec<_> = (0..count).map(|row| Rule { row, ..Rule::default() }).collect();
    for rule in rules {
        let at = rule.row;
        in_order[at] = rule;
    }
    in_order.retain(|rule| rows[rule.row].share != Share::Out);
    in_order
}

fn pay_for_shares(kind: Kind, rows: &[Row], budget: &mut Budget) -> OddsResult<()> {
    let bits = rows.iter().filter_map(|row| match row.share {
        Share::Chance(chance) => Some(u64::from(chance.denominator.ilog2()) + 1),
        Share::Weight(_) | Share::Rest | Share::Out => None,
    });
    let chances = bits.clone().count();
    match kind {
        Kind::One | Kind::All => budget.products(chances, 16 * chances.min(4_096) as u64, 64),
        // Every share is as long as all the denominators together, so this pays for memory too.
        Kind::First => budget.products(chances, bits.sum(), 64 * 64),
    }
}
