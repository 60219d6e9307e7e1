//! Odds by the game's own items, where the other questions go by name.

use std::collections::HashMap;

use loot_runtime::handle::Source;

use crate::graph::{Leaf, NodeId};
use crate::matcher::Matcher;
use crate::text::quoted;
use crate::{Odds, OddsError, OddsErrorKind, Rate, Wait};

/// One item, and the rows that give it.
struct ItemRows<I> {
    item: I,
    /// The first that it goes by.
    name: &'static str,
    leaves: Vec<Leaf>,
}

/// Items are compared with `==`.
/// Entries of different names that give equal items count together, and entries of one name that
/// give different items count apart.
impl<I: PartialEq> Odds<'_, I> {
    /// Each item that the table names, with its figures, likeliest first.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// #[derive(Clone, Copy, Debug, PartialEq)]
    /// enum Item { Gold, Gem }
    ///
    /// loot_table::loot_table! {
    ///     type Item = Item;
    ///     enum Chest { Gold(5): 2, #[item(Item::Gold)] Jackpot(500): 1, Gem: 1 }
    /// }
    ///
    /// let rates = Odds::of(Chest::table()).item_rates()?;
    /// let chances: Vec<_> = rates.iter().map(|(item, rate)| (*item, rate.chance.to_f64())).collect();
    /// assert_eq!(chances, [(Item::Gold, 0.75), (Item::Gem, 0.25)]);
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items).
    pub fn item_rates(&mut self) -> Result<Vec<(I, Rate)>, OddsError> {
        let by_name: HashMap<_, _> =
            self.items()?.into_iter().map(|rate| (rate.name, rate)).collect();
        let (root, groups) = (self.root()?, self.groups(|_| true));
        let mut leaves_named = HashMap::<_, usize>::new();
        self.each_leaf(|_, name, _| *leaves_named.entry(name).or_default() += 1);
        let mut rates = Vec::with_capacity(groups.len());
        for ItemRows { item, name, leaves } in groups {
            let rate = match (leaves.len(), leaves_named[name]) {
                (1, 1) => by_name[name].clone(),
                _ => self.rate_at(root, &self.matcher_of(name, leaves))?,
            };
            rates.push((item, rate));
        }
        rates.sort_by(|(_, left), (_, right)| {
            right.chance.to_f64().total_cmp(&left.chance.to_f64())
        });
        Ok(rates)
    }

    /// The same as [`rate`](Self::rate), for one of the game's own items.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// #[derive(Clone, Copy, Debug, PartialEq)]
    /// enum Item { Gold, Gem }
    ///
    /// loot_table::loot_table! {
    ///     type Item = Item;
    ///     enum Chest { Gold(5): 2, #[item(Item::Gold)] Jackpot(500): 1, Gem: 1 }
    /// }
    ///
    /// let mut odds = Odds::of(Chest::table());
    /// assert_eq!(odds.rate("Gold")?.chance.to_f64(), 0.5);
    /// assert_eq!(odds.rate_of(&Item::Gold)?.chance.to_f64(), 0.75); // the jackpot too
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`items`](Self::items), or if no entry gives the item.
    pub fn rate_of(&mut self, item: &I) -> Result<Rate, OddsError> {
        let (root, matcher) = self.find(item)?;
        self.rate_at(root, &matcher)
    }

    /// The same as [`wait`](Self::wait), for one of the game's own items.
    ///
    /// # Errors
    ///
    /// As for [`rate_of`](Self::rate_of).
    pub fn wait_for(&mut self, item: &I) -> Result<Wait, OddsError> {
        let (root, matcher) = self.find(item)?;
        self.wait_at(root, &matcher)
    }

    fn find(&mut self, item: &I) -> Result<(NodeId, Matcher), OddsError> {
        let root = self.root()?;
        let Some(ItemRows { name, leaves, .. }) = self.groups(|other| other == item).pop() else {
            let message = format!("no entry in {} gives this item", quoted(self.table.name()));
            return Err(OddsError::new(OddsErrorKind::UnknownTarget, message));
        };
        Ok((root, self.matcher_of(name, leaves)))
    }

    fn matcher_of(&self, name: &str, leaves: Vec<Leaf>) -> Matcher {
        Matcher::Leaves { name: self.analysis.graph.keys[name], leaves: leaves.into() }
    }

    fn groups(&self, wanted: impl Fn(&I) -> bool) -> Vec<ItemRows<I>> {
        let mut groups: Vec<ItemRows<I>> = Vec::new();
        self.each_leaf(|item, name, leaf| {
            match groups.iter_mut().find(|group| group.item == item) {
                Some(group) => group.leaves.push(leaf),
                None if wanted(&item) => groups.push(ItemRows { item, name, leaves: vec![leaf] }),
                None => {}
            }
        });
        groups
    }
}

impl<I> Odds<'_, I> {
    pub(super) fn each_leaf(&self, mut each: impl FnMut(I, &'static str, Leaf)) {
        let (source, index) = Source::of(self.table);
        source.each_leaf(index, |_, _| true, &mut |source, name| {
            each(source.make(name), source.plan.name(name), Leaf { plan: source.plan.id(), name });
        });
    }
}
