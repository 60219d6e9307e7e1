//! Saving entries by name, and `Drops` as sequences.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{self, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::traits::Outcome;
use super::{Drops, Slots};
use crate::UnknownName;

/// Restores an entry from its name, which outlives reordering where an index would not.
pub fn deserialize_entry<'de, E: FromStr<Err = UnknownName>, D: Deserializer<'de>>(
    from: D,
) -> Result<E, D::Error> {
    from.deserialize_str(EntryVisitor(PhantomData))
}

struct EntryVisitor<E>(PhantomData<E>);

impl<E: FromStr<Err = UnknownName>> Visitor<'_> for EntryVisitor<E> {
    type Value = E;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of an entry")
    }

    fn visit_str<Error: de::Error>(self, name: &str) -> Result<E, Error> {
        name.parse().map_err(|unknown| Error::custom(format_args!("{name:?}: {unknown}")))
    }
}

// The module is gated already, but docs.rs only marks what has a `cfg` of its own.
#[cfg(feature = "serde")]
impl<T: Serialize, const N: usize> Serialize for Drops<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: Outcome + Deserialize<'de>, const N: usize> Deserialize<'de> for Drops<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(DropsVisitor(PhantomData))
    }
}

struct DropsVisitor<T, const N: usize>(PhantomData<T>);

impl<'de, T: Outcome + Deserialize<'de>, const N: usize> Visitor<'de> for DropsVisitor<T, N> {
    type Value = Drops<T, N>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at most {N} drops")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut results: A) -> Result<Drops<T, N>, A::Error> {
        let mut drops = Drops::BLANK;
        while let Some(result) = results.next_element()? {
            if drops.len() == N {
                return Err(de::Error::invalid_length(N + 1, &self));
            }
            drops.push(result);
        }
        Ok(drops)
    }
}
