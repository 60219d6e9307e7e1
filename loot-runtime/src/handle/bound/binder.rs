//! Copies the tables that a roll can reach, each at the arguments that it gets there.

use alloc::vec::Vec;

use super::writer::{Overflow, Writer};
use crate::handle::Scope;
use crate::handle::filter::Filter;
use crate::pick::{Adjustment, Share};
use crate::plan::{
    Gives, List, NO_GATE, NO_WITNESS, Nest, Odds, PityDef, PityRule, Plan, Ref, Row, Step,
    TableDef, Target,
};

pub(super) struct Binder<'b, I> {
    pub(super) writer: &'b mut Writer,
    pub(super) filter: Option<&'b Filter<'b, I>>,
    /// By the id of a row's name. `None` inside braces, which give names.
    pub(super) items: Option<&'b mut Vec<Option<I>>>,
}

/// A row's odds as written, and as the filter leaves them.
#[derive(Clone, Copy)]
struct Shares {
    written: Share,
    filtered: Share,
}

impl<I> Binder<'_, I> {
    /// The index of a table's copy. `parent` is the copy of the row that it is flattened into.
    pub(super) fn table(
        &mut self,
        scope: &Scope<'_, I>,
        index: u32,
        parent: Option<Ref<Row>>,
    ) -> Result<u32, Overflow> {
        let (plan, pick) = (&scope.source.plan, scope.pick(index));
        let old = plan.table(index);
        let call = (index, plan.id(), self.items.is_none(), scope.args[..old.params.len()].into());
        if let Some(&known) = self.writer.known.get(&call) {
            return Ok(known);
        }
        let new_index = self.writer.next_table()?;
        let filter = self.filter;
        let refusals =
            filter.filter(|_| old.kind.shares_odds()).and_then(|it| it.refusals(scope, index));
        let rows = self.writer.reserve(old.rows.len());
        for (at, row) in pick.rows().enumerate() {
            let written = pick.written(row);
            let filtered = match (refusals, filter) {
                (Some(refusals), _) => refusals.apply(row, written),
                (None, Some(filter)) if !old.kind.shares_odds() => {
                    filter.adjust(scope, row, written)
                }
                (None, _) => written,
            };
            let row = Row { parent, ..plan.get(old.rows.at(at)) };
            self.row(scope, row, rows.at(at), Shares { written, filtered })?;
        }
        // A table that has lost a row no longer has fixed odds.
        let is_whole = refusals.is_none();
        let alias =
            old.alias.filter(|_| is_whole).map(|it| self.writer.alias(plan, it, new_index, rows));
        let pity = old.pity.map(|pity| {
            let others = plan.get(pity).others.filter(|_| is_whole);
            let others = others.map(|others| self.writer.alias(plan, others, new_index, rows));
            let is_simple = is_whole && plan.get(pity).is_simple;
            self.writer.pity(plan, PityDef { others, is_simple, ..plan.get(pity) })
        });
        let counters = plan.iter(old.counters).map(|number| self.writer.counter(plan, number).0);
        let counters = Vec::from_iter(counters);
        let counters = self.writer.list(&counters);
        let mut new = TableDef {
            step: Step::of_table(new_index),
            is_plain: counters.is_empty(),
            name: self.writer.name(plan.name(old.name)),
            owner: new_index,
            rows,
            params: List::EMPTY,
            alias,
            sums: List::EMPTY,
            varying: 0,
            pity,
            counters,
            ..old
        };
        if let Some(found) = self.writer.plan().running_sums(&new) {
            (new.sums, new.varying) = (self.writer.list(found.sums()), found.varying);
        }
        new.step = self.writer.pick(new_index, &new).map_or(new.step, Step::of_pick);
        self.writer.set(Plan::table_at(new_index), new);
        self.writer.known.insert(call, new_index);
        Ok(new_index)
    }

    /// Writes a row at `place`. Every row keeps its position, since pity and `unique` go by that.
    fn row(
        &mut self,
        scope: &Scope<'_, I>,
        old: Row,
        place: Ref<Row>,
        Shares { written, filtered }: Shares,
    ) -> Result<(), Overflow> {
        let is_out = filtered == Share::Out;
        let is_refused =
            is_out && written != Share::Out && self.filter.is_some_and(|it| !it.rescales);
        let odds = if is_refused { written } else { filtered };
        let mut row = Row {
            name: self.writer.name(scope.source.plan.name(old.name)),
            is_refused,
            is_sure: old.is_sure && !is_out,
            odds: self.writer.odds(odds, is_out, old.outcome),
            guard: is_out.then_some(self.writer.never),
            properties: None,
            witness: NO_WITNESS,
            ..old
        };
        let can_be_drawn = filtered.is_possible() || old.pity && !is_out;
        row.gives = match old.gives {
            _ if !can_be_drawn => Gives::Nothing,
            Gives::Nothing => Gives::Nothing,
            Gives::Item(quantity) => {
                if let Some(items) = &mut self.items {
                    items.resize_with(row.name as usize, || None);
                    items.push(Some(scope.source.make(old.name)));
                }
                Gives::Item(self.writer.amount(&scope.source.plan, quantity, scope.args))
            }
            Gives::Flattened(inner) => Gives::Flattened(self.table(scope, inner, Some(place))?),
            Gives::Nested(nest) => {
                let nest = scope.source.plan.get(nest);
                let inner =
                    scope.enter(nest.target, |scope, inner| self.table(scope, inner, None))?;
                let rolls = self.writer.amount(&scope.source.plan, nest.rolls, scope.args);
                let multiplier = nest.multiplier.map(|multiplier| {
                    let plan = &scope.source.plan;
                    let multiplier = self.writer.amount(plan, plan.get(multiplier), scope.args);
                    self.writer.push(multiplier)
                });
                Gives::Nested(self.writer.push(Nest {
                    target: Target::Sharing(inner),
                    rolls,
                    multiplier,
                    ..nest
                }))
            }
        };
        let braces = old.properties.filter(|_| can_be_drawn);
        row.properties = braces.map(|it| self.braces(scope, it)).transpose()?;
        row.step = self.writer.plan().step_of(row, place);
        self.writer.set(place, row);
        Ok(())
    }

    /// No filter reaches into braces.
    fn braces(&mut self, scope: &Scope<'_, I>, index: u32) -> Result<u32, Overflow> {
        let scope = &Scope { source: &scope.source.named(), args: scope.args };
        Binder { writer: self.writer, filter: None, items: None }.table(scope, index, None)
    }
}

