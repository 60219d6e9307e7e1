//! Arguments that a game is likely to pass: plain values, and those at which a guard, an `if`
//! or a lookup turns.
//!
//! A fault that shows only at other arguments, such as `(2 + luck)%` at a luck of 99, is not one.

use loot_runtime::pick::Share;
use loot_runtime::plan::{Kind, Op, UNTESTED_VARIANT};

use crate::Emitted;
use crate::diagnostic::quoted;
use crate::model::{Expr, Gives, Model, Nest, Odds, ParamKind, Row, TableId, Target};
use crate::numbers::Shares;

/// Combinations of arguments for one table.
const MOST_SAMPLES: usize = 128;
/// Values of one parameter.
const MOST_VALUES: usize = 32;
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
    /// For each inline table, the row that it is written in.
    parents: Vec<Option<Parent<'a>>>,
    rows_left: usize,
}

#[derive(Clone, Copy)]
struct Parent<'a> {
    table: TableId,
    row: &'a Row,
}

impl<'a> Sampler<'a> {
    pub(super) fn new(model: &'a Model, emitted: &'a Emitted) -> Self {
        let mut parents = vec![None; model.tables.len()];
        for (id, table) in model.tables.iter().enumerate() {
            for row in &table.rows {
                if let Gives::Nested(Nest { target: Target::Inline(inner), .. }) = row.gives {
                    parents[inner] = Some(Parent { table: id, row });
                }
                if let Some(properties) = row.properties {
                    parents[properties] = Some(Parent { table: id, row });
                }
            }
        }
        Self { model, emitted, parents, rows_left: MOST_ROWS }
    }

    /// The table at likely arguments under which it is rolled, plainest first.
    pub(super) fn samples(&mut self, id: TableId) -> Vec<Sample> {
        let (rows, values) = (&self.model.tables[id].rows, self.values(id));
        let count = values.iter().fold(1usize, |count, values| count.saturating_mul(values.len()));
        let afforded = count.min(MOST_SAMPLES).min(self.rows_left / rows.len()).max(1);
        self.rows_left = self.rows_left.saturating_sub(afforded * rows.len());
        let combination = |mut number: usize| {
            let digit = |values: &Vec<i64>| {
                let value = values[number % values.len()];
                number /= values.len();
                value
            };
            values.iter().map(digit).collect::<Vec<_>>()
        };
        let last = values.iter().map(|values| values[values.len() - 1]).collect();
        let tried = (0..afforded).map(combination).chain((afforded < count).then_some(last));

        // A chance over 0 or less is 100% by rule, but no game means to pass such an argument.
        let bottoms = rows.iter().enumerate().filter_map(|(at, row)| match &row.odds {
            Odds::ChanceOf(_, bottom, _) => Some((at, bottom)),
            _ => None,
        });
        let plan = self.emitted.plan();
        let table = plan.table(id as u32);
        let sample = |args: Vec<i64>| {
            let shares = plan.views(table.rows).map(|row| plan.share(table.places, row, &args));
            Sample { shares: shares.collect(), args, kind: table.kind }
        };
        let is_sensible = |Sample { args, shares, .. }: &Sample| {
            self.guards_around(id).all(|guard| self.value(guard, args) != 0)
                && (bottoms.clone())
                    .all(|(at, bottom)| shares[at] == Share::Out || self.value(bottom, args) > 0)
        };
        tried.map(sample).filter(is_sensible).collect()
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
                ParamKind::Enum(tested) => {
                    match tested.iter().find(|variant| self.variant(&variant.text) == value) {
                        Some(variant) => quoted(&format!("{name} = {}", variant.text)),
                        None => format!("{} is a variant that no guard names", quoted(name)),
                    }
                }
                ParamKind::Integer(..) | ParamKind::Invalid => quoted(&format!("{name} = {value}")),
            }
        });
        let settings = settings.collect::<Vec<_>>().join(" and ");
        if settings.is_empty() { settings } else { format!(" when {settings}") }
    }

    fn guards_around(&self, id: TableId) -> impl Iterator<Item = &'a Expr> {
        let parents = std::iter::successors(self.parents[id], |parent| self.parents[parent.table]);
        parents.filter_map(|parent| parent.row.guard.as_ref())
    }

    /// The values to try for each parameter. One that bears on no row has only its plainest.
    fn values(&self, id: TableId) -> Vec<Vec<i64>> {
        let rows = &self.model.tables[id].rows;
        let exprs: Vec<_> = self.guards_around(id).chain(rows.iter().flat_map(deciding)).collect();
        let values = self.model.params(id).iter().enumerate().map(|(at, param)| {
            let mut values = match param.kind {
                ParamKind::Enum(_) => vec![UNTESTED_VARIANT],
                ParamKind::Integer(..) | ParamKind::Bool | ParamKind::Invalid => vec![0],
            };
            let is_used = exprs.iter().any(|expr| mentions(expr, at));
            match param.kind {
                ParamKind::Bool if is_used => values.push(1),
                ParamKind::Integer(least, most) if is_used => {
                    values.push(1);
                    exprs.iter().for_each(|expr| self.turning_points(expr, at, &mut values));
                    values.retain(|value| (least..=most).contains(value));
                }
                ParamKind::Enum(_) => {
                    exprs.iter().for_each(|expr| self.turning_points(expr, at, &mut values));
                }
                _ => {}
            }
            values
        });
        values.collect()
    }

    /// Adds the values of a parameter on each side of the comparisons that it has in `expr`, and
    /// those that choose each element of a list.
    fn turning_points(&self, expr: &Expr, param: usize, values: &mut Vec<i64>) {
        const AROUND: &[i64] = &[-1, 0, 1];
        let mut meet = |own: &Expr, other: &Expr, steps: &[i64]| {
            if !matches!(other, Expr::Number(_) | Expr::Variant(_)) || !mentions(own, param) {
                return;
            }
            let Some(meeting) = self.solve(own, param, self.value(other, &[])) else { return };
            for value in steps.iter().map(|step| meeting.saturating_add(*step)) {
                // Below a bound of 0 lie the arguments that the guard is there to keep out.
                let is_likely = value >= 0 || meeting < 0;
                if is_likely && values.len() < MOST_VALUES && !values.contains(&value) {
                    values.push(value);
                }
            }
        };
        match expr {
            Expr::Apply(op, sides) => {
                let steps = match op {
                    Op::Equal | Op::NotEqual => &[0],
                    Op::Less | Op::LessOrEqual | Op::Greater | Op::GreaterOrEqual => AROUND,
                    Op::And | Op::Or | Op::Min | Op::Max => &[],
                    Op::Add | Op::Subtract | Op::Multiply | Op::Divide => &[],
                };
                meet(&sides[0], &sides[1], steps);
                meet(&sides[1], &sides[0], steps);
            }
            Expr::Within(parts) => {
                let [value, low, high] = &**parts;
                for end in [low, high] {
                    meet(value, end, AROUND);
                    meet(end, value, AROUND);
                }
            }
            Expr::Lookup(index, list) => {
                // A long list has more elements than are tried, and its last is the most extreme.
                let last = list.len() as i64 - 1;
                for at in (0..last).take(MOST_VALUES / 2).chain([last]) {
                    meet(index, &Expr::Number(at), &[0]);
                }
            }
            Expr::If(_) | Expr::Random(_) | Expr::Number(_) | Expr::Param(_) | Expr::Variant(_) => {
            }
        }
        expr.operands().for_each(|operand| self.turning_points(operand, param, values));
    }

    /// Where `expr` reaches `goal`, taking it to be linear in `param` and the others to be 0.
    fn solve(&self, expr: &Expr, param: usize, goal: i64) -> Option<i64> {
        let mut args = vec![0; param + 1];
        let start = self.value(expr, &args);
        args[param] = 1;
        goal.checked_sub(start)?.checked_div(self.value(expr, &args).checked_sub(start)?)
    }

    fn value(&self, expr: &Expr, args: &[i64]) -> i64 {
        expr.value(args, &|name| self.variant(name)).expect("guards and odds are not random")
    }

    fn variant(&self, name: &str) -> i64 {
        self.emitted.variants.get(name).map_or(UNTESTED_VARIANT, |&id| id.into())
    }
}

