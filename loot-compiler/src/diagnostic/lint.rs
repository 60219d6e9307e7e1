//! The lints: their names, which of them are errors, and how to allow one.

use super::{Notation, Span};

macro_rules! lints {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A fault that an author can allow by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Lint {
            $($(#[$doc])* $variant,)*
        }

        impl Lint {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name by which an author allows it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

lints! {
    /// A row of a file says exactly what an earlier one says.
    RepeatedRow = "repeated_row",
    /// An entry can never drop.
    NeverDrops = "never_drops",
    /// A chance is cut short, because the chances before it leave too little.
    CutChance = "cut_chance",
    /// A lone weight takes all that `rest` would get.
    WeightTakesRest = "weight_takes_rest",
    /// `unique` picks every entry, so their odds decide only the order.
    UniqueTakesAll = "unique_takes_all",
    /// `steady` cannot keep the stated rate.
    UnsteadyRate = "unsteady_rate",
    /// An entry's pity lowers the rate of a rarer entry.
    PityTakesFromRarer = "pity_takes_from_rarer",
    /// A row does not reset the pity of another row of its name.
    TwinIgnoresPity = "twin_ignores_pity",
    /// A range in the arithmetic of an amount can go below 0.
    RangeBelowZero = "range_below_zero",
    /// An item has the name of a table, which may have been meant.
    ItemNamedLikeTable = "item_named_like_table",
    /// Two names differ only in case, spaces or Unicode form.
    SimilarNames = "similar_names",
    /// A name in a sheet looks like a list of items.
    ListInName = "list_in_name",
    /// A column of a sheet holds data and is not read.
    UnreadColumn = "unread_column",
    /// A file added to a baked or included folder would not rebuild the crate.
    UnwatchedFolder = "unwatched_folder",
    /// A patch removes an entry that is not there.
    NothingToRemove = "nothing_to_remove",
    /// An `allow` names no warning.
    UnknownWarning = "unknown_warning",
}

impl Lint {
    /// Names that a file may still allow, and that silence nothing.
    pub const RETIRED: &[&str] = &["mixed_payloads", "legacy_encoding"];

    /// The kind with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|lint| lint.name() == name)
    }

    /// Whether it is an error until it is allowed, because a game would ship odds that nobody wrote.
    pub fn is_denied(self) -> bool {
        matches!(
            self,
            Self::CutChance
                | Self::WeightTakesRest
                | Self::UniqueTakesAll
                | Self::UnsteadyRate
                | Self::PityTakesFromRarer
                | Self::UnreadColumn
                | Self::UnwatchedFolder
        )
    }

    /// A clause that says what to write to allow it at `span`.
    pub fn how_to_allow(self, span: Span) -> String {
        let name = self.name();
        if self == Self::UnwatchedFolder {
            return format!(
                "if it is watched some other way, allow that in one of its files: \
                 `#![allow(loot::{name})]` in a `.loot` file, `\"allow\": [\"{name}\"]` in JSON, \
                 or `{name}` in a sheet's column `allow`"
            );
        }
        let allow = match span.notation() {
            Notation::Json => format!("`\"allow\": [\"{name}\"]`"),
            Notation::Sheet => format!("`{name}` in a column headed `allow`"),
            Notation::Loot => format!("`#[allow(loot::{name})]`"),
            Notation::Definition => {
                format!("`.allow(\"{name}\")`, or in an asset `\"allow\": [\"{name}\"]`")
            }
        };
        format!("if this is meant, add {allow}")
    }
}
