//! Generators whose words are known, and ways to measure a roll.

use std::collections::HashMap;
use std::convert::Infallible;
use std::hash::Hash;

use loot_table::{LootRng, Roll};
use num_traits::Signed;
use rand::TryRng;

use crate::reference::{Q, q};

/// Gives `words`, and then `tail` for ever.
pub struct Scripted {
    words: Vec<u32>,
    tail: u32,
    pub drawn: usize,
}

pub fn scripted(words: &[u32], tail: u32) -> Scripted {
    Scripted { words: words.into(), tail, drawn: 0 }
}

impl TryRng for Scripted {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.drawn += 1;
        assert!(self.drawn < 100_000, "the roll hangs");
        Ok(self.words.get(self.drawn - 1).copied().unwrap_or(self.tail))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from(self.try_next_u32()?) | u64::from(self.try_next_u32()?) << 32)
    }

    fn try_fill_bytes(&mut self, _: &mut [u8]) -> Result<(), Infallible> {
        panic!("rolls draw words, not bytes")
    }
}

/// Checks the odds of a roll that makes one draw, to 2^-100, with no look inside it.
///
/// It cuts the word size to 8 bits and tries every word. Where what follows a word can still
/// change the outcome, it tries every next word, 15 deep, which is well into the tie-break.
#[track_caller]
pub fn assert_exact<T: Eq + Hash + std::fmt::Debug>(
    roll: impl Fn(&mut Scripted) -> T,
    expected: &[(T, Q)],
) {
    let mut masses = HashMap::<T, i128>::new();
    let mut pending = vec![(0u128, 0)];
    while let Some((prefix, bits)) = pending.pop() {
        let unknown = u128::MAX >> (bits + 8);
        for word in 0..256 {
            let prefix = prefix | word << (120 - bits);
            let outcome = |number: u128, tail| {
                roll(&mut scripted(&[96, 64, 32, 0].map(|shift| (number >> shift) as u32), tail))
            };
            let first = outcome(prefix, 0);
            if first == outcome(prefix | unknown, u32::MAX) {
                *masses.entry(first).or_default() += 1 << (112 - bits);
            } else if bits < 112 {
                pending.push((prefix, bits + 8));
            }
        }
    }
    for (outcome, chance) in expected {
        let measured = q(masses.remove(outcome).unwrap_or(0), 1i128 << 120);
        assert!(
            (&measured - chance).abs() < q(1, 1i128 << 100),
            "{outcome:?} has {measured}, not {chance}"
        );
    }
    assert!(masses.is_empty(), "unexpected outcomes: {masses:?}");
}

/// Whether luck explains `hits`. By Chernoff's bound, a right chance fails once in 10^9 times.
pub fn is_plausible(hits: usize, rolls: usize, chance: f64) -> bool {
    let term = |count: usize, chance: f64| match count {
        0 => 0.0,
        _ => count as f64 * (count as f64 / (rolls as f64 * chance)).ln(),
    };
    term(hits, chance) + term(rolls - hits, 1.0 - chance) < 21.5
}

#[track_caller]
pub fn assert_rate(chance: f64, mut hit: impl FnMut(&mut LootRng) -> bool) {
    let (mut rng, rolls) = (LootRng::new(1), 50_000);
    let hits = (0..rolls).filter(|_| hit(&mut rng)).count();
    assert!(
        is_plausible(hits, rolls, chance),
        "{hits} hits in {rolls} rolls, at a chance of {chance}"
    );
}

/// How many random cases to try. `LOOT_CASES=10` tries ten times as many.
pub fn scaled(count: usize) -> usize {
    count * std::env::var("LOOT_CASES").map_or(1, |factor| factor.parse().unwrap())
}

/// The results of `count` rolls from one seed.
pub fn rolls<T>(count: usize, mut roll: impl FnMut(&mut LootRng) -> T) -> Vec<T> {
    let mut rng = LootRng::new(7);
    (0..count).map(|_| roll(&mut rng)).collect()
}

pub fn stacks<I, F: Fn(&I) -> bool>(
    mut roll: Roll<'_, I, F>,
    rng: &mut impl rand::Rng,
) -> Vec<(I, u32)> {
    let mut stacks = Vec::new();
    roll.roll_into(rng, &mut stacks).unwrap();
    stacks
}