/// The expressions in a row's guard and odds.
pub(super) fn deciding(row: &Row) -> impl Iterator<Item = &Expr> {
    let odds = match &row.odds {
        Odds::WeightOf(weight, _) => [Some(weight), None],
        Odds::ChanceOf(top, bottom, _) => [Some(top), Some(bottom)],
        Odds::Always | Odds::Weight(_) | Odds::Chance(_) | Odds::Rest => [None, None],
    };
    row.guard.iter().chain(odds.into_iter().flatten())
}

/// Whether a row's guard or odds use the parameter at this position.
pub(super) fn depends_on(row: &Row, param: usize) -> bool {
    deciding(row).any(|expr| mentions(expr, param))
}

fn mentions(expr: &Expr, param: usize) -> bool {
    *expr == Expr::Param(param) || expr.operands().any(|operand| mentions(operand, param))
}

impl Sample {
    /// Whether the row's guard holds.
    pub(super) fn has(&self, row: usize) -> bool {
        self.shares[row] != Share::Out
    }

    /// Whether `row`, which is at this position, has odds above 0 or pity to raise them.
    pub(super) fn may_draw(&self, row: &Row, at: usize) -> bool {
        match self.shares[at] {
            Share::Out => false,
            _ if row.pity.is_some() => true,
            Share::Weight(weight) => weight != 0,
            Share::Chance(chance) => chance.numerator != 0,
            Share::Rest => true,
        }
    }

    /// The chance that each row is selected, unless their common denominator is past the limit.
    pub(super) fn chances(&self) -> Option<Shares> {
        Shares::written_chances(&self.shares).map(|_| Shares::of(self.kind, &self.shares))
    }
}
