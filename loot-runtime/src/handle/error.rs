use core::fmt;

/// Why a table handle could not be rolled: a missing or unfit argument, or a missing pity state.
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
    WrongCase(&'static str),
    NoPityState,
    NoSuchCounter,
    FilterWork,
}

impl RollError {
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
            Fault::WrongCase(meant) => {
                write!(f, "`{subject}` of `{table}` is tested for `{meant}`: write it in that case")
            }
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
        }
    }
}

impl core::error::Error for RollError {}
