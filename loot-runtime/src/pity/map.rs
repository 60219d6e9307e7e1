use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::PityState;
use super::claim::Change;

const RECENT: usize = 8;

/// Pity counters for tables that have no generated state type: those from data files.
///
/// It holds any name, so it outlives reloads. It allocates the first time a counter moves, and
/// shares its save format with the generated states.
///
/// ```
/// # mod loot_table { pub use loot_runtime::{handle::{RollError, Table}, pity::PityMap}; }
/// use loot_table::{PityMap, RollError, Table};
/// # use rand_core::Rng;
///
/// fn pull(banner: Table<'_>, pity: &mut PityMap, rng: &mut impl Rng) -> Result<(), RollError> {
///     banner.pity(pity).roll(rng, |item, _| println!("{item}"))
/// }
///
/// let mut pity = PityMap::new();
/// pity.set("Banner.Legend", 40); // a head start
/// assert_eq!((pity.get("Banner.Legend"), pity.get("Banner.Companion")), (40, 0));
/// ```
///
/// It knows a counter by its name alone. If two files that are loaded separately both have
/// `Banner.Star`, misses on one count towards the other's guarantee. That suits a season's banner that
/// takes over from the last. Otherwise rename a table, set a `counter` in each, or keep a map for each.
///
/// # Saves
///
/// With feature `serde`, a save is `{ version: 1, counters: { name: misses }, check }`. `check` is the
/// wrapping sum of a 32-bit FNV-1a hash for each counter: of its name, and then its count in 4
/// little-endian bytes.
#[derive(Clone)]
pub struct PityMap {
    /// Where each counter's count lies.
    places: BTreeMap<Box<str>, usize>,
    counts: Vec<u32>,
    /// The places that rolls asked for last, by the counter's number in its plan.
    recent: [Option<(&'static str, usize)>; RECENT],
}

impl PityMap {
    /// A state in which nothing has been missed yet.
    pub const fn new() -> Self {
        Self { places: BTreeMap::new(), counts: Vec::new(), recent: [None; RECENT] }
    }

    /// The misses since a counter's last hit: 0 if it has never moved.
    pub fn get(&self, counter: &str) -> u32 {
        self.places.get(counter).map_or(0, |&place| self.counts[place])
    }

    /// Sets a counter.
    pub fn set(&mut self, counter: &str, misses: u32) {
        *self.count_or_new(counter) = misses;
    }

    fn count_or_new(&mut self, counter: &str) -> &mut u32 {
        let place = self.place_or_new(counter);
        &mut self.counts[place]
    }

    fn place_or_new(&mut self, counter: &str) -> usize {
        self.places.get(counter).copied().unwrap_or_else(|| {
            self.places.insert(counter.into(), self.counts.len());
            self.counts.push(0);
            self.counts.len() - 1
        })
    }

    /// Changes a count, and gives it as it was. `number` is the counter's in its plan.
    #[inline(always)]
    pub(crate) fn update(&mut self, number: u32, counter: &'static str, change: Change) -> u32 {
        let slot = number as usize % RECENT;
        let place = match self.recent[slot] {
            Some((name, place)) if core::ptr::eq(name, counter) => place,
            _ => self.remember(slot, counter),
        };
        let count = &mut self.counts[place];
        core::mem::replace(count, change(*count))
    }

    #[cold]
    fn remember(&mut self, slot: usize, counter: &'static str) -> usize {
        let place = self.place_or_new(counter);
        self.recent[slot] = Some((counter, place));
        place
    }

    /// Every counter that has moved or been set, sorted by name.
    pub fn counters(&self) -> impl Iterator<Item = (&str, u32)> + Clone {
        self.places.iter().map(|(name, &place)| (&**name, self.counts[place]))
    }
}

impl PityState for PityMap {
    fn misses(&self, counter: &str) -> Option<u32> {
        Some(self.get(counter))
    }

    fn set_misses(&mut self, counter: &str, misses: u32) {
        self.set(counter, misses);
    }

    #[inline]
    fn __as_map(&mut self) -> Option<&mut PityMap> {
        Some(self)
    }
}

impl Default for PityMap {
    fn default() -> Self {
        Self::new()
    }
}

impl PartialEq for PityMap {
    fn eq(&self, other: &Self) -> bool {
        self.counters().eq(other.counters())
    }
}

impl Eq for PityMap {}

impl Hash for PityMap {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.counts.len());
        self.counters().for_each(|counter| counter.hash(hasher));
    }
}

impl fmt::Debug for PityMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        struct Counters<'a>(&'a PityMap);
        impl fmt::Debug for Counters<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_map().entries(self.0.counters()).finish()
            }
        }
        f.debug_tuple("PityMap").field(&Counters(self)).finish()
    }
}

#[cfg(feature = "serde")]
impl super::save::Restore for PityMap {
    fn count_mut(&mut self, name: &str) -> Option<&mut u32> {
        Some(self.count_or_new(name))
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
