//! The traits that users may name. Each is sealed: it holds for whatever has the hidden trait
//! that generated code implements.

use core::fmt::Debug;
use core::hash::Hash;

use rand_core::Rng;

use super::{Handle, Items, Parts, Roller, Slots, Tunable, Weights, items};
use crate::handle::Table;

/// A generator: any `rand::Rng` of rand 0.10, or what `from_fn` makes of another. Tables ask for this so that rustc can say what is
/// wrong with one of another version.
///
/// ```
/// # use loot_table::{LootRng, loot_table};
/// use loot_table::traits::Generator;
///
/// loot_table! { enum Gem { Ruby: 1, Opal: 3 } }
///
/// fn pair(rng: &mut impl Generator) -> [Gem; 2] {
///     [Gem::roll(rng), Gem::roll(rng)]
/// }
/// # pair(&mut LootRng::new(7));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a generator of rand 0.10",
    label = "tables need a `rand::Rng` of rand 0.10",
    note = "wrap any other generator, as in `&mut loot_table::from_fn(|| rng.next_u32())`, or use `loot_table::LootRng`"
)]
pub trait Generator: Rng {}

#[diagnostic::do_not_recommend]
impl<R: Rng + ?Sized> Generator for R {}

/// The result of a roll: any type that `loot_table!` declares for a table, or `Drops` of one.
///
/// This trait is sealed.
///
/// ```
/// # use loot_table::loot_table;
/// use std::collections::HashSet;
///
/// use loot_table::traits::Outcome;
///
/// fn distinct<T: Outcome>(results: &[T]) -> usize {
///     results.iter().collect::<HashSet<_>>().len()
/// }
///
/// loot_table! { enum Gem { Ruby: 1, Opal: 3 } }
/// assert_eq!(distinct(&[Gem::Opal, Gem::Ruby, Gem::Opal]), 2);
/// ```
pub trait Outcome: Slots + Debug + Eq + Hash {}

impl<T: Slots + Debug + Eq + Hash> Outcome for T {}

/// A result whose items are `I`.
///
/// This trait is sealed.
///
/// ```
/// # use loot_table::loot_table;
/// use loot_table::traits::Contents;
///
/// fn gold_in(result: impl Contents) -> u32 {
///     result.items().filter(|(item, _)| *item == "Gold").map(|(_, quantity)| quantity).sum()
/// }
///
/// loot_table! { enum Pouch { Gold(1..=50): 3, Lint: 1 } }
/// assert_eq!((gold_in(Pouch::Gold(12)), gold_in(Pouch::Lint)), (12, 0));
/// ```
pub trait Contents<I = &'static str>: Outcome + Parts<I> {
    /// The `(item, quantity)` pairs that this holds, in declaration order.
    #[inline]
    fn items(&self) -> Items<Self, I> {
        items(self)
    }
}

impl<I, T: Outcome + Parts<I>> Contents<I> for T {}

/// A named table whose items are `I`.
///
/// This trait is sealed.
///
/// ```
/// # use loot_table::loot_table;
/// use loot_table::traits::Named;
///
/// fn title<T: Named>() -> String {
///     format!("Drops of {}", T::table().name())
/// }
///
/// loot_table! { struct Goblin { Gold(1..=9) } }
/// assert_eq!(title::<Goblin>(), "Drops of Goblin");
/// ```
pub trait Named<I: 'static = &'static str>: Contents<I> + Handle<I> {
    /// The table as a value, to store or to roll with a filter.
    fn table() -> Table<'static, I> {
        Self::HANDLE
    }
}

impl<I: 'static, T: Contents<I> + Handle<I>> Named<I> for T {}

/// A named table without parameters or pity, which needs only a generator to roll.
///
/// This trait is sealed.
///
/// ```
/// # use loot_table::{LootRng, loot_table};
/// use loot_table::traits::Plain;
///
/// fn stock<T: Plain>(rng: &mut LootRng, shelves: usize) -> Vec<T> {
///     (0..shelves).map(|_| T::roll(rng)).collect()
/// }
///
/// loot_table! { enum Potion { Healing: 3, Haste: 1 } }
/// assert_eq!(stock::<Potion>(&mut LootRng::new(7), 5).len(), 5);
/// ```
pub trait Plain: Outcome + Roller {
    /// Rolls the table. It never allocates or fails.
    #[inline]
    fn roll(rng: &mut (impl Generator + ?Sized)) -> Self {
        Self::rolled(rng)
    }
}

impl<T: Outcome + Roller> Plain for T {}

/// A [`Plain`] enum without guards, whose weights can change during play.
///
/// This trait is sealed.
///
/// ```
/// # use loot_table::{LootRng, loot_table};
/// use loot_table::traits::Adjustable;
///
/// fn reroll<T: Adjustable>(rng: &mut LootRng, unwanted: T) -> Option<T> {
///     let mut weights = T::weights();
///     weights.exclude(unwanted.entry());
///     weights.roll(rng)
/// }
///
/// loot_table! { enum Gem { Ruby: 1, Opal: 3 } }
/// assert_eq!(reroll(&mut LootRng::new(7), Gem::Opal), Some(Gem::Ruby));
/// ```
pub trait Adjustable: Plain + Tunable {
    /// A copy of the table's odds, to change during play.
    fn weights() -> Weights<Self> {
        Weights::default()
    }

    /// Which entry this is, without what it holds. For a table `Chest`, `Self::Entry` is
    /// `ChestEntry`.
    #[inline]
    fn entry(&self) -> Self::Entry {
        Self::entries()[self.split().0]
    }
}

impl<T: Plain + Tunable> Adjustable for T {}
