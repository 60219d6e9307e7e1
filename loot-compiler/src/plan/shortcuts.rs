//! What saves a roll time and changes no drop: the steps of the walker, the witnesses of
//! filters, and sums of weights. Some refer to other tables, so they are filled in last.

use loot_runtime::plan::{
    ALWAYS_KEPT, AliasDef, ColumnDef, Columns, Gives, MASK_ROWS, MOST_CHANGES, NO_WITNESS, Odds,
    Plan, Ref, Row, SUM_LANES, Step, TableDef,
};

use super::Planner;

impl Planner<'_> {
    pub(super) fn shortcuts(&mut self) {
        let mut witnesses = vec![NO_WITNESS; self.model.tables.len()];
        for &id in &self.model.bottom_up {
            let table = self.writer.plan().table(id as u32);
            for (at, written) in self.model.tables[id].rows.iter().enumerate() {
                let (plan, place) = (self.writer.plan(), table.rows.at(at));
                let row = plan.get(place);
                let witness = match (row.gives, written.nested_table()) {
                    (Gives::Nothing, _) => ALWAYS_KEPT,
                    (Gives::Item(_), _) => row.name,
                    (_, inner) => inner.map_or(NO_WITNESS, |inner| witnesses[inner]),
                };
                if row.is_sure && (witnesses[id] == NO_WITNESS || witness == ALWAYS_KEPT) {
                    witnesses[id] = witness;
                }
                // A filter must see whether it takes anything at all out of a flattened table.
                let witness =
                    if matches!(row.gives, Gives::Flattened(_)) { NO_WITNESS } else { witness };
                self.writer
                    .set(place, Row { step: plan.step_of(plan.get(place), place), witness, ..row });
            }
            let mut step = Step::of_table(id as u32);
            if let (Some(alias), None) = (table.alias, table.pity) {
                let columns = self.column_steps(alias);
                // Only the table knows its cap.
                step = if table.cap.is_some() { step } else { Step::of_pick(columns) };
            }
            let table = TableDef { step, ..self.with_sums(table) };
            self.writer.set(Plan::table_at(id as u32), table);
        }
    }

    fn with_sums(&mut self, table: TableDef) -> TableDef {
        if !table.kind.shares_odds() || table.rows.len() > MASK_ROWS {
            return table;
        }
        let (mut sums, mut varying) = (vec![0i32], 0u64);
        for (at, row) in self.writer.plan().iter(table.rows).enumerate() {
            let weight = match row.odds {
                Odds::LinearWeight(_, 0, weight) if row.guard.is_none() => weight.max(0),
                Odds::LinearWeight(..) | Odds::WeightOf(..) => {
                    varying |= 1 << at;
                    0
                }
                Odds::WideWeight(_) => return table,
                Odds::Chance(_) | Odds::PlainChance(..) | Odds::ChanceOf(..) | Odds::Rest => 0,
            };
            let Some(sum) = sums[at].checked_add(weight) else { return table };
            sums.push(sum);
        }
        if varying.count_ones() as usize > MOST_CHANGES {
            return table;
        }
        let rows = table.rows.len();
        sums.resize(1 + rows.next_multiple_of(SUM_LANES), sums[rows]);
        TableDef { sums: self.writer.list(&sums), varying, ..table }
    }

    fn column_steps(&mut self, alias: Ref<AliasDef>) -> Columns {
        let AliasDef { columns: count, rows, .. } = self.writer.plan().get(alias);
        let columns = Columns::of(alias, count);
        for number in 0..count as usize {
            let [below, above] = [0, 1].map(|side| {
                // A row that stands for one settled quantity is in no table's list.
                let plan = self.writer.plan();
                let place = plan.get(rows.step_by(2 * number + side));
                let step = plan.step_of(plan.get(place), place);
                self.writer.set(place, Row { step, ..plan.get(place) });
                step
            });
            let place = Ref::at(columns.offset(number) as u32);
            self.writer.set(place, ColumnDef { below, above, ..self.writer.plan().get(place) });
        }
        columns
    }
}
