//! A table at the arguments that a game is likely to pass: 0, 1, and the values that its
//! conditions single out.
//!
//! A fault that shows only at other arguments, such as `(2 + luck)%` at a luck of 99, is not one.

use loot_runtime::pick::Share;
use loot_runtime::plan::{Kind, UNTESTED_VARIANT};

use crate::Emitted;
use crate::arguments::{Detail, Solver, combinations, plainest_first};
use crate::diagnostic::quoted;
use crate::model::{Expr, Model, Odds, ParamKind, Row, TableId};
use crate::numbers::Shares;

/// Combinations of arguments for one table.
const MOST_SAMPLES: usize = 128;
/// Rows to work out in all. Past that, a table is tried at its first and its last values only.
const MOST_ROWS: usize = 100_000;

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
                if let Some(inner) = row.inline_table() {
                    parents[inner] = Some((id, row));
                }
            }
        }
        Self { model, emitted, parents, rows_left: MOST_ROWS }
    }

    /// The table at likely arguments under which it is rolled, plainest first.
    pub(super) fn samples(&mut self, id: TableId) -> Vec<Sample> {
        let (rows, values) = (&self.model.tables[id].rows, self.values(id));
        let lengths: Vec<usize> = values.iter().map(Vec::len).collect();
        let count = lengths.iter().copied().fold(1, usize::saturating_mul);
        let afforded = count.min(MOST_SAMPLES).min(self.rows_left / rows.len()).max(1);
        self.rows_left = self.rows_left.saturating_sub(afforded * rows.len());
        let last = (afforded < count).then(|| lengths.iter().map(|length| length - 1).collect());

        let plan = self.emitted.unnamed_plan();
        let table = plan.table(id as u32);
        let mut samples = Vec::new();
        for choice in combinations(lengths).take(afforded).chain(last) {
            let args: Vec<i64> = values.iter().zip(choice).map(|(values, at)| values[at]).collect();
            let shares = plan.views(table.rows).map(|row| plan.share(table.places, row, &args));
            let sample = Sample { shares: shares.collect(), args, kind: table.kind };
            if self.is_sensible(id, &sample) {
                samples.push(sample);
            }
        }
        samples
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
        let (rows, params) = (&self.model.tables[id].rows, self.model.params(id));
        let exprs: Vec<_> =
            self.guards_around(id).chain(rows.iter().flat_map(Row::conditions)).collect();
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
