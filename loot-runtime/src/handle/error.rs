use core::fmt;

/// Why a table handle could not be rolled: a missing or unfit argument, or a missing pity state.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::Table; }
/// # use rand_core::Rng;
/// fn open(chest: loot_table::Table<'_>, rng: &mut impl Rng) {
///     if let Err(error) = chest.roll(rng, |item, _| println!("{item}")) {
///         eprintln!("{error}"); // `Chest` needs the argument `level`
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RollError {
    table: &'static str,
    subject: &'static str,
    fault: Fault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Missing,
    NotInRange(i64, i64),
    NotBool,
    NotVariant,
    /// The variant that was meant.
    Misspelt(&'static str),
    /// The declared type.
    UnknownVariant(&'static str),
    NoPityState,
    NoSuchCounter,
    FilterWork,
    #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
    BindWork,
}

/// What kind of [`RollError`] something is.
///
/// ```
/// # mod loot_table { pub use loot_runtime::handle::{RollError, RollErrorKind}; }
/// use loot_table::{RollError, RollErrorKind};
///
/// /// The parameter that a table asks for and the game does not supply.
/// fn unsupplied(error: RollError) -> Option<&'static str> {
///     match error.kind() {
///         RollErrorKind::MissingArgument => error.name(),
///         _ => None,
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RollErrorKind {
    /// A parameter was given no value.
    MissingArgument,
    /// A parameter was given a value that it does not take.
    UnfitArgument,
    /// The table has pity, and was given no state, or one without its counters.
    MissingPity,
    /// A filter or `bind` passed its work limit.
    WorkLimit,
}

impl RollError {
    /// What went wrong.
    pub fn kind(&self) -> RollErrorKind {
        match self.fault {
            Fault::Missing => RollErrorKind::MissingArgument,
            Fault::NotInRange(..)
            | Fault::NotBool
            | Fault::NotVariant
            | Fault::Misspelt(_)
            | Fault::UnknownVariant(_) => RollErrorKind::UnfitArgument,
            Fault::NoPityState | Fault::NoSuchCounter => RollErrorKind::MissingPity,
            Fault::FilterWork => RollErrorKind::WorkLimit,
            #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
            Fault::BindWork => RollErrorKind::WorkLimit,
        }
    }

    /// The name of the table that was to be rolled.
    pub fn table(&self) -> &'static str {
        self.table
    }

    /// The name of the parameter or of the pity counter, if the error is about one.
    pub fn name(&self) -> Option<&'static str> {
        Some(self.subject).filter(|name| !name.is_empty())
    }

    pub(super) fn new(table: &'static str, subject: &'static str, fault: Fault) -> Self {
        Self { table, subject, fault }
    }
}

impl fmt::Display for RollError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { table, subject, fault } = self;
        match fault {
            Fault::Missing => write!(f, "`{table}` needs the argument `{subject}`"),
            Fault::NotInRange(min, max) => {
                write!(f, "`{subject}` of `{table}` takes an integer from {min} to {max}")
            }
            Fault::NotBool => write!(f, "`{subject}` of `{table}` takes `true` or `false`"),
            Fault::NotVariant => {
                write!(f, "`{subject}` of `{table}` takes a variant of an enum, or its name")
            }
            Fault::Misspelt(meant) => {
                write!(f, "`{subject}` of `{table}` has the variant `{meant}`: write exactly that")
            }
            Fault::UnknownVariant(declared) => write!(
                f,
                "`{subject}` of `{table}` was given a variant that the type `{declared}` does not \
                 declare: correct the argument, or add it to the type"
            ),
            Fault::NoPityState => {
                write!(f, "`{table}` has pity: add `.pity(&mut state)` or `.without_pity()`")
            }
            Fault::NoSuchCounter => write!(
                f,
                "`{table}` needs the pity counter `{subject}`, which this state lacks: \
                 pass the table's own state or a `PityMap`"
            ),
            Fault::FilterWork => write!(
                f,
                "filtering `{table}` passed the work limit of {} sub-tables with distinct \
                 arguments: pass fewer different arguments down",
                super::verdicts::WORK_LIMIT
            ),
            #[cfg(all(feature = "alloc", target_has_atomic = "ptr"))]
            Fault::BindWork => write!(
                f,
                "binding `{table}` passed the limit of {} MiB, as it copies each sub-table for each \
                 set of arguments: pass fewer different arguments down, or roll it unbound",
                super::bound::MOST_BYTES >> 20
            ),
        }
    }
}

impl core::error::Error for RollError {}
