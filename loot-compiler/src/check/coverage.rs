//! What a pick has to give, whatever its arguments.

use loot_runtime::pick::Share;
use loot_runtime::sample::{CERTAIN, Ratio};
use num_bigint::BigUint;

use crate::model::{Expr, Finding, Gives, Param, Region, Row, Search, Table, settled};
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
    shares.is_some_and(|shares| shares.parts.iter().sum::<BigUint>() >= shares.whole)
}

/// How many `unique` picks, up to `wanted`, these rows are proved to supply at all arguments: one
/// for each entry with odds above 0, or any number if `Nothing` is among those.
pub(super) fn picks_supplied(
    rows: &[&Row],
    params: &[Param],
    mut wanted: usize,
    search: &mut Search,
) -> usize {
    let entries = rows.iter().map(|row| row.entry + 1).max().unwrap_or(0);
    // The fewest picks that a region supplies, or else the most.
    let supplied = |region: &Region<'_>, at_most: bool| {
        let mut is_there = vec![false; entries];
        for row in rows.iter().filter(|row| region.can_draw(row).unwrap_or(at_most)) {
            if matches!(row.gives, Gives::Nothing) {
                return usize::MAX;
            }
            is_there[row.entry] = true;
        }
        is_there.into_iter().filter(|&is_there| is_there).count()
    };
    let exprs = conditions(rows);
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

fn conditions<'a>(rows: &[&'a Row]) -> Vec<&'a Expr> {
    rows.iter().flat_map(|row| row.conditions()).collect()
}
