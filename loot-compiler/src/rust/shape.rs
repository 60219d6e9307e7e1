//! The Rust type of a table, as data.

use crate::model::{Size, TableId};

/// The type of one table. Identifiers are spelt as in source, with any `r#`.
#[derive(Debug, Default)]
pub struct Shape {
    /// The type's name, or `None` for an inline table that is opaque, and after an error.
    pub name: Option<String>,
    /// The name of a named enum's fieldless companion.
    pub companion: Option<String>,
    /// Whether it is the braces of an item with a quantity, which is then its first field.
    pub has_quantity: bool,
    /// Whether its stacks go into a list: it has a cap, or is written inside a table that has, or
    /// inside an entry that modifies its stacks.
    pub is_opaque: bool,
    /// An enum's variants, or one member for each row of a struct. If it is opaque there is one
    /// for each row, and none has an identifier.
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
    /// The type of a payload that is [`Payload::Stacks`].
    pub stacks: Option<Box<StackList>>,
}

/// An opaque list of stacks that a variant or a field holds.
#[derive(Debug)]
pub struct StackList {
    /// The type's name.
    pub name: String,
    /// The most that it holds, apart from the tables of other invocations.
    pub size: Size,
    /// Whether it reaches any of those.
    pub has_links: bool,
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
    /// An item's quantity and properties: the result of the table in its braces.
    Properties(TableId),
    /// The result of a table of another, by its place in the model's links.
    Linked(usize),
    /// The stacks of a table, with the entry's quantity and properties.
    Stacks,
    /// Unknown after an error.
    Broken,
}
