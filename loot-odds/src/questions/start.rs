//! Questions about one player, who has rolled before.

use loot_runtime::pity::PityState;

use crate::Odds;
use crate::pity::Start;

impl<I> Odds<'_, I> {
    /// Starts waits, collections and totals from a copy of a player's counters.
    ///
    /// Every figure of a [`Wait`](crate::Wait) then counts from the next roll, its mean and its worst
    /// case too. Rates stay those of the long run, and [`without_pity`](Self::without_pity) reads no
    /// counter. A question that needs a counter which the state cannot hold is an error. A count at
    /// or past a guarantee makes its entry due on the next roll, as it does in the game.
    ///
    /// ```
    /// # use loot_table::odds::Odds;
    /// loot_table::loot_table! {
    ///     pity Luck;
    ///     enum Wish { #[pity(by = 10)] Star: 10%, Dust: rest }
    /// }
    ///
    /// let mut pity = loot_table::PityMap::new();
    /// pity.set("Wish.Star", 8);
    /// let wait = Odds::of(Wish::table()).starting_from(&pity).wait("Star")?;
    /// assert!((wait.chance_within(1) - 0.1).abs() < 1e-9); // the next pull
    /// assert_eq!(wait.worst_case(), Some(2));
    /// # Ok::<(), loot_table::odds::OddsError>(())
    /// ```
    #[must_use]
    pub fn starting_from(self, pity: &(impl PityState + ?Sized)) -> Self {
        Self { start: Some(Start::of(self.table, pity)), ..self }
    }
}
