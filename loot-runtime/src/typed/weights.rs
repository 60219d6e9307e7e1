//! Changing a table during play.

use core::fmt;

use rand_core::Rng;

use super::deck::Cards;
use super::glue::{Picked, sample, settle};
use super::traits::{Adjustable, Generator};
use super::variants::{Variants, entry_name, place};
use super::{Facts, Home};
use crate::lists::{Decimal, Refusal, Weight, WeightError};
use crate::pick::{AnyAdjustment, Pick, Share};
use crate::plan::{Gives, Odds, Ref, Row, RowView};

/// A named enum with fixed odds.
pub trait Tunable: Variants {
    /// Its fieldless companion.
    type Entry: Copy + fmt::Debug + Ord + core::hash::Hash + 'static;
    /// Its [`Dimensions`].
    type Dimensions: Arrays;

    /// Every entry, in order.
    fn entries() -> &'static [Self::Entry];

    /// Finishes a pick.
    fn build<R: Rng + ?Sized>(rng: &mut R, picked: Picked) -> Self;

    /// Rolls it as written. Generated code has its own, unless this is an alias pick from the plan.
    #[inline]
    fn picked<R: Rng + ?Sized>(rng: &mut R) -> Self {
        let alias = const { Facts::read(Self::FACTS).alias };
        let picked =
            sample(rng, Self::Home::PLAN, alias, const { Facts::read(Self::FACTS).columns });
        Self::build(rng, picked)
    }
}

/// The position of an entry. Entries sort in source order.
pub(super) fn position_of<T: Tunable>(entry: T::Entry) -> usize {
    T::entries().partition_point(|other| *other < entry)
}

/// How many entries and rows an enum has.
#[derive(Debug)]
pub struct Dimensions<const ENTRIES: usize, const ROWS: usize = ENTRIES>;

/// The arrays that fit a [`Dimensions`].
pub trait Arrays {
    /// A setting for each entry.
    type Settings: Settings;
    /// A count for each row.
    type Cards: Cards;
}

impl<const ENTRIES: usize, const ROWS: usize> Arrays for Dimensions<ENTRIES, ROWS> {
    type Settings = [Setting; ENTRIES];
    type Cards = [u32; ROWS];
}

/// A count for each row of `T`.
pub(super) type CardsOf<T> = <<T as Tunable>::Dimensions as Arrays>::Cards;

/// An array of settings.
pub trait Settings: Copy + AsRef<[Setting]> + AsMut<[Setting]> {
    /// Those of a table as written.
    const UNCHANGED: Self;
}

impl<const N: usize> Settings for [Setting; N] {
    const UNCHANGED: Self = [Setting::UNCHANGED; N];
}

/// The changes to one entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Setting {
    pub(super) weight: Option<Decimal>,
    pub(super) excluded: bool,
}

impl Setting {
    pub(super) const UNCHANGED: Self = Self { weight: None, excluded: false };
}

/// A copy of the odds of the enum `T` that can change during play. It lives on the stack.
///
/// Rolls are exact, take time linear in the entries, and never allocate. With nothing changed
/// it gives the same drops as `T::roll`.
///
/// ```
/// use loot_table::{LootRng, loot_table};
///
/// loot_table! { enum Catch { Cod: 60, Eel: 30, Boot: 10 } }
///
/// let mut at_night = Catch::weights();
/// at_night.set(CatchEntry::Eel, 90)?; // 90 in 150, once the boot is out
/// at_night.exclude(CatchEntry::Boot);
///
/// let catch = at_night.roll(&mut LootRng::new(7));
/// assert!(matches!(catch, Some(Catch::Cod | Catch::Eel)));
/// # Ok::<(), loot_table::WeightError>(())
/// ```
///
/// # Saves
///
/// With feature `serde`, a save holds only the weights that were set and the entries that were
/// excluded. The rest comes from the table as it is when the save loads.
///
/// | Edit to the table | When an old save loads |
/// |---|---|
/// | Reordering entries | Nothing changes. |
/// | Adding an entry | It has its written weight. |
/// | Removing an entry | What was saved about it is skipped. |
/// | Renaming an entry | It counts as removed and added. |
/// | Changing a weight | The new one applies, unless the game called `set` on that entry. A saved 20 stays 20, even if you multiply all the written weights by ten. |
/// | Giving a chance, `rest` or a second row to an entry that `set` changed | The load fails, and says why. |
///
/// A save is `{ version: 1, changes: { name: { weight: "2.5" or null, excluded } }, check }`. `check`
/// is the wrapping sum of a 32-bit FNV-1a hash for each change: of its name; then, if it has a weight,
/// the digits in 8 little-endian bytes and the decimal places in 1; then a byte that is 1 if it is
/// excluded.
pub struct Weights<T: Adjustable> {
    pub(super) settings: <T::Dimensions as Arrays>::Settings,
}

