use core::convert::Infallible;
use core::fmt;

use rand_core::{TryRng, utils};

/// Makes a generator of any source of random 32-bit words, such as another version of rand,
/// fastrand or an engine's own.
///
/// All 32 bits of each word must be random, or the odds will be wrong: a `rand()` that gives 15 or
/// 31 bits will not do. The same words give the same drops as with any other generator.
///
/// ```
/// use loot_table::{from_fn, loot_table};
///
/// loot_table! { Coin: 9, Gem: 1 }
///
/// let mut other = fastrand::Rng::with_seed(7);
/// let drop = Loot::roll(&mut from_fn(|| other.u32(..)));
/// ```
pub const fn from_fn<F: FnMut() -> u32>(next_word: F) -> FromFn<F> {
    FromFn(next_word)
}

/// The generator that [`from_fn`] makes. A `next_u64` is two words, the low half first.
///
/// ```
/// use loot_table::{FromFn, from_fn};
///
/// fn generator(mut engine: fastrand::Rng) -> FromFn<impl FnMut() -> u32> {
///     from_fn(move || engine.u32(..))
/// }
///
/// loot_table::loot_table! { Coin: 9, Gem: 1 }
/// let drop = Loot::roll(&mut generator(fastrand::Rng::with_seed(7)));
/// ```
#[derive(Clone)]
pub struct FromFn<F>(F);

impl<F: FnMut() -> u32> TryRng for FromFn<F> {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.0)())
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_u64_via_u32(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}

impl<F> fmt::Debug for FromFn<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FromFn").finish_non_exhaustive()
    }
}