impl Writer {
    /// A share as constant odds, for a row with this [`Row::outcome`].
    #[inline]
    fn odds(&mut self, share: Share, is_out: bool, outcome: u32) -> Odds {
        match share {
            // A plain chance is drawn with no look at the guard.
            _ if is_out && outcome == NO_GATE => Odds::PlainChance(0, 1),
            Share::Out | Share::Rest => Odds::Rest,
            Share::Weight(weight) => match weight.try_into() {
                Ok(weight) => Odds::LinearWeight(u8::MAX, 0, weight),
                Err(_) => Odds::WideWeight(self.push(weight)),
            },
            Share::Chance(chance) => match chance.denominator.try_into() {
                Ok(whole) if outcome == NO_GATE => {
                    Odds::PlainChance(chance.numerator as u32, whole)
                }
                _ => Odds::Chance(self.push(chance)),
            },
        }
    }

    fn pity(&mut self, plan: &Plan<'_>, old: PityDef) -> Ref<PityDef> {
        let rules = self.reserve(old.rules.len());
        for (at, rule) in plan.iter(old.rules).enumerate() {
            let (counter, name) = rule.counter.map(|number| self.counter(plan, number)).unzip();
            let (ramps, reset_by) = (self.copy(plan, rule.ramps), self.copy(plan, rule.reset_by));
            let (name, dues) = (name.unwrap_or(0), self.copy(plan, rule.dues));
            self.set(rules.at(at), PityRule { counter, name, ramps, reset_by, dues, ..rule });
        }
        let gates = self.copy(plan, old.gates);
        self.push(PityDef { rules, gates, ..old })
    }
}