/// The weights of a table as written.
pub fn weights<T: Adjustable>() -> Weights<T> {
    Weights::default()
}

impl<T: Adjustable> Weights<T> {
    pub(super) fn written() -> Pick<'static> {
        let (plan, table) = place::<T>();
        Pick::new(plan, table, &[])
    }

    /// The rows of the entry at `entry`, each with its position.
    pub(super) fn rows_of(entry: usize) -> impl Iterator<Item = (usize, RowView<'static>)> {
        Self::written().rows().enumerate().filter(move |(_, row)| usize::from(row.entry()) == entry)
    }

    fn require_one_weight(entry: usize) -> Result<(), Refusal> {
        let mut rows = Self::rows_of(entry);
        match (rows.next().map(|(_, row)| row.odds()), rows.next()) {
            (Some(Odds::LinearWeight(..) | Odds::WideWeight(_)), None) => Ok(()),
            (_, None) => Err(Refusal::NotAWeight),
            (_, Some(_)) => Err(Refusal::SeveralRows),
        }
    }

    /// Whether a `rest` that gives more than `Nothing` is in the table.
    fn has_rest(&self) -> bool {
        Self::written().rows().any(|row| {
            matches!(row.odds(), Odds::Rest)
                && !matches!(row.gives(), Gives::Nothing)
                && !self.settings.as_ref()[usize::from(row.entry())].excluded
        })
    }

    fn is_within_reach(&self) -> bool {
        self.largest_total().is_some_and(|total| total < 1 << 127)
    }

    /// Refuses saved settings that cannot be rolled.
    #[cfg(feature = "serde")]
    pub(super) fn checked(self) -> Result<Self, WeightError> {
        for (entry, setting) in self.settings.as_ref().iter().enumerate() {
            if setting.weight.is_some() {
                Self::require_one_weight(entry)
                    .map_err(|refusal| WeightError::from(refusal).of(entry_name::<T>(entry)))?;
            }
        }
        if self.is_within_reach() { Ok(self) } else { Err(Refusal::OutOfReach.into()) }
    }

    fn setting(&mut self, entry: T::Entry) -> &mut Setting {
        &mut self.settings.as_mut()[position_of::<T>(entry)]
    }

    /// Gives an entry a new weight, in the units that the table is written in. A float counts
    /// as the decimal that it prints as. An excluded entry stays excluded.
    ///
    /// # Errors
    ///
    /// If the weight is negative, NaN, infinite or too large, or the entry has a chance, `rest`
    /// or several rows. A weight above 0 is also refused beside a `rest` that is not `Nothing` and
    /// not excluded, since it would take all of that. The table is then left as it was.
    pub fn set(&mut self, entry: T::Entry, weight: impl Weight) -> Result<(), WeightError> {
        Self::require_one_weight(position_of::<T>(entry))?;
        let weight = weight.decimal()?;
        if weight.digits != 0 && self.has_rest() {
            return Err(Refusal::TakesRest.into());
        }
        let before = self.setting(entry).weight.replace(weight);
        if !self.is_within_reach() {
            self.setting(entry).weight = before;
            return Err(Refusal::OutOfReach.into());
        }
        Ok(())
    }

    /// Takes an entry out, as a false guard would: weights, or else `rest`, get its share.
    pub fn exclude(&mut self, entry: T::Entry) {
        self.setting(entry).excluded = true;
    }

    /// Lets an excluded entry back in, with the weight that it was last given.
    pub fn include(&mut self, entry: T::Entry) {
        self.setting(entry).excluded = false;
    }

    /// Returns an entry to its written odds, undoing both `set` and `exclude`.
    pub fn reset(&mut self, entry: T::Entry) {
        *self.setting(entry) = Setting::UNCHANGED;
    }

    /// Rolls the changed table. It gives `None` for the share that no weight and no `rest` is
    /// left to take, so excluding common entries never makes a rare chance grow.
    pub fn roll<R: Generator + ?Sized>(&self, rng: &mut R) -> Option<T> {
        let settings = self.settings.as_ref();
        let places = self.places();
        let adjustment: AnyAdjustment<'_> =
            &|row, written| match (settings[usize::from(row.entry())], written) {
                (Setting { excluded: true, .. }, _) => Share::Out,
                (Setting { weight, .. }, Share::Weight(written)) => {
                    Share::Weight(Self::scaled(weight, written, places).unwrap_or(0))
                }
                _ => written,
            };
        let pick: Pick<'_> = Self::written();
        let row = if settings.iter().all(|setting| *setting == Setting::UNCHANGED) {
            pick.roll_without_pity(rng)
        } else {
            pick.adjusted(adjustment).roll_without_pity(rng)
        };
        Self::finish(rng, row?)
    }

    /// Rolls what a row holds.
    #[inline]
    pub(super) fn finish<R: Rng + ?Sized>(rng: &mut R, row: Ref<Row>) -> Option<T> {
        let pick = Self::written();
        let row = pick.leaf(rng, row)?;
        let picked = settle(rng, pick.plan, row);
        Some(T::build(rng, picked))
    }

    /// The decimal places that make every weight whole.
    fn places(&self) -> u8 {
        let set = self.settings.as_ref().iter().filter_map(|setting| setting.weight);
        set.fold(Self::written().table.places(), |places, weight| places.max(weight.places))
    }

    fn scaled(set: Option<Decimal>, written: u128, places: u8) -> Option<u128> {
        let (digits, own_places) = match set {
            Some(weight) => (weight.digits.into(), weight.places),
            None => (written, Self::written().table.places()),
        };
        10u128.checked_pow((places - own_places).into())?.checked_mul(digits)
    }

    /// The most that the weights can total after any calls of `reset`, which cannot fail.
    fn largest_total(&self) -> Option<u128> {
        let (table, places) = (Self::written(), self.places());
        table.rows().try_fold(0u128, |total, row| {
            let written = table.written(row).weight();
            let set = self.settings.as_ref()[usize::from(row.entry())].weight;
            let larger =
                Self::scaled(set, written, places)?.max(Self::scaled(None, written, places)?);
            total.checked_add(larger)
        })
    }
}

/// The table as written.
impl<T: Adjustable> Default for Weights<T> {
    fn default() -> Self {
        Self { settings: Settings::UNCHANGED }
    }
}

impl<T: Adjustable> Clone for Weights<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Adjustable> Copy for Weights<T> {}

impl<T: Adjustable> PartialEq for Weights<T> {
    fn eq(&self, other: &Self) -> bool {
        self.settings.as_ref() == other.settings.as_ref()
    }
}

impl<T: Adjustable> Eq for Weights<T> {}

impl<T: Adjustable> fmt::Debug for Weights<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = (0..self.settings.as_ref().len()).map(|position| entry_name::<T>(position));
        let settings = names.zip(self.settings.as_ref());
        f.write_str("Weights ")?;
        f.debug_map().entries(settings.filter(|(_, set)| **set != Setting::UNCHANGED)).finish()
    }
}
