//! The samplers of bound picks: copies of alias tables, and guides for walks.

use super::writer::Writer;
use crate::pick::Share;
use crate::plan::{
    AliasDef, ColumnDef, Columns, Gives, Guide, List, Outcome, Plan, Ref, Row, RowView, Step,
    TableDef, WalkDef,
};
use crate::sample::CERTAIN;

/// How many slices a guide has for each outcome, at least.
const SLICES: usize = 4;

/// Where a row of an alias table stands among `rows`, or in a table that is flattened into them.
/// `old` is the plan that `row` is in, and `plan` the one that `rows` are in.
#[inline]
fn place_among(old: &Plan<'_>, row: RowView<'_>, plan: &Plan<'_>, rows: List<Row>) -> Ref<Row> {
    let parent = row.parent().map(|parent| place_among(old, old.view(parent), plan, rows));
    match parent.map(|parent| plan.view(parent).gives()) {
        Some(Gives::Flattened(table)) => plan.table_view(table).rows().at(row.index().into()),
        _ => rows.at(row.index().into()),
    }
}

impl Writer {
    /// The copy of an alias table of `plan`, for the copy of its table, which has these `rows`.
    pub(super) fn alias(
        &mut self,
        plan: &Plan<'_>,
        alias: Ref<AliasDef>,
        table: u32,
        rows: List<Row>,
    ) -> Ref<AliasDef> {
        let old = plan.get(alias);
        let (count, old_rows) = (old.columns as usize, plan.table_view(old.table).rows());
        let old_columns = Columns::of(alias, old.columns);
        let limbs =
            self.copy(plan, List::new(old.total.at(0), old.total.len() as u32 * (old.columns + 1)));
        let total = limbs.part(0, old.total.len());
        let outcomes = self.reserve(2 * count);
        self.align(Columns::ALIGNMENT);
        let copy = self.push(AliasDef { table, rows: outcomes.at(0), total, ..old });
        let columns = self.reserve(count);
        for number in 0..count {
            let [below, above] = [2 * number, 2 * number + 1].map(|at| {
                let old_place = plan.get(old.rows.step_by(at));
                let row = plan.view(old_place);
                let mut place = place_among(plan, row, &self.plan(), rows);
                // A row that stands for one settled quantity is in no table's list.
                if old_place != place_among(plan, row, plan, old_rows) {
                    let settled = Row { gives: row.gives(), ..self.plan().get(place) };
                    place = self.reserve(1).at(0);
                    self.set(place, Row { step: self.plan().step_of(settled, place), ..settled });
                }
                self.set(outcomes.at(at), place);
                self.plan().view(place).step()
            });
            let threshold = plan.get(Ref::at(old_columns.offset(number) as u32));
            self.set(columns.at(number), ColumnDef { threshold, below, above });
        }
        copy
    }

    /// The quick way to roll a table, if it is a pick with no pity and no cap.
    pub(super) fn pick(&mut self, index: u32, table: &TableDef) -> Option<Columns> {
        if !table.kind.shares_odds() || table.pity.is_some() || table.cap.is_some() {
            return None;
        }
        match table.alias {
            Some(alias) => Some(Columns::of(alias, self.plan().get(alias).columns)),
            None => self.walk(index, table.rows),
        }
    }

    fn share(&self, row: Ref<Row>) -> Share {
        self.plan().share(0, self.plan().view(row), &[])
    }

    /// `None` if the weights total over 2^64.
    fn walk(&mut self, table: u32, rows: List<Row>) -> Option<Columns> {
        let (outcomes, places) = (self.reserve(rows.len() + 1), self.reserve(rows.len() + 1));
        let (mut count, mut rest) = (0, None);
        let mut add = |writer: &mut Self, sum: u128, row: Option<Ref<Row>>| {
            let step = row.map_or(Step::NOTHING, |row| writer.plan().view(row).step());
            writer.set(
                outcomes.at(count),
                Outcome { last_point: (sum.min(CERTAIN) - 1) as u64, step },
            );
            writer.set(places.at(count), row.unwrap_or(rows.at(0)));
            count += 1;
            count
        };
        let (mut chances, mut weights) = (0, 0);
        for row in (0..rows.len()).map(|at| rows.at(at)) {
            let share = self.share(row);
            rest = rest.or((share == Share::Rest).then_some(row));
            if let units @ 1.. = share.chance_units() {
                chances += units;
                add(self, chances, Some(row));
            }
        }
        let first_weight = add(self, CERTAIN, rest);
        let mut end = first_weight;
        for row in (0..rows.len()).map(|at| rows.at(at)) {
            if let weight @ 1.. = self.share(row).weight() {
                weights += weight;
                end = add(self, weights, Some(row));
            }
        }
        let last_point = u64::try_from(weights.saturating_sub(1)).ok()?;
        let with_chances = if chances == 0 { 0 } else { first_weight };
        let walk = WalkDef {
            outcomes,
            fallback: first_weight as u32 - 1,
            chances: self.guide(outcomes, 0..with_chances, u64::MAX),
            weights: self.guide(outcomes, first_weight..end, last_point),
            last_point,
        };
        self.align(Columns::ALIGNMENT);
        let alias =
            self.push(AliasDef { table, columns: 0, rows: places.at(0), total: List::EMPTY });
        self.push(walk);
        Some(Columns::of_walk(alias))
    }

    /// The guide to the outcomes at some `places`, whose points end at `last_point`.
    fn guide(
        &mut self,
        outcomes: List<Outcome>,
        places: core::ops::Range<usize>,
        last_point: u64,
    ) -> Guide {
        if places.is_empty() {
            return Guide { starts: List::EMPTY, shift: 0 };
        }
        let slice_bits = (SLICES * places.len()).ilog2() + 1;
        let shift = (u64::BITS - last_point.leading_zeros()).saturating_sub(slice_bits) as u8;
        let (starts, mut slice) = (self.reserve((last_point >> shift) as usize + 1), 0);
        for place in places {
            let last_slice = (self.plan().get(outcomes.at(place)).last_point >> shift) as usize;
            while slice <= last_slice {
                self.set(starts.at(slice), place as u16);
                slice += 1;
            }
        }
        Guide { starts, shift }
    }
}
