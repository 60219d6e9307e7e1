//! Definitions inside a game's own assets. Any value is taken in, and the JSON reader judges its shape.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::{Definition, Definitions, Entry, Formula, Node, Object};
use crate::tree::Tree;

impl Serialize for Definition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl Serialize for Entry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (&**key, value)))
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Number(digits) => match (digits.parse(), digits.parse::<f64>()) {
                (Ok(whole), _) => serializer.serialize_i64(whole),
                (_, Ok(float)) if is_safe_as_float(digits) => serializer.serialize_f64(float),
                _ => serializer.serialize_str(digits),
            },
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(elements) => serializer.collect_seq(elements),
            Self::Object(object) => object.serialize(serializer),
            Self::Fault(message) => Err(ser::Error::custom(message)),
        }
    }
}

/// Whether every format's reader gives these digits back. Some round the last digits of a float.
fn is_safe_as_float(digits: &str) -> bool {
    digits.len() <= f64::DIGITS as usize
}

impl<'de> Deserialize<'de> for Definition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let table = Self(object(deserializer, "a table, with `one_of`, `all_of` or `first_of`")?);
        check_shape(table.clone()).map(|()| table)
    }
}

impl<'de> Deserialize<'de> for Entry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entry = Self(object(deserializer, "an entry, with a `name`")?);
        check_shape(Definition::all_of([entry.clone()])).map(|()| entry)
    }
}

fn object<'de, D: Deserializer<'de>>(deserializer: D, wanted: &str) -> Result<Object, D::Error> {
    match Node::deserialize(deserializer)? {
        Node::Object(object) => Ok(object),
        _ => Err(de::Error::custom(format_args!("expected {wanted}"))),
    }
}

/// Fails while the asset is being read, when its format can still say where.
fn check_shape<E: de::Error>(table: Definition) -> Result<(), E> {
    let (mut definitions, mut tree) = (Definitions::default(), Tree::default());
    definitions.table("", table);
    tree.read_all(definitions.file().as_slice(), 0);
    let Some(first) = tree.report.into_errors().into_iter().next() else { return Ok(()) };
    Err(match first.context.and_then(|context| context.entry) {
        Some(entry) => {
            E::custom(format!("entry {}: {}", loot_compiler::quoted(&entry), first.message))
        }
        None => E::custom(first.message),
    })
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NodeVisitor)
    }
}

struct NodeVisitor;

impl<'de> Visitor<'de> for NodeVisitor {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a string in quotes, a list, or keys with values")
    }

    fn visit_bool<E>(self, value: bool) -> Result<Node, E> {
        Ok(value.node())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Node, E> {
        Ok(value.node())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Node, E> {
        Ok(value.node())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Node, E> {
        Ok(value.node())
    }

    fn visit_str<E>(self, value: &str) -> Result<Node, E> {
        Ok(value.node())
    }

    fn visit_some<D: Deserializer<'de>>(self, value: D) -> Result<Node, D::Error> {
        Node::deserialize(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let elements = std::iter::from_fn(|| list.next_element().transpose());
        Ok(Node::List(elements.collect::<Result<_, _>>()?))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let mut object = Object::default();
        while let Some((key, value)) = map.next_entry::<String, _>()? {
            object.0.push((key.into(), value));
        }
        Ok(Node::Object(object))
    }
}
