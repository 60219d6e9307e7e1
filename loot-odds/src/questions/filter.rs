//! The odds with some items out.

use std::sync::Arc;

use crate::Odds;

impl<I> Odds<'_, I> {
    /// Gives the odds of a roll that keeps only the items for which `keep` is true, as
    /// `Roll::filter` does. It asks `keep` at once about each item. With several filters, an item
    /// must pass them all.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! { Sword: 1, Shield: 1, Map: 2 }
    ///
    /// let mut odds = Odds::of(Loot::table()).filter(|item| *item != "Map");
    /// assert_eq!(odds.rate("Sword")?.chance.percent(), "50%");
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    #[must_use]
    pub fn filter(mut self, keep: impl Fn(&I) -> bool) -> Self {
        let mut refused = Vec::new();
        self.each_leaf(|item, _, leaf| refused.extend((!keep(&item)).then_some(leaf)));
        Arc::make_mut(&mut self.filter.refused).extend(refused);
        self
    }

    /// Lets chances share the odds of what a [filter](Self::filter) refuses, as `Roll::rescale` does.
    #[must_use]
    pub fn rescale(mut self) -> Self {
        self.filter.rescales = true;
        self
    }
}
