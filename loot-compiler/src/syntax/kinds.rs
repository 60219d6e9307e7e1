//! How each kind of table is written, for every reader and message.

use loot_runtime::plan::Kind;

/// Every kind, in the order in which messages list them.
pub const KINDS: [Spelling; 3] =
    [Spelling::of(Kind::One), Spelling::of(Kind::All), Spelling::of(Kind::First)];

/// The words for one kind of table.
#[derive(Clone, Copy, Debug)]
pub struct Spelling {
    /// The kind.
    pub kind: Kind,
    /// What declares a named table.
    pub keyword: &'static str,
    /// The word before the `!<` of an inline table.
    pub inline: &'static str,
    /// The key in JSON, which is also the word in a sheet's column `kind`.
    pub key: &'static str,
    /// What an author chooses it for, after "to".
    pub purpose: &'static str,
    /// What a roll does, before "these entries".
    pub verb: &'static str,
}

impl Spelling {
    /// The words for `kind`.
    pub const fn of(kind: Kind) -> Self {
        let (keyword, inline, purpose, verb) = match kind {
            Kind::One => ("enum", "table", "pick one entry", "picks one of"),
            Kind::All => ("struct", "all", "roll each", "rolls each of"),
            Kind::First => (
                "first enum",
                "first",
                "take the first that passes",
                "gives the first that passes of",
            ),
        };
        Self { kind, keyword, inline, key: kind.key(), purpose, verb }
    }

    /// The kind whose words pass `test`.
    pub fn find(test: impl Fn(&Self) -> bool) -> Option<Kind> {
        KINDS.iter().find(|spelling| test(spelling)).map(|spelling| spelling.kind)
    }

    /// The kind that has this key in JSON.
    pub fn kind_with_key(key: &str) -> Option<Kind> {
        Self::find(|spelling| spelling.key == key)
    }

    /// A phrase for each kind, with commas between them and `conjunction` before the last.
    pub fn list(phrase: fn(Self) -> String, conjunction: &str) -> String {
        let [others @ .., last] = KINDS.map(phrase);
        others.join(", ") + conjunction + &last
    }

    /// The same list of their keys.
    pub fn keys(conjunction: &str) -> String {
        Self::list(|spelling| format!("`{}`", spelling.key), conjunction)
    }
}
