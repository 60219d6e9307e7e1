//! Estimates of the memory that an analysis holds, for [`Analysis::trim`](crate::Analysis::trim).
//!
//! A map's own table is measured by its capacity. What its entries point to is added up as they
//! are made, with [`Budget::keep`](crate::budget::Budget::keep).

use std::collections::HashMap;

use num_bigint::BigUint;

/// What a small allocation takes, and about what a large one wastes.
pub(crate) const ALLOCATION: usize = 32;

/// The table of a map, and one allocation for each key.
pub(crate) fn of_map<K, V>(map: &HashMap<K, V>) -> usize {
    // A table is at most seven eighths full.
    map.capacity() * (size_of::<(K, V)>() + 1) / 7 * 8 + map.len() * ALLOCATION
}

/// The digits of a number.
pub(crate) fn of_number(number: &BigUint) -> usize {
    ALLOCATION + number.bits() as usize / 8
}
