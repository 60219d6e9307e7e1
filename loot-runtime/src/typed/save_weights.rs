//! The save formats of `Weights` and `Deck`.
//!
//! They hold what play did to the table, and not the table, so an edit to it reaches old saves.
//! As with pity, a name that no entry has is skipped, and a check tells that from damage.

use core::fmt;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::{SerializeMap, SerializeSeq};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::deck::{Cards, Deck};
use super::traits::Adjustable;
use super::variants::entry_name;
use super::weights::{CardsOf, Setting, Weights};
use crate::lists::Decimal;
use crate::save::{self, Save, SavedName, Version, checksum, extend_checksum};

#[derive(Serialize, Deserialize)]
struct WeightsSave<C> {
    version: Version,
    changes: C,
    check: u32,
}

#[derive(Serialize, Deserialize)]
struct DeckSave<C, D> {
    version: Version,
    changes: C,
    drawn: D,
    check: u32,
}

impl<T: Adjustable> Save for WeightsSave<ByName<Weights<T>>> {
    const NAME: &'static str = "WeightsSave";
    const FIELDS: &'static [&'static str] = &["version", "changes", "check"];
    const WHAT: &'static str = "weights";

    fn is_intact(&self) -> bool {
        self.check == self.changes.check
    }
}

impl<T: Adjustable> Save for DeckSave<ByName<Weights<T>>, ByName<Drawn<T>>> {
    const NAME: &'static str = "DeckSave";
    const FIELDS: &'static [&'static str] = &["version", "changes", "drawn", "check"];
    const WHAT: &'static str = "deck";

    fn is_intact(&self) -> bool {
        self.check == self.changes.check.wrapping_add(self.drawn.check)
    }
}

// The module is gated already, but docs.rs only marks what has a `cfg` of its own.
#[cfg(feature = "serde")]
impl<T: Adjustable> Serialize for Weights<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let changes = ByName::new(*self);
        WeightsSave { version: Version, check: changes.check, changes }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Adjustable> Deserialize<'de> for Weights<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save: WeightsSave<ByName<Self>> = save::read(deserializer)?;
        save.changes.state.checked().map_err(unfit::<T, _>)
    }
}

#[cfg(feature = "serde")]
impl<T: Adjustable> Serialize for Deck<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (changes, drawn) = (ByName::new(self.weights), ByName::new(Drawn::<T>(self.drawn())));
        let check = changes.check.wrapping_add(drawn.check);
        DeckSave { version: Version, changes, drawn, check }.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Adjustable> Deserialize<'de> for Deck<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save: DeckSave<ByName<Weights<T>>, ByName<Drawn<T>>> = save::read(deserializer)?;
        let deck = save.changes.state.checked().and_then(|weights| weights.deck());
        let mut deck = deck.map_err(unfit::<T, D::Error>)?;
        deck.discard(&save.drawn.state.0);
        Ok(deck)
    }
}

fn unfit<T: Adjustable, E: de::Error>(cause: crate::lists::WeightError) -> E {
    let written = Weights::<T>::written();
    let table = written.plan.name(written.table.name());
    E::custom(format_args!("this save does not fit the table `{table}`: {cause}"))
}

/// A state with a value for some entries, which are known by position.
trait PerEntry: Default {
    type Table: Adjustable;

    /// The entry's value, unless there is nothing to save.
    fn value(&self, entry: usize) -> Option<impl Serialize>;

    /// Carries on the hash of the entry's name over its value.
    fn hash(&self, entry: usize, name_hash: u32) -> u32;

    /// Reads a value, keeps it if the table has the entry, and hashes it likewise.
    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<u32, A::Error>;
}

/// A state as a map from names. Their checks are summed, so a store may reorder them.
struct ByName<P> {
    state: P,
    check: u32,
}

impl<P: PerEntry> ByName<P> {
    fn new(state: P) -> Self {
        let check = Self::saved(&state).fold(0u32, |sum, (entry, name)| {
            sum.wrapping_add(state.hash(entry, checksum(name.bytes())))
        });
        Self { state, check }
    }

    fn saved(state: &P) -> impl Iterator<Item = (usize, &'static str)> {
        names::<P::Table>().enumerate().filter(|&(entry, _)| state.value(entry).is_some())
    }
}

fn names<T: Adjustable>() -> impl Iterator<Item = &'static str> {
    (0..T::entries().len()).map(|entry| entry_name::<T>(entry))
}

