//! One row of a definition.

use super::{Chance, Definition, Formula, Node, Object, Pity};

/// A row of a [`Definition`] (feature `load`).
///
/// A name is any string, and is never parsed. A string in place of a number is an expression, as in
/// a file. A method that is called twice keeps the later value, unless it says that it adds one.
///
/// ```
/// use loot_table::{Definition, Entry};
///
/// let chest = Definition::one_of([
///     Entry::item("Gold").weight(60).quantity(5..=20),
///     Entry::item("Sword of +1").weight("2 + luck").with([Entry::item("Damage").quantity("2d6")]),
///     Entry::table("Gems", "Gem").chance(1.0 / 3.0).rolls(2).arg("luck"),
///     Entry::nothing().weight(10),
/// ])
/// .param("luck: u8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Entry(pub(super) Object);

impl Entry {
    /// A row that gives an item. As in a file, the name `Nothing` stands for no item.
    pub fn item(name: impl AsRef<str>) -> Self {
        Self(Object::default().with("name", Node::text(name)))
    }

    /// A row that gives nothing.
    pub fn nothing() -> Self {
        Self::item("Nothing")
    }

    /// A row called `name` that rolls another table.
    pub fn table(name: impl AsRef<str>, table: impl AsRef<str>) -> Self {
        Self::item(name).set("table", Node::text(table))
    }

    /// A row called `name` that holds a table of its own. That table sees the parameters of the one
    /// around it, and has neither parameters nor a cap itself.
    pub fn inline(name: impl AsRef<str>, table: Definition) -> Self {
        let mut entry = Self::item(name);
        let members = table.0.0.into_iter().map(|(key, value)| (key, value.within_depth()));
        entry.0.0.extend(members);
        entry
    }

    /// Its share of what the chances of a `one_of` leave.
    pub fn weight(self, weight: impl Formula) -> Self {
        self.set("weight", weight.node())
    }

    /// Its chance.
    pub fn chance(self, chance: impl Chance) -> Self {
        self.set("chance", chance.odds())
    }

    /// Gives it all that the chances of a `one_of` leave.
    pub fn rest(self) -> Self {
        self.weight("rest")
    }

    /// The size of the stack, like `3`, `1..=5` or `"2d6 + level"`. On an entry with a table, it
    /// multiplies each stack from that table.
    pub fn quantity(self, quantity: impl Formula) -> Self {
        self.set("quantity", quantity.node())
    }

    /// How often its table is rolled, like `3`, `0..=2`, `"3 unique"` or `"3 unique items"`.
    pub fn rolls(self, rolls: impl Formula) -> Self {
        self.set("rolls", rolls.node())
    }

    /// The condition under which it can drop, like `"depth in 3..=7"`. JSON calls this `if`.
    pub fn guard(self, condition: impl Formula) -> Self {
        self.set("if", condition.node())
    }

    /// Adds an argument for its table, like `3`, `"luck + 1"` or `"Biome::Jungle"`. A last `".."`
    /// passes the remaining parameters by name.
    pub fn arg(self, argument: impl Formula) -> Self {
        Self(self.0.with_element("args", argument.node()))
    }

    /// The properties of each stack, which are rolled like the entries of an `all_of`. On an entry
    /// with a table, each stack from that table gains them.
    pub fn with(self, properties: impl IntoIterator<Item = Entry>) -> Self {
        self.set("with", Self::list(properties).within_depth())
    }

    /// Adds a rule by which its chance grows with each miss.
    pub fn pity(self, rule: Pity) -> Self {
        Self(rule.nodes().fold(self.0, |entry, node| entry.with_element("pity", node)))
    }

    /// Puts it in a group, all of which a unique pick of one takes out.
    pub fn group(self, group: impl AsRef<str>) -> Self {
        self.set("group", Node::text(group))
    }

    /// Its Rust identifier, for a definition that is written to a file which a macro includes.
    pub fn ident(self, ident: impl AsRef<str>) -> Self {
        self.set("ident", Node::text(ident))
    }

    /// Allows a lint in this row, by its name.
    pub fn allow(self, lint: impl AsRef<str>) -> Self {
        Self(self.0.with_element("allow", Node::text(lint)))
    }

    fn set(self, key: &'static str, value: Node) -> Self {
        Self(self.0.with(key, value))
    }

    pub(super) fn list(entries: impl IntoIterator<Item = Self>) -> Node {
        Node::List(entries.into_iter().map(|entry| Node::Object(entry.0)).collect())
    }
}
