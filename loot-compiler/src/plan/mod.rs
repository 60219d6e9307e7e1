//! From a checked model to its plan.

mod alias;
mod operands;
mod pity;
mod shortcuts;
mod steady;
mod writer;

use std::collections::HashMap;
use std::sync::OnceLock;

use loot_odds::Analysis;
use loot_runtime::pick::Share;
use loot_runtime::plan::{self, Header, List, NO_GATE, NO_WITNESS, Plan, Ref, Step, TableDef};
use loot_runtime::sample::{CERTAIN, Ratio};
use num_bigint::BigUint;

use crate::model::{Gives, Kind, Model, Odds, ParamKind, Row, TableId, Target, Unique};
use crate::numbers::Shares;
use crate::{Report, limits, sort};
use writer::Writer;

/// A plan and the storage that it borrows.
#[derive(Clone, Debug)]
pub struct Emitted {
    /// The plan's records.
    pub bytes: Vec<u8>,
    /// The text of each name id.
    pub names: Vec<String>,
    /// The name id of each enum variant that is mentioned.
    pub variants: HashMap<String, u32>,
    interned: OnceLock<Vec<&'static str>>,
    /// An empty name for each name id.
    blanks: Vec<&'static str>,
}

impl Emitted {
    /// The plan, to roll or analyse. Its names then stay in memory until the program ends.
    pub fn plan(&self) -> Plan<'_> {
        let names = self.interned.get_or_init(|| crate::intern::all(&self.names));
        Plan { bytes: &self.bytes, names }
    }

    /// The plan without its names, for tables that may yet be refused.
    pub(crate) fn unnamed_plan(&self) -> Plan<'_> {
        Plan { bytes: &self.bytes, names: &self.blanks }
    }

    /// An analysis that knows the names which [`unnamed_plan`](Self::unnamed_plan) lacks.
    pub(crate) fn analysis(&self) -> Analysis<'_> {
        Analysis::with_names(&self.names)
    }
}

/// `None` if a limit was passed, which is then reported.
pub(crate) fn write(model: &Model, report: &mut Report) -> Option<Emitted> {
    let mut writer = Writer::default();
    let header = writer.reserve::<Header>(1).at(0);
    let tables = writer.reserve::<TableDef>(model.tables.len());
    let rows = model.tables.iter().map(|table| writer.reserve(table.rows.len())).collect();
    let mut planner = Planner {
        model,
        writer,
        seldom_read: Writer::default(),
        aliases: Vec::new(),
        rows,
        names: Vec::new(),
        name_ids: HashMap::new(),
        variants: HashMap::new(),
        counter_lists: HashMap::new(),
        steady: steady::Solver::default(),
    };

    let mut is_flattened = vec![false; model.tables.len()];
    for (id, table) in model.tables.iter().enumerate() {
        for inner in table.rows.iter().filter_map(|row| model.flattened(id, row)) {
            is_flattened[inner] = true;
        }
    }
    for (id, table) in model.tables.iter().enumerate() {
        match planner.table(id, is_flattened[id]) {
            Ok(definition) => planner.writer.set(tables.at(id), definition),
            Err(message) => {
                table.error(report, None, table.name.span, message);
                return None;
            }
        }
    }

    planner.append_seldom_read();
    planner.shortcuts();

    let mut named: Vec<_> = (0..model.tables.len() as u32)
        .filter(|&id| model.tables[id as usize].owner == id as usize)
        .collect();
    let in_order = planner.writer.list(&named);
    let name = |&id: &u32| &model.tables[id as usize].name.text;
    sort::by(&mut named, |one, other| name(one).cmp(name(other)));
    let by_name = planner.writer.list(&named);
    let counters: Vec<_> =
        model.counters.iter().map(|counter| planner.name(counter, None)).collect();
    let counters = planner.writer.list(&counters);
    planner.writer.set(
        header,
        Header { tables: model.tables.len() as u32, named: in_order, by_name, counters },
    );
    Some(Emitted {
        bytes: planner.writer.bytes,
        names: planner.names.iter().map(|&name| name.into()).collect(),
        variants: planner.variants,
        interned: OnceLock::new(),
        blanks: vec![""; planner.names.len()],
    })
}

