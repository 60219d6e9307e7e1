//! A table at the arguments that a game is likely to pass: 0, 1, and the values that its
//! conditions single out.

use loot_runtime::pick::Share;
use loot_runtime::plan::{Kind, UNTESTED_VARIANT};

use crate::Emitted;
use crate::arguments::{Detail, Solver, combinations, plainest_first};
use crate::diagnostic::quoted;
use crate::model::{
    Expr, Finding, Model, Odds, Param, ParamKind, Region, Row, Search, TableId, both,
};
use crate::numbers::Shares;

/// Rows to work out for one table, and for all. Past that, a table is tried at its first and its
/// last values only.
const MOST_ROWS: usize = 50_000;
const MOST_ROWS_IN_ALL: usize = 20 * MOST_ROWS;

/// A table at one set of arguments.
pub(super) struct Sample {
    pub(super) args: Vec<i64>,
    /// The odds of each row.
    pub(super) shares: Vec<Share>,
    kind: Kind,
}

pub(super) struct Sampler<'a> {
    model: &'a Model,
    emitted: &'a Emitted,
    /// For each inline table, the table and the row that it is written in.
    parents: Vec<Option<(TableId, &'a Row)>>,
    rows_left: usize,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(model: &'a Model, emitted: &'a Emitted) -> Self {
        let mut parents = vec![None; model.tables.len()];
        for (id, table) in model.tables.iter().enumerate() {
            for row in &table.rows {
                for inner in row.written_tables() {
                    parents[inner] = Some((id, row));
                }
            }
        }
        Self { model, emitted, parents, rows_left: MOST_ROWS_IN_ALL }
    }

    /// The table at likely arguments under which it is rolled, plainest first, and whether those
    /// are all of them.
    pub(super) fn samples(&mut self, id: TableId) -> (Vec<Sample>, bool) {
        let (rows, values) = (&self.model.tables[id].rows, self.values(id));
        let lengths: Vec<usize> = values.iter().map(Vec::len).collect();
        let count = lengths.iter().copied().fold(1, usize::saturating_mul);
        let afforded = count.min(self.rows_left.min(MOST_ROWS) / rows.len()).max(1);
        self.rows_left = self.rows_left.saturating_sub(afforded * rows.len());
        let last = (afforded < count).then(|| lengths.iter().map(|length| length - 1).collect());

        let mut samples = Vec::new();
        for choice in combinations(lengths).take(afforded).chain(last) {
            let args = values.iter().zip(choice).map(|(values, at)| values[at]).collect();
            let sample = self.sample(id, args);
            if self.is_sensible(id, &sample) {
                samples.push(sample);
            }
        }
        (samples, afforded + 1 >= count)
    }

    /// The table at the plainest arguments of a region.
    pub(super) fn sample_in(&self, id: TableId, region: &Region<'_>) -> Sample {
        self.sample(id, region.arguments(&|name| self.variant(name)))
    }

    fn sample(&self, id: TableId, args: Vec<i64>) -> Sample {
        let plan = self.emitted.unnamed_plan();
        let table = plan.table(id as u32);
        let shares = plan.views(table.rows).map(|row| plan.share(table.places, row, &args));
        Sample { shares: shares.collect(), args, kind: table.kind }
    }

    /// Looks among all that `params` admit for arguments at which the table is rolled and `test`
    /// holds. `test` reads the guards and odds of the table's rows.
    pub(super) fn find<'p>(
        &self,
        search: &mut Search,
        id: TableId,
        params: &'p [Param],
        test: &dyn Fn(&Region<'_>) -> Option<bool>,
    ) -> Finding<'p> {
        search.find(params, &self.conditions(id), &|region| {
            let guards = self.guards_around(id).map(|guard| region.holds(guard));
            guards.fold(test(region), both)
        })
    }

    /// The expressions that decide whether a table is rolled, and at what odds.
    fn conditions(&self, id: TableId) -> Vec<&'a Expr> {
        let rows = self.model.tables[id].rows.iter();
        self.guards_around(id).chain(rows.flat_map(Row::conditions)).collect()
    }

    /// Whether the table is rolled at these arguments, and no chance in it is out of 0 or less.
    /// Such a chance is 100% by rule, but no game means to pass that argument.
    fn is_sensible(&self, id: TableId, sample: &Sample) -> bool {
        let value = |expr: &Expr| expr.value(&sample.args, &|name| self.variant(name));
        let is_sound = |(at, row): (usize, &Row)| match &row.odds {
            Odds::ChanceOf(_, bottom, _) if sample.has(at) => value(bottom) > Some(0),
            _ => true,
        };
        self.guards_around(id).all(|guard| value(guard) != Some(0))
            && self.model.tables[id].rows.iter().enumerate().all(is_sound)
    }

    /// A clause that gives the arguments, for the parameters whose position `is_shown`.
    pub(super) fn when(
        &self,
        id: TableId,
        sample: &Sample,
        is_shown: impl Fn(usize) -> bool,
    ) -> String {
        let params = self.model.params(id).iter().zip(&sample.args).enumerate();
        let settings = params.filter(|(at, _)| is_shown(*at)).map(|(_, (param, &value))| {
            let name = &param.name.text;
            match &param.kind {
                ParamKind::Bool => quoted(&format!("{name} = {}", value != 0)),
                ParamKind::Enum(_) => match self.emitted.names.get(value as usize) {
                    Some(variant) => quoted(&format!("{name} = {variant}")),
                    None => format!("{} is a variant that no guard names", quoted(name)),
                },
                ParamKind::Integer(..) | ParamKind::Invalid => quoted(&format!("{name} = {value}")),
            }
        });
        let settings = settings.collect::<Vec<_>>().join(" and ");
        if settings.is_empty() { settings } else { format!(" when {settings}") }
    }

    fn guards_around(&self, id: TableId) -> impl Iterator<Item = &'a Expr> {
        let parents = std::iter::successors(self.parents[id], |&(table, _)| self.parents[table]);
        parents.filter_map(|(_, row)| row.guard.as_ref())
    }

    /// The values to try for each parameter. One that bears on no row has only its plainest.
    fn values(&self, id: TableId) -> Vec<Vec<i64>> {
        let (exprs, params) = (self.conditions(id), self.model.params(id));
        let mut solver = Solver::new(params, Detail::Conditions);
        exprs.iter().for_each(|expr| solver.add(expr));
        let mut all = solver.finish();
        for (at, (param, values)) in params.iter().zip(&mut all).enumerate() {
            // Below a bound of 0 lie the arguments that the guard is there to keep out.
            if !values.contains(&-2) {
                values.retain(|&value| value != -1);
            }
            values.extend([0, 1]);
            match &param.kind {
                &ParamKind::Integer(least, most) => *values = plainest_first(values, least..=most),
                ParamKind::Enum(tested) => {
                    let names = tested.iter().map(|variant| &variant.text);
                    let is_named = |name: &&String| {
                        let variant = Expr::Variant((*name).clone());
                        exprs.iter().any(|expr| expr.contains(&variant))
                    };
                    *values = names.filter(is_named).map(|name| self.variant(name)).collect();
                    if !param.is_declared || values.len() < tested.len() {
                        values.insert(0, UNTESTED_VARIANT);
                    }
                }
                ParamKind::Bool | ParamKind::Invalid => {}
            }
            if !exprs.iter().any(|expr| expr.contains(&Expr::Param(at))) {
                values.truncate(1);
            }
        }
        all
    }

    fn variant(&self, name: &str) -> i64 {
        self.emitted.variants.get(name).map_or(UNTESTED_VARIANT, |&id| id.into())
    }
}

/// Whether a row's guard or odds use the parameter at this position.
pub(super) fn depends_on(row: &Row, param: usize) -> bool {
    row.conditions().any(|expr| expr.contains(&Expr::Param(param)))
}

impl Sample {
    /// Whether the row's guard holds.
    pub(super) fn has(&self, row: usize) -> bool {
        self.shares[row] != Share::Out
    }

    /// Whether `row`, which is at this position, has odds above 0 or pity to raise them.
    pub(super) fn may_draw(&self, row: &Row, at: usize) -> bool {
        self.has(at) && (row.pity.is_some() || self.shares[at].is_possible())
    }

    /// The chance that each row is selected, unless their common denominator is past the limit.
    pub(super) fn chances(&self) -> Option<Shares> {
        Shares::written_chances(&self.shares).map(|_| Shares::of(self.kind, &self.shares))
    }
}
