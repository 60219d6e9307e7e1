use std::error::Error;
use std::fmt;

use loot_runtime::handle::RollError;

/// Why odds could not be given: an unfit argument, an unknown target, the work limit, or a price
/// that is no number.
///
/// ```
/// # use loot_table::odds::Odds;
/// loot_table::loot_table! { Sword: 1, Shield: 1 }
///
/// let error = Odds::of(Loot::table()).rate("Swrod").unwrap_err();
/// assert!(error.to_string().ends_with("did you mean `Sword`?"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OddsError {
    kind: OddsErrorKind,
    message: String,
    source: Option<RollError>,
}

/// What sort of [`OddsError`] it is.
///
/// ```
/// use loot_table::odds::{Odds, OddsErrorKind};
///
/// loot_table::loot_table! { enum Mine(luck: u8) { Gem: (1 + luck), Rock: 9 } }
///
/// let error = Odds::of(Mine::table()).items().unwrap_err();
/// assert_eq!(error.kind(), OddsErrorKind::Argument); // `luck` has no value
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OddsErrorKind {
    /// An argument is missing or unfit, and the error's `source()` is the `RollError` that a roll
    /// gives. Or a sweep names no parameter, or the state to start from lacks a counter.
    Argument,
    /// The table has no entry of that name or at that path, its item has no such property, or the
    /// target cannot be read.
    UnknownTarget,
    /// The odds take too much work.
    WorkLimit,
    /// A price is NaN or infinite.
    Price,
}

impl OddsError {
    pub(crate) fn new(kind: OddsErrorKind, message: String) -> Self {
        Self { kind, message, source: None }
    }

    /// For a filter that passes its work limit, in a roll or in the odds.
    pub(crate) fn of_filter(error: RollError) -> Self {
        Self::new(OddsErrorKind::WorkLimit, error.to_string())
    }

    /// What sort of error it is.
    pub fn kind(&self) -> OddsErrorKind {
        self.kind
    }
}

impl fmt::Display for OddsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for OddsError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.source.as_ref().map(|source| source as _)
    }
}

impl From<RollError> for OddsError {
    fn from(error: RollError) -> Self {
        Self { kind: OddsErrorKind::Argument, message: error.to_string(), source: Some(error) }
    }
}

pub(crate) type OddsResult<T> = Result<T, OddsError>;