struct Planner<'m> {
    model: &'m Model,
    writer: Writer,
    /// The lists that `aliases` refer to, until they are appended.
    seldom_read: Writer,
    aliases: Vec<Ref<plan::AliasDef>>,
    /// Where each table's rows lie.
    rows: Vec<List<plan::Row>>,
    names: Vec<&'m str>,
    /// Leaves of one name that make different items get different ids.
    name_ids: HashMap<(&'m str, Option<&'m str>), u32>,
    variants: HashMap<String, u32>,
    counter_lists: HashMap<*const u32, List<u32>>,
    steady: steady::Solver,
}

impl<'m> Planner<'m> {
    fn name(&mut self, text: &'m str, item: Option<&'m str>) -> u32 {
        *self.name_ids.entry((text, item)).or_insert_with(|| {
            self.names.push(text);
            self.names.len() as u32 - 1
        })
    }

    fn variant(&mut self, name: &'m str) -> u32 {
        let id = self.name(name, None);
        self.variants.entry(name.into()).or_insert(id);
        id
    }

    fn has_room(&self, bytes: usize) -> Result<(), String> {
        if self.writer.bytes.len() + self.seldom_read.bytes.len() + bytes <= limits::PLAN_BYTES {
            return Ok(());
        }
        Err(format!(
            "the tables pass the limit of {} MiB of compiled data here: use simpler odds, or split them",
            limits::PLAN_BYTES >> 20
        ))
    }

    /// The error is the message of a limit.
    fn table(&mut self, id: TableId, is_flattened: bool) -> Result<TableDef, String> {
        self.has_room(0)?;
        let table = &self.model.tables[id];
        let gates = table.gates();
        match table.kind {
            Kind::All => {
                for (at, row) in table.rows.iter().enumerate() {
                    let gate = gates.iter().position(|&gate| usize::from(gate) == at);
                    self.row(id, at, row.entry, gate.map_or(NO_GATE, |gate| gate as u32), None);
                }
            }
            Kind::One if is_flattened => {}
            Kind::One => self.pick_rows(id, None, &mut 0),
            Kind::First => {
                for (at, row) in table.rows.iter().enumerate() {
                    self.row(id, at, row.entry, at as u32, None);
                }
            }
        }
        let has_alias = table.is_fixed_pick() && !is_flattened;
        let alias = if has_alias { self.alias(id, &[])? } else { None };
        let pity = if table.has_pity { Some(self.pity(id, &gates)?) } else { None };
        let counters = *self
            .counter_lists
            .entry(table.counters.as_ptr())
            .or_insert_with(|| self.writer.list(&table.counters));
        Ok(TableDef {
            cap: table.cap,
            name: self.name(&table.name.text, None),
            owner: table.owner as u32,
            yields_names: table.yields_names,
            kind: table.kind,
            rows: self.rows[id],
            params: self.params(id),
            places: table.places as u8,
            alias,
            sums: self.writer.list(&[]),
            varying: 0,
            step: Step::NOTHING,
            is_plain: table.counters.is_empty() && self.model.params(id).is_empty(),
            has_chances: table.rows.iter().any(|row| row.odds.is_chance()),
            is_overfull: has_alias && self.is_overfull(id),
            pity,
            counters,
        })
    }

    fn is_overfull(&self, id: TableId) -> bool {
        let rows = &self.model.tables[id].rows;
        let chances = || rows.iter().filter_map(Row::constant_chance);
        // Units are rounded up, so they rule out most totals without long numbers.
        let passes_certain = chances().map(Ratio::units).sum::<u128>() > CERTAIN
            && Shares::written_chances(&Vec::from_iter(chances().map(Share::Chance)))
                .is_none_or(|shares| shares.parts.iter().sum::<BigUint>() > shares.whole);
        let mut flattened = rows.iter().filter_map(|row| self.model.flattened(id, row));
        passes_certain || flattened.any(|inner| self.is_overfull(inner))
    }

    fn params(&mut self, id: TableId) -> List<plan::Param> {
        let owner = self.model.tables[id].owner;
        if owner != id {
            // Named tables come first, so the owner is written already.
            return self.writer.plan().table(owner as u32).params;
        }
        let params = self.model.params(id).iter().map(|param| {
            let kind = match &param.kind {
                ParamKind::Integer(min, max) => plan::ParamKind::Integer(*min, *max),
                ParamKind::Bool | ParamKind::Invalid => plan::ParamKind::Bool,
                ParamKind::Enum(variants) => {
                    let ids: Vec<_> =
                        variants.iter().map(|variant| self.variant(&variant.text)).collect();
                    let declared = param.is_declared.then(|| self.name(param.type_name(), None));
                    plan::ParamKind::Enum(self.writer.list(&ids), declared)
                }
            };
            plan::Param { name: self.name(&param.name.text, None), kind }
        });
        let params: Vec<_> = params.collect();
        self.writer.list(&params)
    }

