//! Tables as Rust values. They hold what a JSON file would, and the JSON reader reads them, so the
//! two have one shape and one set of messages.

mod entry;
mod formula;
mod node;
mod pity;
#[cfg(feature = "serde")]
mod serde;

use std::sync::Arc;

pub use entry::Entry;
pub use formula::{Chance, Formula};
pub(crate) use node::Node;
use node::Object;
pub use pity::Pity;

use crate::file::{File, Format};

/// A table that is made from a game's own data (feature `load`). It is checked when
/// `TablesBuilder::build` is called, as a file would be.
///
/// ```
/// use loot_table::{Definition, Entry, Tables};
///
/// let rows = [("Ruby", 1), ("Opal", 3)];
/// let gems = Definition::one_of(rows.map(|(name, weight)| Entry::item(name).weight(weight)));
/// let orc = Definition::all_of([
///     Entry::item("Tusk").chance(0.3),
///     Entry::table("Pocket", "Gems").rolls(2).guard("depth >= 3"),
/// ]);
/// let tables = Tables::builder().table("Gems", gems).table("Orc", orc.param("depth: u8")).build()?;
/// assert!(tables.get("Orc").is_some());
/// # Ok::<(), loot_table::LoadError>(())
/// ```
///
/// With the feature `serde`, it is read and written in the shape of a table in a JSON file, in any
/// format that describes itself, such as RON or TOML.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Definition(Object);

impl Definition {
    /// A table that picks one of its entries, like an `enum`.
    pub fn one_of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::new("one_of", entries)
    }

    /// A table that rolls each of its entries, like a `struct`.
    pub fn all_of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::new("all_of", entries)
    }

    /// A table that tries its entries in order, and gives the first that passes.
    pub fn first_of(entries: impl IntoIterator<Item = Entry>) -> Self {
        Self::new("first_of", entries)
    }

    fn new(kind: &'static str, entries: impl IntoIterator<Item = Entry>) -> Self {
        Self(Object::default().with(kind, Entry::list(entries)))
    }

    /// Adds a parameter, like `"luck: i32 in -3..=10"` or `"biome: Biome"`.
    pub fn param(self, declaration: impl AsRef<str>) -> Self {
        Self(self.0.with_element("params", Node::text(declaration)))
    }

    /// Stops a roll once it has given this many stacks.
    pub fn cap(self, stacks: impl Formula) -> Self {
        Self(self.0.with("cap", stacks.node()))
    }

    /// Allows a lint in this table, by its name.
    pub fn allow(self, lint: impl AsRef<str>) -> Self {
        Self(self.0.with_element("allow", Node::text(lint)))
    }
}

/// All that one builder defines, which is read as one file.
#[derive(Clone, Debug, Default)]
pub struct Definitions(Option<Arc<Node>>);

impl Definitions {
    /// Adds a table.
    pub fn table(&mut self, name: &str, table: Definition) {
        self.declare("tables", name, Node::Object(table.0));
    }

    /// Adds a constant.
    pub fn constant(&mut self, name: &str, value: impl Formula) {
        self.declare("const", name, value.node());
    }

    /// Adds an enum type.
    pub fn enum_type(&mut self, name: &str, variants: impl IntoIterator<Item: AsRef<str>>) {
        self.declare("types", name, Node::texts(variants));
    }

    /// Removes rows from an earlier table.
    pub fn remove_entries(&mut self, table: &str, names: impl IntoIterator<Item: AsRef<str>>) {
        let change = Object::default().with("remove", Node::texts(names));
        self.declare("patch", table, Node::Object(change));
    }

    /// Adds rows to an earlier table.
    pub fn add_entries(&mut self, table: &str, entries: impl IntoIterator<Item = Entry>) {
        let change = Object::default().with("add", Entry::list(entries));
        self.declare("patch", table, Node::Object(change));
    }

    /// Adds an assertion.
    pub fn assert(&mut self, assertion: &str) {
        self.edit(|file| file.push_element("assert", Node::text(assertion)));
    }

    /// Allows a lint in all of them.
    pub fn allow(&mut self, lint: &str) {
        self.edit(|file| file.push_element("allow", Node::text(lint)));
    }

    /// The file that holds them, unless there are none.
    pub fn file(&self) -> Option<File> {
        let empty = File::new("definitions", Format::Json, Vec::new());
        self.0.clone().map(|values| File { values: Some(values), ..empty })
    }

    fn declare(&mut self, section: &'static str, name: &str, value: Node) {
        self.edit(|file| file.push_member(section, name, value));
    }

    fn edit(&mut self, edit: impl FnOnce(&mut Object)) {
        // A file without any section of tables is refused.
        let empty = || Object::default().with("tables", Node::Object(Object::default()));
        let file = self.0.get_or_insert_with(|| Arc::new(Node::Object(empty())));
        if let Node::Object(file) = Arc::make_mut(file) {
            edit(file);
        }
    }
}
