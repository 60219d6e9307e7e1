//! The calls that generated `roll` functions make.

use rand_core::Rng;

use super::{Drops, Outcome};
use crate::pick::Pick;
use crate::pity::Gates;
use crate::plan::{Gives, List, Plan, Ref, Row};
use crate::sample::{between, by_chance, by_listed_weight};

/// A pick's outcome number, and its quantity if that has constant bounds.
pub type Picked = (u32, u32);

#[inline(always)]
pub(super) fn settle<R: Rng + ?Sized>(rng: &mut R, row: Row) -> Picked {
    let bounds = if let Gives::Item(low, high) = row.gives { (low, high) } else { (0, 0) };
    (row.outcome, between(rng, bounds))
}

/// Picks from the alias table at offset `alias`, whose `count` columns lie at offset `columns`.
#[inline(always)]
pub fn sample<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    alias: u32,
    columns: u32,
    count: u32,
) -> Picked {
    let landing = plan.land(rng, Ref::at(alias), List::new(Ref::at(columns), count));
    settle(rng, plan.get(landing.row))
}

/// Picks from the plan, with pity unless `counters` is empty.
#[inline]
pub fn pick<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    counters: &mut [u32],
) -> Picked {
    let row = Pick::new(plan, table, args).roll(rng, counters).expect("checked tables are total");
    settle(rng, row)
}

/// Finishes the pick of the row at `position`.
#[inline]
pub fn picked<R: Rng + ?Sized>(rng: &mut R, plan: &Plan<'_>, table: u32, position: u32) -> Picked {
    settle(rng, Pick::new(plan, table, &[]).row(position as usize))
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
    by_chance(rng, chances.iter().copied())
        .or_else(|| by_listed_weight(rng, weights))
        .map_or(rest, |row| row as u32)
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

/// Rolls a table a number of times between `rolls`, which is at most `N`.
#[inline]
pub fn repeat<R: Rng + ?Sized, T: Outcome, const N: usize>(
    rng: &mut R,
    rolls: (u32, u32),
    roll: impl FnMut(&mut R) -> T,
) -> Drops<T, N> {
    let count = between(rng, rolls);
    Drops::from_fn(count as usize, rng, roll)
}

/// Makes a number of distinct picks between `rolls`, and has `build` finish each.
pub fn unique<R: Rng + ?Sized, T: Outcome, const N: usize>(
    rng: &mut R,
    rolls: (u32, u32),
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    build: impl Fn(&mut R, Picked) -> T,
) -> Drops<T, N> {
    let count = between(rng, rolls);
    let pick = Pick::new(plan, table, args);
    let mut drops = Drops::BLANK;
    pick.unique(rng, count, &mut |rng, row| {
        if let Some(row) = pick.leaf(rng, row) {
            let picked = settle(rng, row);
            drops.push(build(rng, picked));
        }
    });
    drops
}

/// The largest of some numbers, for constants that depend on another invocation.
pub const fn largest(mut numbers: &[u32]) -> u32 {
    let mut largest = 0;
    while let [first, rest @ ..] = numbers {
        if *first > largest {
            largest = *first;
        }
        numbers = rest;
    }
    largest
}

/// The sum of some numbers, likewise.
pub const fn total(mut numbers: &[u32]) -> u32 {
    let mut total = 0u32;
    while let [first, rest @ ..] = numbers {
        total = total.saturating_add(*first);
        numbers = rest;
    }
    total
}