    /// Writes a pick's rows and those flattened into it, numbering the leaves from `next`.
    fn pick_rows(&mut self, id: TableId, parent: Option<Ref<plan::Row>>, next: &mut u32) {
        let outer_entry = parent.map(|parent| self.writer.plan().get(parent).entry.into());
        for (at, row) in self.model.tables[id].rows.iter().enumerate() {
            self.row(id, at, outer_entry.unwrap_or(row.entry), *next, parent);
            match self.model.flattened(id, row) {
                Some(inner) => self.pick_rows(inner, Some(self.rows[id].at(at)), next),
                None => *next += 1,
            }
        }
    }

    fn row(
        &mut self,
        id: TableId,
        at: usize,
        entry: usize,
        outcome: u32,
        parent: Option<Ref<plan::Row>>,
    ) {
        let table = &self.model.tables[id];
        let row = &table.rows[at];
        let is_plain = row.guard.is_none() && outcome == NO_GATE;
        let odds = match &row.odds {
            Odds::Always => self.chance(Ratio::ALWAYS, is_plain),
            Odds::Weight(weight) => {
                let weight = weight.scaled(table.places).unwrap_or(0);
                match weight.try_into() {
                    Ok(weight) => plan::Odds::LinearWeight(u8::MAX, 0, weight),
                    Err(_) => plan::Odds::WideWeight(self.writer.push(weight)),
                }
            }
            Odds::WeightOf(weight, places) => self.varying_weight(id, weight, *places),
            Odds::Chance(chance) => self.chance(chance.ratio, is_plain),
            Odds::ChanceOf(top, bottom, _) => {
                plan::Odds::ChanceOf(self.expr(id, top), self.expr(id, bottom))
            }
            Odds::Rest => plan::Odds::Rest,
        };
        let item = row
            .item
            .as_ref()
            .map(|item| item.text.as_str())
            .or(row.ident.as_ref().map(|ident| ident.text.as_str()));
        let record = plan::Row {
            has_rule: false,
            resets: false,
            parent,
            properties: row.properties.map(|table| table as u32),
            name: self.name(&row.name.text, item),
            index: at as u16,
            entry: entry as u16,
            group: row.group_number,
            outcome,
            pity: row.pity.is_some(),
            is_sure: row.is_sure(),
            is_refused: false,
            odds,
            guard: row.guard.as_ref().map(|guard| self.expr(id, guard)),
            step: Step::NOTHING,
            witness: NO_WITNESS,
            gives: self.gives(id, row),
        };
        self.writer.set(self.rows[id].at(at), record);
    }

    fn gives(&mut self, id: TableId, row: &'m Row) -> plan::Gives {
        if let Some(inner) = self.model.flattened(id, row) {
            return plan::Gives::Flattened(inner as u32);
        }
        let nest = match &row.gives {
            Gives::Nothing | Gives::Broken => return plan::Gives::Nothing,
            Gives::Item(quantity) => return plan::Gives::Item(self.amount(id, quantity.as_ref())),
            Gives::Nested(nest) => nest,
        };
        let target = match &nest.target {
            Target::Inline(inner) => plan::Target::Sharing(*inner as u32),
            Target::Named(inner, args) => self.call(id, *inner, args),
            Target::Linked(link, args) => {
                plan::Target::Linked(*link as u32, self.list(id, args.iter().map(|arg| &arg.value)))
            }
        };
        let rolls = self.amount(id, row.amount());
        let removes = match row.unique() {
            None => plan::Removes::Nothing,
            Some(Unique::Entries) => plan::Removes::Entry,
            Some(Unique::Items) => plan::Removes::Item(self.model.groups),
        };
        let multiplier = row.modifies_stacks().then(|| self.amount(id, row.quantity()));
        let multiplier = multiplier.map(|multiplier| self.writer.push(multiplier));
        let nest = plan::Nest { target, rolls, removes, multiplier };
        plan::Gives::Nested(self.writer.push(nest))
    }

    fn chance(&mut self, chance: Ratio, is_plain: bool) -> plan::Odds {
        match chance.denominator.try_into() {
            Ok(denominator) if is_plain => {
                plan::Odds::PlainChance(chance.numerator as u32, denominator)
            }
            _ => plan::Odds::Chance(self.writer.push(chance)),
        }
    }
}
