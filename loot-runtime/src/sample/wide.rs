//! Arithmetic on unsigned numbers of any size, as equally long slices of little-endian limbs.

pub(crate) fn is_zero(number: &[u32]) -> bool {
    number.iter().all(|&limb| limb == 0)
}

pub(crate) fn less(left: &[u32], right: &[u32]) -> bool {
    for at in (0..left.len()).rev() {
        if left[at] != right[at] {
            return left[at] < right[at];
        }
    }
    false
}

/// Wraps, so a sum may pass through an overflow on its way to a value that fits.
pub(crate) fn add(sum: &mut [u32], addend: &[u32]) {
    let mut carry = 0;
    for (limb, &addend) in sum.iter_mut().zip(addend) {
        carry += u64::from(*limb) + u64::from(addend);
        *limb = carry as u32;
        carry >>= 32;
    }
}

/// Wraps like [`add`].
pub(crate) fn subtract(difference: &mut [u32], subtrahend: &[u32]) {
    let mut borrow = 0;
    for (limb, &subtrahend) in difference.iter_mut().zip(subtrahend) {
        borrow += i64::from(*limb) - i64::from(subtrahend);
        *limb = borrow as u32;
        borrow >>= 32;
    }
}

/// Adds `value * 2^shift`. The sum must fit.
pub(crate) fn add_shifted(sum: &mut [u32], value: u64, shift: usize) {
    let mut carry = u128::from(value) << (shift % 32);
    for limb in &mut sum[shift / 32..] {
        if carry == 0 {
            break;
        }
        carry += u128::from(*limb);
        *limb = carry as u32;
        carry >>= 32;
    }
}

/// The next `count` (at most 32) binary digits of a fraction below 1. Leaves the remainder in
/// `numerator`, ready for the digits after them.
pub(crate) fn next_bits(numerator: &mut [u32], denominator: &[u32], count: u32) -> u32 {
    let mut bits = 0;
    for _ in 0..count {
        let mut carry = 0;
        for limb in numerator.iter_mut() {
            (*limb, carry) = (*limb << 1 | carry, *limb >> 31);
        }
        let one = carry == 1 || !less(numerator, denominator);
        if one {
            subtract(numerator, denominator);
        }
        bits = bits << 1 | u32::from(one);
    }
    bits
}
