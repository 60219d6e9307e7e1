use core::convert::Infallible;

use rand_core::{Rng, TryRng};

use super::Roller;

/// Rolls into every slot. Each pair of slots takes its two first words from one `next_u64`.
#[inline]
pub fn fill<T: Roller, R: Rng + ?Sized>(rng: &mut R, slots: &mut [T]) {
    let mut pairs = slots.chunks_exact_mut(2);
    for pair in &mut pairs {
        let words = rng.next_u64();
        // One call, which the optimiser always inlines, where two would be too large for it.
        for (slot, first) in pair.iter_mut().zip([words as u32, (words >> 32) as u32]) {
            *slot = T::rolled(&mut Primed { first: Some(first), rng });
        }
    }
    if let [last] = pairs.into_remainder() {
        *last = T::rolled(rng);
    }
}

/// A generator whose first word is already drawn.
struct Primed<'a, R: ?Sized> {
    first: Option<u32>,
    rng: &'a mut R,
}

impl<R: Rng + ?Sized> TryRng for Primed<'_, R> {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(match self.first.take() {
            Some(word) => word,
            None => self.rng.next_u32(),
        })
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.rng.try_next_u64()
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.rng.try_fill_bytes(bytes)
    }
}
