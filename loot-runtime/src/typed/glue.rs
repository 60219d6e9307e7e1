//! The calls that generated `roll` functions make. Picks give a row's outcome number.

use core::any::Any;
use core::fmt;
use core::hash::{Hash, Hasher};

use rand_core::Rng;

use super::{Drops, Outcome};
use crate::pick::Pick;
use crate::pity::Gates;
use crate::plan::Plan;
use crate::sample::{between, by_chance, by_weight};

/// Picks from the plan, with pity unless `counters` is empty.
#[inline]
pub fn pick<R: Rng + ?Sized>(
    rng: &mut R,
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    counters: &mut [u32],
) -> u32 {
    Pick::new(plan, table, args).roll(rng, counters).expect("checked tables are total").outcome
}

/// Picks among odds that generated code has worked out: for each row, a chance in units of
/// 2^-64 and a weight. An array is empty if no row has that kind.
#[inline(always)]
pub fn pick_from<R: Rng + ?Sized, const CHANCES: usize, const WEIGHTS: usize>(
    rng: &mut R,
    chances: [u128; CHANCES],
    weights: [u128; WEIGHTS],
    rest: u32,
) -> u32 {
    by_chance(rng, chances.iter().copied())
        .or_else(|| by_weight(rng, weights.iter().copied()))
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
    mut roll: impl FnMut(&mut R) -> T,
) -> Drops<T, N> {
    let count = between(rng, rolls);
    Drops::from_fn(count as usize, || roll(rng))
}

/// Makes a number of distinct picks between `rolls`, and has `build` finish each.
pub fn unique<R: Rng + ?Sized, T: Outcome, const N: usize>(
    rng: &mut R,
    rolls: (u32, u32),
    plan: &Plan<'_>,
    table: u32,
    args: &[i64],
    build: impl Fn(&mut R, u32) -> T,
) -> Drops<T, N> {
    let count = between(rng, rolls);
    let pick = Pick::new(plan, table, args);
    let mut drops = Drops::BLANK;
    pick.unique(rng, count, &mut |rng, row| {
        if let Some(row) = pick.leaf(rng, row) {
            drops.push(build(rng, row.outcome));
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

/// A variant's payload, for enums too large for rustc's own derives.
pub trait Payload: fmt::Debug {
    /// The payload, to compare with another.
    fn as_any(&self) -> &dyn Any;
    /// Whether `other` is the same.
    fn equals(&self, other: &dyn Payload) -> bool;
    /// Hashes it.
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<T: fmt::Debug + Eq + Hash + Any> Payload for T {
    fn as_any(&self) -> &dyn Any {
        self
    }

    fn equals(&self, other: &dyn Payload) -> bool {
        other.as_any().downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

/// A variant's payload, with its type erased.
pub fn payload(held: &impl Payload) -> Option<&dyn Payload> {
    Some(held)
}

/// A value of a large enum, taken apart.
#[derive(Clone, Copy, Debug)]
pub struct Variant<'a>(pub usize, pub Option<&'a dyn Payload>);

impl Variant<'_> {
    /// Formats it as `derive(Debug)` would.
    pub fn debug(self, idents: &[&str], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            Some(payload) => f.debug_tuple(idents[self.0]).field(&payload).finish(),
            None => f.write_str(idents[self.0]),
        }
    }

    /// Compares it as `derive(PartialEq)` would.
    pub fn equals(self, other: Variant<'_>) -> bool {
        self.0 == other.0 && self.1.zip(other.1).is_none_or(|(left, right)| left.equals(right))
    }

    /// Hashes it.
    pub fn feed(self, hasher: &mut dyn Hasher) {
        hasher.write_usize(self.0);
        if let Some(payload) = self.1 {
            payload.feed(hasher);
        }
    }
}
