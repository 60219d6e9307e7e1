//! What a pick has to give, whatever its arguments.

use std::collections::HashSet;

use loot_runtime::pick::Share;
use loot_runtime::sample::{CERTAIN, Ratio};

use crate::model::{
    Expr, Finding, Gives, Model, Nest, Param, Region, Row, Search, Table, TableId, Target, Unique,
    settled,
};
use crate::numbers::Shares;

/// Whether it is proved that every roll of a pick gives a row: at all arguments it has a weight
/// above 0, a `rest`, or chances that total 100%.
pub(super) fn always_gives(table: &Table, params: &[Param], search: &mut Search) -> bool {
    if table.rows.iter().any(|row| row.is_sure() && !row.odds.is_chance()) {
        return true;
    }
    let (chances, others): (Vec<_>, Vec<_>) =
        table.rows.iter().partition(|row| row.odds.is_chance());
    let has_gap = |region: &Region<'_>| {
        let mut may_have_other = false;
        for row in &others {
            match region.can_draw(row) {
                Some(true) => return Some(false),
                Some(false) => {}
                None => may_have_other = true,
            }
        }
        let bounds: Vec<_> = chances.iter().map(|row| region.chance(row)).collect();
        let fills =
            |end: usize| total_is_certain(bounds.iter().map(|bounds| bounds[end]).collect());
        if fills(0) { Some(false) } else { (!may_have_other && !fills(1)).then_some(true) }
    };
    let exprs = conditions(&[&others[..], &chances].concat());
    matches!(search.find(params, &exprs, &has_gap), Finding::Nowhere)
}

/// Whether these chances total at least 100%. Past the limit on denominators they count as short.
fn total_is_certain(chances: Vec<Ratio>) -> bool {
    // Units are rounded up, so they rule out most totals without long numbers.
    if chances.iter().map(|chance| chance.units()).sum::<u128>() < CERTAIN {
        return false;
    }
    let chances: Vec<_> = chances.into_iter().map(Share::Chance).collect();
    let shares = Shares::written_chances(&chances);
    shares.is_some_and(|shares| shares.total() >= shares.whole)
}

/// Whether it is proved that one of these rows has odds above 0, at all arguments.
pub(super) fn always_has_one(rows: &[&Row], params: &[Param], search: &mut Search) -> bool {
    let has_none = |region: &Region<'_>| {
        let none = |at_most| !rows.iter().any(|row| region.can_draw(row).unwrap_or(at_most));
        settled(none(false), none(true))
    };
    match search.find(params, &conditions(rows), &has_none) {
        Finding::Nowhere => true,
        Finding::Found(_) => false,
        Finding::Undecided => has_none(&Region::all(params)) == Some(false),
    }
}

/// How many unique picks, up to `wanted`, a table is proved to supply at all arguments: one for each
/// group with odds above 0, or any number if `Nothing` is among those.
pub(super) fn picks_supplied(
    model: &Model,
    id: TableId,
    unique: Unique,
    mut wanted: usize,
    search: &mut Search,
) -> usize {
    let (params, pool) = (model.params(id), Pool { model, id, unique });
    // The fewest picks that a region supplies, or else the most.
    let supplied = |region: &Region<'_>, at_most: bool| {
        let rows = pool.rows(&mut |row| region.can_draw(row).unwrap_or(at_most));
        let leaves = rows.into_iter().filter(|row| pool.beneath(row).is_none());
        let groups: Option<HashSet<_>> = leaves.map(|row| row.group_number).collect();
        groups.map_or(usize::MAX, |groups| groups.len())
    };
    let mut exprs = Vec::new();
    pool.rows(&mut |row| {
        exprs.extend(row.conditions());
        true
    });
    loop {
        let runs_short = |region: &Region<'_>| {
            settled(supplied(region, false) < wanted, supplied(region, true) < wanted)
        };
        match search.find(params, &exprs, &runs_short) {
            Finding::Nowhere => return wanted,
            Finding::Found(region) => wanted = supplied(&region, true),
            Finding::Undecided => return wanted.min(supplied(&Region::all(params), false)),
        }
    }
}

/// The tables that unique picks draw from.
struct Pool<'m> {
    model: &'m Model,
    id: TableId,
    unique: Unique,
}

impl<'m> Pool<'m> {
    fn beneath(&self, row: &Row) -> Option<TableId> {
        row.nested_table().filter(|_| self.unique == Unique::Items)
    }

    /// The rows that can be reached. `is_there` decides for those that see the first table's own
    /// arguments. Any other row counts only if no argument takes it out.
    fn rows(&self, is_there: &mut dyn FnMut(&'m Row) -> bool) -> Vec<&'m Row> {
        let (mut pending, mut seen, mut rows) = (vec![(self.id, true)], HashSet::new(), Vec::new());
        while let Some((id, has_same_args)) = pending.pop() {
            let params = self.model.params(id);
            let anywhere = Region::all(params);
            for row in &self.model.tables[id].rows {
                let is_reached = if has_same_args {
                    is_there(row)
                } else {
                    anywhere.can_draw(row) == Some(true)
                };
                if is_reached {
                    rows.push(row);
                    let inner = self
                        .beneath(row)
                        .map(|it| (it, has_same_args && passes_args_on(row, params)));
                    pending.extend(inner.filter(|&inner| seen.insert(inner)));
                }
            }
        }
        rows
    }
}

/// Whether each parameter of a row's table gets the parameter at the same position.
fn passes_args_on(row: &Row, params: &[Param]) -> bool {
    let Gives::Nested(Nest { target: Target::Named(_, args), .. }) = &row.gives else {
        return true;
    };
    args.iter().enumerate().all(|(at, arg)| *arg.without_idle_clamps(params) == Expr::Param(at))
}

fn conditions<'a>(rows: &[&'a Row]) -> Vec<&'a Expr> {
    rows.iter().flat_map(|row| row.conditions()).collect()
}
