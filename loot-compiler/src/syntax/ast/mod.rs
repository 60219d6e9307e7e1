//! Tables as they were written, inline or in a file. Nothing here is resolved or checked yet.

mod entry;
mod expr;
mod walk;

pub use entry::{Amount, Entry, Extras, Nested, Pity, Properties, Rolls, Unique};
pub use expr::{Expr, ExprForm, Odds, OddsForm};
pub use loot_runtime::plan::Kind;
use loot_runtime::plan::Op;
pub use walk::{Node, Visitor};

use crate::Span;

/// A name and where it was written.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name, without quotes or `r#`.
    pub text: String,
    /// Where it was written.
    pub span: Span,
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// A Rust attribute to forward.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// The first word inside the brackets.
    pub name: String,
    /// The whole attribute, from `#` on.
    pub span: Span,
}

/// The Rust that precedes a declaration.
#[derive(Clone, Debug, Default)]
pub struct Decoration {
    /// Docs and other attributes.
    pub attributes: Vec<Attribute>,
    /// The visibility.
    pub visibility: Visibility,
}

/// Who may see a generated type.
#[derive(Clone, Copy, Debug, Default)]
pub enum Visibility {
    /// `pub`, for a table that has no place to write one.
    #[default]
    Public,
    /// None was written.
    Private,
    /// As written here.
    Written(Span),
}

/// A piece of Rust that is passed through: a type, a path or an item's expression.
#[derive(Clone, Debug)]
pub struct Rust {
    /// Its tokens, joined without spaces.
    pub text: String,
    /// Where they are.
    pub span: Span,
}

impl Rust {
    /// A type's own name, without its module or its generic arguments.
    pub fn type_name(&self) -> &str {
        let path = match self.text.split_once('<') {
            Some((path, _)) if self.text.ends_with('>') && !path.is_empty() => path,
            _ => &self.text,
        };
        path.trim_end_matches(':').rsplit("::").next().unwrap_or_default()
    }
}

/// All the declarations that are checked together.
#[derive(Clone, Debug, Default)]
pub struct Source {
    /// The named tables.
    pub tables: Vec<Table>,
    /// The constants.
    pub consts: Vec<Const>,
    /// The enum types that files declare.
    pub types: Vec<EnumType>,
    /// The assertions.
    pub assertions: Vec<Assertion>,
    /// The files and folders that are still to be read.
    pub includes: Vec<Include>,
    /// The patches that are still to be applied.
    pub patches: Vec<Patch>,
    /// The type after `type Item =`.
    pub item_type: Option<Rust>,
    /// The declaration `pity Luck;`.
    pub pity_state: Option<(Name, Decoration)>,
    /// The warnings that whole files allow. Each name's span tells which file.
    pub allowed: Vec<Name>,
    /// Whether a table is the bare form's `Loot`.
    pub bare: bool,
    /// Whether the tables become Rust types.
    pub has_types: bool,
    /// Whether declarations may be missing after an error, so that unknown names are not reported.
    pub incomplete: bool,
}

/// `include "assets/loot";`.
#[derive(Clone, Debug)]
pub struct Include {
    /// The file or folder.
    pub path: Name,
    /// The warnings that are allowed in the whole file.
    pub allowed: Vec<Name>,
}

/// A change to the rows of a table that an earlier layer declares.
#[derive(Clone, Debug)]
pub struct Patch {
    /// The table to change.
    pub table: Name,
    /// Whether that is `_`, or `"*"` in JSON, which means every table unless one has the name.
    pub is_wildcard: bool,
    /// The names to remove. Each takes every row of that name.
    pub remove: Vec<Name>,
    /// The entries to add, which are read before the table's kind is known.
    pub add: Vec<Entry>,
}

/// `const RARE = 1/128;`.
#[derive(Clone, Debug)]
pub struct Const {
    /// Its name.
    pub name: Name,
    /// A number, a list or a chance.
    pub value: Odds,
}

/// `type Biome = Ocean | Jungle;`, in a file.
#[derive(Clone, Debug)]
pub struct EnumType {
    /// Its name.
    pub name: Name,
    /// All its variants.
    pub variants: Vec<Name>,
}

/// A named table.
#[derive(Clone, Debug)]
pub struct Table {
    /// Its name.
    pub name: Name,
    /// Its attributes and visibility.
    pub decoration: Decoration,
    /// The warnings that it allows.
    pub allowed: Vec<Name>,
    /// Its parameters.
    pub params: Vec<Param>,
    /// The most stacks that one roll gives.
    pub cap: Option<Expr>,
    /// Its kind and entries.
    pub body: Body,
}

impl Table {
    /// A public table with no attributes, parameters or cap.
    pub fn new(name: Name, body: Body) -> Self {
        let decoration = Decoration::default();
        Self { name, decoration, allowed: Vec::new(), params: Vec::new(), cap: None, body }
    }
}

/// `luck: i32`, or `luck: i32 in -3..=10`.
#[derive(Clone, Debug)]
pub struct Param {
    /// Its name.
    pub name: Name,
    /// Its type, or `None` after an error.
    pub written_type: Option<Rust>,
    /// The least and the greatest value that it admits.
    pub range: Option<Box<[Expr; 2]>>,
}

/// The inside of a named or an inline table.
#[derive(Clone, Debug)]
pub struct Body {
    /// How it selects its entries.
    pub kind: Kind,
    /// Its entries in source order.
    pub entries: Vec<Entry>,
    /// How much of it survived errors.
    pub health: Health,
}

impl Body {
    /// A body with no entries yet.
    pub fn new(kind: Kind) -> Self {
        Self { kind, entries: Vec::new(), health: Health::Whole }
    }

    /// Stands in for a body that could not be read.
    pub fn lost(kind: Kind) -> Self {
        Self { health: Health::Lost, ..Self::new(kind) }
    }
}

/// How much of a table survived its errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    /// All of it.
    Whole,
    /// Its entries are known, but checks of their odds together would only echo the error.
    Damaged,
    /// Not even its entries are known.
    Lost,
}

/// An assertion's target, or one of those that `|` stands between.
pub(crate) type Alternative = loot_odds::target::Alternative<Name>;

/// What an assertion measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Chance,
    Mean,
}

/// `assert chance(Chest, Ruby) > 1%;`.
#[derive(Clone, Debug)]
pub struct Assertion {
    pub(crate) measure: Measure,
    /// The table that it is about.
    pub table: Name,
    /// The arguments of that table.
    pub args: Vec<Expr>,
    pub(crate) target: Vec<Alternative>,
    /// Comparisons that must all hold, with the true figure on the left.
    pub bounds: Vec<(Op, Odds)>,
    /// As written, like `chance(Chest, Ruby)`.
    pub(crate) call: String,
    /// As written, like `> 1%`.
    pub(crate) expectation: String,
    pub(crate) span: Span,
}
