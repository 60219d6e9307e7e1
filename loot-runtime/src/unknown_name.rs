use core::fmt;

/// The error for a name that no entry or pity counter has.
///
/// ```
/// loot_table::loot_table! { enum Chest { Coin: 9, Gem: 1 } }
///
/// assert_eq!("Gem".parse(), Ok(ChestEntry::Gem));
/// let error = "Jam".parse::<ChestEntry>().unwrap_err();
/// assert_eq!(error.to_string(), "`Chest` has no entry of that name");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName {
    what: &'static str,
    owner: &'static str,
}

impl UnknownName {
    pub(crate) const fn entry(table: &'static str) -> Self {
        Self { what: "entry", owner: table }
    }

    pub(crate) const fn counter(state: &'static str) -> Self {
        Self { what: "pity counter", owner: state }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` has no {} of that name", self.owner, self.what)
    }
}

impl core::error::Error for UnknownName {}
