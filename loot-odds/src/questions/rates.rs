use std::ops::Deref;

use crate::Figure;
use crate::statistic::Statistics;

/// The figures of one item or entry, for one roll.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
///
/// let coin = Odds::of(Loot::table()).rate("Coin")?;
/// assert_eq!(coin.chance.to_f64(), 0.75);
/// assert_eq!(coin.mean_quantity.to_f64(), 11.25); // over all rolls, with or without coins
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rate {
    /// Its name as written, or `_` for any item. Of several alternatives, it is the first's.
    pub name: &'static str,
    /// The chance of at least one.
    pub chance: Figure,
    /// The mean quantity.
    pub mean_quantity: Figure,
    /// The mean number of stacks.
    pub mean_stacks: Figure,
    /// The chance at the written odds, if pity bears on it.
    pub base_chance: Option<Figure>,
}

impl Rate {
    pub(super) fn new(
        name: &'static str,
        figures: Statistics<Figure>,
        base_chance: Option<Figure>,
    ) -> Self {
        let Statistics { chance, quantity, stacks } = figures;
        Self { name, chance, mean_quantity: quantity, mean_stacks: stacks, base_chance }
    }
}

/// The figures of a table's items, likeliest first. It derefs to a slice, and prints as a table.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Coin(10..=20): 3, Gem: 1 }
///
/// let rates = Odds::of(Loot::table()).items()?;
/// assert_eq!((rates.len(), rates[0].name), (2, "Coin"));
/// assert_eq!(rates.item("Gem").unwrap().chance.percent(), "25%");
/// # Ok::<(), loot_table::odds::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Rates(Vec<Rate>);

impl Rates {
    pub(crate) fn new(mut rates: Vec<Rate>) -> Self {
        // The bits of floats that are not negative sort as the floats do.
        rates.sort_by_cached_key(|rate| std::cmp::Reverse(rate.chance.to_f64().to_bits()));
        Self(rates)
    }

    /// The figures of the item with this name.
    pub fn item(&self, name: &str) -> Option<&Rate> {
        self.iter().find(|rate| rate.name == name)
    }
}

impl Deref for Rates {
    type Target = [Rate];

    fn deref(&self) -> &[Rate] {
        &self.0
    }
}

impl IntoIterator for Rates {
    type Item = Rate;
    type IntoIter = std::vec::IntoIter<Rate>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Rates {
    type Item = &'a Rate;
    type IntoIter = std::slice::Iter<'a, Rate>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
