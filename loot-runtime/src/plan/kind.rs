//! The kinds of table. Match them in full, so that rustc finds what a new one breaks.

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
    /// The shape of this kind's results.
    pub const fn shape(self) -> ResultShape {
        match self {
            Self::One | Self::First => ResultShape::Enum,
            Self::All => ResultShape::Struct,
        }
    }
}
