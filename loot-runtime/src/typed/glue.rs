//! The calls that generated `roll` functions make.

use rand_core::Rng;

use super::{Drops, Slots};
use crate::pick::Pick;
use crate::pity::Gates;
use crate::plan::{Amount, Columns, Gives, PityDef, Plan, Ref, Row};
use crate::sample::{Ends, Ratio, RowOdds, between, select};

/// A pick, for generated code to make a value of.
#[derive(Clone, Copy, Debug)]
pub struct Picked {
    /// The row's [`Row::outcome`].
    pub outcome: u32,
    /// The quantity of its item, if it gives one. All but a range between constants is left to
    /// the generated code.
    pub quantity: u32,
}

/// What one side of a generated table's column holds.
#[derive(Clone, Copy, Debug)]
pub enum Landed<T> {
    /// A value that needs no further draw.
    Finished(T),
    /// A [`Picked::outcome`], and the ends of its quantity.
    Unfinished(u32, u32, u32),
}

#[inline(always)]
pub(super) fn settle<R: Rng + ?Sized>(rng: &mut R, plan: &Plan<'_>, row: Ref<Row>) -> Picked {
    let (outcome, gives) = (plan.view(row).outcome(), plan.view(row).gives());
    let quantity = match gives {
        Gives::Item(Amount::Range(low, high)) => between(rng, Ends { low, high }),
        _ => 0,
    };
    Picked { outcome, quantity }
}

/// Picks from the alias table at offset `alias`, which has `count` columns.
#[inline(always)]
pub fn sample<R: Rng + ?Sized>(rng: &mut R, plan: &Plan<'_>, alias: u32, count: u32) -> Picked {
    let (step, landing) = plan.land(rng, Columns::of(Ref::at(alias), count));
    let row = plan.landed_on(landing);
    match step.stack() {
        Some((_, quantity)) => Picked { outcome: plan.view(row).outcome(), quantity },
        None => settle(rng, plan, row),
    }
}

/// Picks from the plan, with pity unless `counters` is empty.
#[inline(always)]
pub fn pick<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    counters: &mut [u32],
) -> Picked {
    let row = Pick::new(plan, table, args).roll(rng, counters).expect("checked tables are total");
    settle(rng, plan, row)
}

/// The position of the row that pity picks, if it picks any, where the [`PityDef`] at offset `pity`
/// [is simple](PityDef::is_simple).
#[inline(always)]
pub fn claim<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    pity: u32,
    counters: &mut [u32],
) -> Option<u32> {
    let rules = plan.get(Ref::<PityDef>::at(pity)).rules;
    plan.fixed_claim(rng, rules, counters).map(|rule| rule.row().into())
}

/// Finds the first match in the plan, with pity unless `counters` is empty.
#[inline(always)]
pub fn first<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    counters: &mut [u32],
) -> Picked {
    let row = Pick::new(plan, table, args).first(rng, counters).expect("the last row passes");
    settle(rng, plan, row)
}

/// Finishes the pick of the row at `position`.
#[inline]
pub fn picked<R: Rng + ?Sized>(rng: &mut R, plan: &Plan<'_>, table: u32, position: u32) -> Picked {
    settle(rng, plan, plan.table_view(table).rows().at(position as usize))
}

/// Picks a position among odds that generated code has worked out: for each row, a chance in units of
/// 2^-64 and a weight. An array is empty if no row has that kind.
#[inline(always)]
pub fn pick_from<R: Rng + ?Sized, const CHANCES: usize, const WEIGHTS: usize>(
    rng: &mut R,
    chances: [u128; CHANCES],
    weights: [u128; WEIGHTS],
    rest: u32,
) -> u32 {
    select::<R, WEIGHTS>(rng, &Listed { chances, weights, rest, removed: 0 }).unwrap_or(0) as u32
}

struct Listed<const CHANCES: usize, const WEIGHTS: usize> {
    chances: [u128; CHANCES],
    weights: [u128; WEIGHTS],
    rest: u32,
    /// A bit for each of the weights that is taken out.
    removed: u64,
}

