use rand_core::Rng;

use super::weight::{Binary, Weight, WeightError};
use crate::sample::wide;
use crate::typed::traits::Generator;

/// Enough for 2^64 of the largest `f64`, in units of the smallest.
const LIMBS: usize = 69;

/// Draws one item from any iterator, in exact proportion to its weight.
///
/// It makes one pass, does not allocate, and draws a word for each positive weight after the
/// first. An empty list, or one whose weights are all zero, gives `None`. To draw from one list
/// many times, `Weighted` is faster.
///
/// ```
/// use loot_table::{LootRng, pick};
///
/// let party = [("Ada", 120.0), ("Brom", 45.5), ("Cass", 0.0)]; // the damage that each dealt
/// let winner = pick(&mut LootRng::new(1), party, |&(_, damage)| damage)?;
/// assert!(matches!(winner, Some(("Ada" | "Brom", _))));
/// # Ok::<(), loot_table::WeightError>(())
/// ```
///
/// # Errors
///
/// If a weight is negative, NaN or infinite.
pub fn pick<R: Generator + ?Sized, T, W: Weight>(
    rng: &mut R,
    items: impl IntoIterator<Item = T>,
    mut weight: impl FnMut(&T) -> W,
) -> Result<Option<T>, WeightError> {
    let mut total = [0; LIMBS];
    let (mut low, mut high) = (LIMBS, 0);
    let mut held = None;
    for (position, item) in items.into_iter().enumerate() {
        let Binary { mantissa, shift } =
            weight(&item).binary().map_err(|error| error.at(position))?;
        if mantissa == 0 {
            continue;
        }
        wide::add_shifted(&mut total, mantissa, shift);
        // Only the limbs that a weight or a carry can have reached take part.
        (low, high) = (low.min(shift / 32), high.max(shift / 32 + 5));
        let mut share = [0; LIMBS];
        wide::add_shifted(&mut share, mantissa, shift);
        if held.is_none() || happens(rng, &mut share[low..high], &total[low..high]) {
            held = Some(item);
        }
    }
    Ok(held)
}

/// Whether the number that the next words spell lies below a fraction.
fn happens<R: Rng + ?Sized>(rng: &mut R, numerator: &mut [u32], denominator: &[u32]) -> bool {
    while !wide::is_zero(numerator) {
        let word = rng.next_u32();
        for place in (0..32).rev() {
            let digit = wide::next_bits(numerator, denominator, 1);
            if word >> place & 1 != digit {
                return digit == 1;
            }
        }
    }
    false
}
