//! The odds of dice and binomials whose operands are known.

use loot_runtime::sample::Ratio;
use num_bigint::BigUint;
use num_integer::Integer;

use super::spread::Spread;
use super::work::Work;
use crate::error::OddsResult;

/// The sum of `count` dice.
///
/// The ways to throw `k` more than the least are the coefficients of `((1 - x^s) / (1 - x))^n`.
/// Comparing that with its derivative gives each from three earlier ones, however many the dice.
pub(super) fn dice(count: i64, sides: i64, work: &mut Work<'_>) -> OddsResult<Spread> {
    match (count, sides) {
        (..1, _) | (_, ..1) => return Ok(Spread::constant(0)),
        (_, 1) => return Ok(Spread::constant(count)),
        (1, _) => return Ok(Spread::uniform(1, sides)),
        _ => {}
    }
    work.handle(count as u128 * (sides as u128 - 1) + 1, power_bits(sides as u128, count))?;
    let (n, s) = (count as usize, sides as usize);
    let last = n * (s - 1);
    let mut ways = vec![BigUint::from(1u8)];
    for k in 1..=last / 2 {
        let mut sum = &ways[k - 1] * (n + k - 1);
        if k > s {
            sum += &ways[k - s - 1] * (last + s + 1 - k);
        }
        if k >= s {
            sum -= &ways[k - s] * (n * s + s - k);
        }
        ways.push(sum / k);
    }
    Ok(Spread::rising(count, (0..=last).map(|k| ways[k.min(last - k)].clone())))
}

/// What the totals of these dice count for against the limit.
pub(super) fn dice_values(count: i64, sides: i64) -> u128 {
    if count < 2 || sides < 2 {
        return 1;
    }
    Work::counted(count as u128 * (sides as u128 - 1), power_bits(sides as u128, count))
}

/// The hits in `tries` tries.
pub(super) fn binomial(tries: i64, chance: Ratio, work: &mut Work<'_>) -> OddsResult<Spread> {
    let (hit, miss) = hit_and_miss(chance);
    if tries < 1 || hit == 0 {
        return Ok(Spread::constant(0));
    }
    if miss == 0 {
        return Ok(Spread::constant(tries));
    }
    work.handle(tries as u128 + 1, power_bits(hit + miss, tries))?;
    let tries = tries as u32;
    let mut weights = vec![BigUint::from(miss).pow(tries)];
    for hits in 0..tries {
        weights.push(&weights[hits as usize] / miss * hit * (tries - hits) / (hits + 1));
    }
    Ok(Spread::rising(0, weights))
}

/// The weights of a hit and of a miss, in lowest terms.
pub(super) fn hit_and_miss(chance: Ratio) -> (u128, u128) {
    let common = chance.numerator.gcd(&chance.denominator);
    (chance.numerator / common, (chance.denominator - chance.numerator) / common)
}

/// At least the bits of `base`, which is 2 or more, to this power.
pub(super) fn power_bits(base: u128, power: i64) -> u64 {
    u64::from((base - 1).ilog2() + 1).saturating_mul(power as u64)
}
