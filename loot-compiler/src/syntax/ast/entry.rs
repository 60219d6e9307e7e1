//! An entry and its parts.

use super::{Attribute, Body, Expr, Name, Odds, Rust};
use crate::Span;

/// `#[attrs] Name (quantity) [rolls] { properties } : odds  if guard  => table`.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Its name.
    pub name: Name,
    /// What its attributes say. Few entries have any.
    pub extras: Option<Box<Extras>>,
    /// The amount in parentheses.
    pub quantity: Option<Box<Amount>>,
    /// The amount in square brackets.
    pub rolls: Option<Box<Rolls>>,
    /// The entries in braces.
    pub properties: Option<Box<Properties>>,
    /// Its weight or chance.
    pub odds: Option<Odds>,
    /// The condition after `if`.
    pub guard: Option<Box<Expr>>,
    /// The table after `=>`.
    pub nested: Option<Box<Nested>>,
}

impl Entry {
    /// An entry that has only its name so far.
    pub fn named(name: Name) -> Self {
        Self {
            name,
            extras: None,
            quantity: None,
            rolls: None,
            properties: None,
            odds: None,
            guard: None,
            nested: None,
        }
    }

    /// Its extras, which it gets if it had none.
    pub fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// The braces of an entry.
#[derive(Clone, Debug)]
pub struct Properties {
    /// A roll-all table.
    pub body: Body,
    /// Where the braces are.
    pub span: Span,
}

/// What an entry's attributes say.
#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub(crate) attributes: Vec<Attribute>,
    /// The warnings that it allows.
    pub allowed: Vec<Name>,
    /// The name of its variant or field.
    pub ident: Option<Name>,
    pub(crate) item: Option<Rust>,
    /// The group that a unique pick takes out with it.
    pub group: Option<Name>,
    /// Its pity settings.
    pub pity: Vec<Pity>,
    /// Where a patch removed its item from every table, if the row is still there to keep its odds.
    pub emptied_at: Option<Span>,
}

/// One `#[pity(..)]`.
#[derive(Clone, Debug)]
pub struct Pity {
    /// Where it is.
    pub span: Span,
    /// The roll at which a ramp starts.
    pub from: Option<Expr>,
    /// The chance that a ramp adds with each miss.
    pub step: Option<Odds>,
    /// The roll by which the entry is certain.
    pub by: Option<Expr>,
    /// Whether the written chance is the long-run rate.
    pub steady: bool,
    /// The siblings whose hits reset the counter.
    pub reset_by: Vec<Name>,
    /// The siblings that also satisfy the guarantee.
    pub or_better: Vec<Name>,
    /// The name of a counter that it shares.
    pub counter: Option<Name>,
    /// Whether an error in it was reported.
    pub damaged: bool,
}

impl Pity {
    /// The names of its settings.
    pub const SETTINGS: [&str; 7] =
        ["from", "step", "by", "steady", "reset_by", "or_better", "counter"];

    /// Pity with no settings yet.
    pub fn at(span: Span) -> Self {
        Self {
            span,
            from: None,
            step: None,
            by: None,
            steady: false,
            reset_by: Vec::new(),
            or_better: Vec::new(),
            counter: None,
            damaged: false,
        }
    }
}

/// A quantity or a number of rolls.
#[derive(Clone, Debug)]
pub struct Amount {
    /// Its value, or the bottom of its range.
    pub low: Expr,
    /// The top, if the whole amount is one range.
    pub high: Option<Expr>,
    /// Where it is.
    pub span: Span,
}

impl Amount {
    /// Stands in for an amount whose error was reported.
    pub fn invalid(span: Span) -> Self {
        Self { low: Expr::invalid(span), high: None, span }
    }
}

/// `[3]`, `[1..=2 unique]` or `[3 unique items]`.
#[derive(Clone, Debug)]
pub struct Rolls {
    /// How often the table is rolled.
    pub count: Amount,
    /// What may not come twice.
    pub unique: Option<Unique>,
}

/// What several rolls never give twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unique {
    /// An entry of the table that is rolled.
    Entries,
    /// An item, whichever table beneath gives it.
    Items,
}

impl Unique {
    /// As it is written after the number of rolls.
    pub(crate) const fn words(self) -> &'static str {
        match self {
            Self::Entries => "unique",
            Self::Items => "unique items",
        }
    }
}

impl Rolls {
    /// Stands in for rolls whose error was reported.
    pub fn invalid(span: Span) -> Self {
        Self { count: Amount::invalid(span), unique: None }
    }
}

/// The table that an entry rolls.
#[derive(Clone, Debug)]
pub enum Nested {
    /// One that is written in place, and the span of its `table!<`.
    Inline(Body, Span),
    /// One of the same source, and its arguments.
    Named(Name, Vec<Expr>),
    /// One of another invocation, and its arguments.
    Linked(Rust, Vec<Expr>),
    /// Stands in for one whose error was reported.
    Invalid,
}
