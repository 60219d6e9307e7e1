//! Questions about a roll as a whole: whether it is empty, and how much of an item it can hold.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use crate::matcher::Matcher;
use crate::measures::ordered::Ordered;
use crate::measures::summary::Extremes;
use crate::numbers::Fraction;
use crate::pity::{self, Cluster};
use crate::{Figure, Odds, OddsError};

impl<I> Odds<'_, I> {
    /// The chance that a roll gives no item at all.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { struct Rat { Tail: 50%, Cheese: 50% } }
    ///
    /// assert_eq!(Odds::of(Rat::table()).nothing()?.percent(), "25%");
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items).
    pub fn nothing(&mut self) -> Result<Figure, OddsError> {
        let root = self.root()?;
        if pity::is_never_empty(&mut self.analysis, root)? {
            return Ok(Figure::new(Fraction::zero(), true));
        }
        let any = self.rate_at(root, &Matcher::AnyItem)?.chance;
        Ok(match any.exact() {
            Some(any) => Figure::new(any.complement(), true),
            // What rounding leaves of a certain drop is no chance.
            None if any.to_f64() > 1.0 - 1e-12 => Figure::approximate(0.0),
            None => Figure::approximate(1.0 - any.to_f64()),
        })
    }

    /// For each item that can drop, the least and the most of it in a roll that gives any.
    ///
    /// It allows for pity: ten pulls of a gem that has `#[pity(by = 3)]` give `3..=10`.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! {
    ///     enum Purse { Coin(10..=20): 3, Gem: 1 }
    ///     struct Hoard { Purses[3] => Purse }
    /// }
    ///
    /// assert_eq!(Odds::of(Hoard::table()).quantity_ranges()?["Coin"], 10..=60);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items).
    pub fn quantity_ranges(
        &mut self,
    ) -> Result<BTreeMap<&'static str, RangeInclusive<u64>>, OddsError> {
        let root = self.root()?;
        let (analysis, mut walk) = (&mut self.analysis, Ordered::summarizing(&Extremes::of_stack));
        let mut ranges: HashMap<_, _> = walk.roll(analysis, root, None)?.ranges().collect();
        let clusters = if self.with_pity { Cluster::finest(analysis, root)? } else { Vec::new() };
        for cluster in clusters {
            let Some(mixture) = cluster.mixture(analysis, root)? else { continue };
            let mut long_run: HashMap<_, _> =
                walk.roll(analysis, root, Some(&mixture))?.ranges().collect();
            for item in cluster.items {
                ranges.remove(&item);
                ranges.extend(long_run.remove_entry(&item));
            }
        }
        Ok(ranges
            .into_iter()
            .map(|(item, range)| (analysis.graph.lasting_name(item), range))
            .collect())
    }
}
