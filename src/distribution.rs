use core::marker::PhantomData;

use loot_runtime::typed::traits::Plain;
use rand::Rng;
use rand::distr::Distribution;

/// The table `T` as a `rand` distribution. `T::distribution()` gives it.
///
/// ```
/// use loot_table::{LootRng, loot_table};
/// use rand::distr::Distribution;
///
/// loot_table! { Coin: 9, Gem: 1 }
///
/// let haul: Vec<Loot> = Loot::distribution().sample_iter(LootRng::new(7)).take(10).collect();
/// assert_eq!(haul.len(), 10);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TableDistribution<T>(PhantomData<fn() -> T>);

/// Makes one, for generated code.
pub fn distribution<T>() -> TableDistribution<T> {
    TableDistribution(PhantomData)
}

impl<T: Plain> Distribution<T> for TableDistribution<T> {
    #[inline]
    fn sample<R: Rng + ?Sized>(&self, rng: &mut R) -> T {
        T::roll(rng)
    }
}
