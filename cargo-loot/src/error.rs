//! The ways a command can end early.

use std::{fmt, io};

use loot_table::odds::{OddsError, OddsErrorKind};

#[derive(Debug)]
pub enum Error {
    /// Faults in the tables that are printed already.
    Reported,
    /// A fault in the tables.
    Fault(String),
    /// A fault in the command line.
    Misuse(String),
    /// The reader has seen enough, as `head` does.
    ClosedPipe,
}

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fault(message) | Self::Misuse(message) => message,
            Self::Reported => "the tables have errors",
            Self::ClosedPipe => "the output was closed",
        })
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Misuse(format!("cannot write the output: {error}")),
        }
    }
}

impl From<OddsError> for Error {
    fn from(error: OddsError) -> Self {
        match error.kind() {
            OddsErrorKind::UnknownTarget => Self::Misuse(error.to_string()),
            _ => Self::Fault(error.to_string()),
        }
    }
}