impl<const CHANCES: usize, const WEIGHTS: usize> RowOdds for Listed<CHANCES, WEIGHTS> {
    #[inline(always)]
    fn chances(&self) -> Option<impl Iterator<Item = u128> + Clone> {
        Some(self.chances.iter().copied())
    }

    #[inline(always)]
    fn each_weight(&self, mut each: impl FnMut(u128)) {
        for at in 0..WEIGHTS {
            each(if self.removed >> at & 1 == 0 { self.weights[at] } else { 0 });
        }
    }

    #[inline(always)]
    fn rest(&self) -> Option<usize> {
        Some(self.rest as usize)
    }
}

/// The outcome's one of `values`.
#[inline(always)]
pub fn look_up<T: Copy, const N: usize>(values: &[T; N], picked: Picked) -> T {
    values[picked.outcome as usize]
}

/// A number in `low..=high`.
#[inline(always)]
pub fn range<R: Rng + ?Sized>(rng: &mut R, low: u32, high: u32) -> u32 {
    between(rng, Ends { low, high })
}

/// Whether a chance comes up.
#[inline(always)]
pub fn happens<R: Rng + ?Sized>(rng: &mut R, numerator: u128, denominator: u128) -> bool {
    Ratio { numerator, denominator }.happens(rng)
}

/// A number in `low..=high`, if a chance comes up.
#[inline(always)]
pub fn range_if<R: Rng + ?Sized>(
    rng: &mut R,
    low: u32,
    high: u32,
    numerator: u128,
    denominator: u128,
) -> Option<u32> {
    if happens(rng, numerator, denominator) { Some(range(rng, low, high)) } else { None }
}

/// Decides the rows of a roll-all table that pity involves.
pub fn open_gates<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    counters: &mut [u32],
) -> Gates {
    Pick::new(plan, table, args).open_gates(rng, counters)
}

/// Rolls a table `count` times, which is at most `N`.
#[inline]
pub fn repeat<R: Rng + ?Sized, T: Slots, const N: usize>(
    count: u32,
    rng: &mut R,
    roll: impl FnMut(&mut R) -> T,
) -> Drops<T, N> {
    Drops::from_fn(count as usize, rng, roll)
}

/// Makes `count` distinct picks, and has `build` finish each.
pub fn unique<R: Rng + ?Sized, T: Slots, const N: usize>(
    count: u32,
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    build: impl Fn(&mut R, Picked) -> T,
) -> Drops<T, N> {
    let pick = Pick::new(plan, table, args);
    let mut drops = Drops::BLANK;
    pick.unique(rng, count, &mut |rng, row| {
        if let Some(row) = pick.leaf(rng, row) {
            let picked = settle(rng, plan, row);
            drops.push(build(rng, picked));
        }
        true
    });
    drops
}

/// What [`unique_by_weight`] needs to know of a row.
#[derive(Clone, Copy, Debug)]
pub struct UniqueRow {
    /// A bit for every row that leaves with it.
    pub removes: u64,
    /// Its [`Picked::quantity`].
    pub quantity: Ends,
}

/// The same picks as [`unique`], from a table of up to 64 rows that all have weights, and that
/// flattens nothing. `opening` makes an ordinary pick, if that is an alias pick.
#[inline(always)]
pub fn unique_by_weight<R: Rng + ?Sized, T: Slots, const N: usize, const ROWS: usize>(
    count: u32,
    rng: &mut R,
    opening: impl Fn(&mut R) -> Option<Picked>,
    (weights, rows): ([u128; ROWS], &[UniqueRow; ROWS]),
    build: impl Fn(&mut R, Picked) -> T,
) -> Drops<T, N> {
    let (mut drops, mut removed) = (Drops::BLANK, 0);
    for _ in 0..count {
        let picked = match if removed == 0 { opening(rng) } else { None } {
            Some(picked) => picked,
            None => {
                let left = Listed { chances: [], weights, rest: 0, removed };
                let Some(at) = left.by_weight::<R, ROWS>(rng) else { break };
                Picked { outcome: at as u32, quantity: between(rng, rows[at].quantity) }
            }
        };
        removed |= rows[picked.outcome as usize].removes;
        drops.push(build(rng, picked));
    }
    drops
}
