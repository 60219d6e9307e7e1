use alloc::boxed::Box;
use alloc::collections::BTreeMap;

use super::PityState;

/// Pity counters for tables that have no generated state type: those from data files.
///
/// It holds any name, so it outlives reloads. It allocates the first time a counter moves, and
/// shares its save format with the generated states.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct PityMap(BTreeMap<Box<str>, u32>);

impl PityMap {
    /// A state in which nothing has been missed yet.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// The misses since a counter's last hit: 0 if it has never moved.
    pub fn get(&self, counter: &str) -> u32 {
        self.0.get(counter).copied().unwrap_or(0)
    }

    /// Sets a counter.
    pub fn set(&mut self, counter: &str, misses: u32) {
        match self.0.get_mut(counter) {
            Some(count) => *count = misses,
            None => _ = self.0.insert(counter.into(), misses),
        }
    }

    /// Every counter that has moved or been set, sorted by name.
    pub fn counters(&self) -> impl Iterator<Item = (&str, u32)> + Clone {
        self.0.iter().map(|(name, misses)| (&**name, *misses))
    }
}

impl PityState for PityMap {
    fn misses(&self, counter: &str) -> Option<u32> {
        Some(self.get(counter))
    }

    fn set_misses(&mut self, counter: &str, misses: u32) {
        self.set(counter, misses);
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for PityMap {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        super::save::serialize(self.counters(), serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for PityMap {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        super::save::deserialize(deserializer)
    }
}
