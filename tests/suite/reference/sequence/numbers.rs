//! "Numbers": the draws that words spell.

use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};
use rand::Rng;

use crate::reference::Q;
use crate::reference::formula::Draws;
use crate::reference::game::{Args, Odds};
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

/// Whether a chance comes up. `evaluated` is its two sides, if it has parameters.
pub fn happens(rng: &mut dyn Rng, share: &Share, evaluated: Option<(i64, i64)>) -> bool {
    let Share::Chance(chance) = share else { return false };
    let (part, whole) = match evaluated {
        _ if chance.is_integer() => return chance.is_one(),
        Some((part, whole)) => (part as u128, whole as u128),
        None => (chance.numer().to_u128().unwrap(), chance.denom().to_u128().unwrap()),
    };
    below(rng, whole) < part
}

impl Draws for &mut dyn Rng {
    fn uniform(&mut self, low: i64, high: i64) -> i64 {
        (i128::from(low) + below(*self, u128::from(high.abs_diff(low)) + 1) as i128) as i64
    }

    fn dice(&mut self, count: i64, sides: i64) -> i64 {
        if sides == 1 {
            return count;
        }
        let sides = sides as u128;
        let most = (1u128 << 24).ilog(sides).max(1);
        let mut sum = 0;
        for group in Vec::from_iter(0..count).chunks(most as usize) {
            let size = group.len() as u32;
            let drawn = below(*self, sides.pow(size));
            sum += (0..size).map(|place| 1 + drawn / sides.pow(place) % sides).sum::<u128>();
        }
        sum.try_into().unwrap_or(i64::MAX)
    }

    fn hit(&mut self, chance: Odds, args: Args) -> bool {
        happens(*self, &chance.share(args), chance.evaluated(args))
    }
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
