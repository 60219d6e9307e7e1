//! Drawing from a table without putting back.

use core::fmt;

use super::traits::{Adjustable, Generator};
use super::variants::entry_name;
use super::weights::{CardsOf, Weights, position_of};
use crate::lists::{Refusal, WeightError};
use crate::pick::Share;
use crate::plan::RowView;
use crate::sample::below;

/// An array with a count for each row.
pub trait Cards: Copy + AsRef<[u32]> + AsMut<[u32]> {
    /// All zeros.
    const NONE: Self;
}

impl<const N: usize> Cards for [u32; N] {
    const NONE: Self = [0; N];
}

/// A shuffle bag or a box gacha: as many cards of each entry of the enum `T` as its weight, drawn
/// without putting back. [`Weights::deck`] makes one. It lives on the stack.
///
/// Rows that share a name keep their own cards, so `Gold(10): 5, Gold(500): 1` gives 500 exactly
/// once. A draw takes time linear in the rows, and never allocates.
///
/// ```
/// use loot_table::{LootRng, loot_table};
///
/// loot_table! { enum Prize { Grand: 1, Small: 9 } }
///
/// let mut rng = LootRng::new(7);
/// let mut deck = Prize::weights().deck()?;
/// let prizes: Vec<Prize> = std::iter::from_fn(|| deck.draw(&mut rng)).collect();
/// assert_eq!(prizes.len(), 10);
/// assert_eq!(prizes.iter().filter(|prize| **prize == Prize::Grand).count(), 1);
/// # Ok::<(), loot_table::WeightError>(())
/// ```
///
/// # Saves
///
/// With feature `serde`, a save holds what one of [`Weights`] does, and the cards that were drawn. It
/// follows edits to the table in the same way, and also in these:
///
/// | Edit to the table | When an old save loads |
/// |---|---|
/// | Adding or renaming an entry | It has all its cards. |
/// | Changing a weight | The drawn cards come off the new number. With 3 drawn, a weight of 10 leaves 7 cards, and one of 2 leaves none. |
/// | Changing the rows that share a name | Saved rows are matched with them in order. If a row has too few cards, the rest come off the entry's other rows. |
/// | Any edit after which [`Weights::deck`] fails | The load fails, and says why. |
///
/// A save is `{ version: 1, changes, drawn: { name: [cards] }, check }`, with a count for each row of
/// the entries that have lost cards. `check` is that of the changes, plus a hash for each entry of
/// `drawn`: of its name, and then each count in 4 little-endian bytes.
pub struct Deck<T: Adjustable> {
    pub(super) weights: Weights<T>,
    /// For each row.
    left: CardsOf<T>,
    /// The total of `left`.
    len: u32,
}

impl<T: Adjustable> Weights<T> {
    /// A full deck with as many cards of each entry as its weight. Changed weights count, and an
    /// excluded entry has no cards. Later changes to `self` do not reach the deck.
    ///
    /// # Errors
    ///
    /// If an entry that is not excluded has a chance, `rest` or a weight that is not a whole
    /// number, or there would be over 4,294,967,295 cards.
    pub fn deck(&self) -> Result<Deck<T>, WeightError> {
        let mut deck = Deck { weights: *self, left: Cards::NONE, len: 0 };
        for (row, left) in Self::written().rows().zip(deck.left.as_mut()) {
            let name = || entry_name::<T>(row.entry().into());
            *left = self.cards(row).map_err(|refusal| WeightError::from(refusal).of(name()))?;
            deck.len = deck.len.checked_add(*left).ok_or(Refusal::TooManyCards)?;
        }
        Ok(deck)
    }

    /// How many cards a row has in a full deck.
    fn cards(&self, row: RowView<'_>) -> Result<u32, Refusal> {
        let (table, setting) = (Self::written(), self.settings.as_ref()[usize::from(row.entry())]);
        let (digits, places) = match (setting.weight, table.written(row)) {
            _ if setting.excluded => return Ok(0),
            (Some(weight), _) => (weight.digits.into(), weight.places),
            (None, Share::Weight(written)) => (written, table.table.places()),
            (None, Share::Out) => return Ok(0),
            (None, Share::Chance(_) | Share::Rest) => return Err(Refusal::NoCards),
        };
        let one = 10u128.checked_pow(places.into()).filter(|one| digits % one == 0);
        u32::try_from(digits / one.ok_or(Refusal::PartOfACard)?).map_err(|_| Refusal::TooManyCards)
    }
}

impl<T: Adjustable> Deck<T> {
    /// Takes one of the cards that are left, each as likely as another. Its quantity, sub-table
    /// and properties are then rolled as usual. An empty deck gives `None`, and draws nothing.
    pub fn draw<R: Generator + ?Sized>(&mut self, rng: &mut R) -> Option<T> {
        if self.is_empty() {
            return None;
        }
        let (card, mut passed) = (below(rng, self.len.into()) as u32, 0);
        let position = self.left.as_ref().iter().position(|left| {
            passed += left;
            passed > card
        })?;
        self.left.as_mut()[position] -= 1;
        self.len -= 1;
        Weights::finish(rng, Weights::<T>::written().place(position))
    }

    /// How many cards of an entry are left, in all its rows.
    pub fn left(&self, entry: T::Entry) -> usize {
        let rows = Weights::<T>::rows_of(position_of::<T>(entry));
        rows.map(|(position, _)| self.left.as_ref()[position] as usize).sum()
    }

    /// How many cards are left.
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether no card is left.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Puts back every card that was drawn.
    pub fn refill(&mut self) {
        *self = self.weights.deck().expect("these weights have made a deck before");
    }
}

#[cfg(feature = "serde")]
impl<T: Adjustable> Deck<T> {
    /// How many cards each row has lost.
    pub(super) fn drawn(&self) -> CardsOf<T> {
        let mut full = *self;
        full.refill();
        for (cards, left) in full.left.as_mut().iter_mut().zip(self.left.as_ref()) {
            *cards -= left;
        }
        full.left
    }

    /// Takes out cards for each row. What a row lacks comes from the others of its entry.
    pub(super) fn discard(&mut self, drawn: &CardsOf<T>) {
        let mut owed = *drawn;
        for (position, owed) in owed.as_mut().iter_mut().enumerate() {
            self.take(position, owed);
        }
        for (row, owed) in Weights::<T>::written().rows().zip(owed.as_mut()) {
            if *owed > 0 {
                Weights::<T>::rows_of(row.entry().into())
                    .for_each(|(twin, _)| self.take(twin, owed));
            }
        }
    }

    fn take(&mut self, position: usize, owed: &mut u32) {
        let left = &mut self.left.as_mut()[position];
        let taken = (*owed).min(*left);
        *left -= taken;
        *owed -= taken;
        self.len -= taken;
    }
}

impl<T: Adjustable> Clone for Deck<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Adjustable> Copy for Deck<T> {}

impl<T: Adjustable> PartialEq for Deck<T> {
    fn eq(&self, other: &Self) -> bool {
        self.weights == other.weights && self.left.as_ref() == other.left.as_ref()
    }
}

impl<T: Adjustable> Eq for Deck<T> {}

/// The cards that are left, by entry.
impl<T: Adjustable> fmt::Debug for Deck<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let left = |&entry| (entry_name::<T>(position_of::<T>(entry)), self.left(entry));
        f.write_str("Deck ")?;
        f.debug_map().entries(T::entries().iter().map(left)).finish()
    }
}
