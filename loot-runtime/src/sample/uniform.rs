//! Exactly uniform integers, with no division and no rejection.

use core::ops::{Add, Not};

use rand_core::Rng;

/// One, two or four words read as one number, first word highest.
trait Digit: Copy + Ord + Not<Output = Self> + Add<Output = Self> + From<bool> {
    /// Draws a digit and gives the high and low halves of its product with `last + 1`.
    fn draw_times<R: Rng + ?Sized>(rng: &mut R, last: Self) -> (Self, Self);
}

#[inline(always)]
fn two_words<R: Rng + ?Sized>(rng: &mut R) -> u128 {
    u128::from(rng.next_u32()) << 32 | u128::from(rng.next_u32())
}

impl Digit for u32 {
    #[inline(always)]
    fn draw_times<R: Rng + ?Sized>(rng: &mut R, last: u32) -> (u32, u32) {
        let product = u64::from(rng.next_u32()) * (u64::from(last) + 1);
        ((product >> 32) as u32, product as u32)
    }
}

impl Digit for u64 {
    #[inline(always)]
    fn draw_times<R: Rng + ?Sized>(rng: &mut R, last: u64) -> (u64, u64) {
        let product = two_words(rng) * (u128::from(last) + 1);
        ((product >> 64) as u64, product as u64)
    }
}

impl Digit for u128 {
    #[inline]
    fn draw_times<R: Rng + ?Sized>(rng: &mut R, last: u128) -> (u128, u128) {
        const LOW: u128 = u64::MAX as u128;
        let (digit_high, digit_low) = (two_words(rng), two_words(rng));
        let (count_high, count_low) = ((last + 1) >> 64, (last + 1) & LOW);
        let low = digit_low * count_low;
        let middle = digit_high * count_low + (low >> 64);
        let cross = digit_low * count_high + (middle & LOW);
        (digit_high * count_high + (middle >> 64) + (cross >> 64), cross << 64 | low & LOW)
    }
}

/// The whole part of `u * (last + 1)`, where the drawn digits spell `u` in `[0, 1)`.
///
/// More digits are drawn only while they could still carry into the result. That never lasts
/// with all zeros or all ones, which would hang a sampler that rejects and retries.
#[inline(always)]
fn up_to<D: Digit, R: Rng + ?Sized>(rng: &mut R, last: D) -> D {
    let (whole, mut fraction) = D::draw_times(rng, last);
    while last > !fraction {
        let (carried, rest) = D::draw_times(rng, last);
        if carried != !fraction {
            return whole + D::from(carried > !fraction);
        }
        fraction = rest;
    }
    whole
}

/// A uniform number below `count`, which is not zero.
#[inline(always)]
pub fn below<R: Rng + ?Sized>(rng: &mut R, count: u128) -> u128 {
    let last = count - 1;
    if let Ok(last) = u32::try_from(last) {
        up_to(rng, last).into()
    } else if let Ok(last) = u64::try_from(last) {
        up_to(rng, last).into()
    } else {
        up_to(rng, last)
    }
}

/// The least and the greatest value of a range.
#[derive(Clone, Copy, Debug)]
pub struct Ends {
    /// The least.
    pub low: u32,
    /// The greatest.
    pub high: u32,
}

/// A uniform number in `low..=high`. Unless `high` is the greater, it is `low` and draws nothing.
#[inline(always)]
pub fn between<R: Rng + ?Sized>(rng: &mut R, Ends { low, high }: Ends) -> u32 {
    if low < high { low + up_to(rng, high - low) } else { low }
}

/// The least and the greatest value of a range whose ends depend on parameters.
#[inline]
pub fn clamped_range(low: i64, high: i64) -> Ends {
    Ends { low: clamped(low), high: clamped(high.max(low)) }
}

/// The amount that is nearest to a value.
#[inline(always)]
pub fn clamped(value: i64) -> u32 {
    value.clamp(0, u32::MAX.into()) as u32
}