impl<P: PerEntry> Serialize for ByName<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(Self::saved(&self.state).count()))?;
        for (entry, name) in Self::saved(&self.state) {
            if let Some(value) = self.state.value(entry) {
                map.serialize_entry(name, &value)?;
            }
        }
        map.end()
    }
}

impl<'de, P: PerEntry> Deserialize<'de> for ByName<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self { state: P::default(), check: 0 })
    }
}

impl<'de, P: PerEntry> Visitor<'de> for ByName<P> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of entries")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        let find = |name: &str| names::<P::Table>().position(|known| known == name);
        while let Some((hash, entry)) = map.next_key_seed(SavedName { what: "an entry", find })? {
            let key = Key { entry, hash };
            self.check = self.check.wrapping_add(self.state.read(key, &mut map)?);
        }
        Ok(self)
    }
}

/// A saved name.
struct Key {
    entry: Option<usize>,
    hash: u32,
}

fn hash_setting(name_hash: u32, Setting { weight, excluded }: Setting) -> u32 {
    let weight = weight
        .into_iter()
        .flat_map(|Decimal { digits, places }| digits.to_le_bytes().into_iter().chain([places]));
    extend_checksum(name_hash, weight.chain([excluded.into()]))
}

impl<T: Adjustable> PerEntry for Weights<T> {
    type Table = T;

    fn value(&self, entry: usize) -> Option<impl Serialize> {
        Some(self.settings.as_ref()[entry]).filter(|setting| *setting != Setting::UNCHANGED)
    }

    fn hash(&self, entry: usize, name_hash: u32) -> u32 {
        hash_setting(name_hash, self.settings.as_ref()[entry])
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<u32, A::Error> {
        let setting = map.next_value()?;
        if let Some(entry) = key.entry {
            self.settings.as_mut()[entry] = setting;
        }
        Ok(hash_setting(key.hash, setting))
    }
}

/// How many cards each row has lost.
struct Drawn<T: Adjustable>(CardsOf<T>);

impl<T: Adjustable> Drawn<T> {
    fn of(&self, entry: usize) -> impl Iterator<Item = u32> {
        Weights::<T>::rows_of(entry).map(|(position, _)| self.0.as_ref()[position])
    }
}

impl<T: Adjustable> Default for Drawn<T> {
    fn default() -> Self {
        Self(Cards::NONE)
    }
}

impl<T: Adjustable> PerEntry for Drawn<T> {
    type Table = T;

    fn value(&self, entry: usize) -> Option<impl Serialize> {
        self.of(entry).any(|count| count > 0).then_some(Counts(self, entry))
    }

    fn hash(&self, entry: usize, name_hash: u32) -> u32 {
        extend_checksum(name_hash, self.of(entry).flat_map(u32::to_le_bytes))
    }

    fn read<'de, A: MapAccess<'de>>(&mut self, key: Key, map: &mut A) -> Result<u32, A::Error> {
        map.next_value_seed(ReadCounts(self, key))
    }
}

/// The counts of one entry's rows.
struct Counts<'a, T: Adjustable>(&'a Drawn<T>, usize);

impl<T: Adjustable> Serialize for Counts<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(drawn, entry) = *self;
        let mut counts = serializer.serialize_seq(Some(drawn.of(entry).count()))?;
        drawn.of(entry).try_for_each(|count| counts.serialize_element(&count))?;
        counts.end()
    }
}

struct ReadCounts<'a, T: Adjustable>(&'a mut Drawn<T>, Key);

impl<'de, T: Adjustable> DeserializeSeed<'de> for ReadCounts<'_, T> {
    type Value = u32;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<u32, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T: Adjustable> Visitor<'de> for ReadCounts<'_, T> {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a count of drawn cards for each row")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut counts: A) -> Result<u32, A::Error> {
        let Self(Drawn(drawn), Key { entry, mut hash }) = self;
        let (mut rows, mut row) = (entry.into_iter().flat_map(Weights::<T>::rows_of), None);
        while let Some(count) = counts.next_element::<u32>()? {
            hash = extend_checksum(hash, count.to_le_bytes());
            // The entry's last row answers for any that it has lost.
            row = rows.next().or(row);
            if let Some((position, _)) = row {
                let drawn = &mut drawn.as_mut()[position];
                *drawn = drawn.saturating_add(count);
            }
        }
        Ok(hash)
    }
}
