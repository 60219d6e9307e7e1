//! The kinds of table, and what the other rules need to know of each.
//!
//! Code elsewhere asks for a property where it can, and otherwise matches a [`Kind`] in full. So
//! rustc lists what a new kind must fill in.

use super::record::record;

record! {
    /// The rule by which a table selects its rows.
    enum Kind {
        /// It picks one: `enum`, `table!`, `one_of`.
        One,
        /// It rolls each: `struct`, `all!`, `all_of`.
        All,
        /// It tries each in turn, and gives the first that passes: `first enum`, `first!`, `first_of`.
        First,
    }
}

/// What the result of a table looks like, whatever rule selected its rows.
#[derive(Clone, Copy, Debug)]
pub enum ResultShape {
    /// It holds one row.
    Enum,
    /// It has a place for every row.
    Struct,
}

impl Kind {
    /// Whether its rows exclude each other, so that a roll selects one.
    pub const fn is_exclusive(self) -> bool {
        match self {
            Self::One | Self::First => true,
            Self::All => false,
        }
    }

    /// Whether its rows share one draw, so that their odds add up and may be weights or `rest`.
    /// Otherwise each row has its own try, at its own chance.
    pub const fn shares_odds(self) -> bool {
        match self {
            Self::One => true,
            Self::All | Self::First => false,
        }
    }

    /// Whether a row is tried only if no earlier one has passed.
    pub const fn is_ordered(self) -> bool {
        match self {
            Self::First => true,
            Self::One | Self::All => false,
        }
    }

    /// The shape of its results.
    pub const fn shape(self) -> ResultShape {
        if self.is_exclusive() { ResultShape::Enum } else { ResultShape::Struct }
    }

    /// What JSON and sheets call it.
    pub const fn key(self) -> &'static str {
        match self {
            Self::One => "one_of",
            Self::All => "all_of",
            Self::First => "first_of",
        }
    }
}
