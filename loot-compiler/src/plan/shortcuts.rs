//! What saves a roll time and changes no drop: the steps of the walker, the witnesses of
//! filters, and sums of weights. Some refer to other tables, so they are filled in last.

use loot_runtime::plan::{
    ALWAYS_KEPT, AliasDef, ColumnDef, Columns, Gives, NO_WITNESS, Plan, Ref, Row, Step, TableDef,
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
            if let Some(others) = table.pity.and_then(|pity| self.writer.plan().get(pity).others) {
                self.column_steps(others);
            }
            let step = match table.alias.map(|alias| self.column_steps(alias)) {
                // Only the table knows its pity and its cap.
                Some(columns) if table.pity.is_none() && table.cap.is_none() => {
                    Step::of_pick(columns)
                }
                _ => Step::of_table(id as u32),
            };
            let table = TableDef { step, ..self.with_sums(table) };
            self.writer.set(Plan::table_at(id as u32), table);
        }
    }

    fn with_sums(&mut self, table: TableDef) -> TableDef {
        let Some(found) = self.writer.plan().running_sums(&table) else { return table };
        TableDef { sums: self.writer.list(found.sums()), varying: found.varying, ..table }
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
