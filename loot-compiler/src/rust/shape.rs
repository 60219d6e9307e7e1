//! The Rust type of a table, as data.

use crate::model::TableId;

/// The type of one table. Identifiers are spelt as in source, with any `r#`.
#[derive(Debug, Default)]
pub struct Shape {
    /// The type's name, or `None` if after an error there can be no type.
    pub name: Option<String>,
    /// The name of a named enum's fieldless companion.
    pub companion: Option<String>,
    /// An enum's variants, or one member for each row of a struct.
    pub members: Vec<Member>,
}

/// A variant or a field.
#[derive(Debug)]
pub struct Member {
    /// Its name. `None` for a row that needs no field, and after an error.
    pub ident: Option<String>,
    /// The variant of the user's item type that it stands for by default.
    pub item: Option<String>,
    /// The rows that yield it.
    pub rows: Vec<usize>,
    /// What it holds.
    pub payload: Payload,
    /// If the payload is a `Drops` of that, its alias and its capacity.
    pub drops: Option<(String, u32)>,
    /// Whether it is a field that may not drop.
    pub optional: bool,
}

/// What a variant or a field holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payload {
    /// Nothing.
    Unit,
    /// A `u32`.
    Quantity,
    /// The result of a table of this invocation.
    Table(TableId),
    /// The result of a table of another, by its place in the model's links.
    Linked(usize),
    /// Unknown after an error.
    Broken,
}
