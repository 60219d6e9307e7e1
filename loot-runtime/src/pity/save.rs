//! The save format of pity states.
//!
//! A name that no entry has any more is skipped, so damage to a name would pass for an edit of
//! the table and silently reset a counter. The checksum tells the two apart.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::PityState;

/// The version that saves of pity and of the generator carry.
pub const VERSION: u32 = 1;

/// FNV-1a, 32 bits.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(0x811c_9dc5, step)
}

fn step(hash: u32, byte: u8) -> u32 {
    (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
}

/// Checks the parts that every save has.
pub fn verify<E: de::Error>(what: &str, version: u32, stored: u32, found: u32) -> Result<(), E> {
    if version != VERSION {
        Err(E::custom(format_args!(
            "this {what} save has format version {version}, and this loot-table reads only {VERSION}"
        )))
    } else if stored != found {
        Err(E::custom(format_args!("this {what} save is damaged: its `check` does not match")))
    } else {
        Ok(())
    }
}

/// Counters' checks are summed, so a store that reorders keys does no harm.
fn add_check(sum: u32, name_hash: u32, misses: u32) -> u32 {
    sum.wrapping_add(misses.to_le_bytes().into_iter().fold(name_hash, step))
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct PitySave<C> {
    version: u32,
    counters: C,
    check: u32,
}

/// Saves counters.
pub fn serialize<'a, S: Serializer>(
    counters: impl Iterator<Item = (&'a str, u32)> + Clone,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let check = counters
        .clone()
        .fold(0, |sum, (name, misses)| add_check(sum, checksum(name.bytes()), misses));
    PitySave { version: VERSION, counters: Written(counters), check }.serialize(serializer)
}

/// Restores a state. Counters that the save lacks start at 0, and ones that the state lacks are skipped.
pub fn deserialize<'de, P: PityState + Default, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<P, D::Error> {
    let save = PitySave::<Read<P>>::deserialize(deserializer)?;
    verify("pity", save.version, save.check, save.counters.check)?;
    Ok(save.counters.state)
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

impl<'de, P: PityState + Default> Deserialize<'de> for Read<P> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(ReadVisitor(PhantomData))
    }
}

struct ReadVisitor<P>(PhantomData<P>);

impl<'de, P: PityState + Default> Visitor<'de> for ReadVisitor<P> {
    type Value = Read<P>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from the names of pity counters to their counts")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Read<P>, A::Error> {
        let mut read = Read { state: P::default(), check: 0 };
        let mut buffer = [0; crate::plan::MAX_COUNTER_NAME];
        while let Some(name) = map.next_key_seed(Name(&mut buffer))? {
            let misses = map.next_value()?;
            read.check = add_check(read.check, checksum(name.bytes()), misses);
            if read.state.misses(name).is_some() {
                read.state.set_misses(name, misses);
            }
        }
        Ok(read)
    }
}

/// Copies a key, which a format may lend only until the value is read.
struct Name<'a>(&'a mut [u8]);

impl<'de, 'a> DeserializeSeed<'de> for Name<'a> {
    type Value = &'a str;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<&'a str, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'a> Visitor<'_> for Name<'a> {
    type Value = &'a str;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name of a pity counter, of at most {} bytes", self.0.len())
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<&'a str, E> {
        if name.len() > self.0.len() {
            return Err(E::invalid_length(name.len(), &self));
        }
        let copy = &mut self.0[..name.len()];
        copy.copy_from_slice(name.as_bytes());
        core::str::from_utf8(copy).map_err(E::custom)
    }
}
