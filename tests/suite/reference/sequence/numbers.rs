//! "Numbers": the draws that words spell.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};
use rand::Rng;

use crate::reference::Q;
use crate::reference::shares::Share;

/// The units of 100%.
pub const CERTAIN: u128 = 1 << 64;

/// A chance times `whole`, rounded up.
pub fn units(chance: &Q, whole: u128) -> u128 {
    let denominator = chance.denom();
    ((chance.numer() * whole + denominator - 1u8) / denominator).to_u128().unwrap()
}

pub fn chance_units(share: &Share, whole: u128) -> u128 {
    if let Share::Chance(chance) = share { units(chance, whole) } else { 0 }
}

/// Cuts each amount to what those before it leave of `room`.
pub fn cut(amounts: impl Iterator<Item = u128>, mut room: u128) -> Vec<u128> {
    let take = |amount: u128| {
        let taken = amount.min(room);
        room -= taken;
        taken
    };
    amounts.map(take).collect()
}

pub fn below(rng: &mut dyn Rng, count: u128) -> u128 {
    let words = if count <= 1 << 32 {
        1
    } else if count <= 1 << 64 {
        2
    } else {
        4
    };
    let (mut drawn, mut bits) = (BigInt::zero(), 0);
    loop {
        for _ in 0..words {
            (drawn, bits) = (drawn << 32 | BigInt::from(rng.next_u32()), bits + 32);
        }
        let least: BigInt = (&drawn * count) >> bits;
        if least == ((&drawn + 1) * count - 1) >> bits {
            return least.to_u128().unwrap();
        }
    }
}

pub fn between(rng: &mut dyn Rng, low: u32, high: u32) -> u32 {
    if low < high { low + below(rng, u128::from(high - low) + 1) as u32 } else { low }
}

pub fn choose(rng: &mut dyn Rng, amounts: &[u128]) -> Option<usize> {
    let total: u128 = amounts.iter().sum();
    (total != 0).then(|| first_past(amounts, below(rng, total)).unwrap())
}

pub fn point(rng: &mut dyn Rng, amounts: &[u128]) -> Option<usize> {
    first_past(amounts, below(rng, CERTAIN))
}

fn first_past(amounts: &[u128], drawn: u128) -> Option<usize> {
    let mut sum = 0;
    amounts.iter().position(|amount| {
        sum += amount;
        sum > drawn
    })
}
