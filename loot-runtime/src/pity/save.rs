//! The save format of pity states.
//!
//! A name that no entry has any more is skipped, so damage to a name would pass for an edit of
//! the table and silently reset a counter. The checksum tells the two apart.

use core::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::DeclaredPity;
use crate::save::{self, Save, SavedName, Version, checksum, extend_checksum};

/// Counters' checks are summed, so a store that reorders keys does no harm.
fn add_check(sum: u32, name_hash: u32, misses: u32) -> u32 {
    sum.wrapping_add(extend_checksum(name_hash, misses.to_le_bytes()))
}

#[derive(Serialize, Deserialize)]
struct PitySave<C> {
    version: Version,
    counters: C,
    check: u32,
}

impl<P> Save for PitySave<Read<P>> {
    const NAME: &'static str = "PitySave";
    const FIELDS: &'static [&'static str] = &["version", "counters", "check"];
    const WHAT: &'static str = "pity";

    fn is_intact(&self) -> bool {
        self.check == self.counters.check
    }
}

/// A state that a save can be read into. A format may lend a name only until its count is read,
/// so the name is exchanged for its count's place.
pub trait Restore: Default {
    /// The count of this name, unless the state cannot hold it.
    fn count_mut(&mut self, name: &str) -> Option<&mut u32>;
}

impl<P: DeclaredPity> Restore for P {
    fn count_mut(&mut self, name: &str) -> Option<&mut u32> {
        self.counts_mut().get_mut(P::NAMES.binary_search(&name).ok()?)
    }
}

/// Saves counters.
pub fn serialize<'a, S: Serializer>(
    counters: impl Iterator<Item = (&'a str, u32)> + Clone,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let check = counters
        .clone()
        .fold(0, |sum, (name, misses)| add_check(sum, checksum(name.bytes()), misses));
    PitySave { version: Version, counters: Written(counters), check }.serialize(serializer)
}

/// Restores a state. Counters that the save lacks start at 0, and ones that the state lacks are skipped.
pub fn deserialize<'de, P: Restore, D: Deserializer<'de>>(deserializer: D) -> Result<P, D::Error> {
    save::read(deserializer).map(|save: PitySave<Read<P>>| save.counters.state)
}

struct Written<C>(C);

impl<'a, C: Iterator<Item = (&'a str, u32)> + Clone> Serialize for Written<C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(self.0.clone().count()))?;
        for (name, misses) in self.0.clone() {
            map.serialize_entry(name, &misses)?;
        }
        map.end()
    }
}

struct Read<P> {
    state: P,
    check: u32,
}

impl<'de, P: Restore> Deserialize<'de> for Read<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self { state: P::default(), check: 0 })
    }
}

impl<'de, P: Restore> Visitor<'de> for Read<P> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of pity counters to their counts")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((hash, count)) = map.next_key_seed(counter_of(&mut self.state))? {
            let misses = map.next_value()?;
            self.check = add_check(self.check, hash, misses);
            if let Some(count) = count {
                *count = misses;
            }
        }
        Ok(self)
    }
}

/// Reads the name of a counter, and finds its count in `state`.
fn counter_of<'a>(
    state: &'a mut impl Restore,
) -> SavedName<impl FnOnce(&str) -> Option<&'a mut u32>> {
    // Moving `state` within the closure lets the count outlive the call.
    let find = move |name: &str| {
        let state = state;
        state.count_mut(name)
    };
    SavedName { what: "a pity counter", find }
}
