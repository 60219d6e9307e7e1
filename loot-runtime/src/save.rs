//! What the saves of pity, weights, decks and the generator share: a version, and a check against damage.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{
    self, DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor,
};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The version of the format. Any other is refused as soon as it is read, since the rest of such
/// a save may have any shape.
#[derive(Clone, Copy, Debug)]
pub struct Version;

const VERSION: u32 = 1;

impl Serialize for Version {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            VERSION => Ok(Self),
            other => Err(de::Error::custom(format_args!(
                "this save has format version {other}, and this loot-table reads only {VERSION}"
            ))),
        }
    }
}

/// FNV-1a, 32 bits.
pub fn checksum(bytes: impl IntoIterator<Item = u8>) -> u32 {
    extend_checksum(0x811c_9dc5, bytes)
}

pub(crate) fn extend_checksum(hash: u32, bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(hash, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// Reads a name that keys a saved value. It gives the name's checksum, and what `find` makes of it.
pub(crate) struct SavedName<F> {
    /// What messages call it.
    pub(crate) what: &'static str,
    pub(crate) find: F,
}

impl<'de, T, F: FnOnce(&str) -> T> DeserializeSeed<'de> for SavedName<F> {
    type Value = (u32, T);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(u32, T), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for SavedName<F> {
    type Value = (u32, T);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the name of {}", self.what)
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<(u32, T), E> {
        Ok((checksum(name.bytes()), (self.find)(name)))
    }
}

/// A struct that is saved with a [`Version`] and a check.
pub trait Save {
    /// The name of the struct, which some formats store.
    const NAME: &'static str;
    /// The names of its fields.
    const FIELDS: &'static [&'static str];
    /// What messages call it.
    const WHAT: &'static str;

    /// Whether its check matches the rest.
    fn is_intact(&self) -> bool;
}

/// Reads a save. An unknown field is only an error once the version has had its say.
///
/// # Errors
///
/// If the save is of another version, or damaged.
pub fn read<'de, T: Save + Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let save: T = from.deserialize_struct(T::NAME, T::FIELDS, SaveVisitor(PhantomData))?;
    if save.is_intact() { Ok(save) } else { Err(damaged::<T, _>("its `check` does not match")) }
}

fn damaged<T: Save, E: de::Error>(sign: &str) -> E {
    E::custom(format_args!("this {} save is damaged: {sign}", T::WHAT))
}

struct SaveVisitor<T>(PhantomData<T>);

impl<'de, T: Save + Deserialize<'de>> Visitor<'de> for SaveVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} save", T::WHAT)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(fields))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        let mut known = KnownFields { map, names: T::FIELDS, has_others: false };
        let save = T::deserialize(MapAccessDeserializer::new(&mut known))?;
        if known.has_others { Err(damaged::<T, _>("it has an unknown field")) } else { Ok(save) }
    }
}

/// A map without the keys that are not among `names`.
struct KnownFields<A> {
    map: A,
    names: &'static [&'static str],
    has_others: bool,
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for KnownFields<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        while let Some(name) = self.map.next_key_seed(FieldName(self.names))? {
            if let Some(name) = name {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            self.has_others = true;
            self.map.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.map.next_value_seed(seed)
    }
}

/// Reads a key as one of these names, in each way that formats spell one.
struct FieldName(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = Option<&'static str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for FieldName {
    type Value = Option<&'static str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_u64<E: de::Error>(self, position: u64) -> Result<Self::Value, E> {
        Ok(usize::try_from(position).ok().and_then(|position| self.0.get(position).copied()))
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        self.visit_bytes(name.as_bytes())
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<Self::Value, E> {
        Ok(self.0.iter().copied().find(|known| known.as_bytes() == name))
    }
}
