//! The error of a load.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::{fmt, io};

use crate::problem::{Problem, ProblemKind};

/// Why tables could not be loaded. It prints every fault that was found, one on each line.
///
/// ```
/// let sheet = "table,name,weight\nFish,Cod,-3\nFish,Carp,-1";
/// let error = loot_table::Tables::from_csv(sheet).unwrap_err();
/// assert_eq!(error.problems().len(), 2);
/// assert!(error.to_string().starts_with("CSV, row 2, column C: table `Fish`, entry `Cod`: "));
/// ```
#[derive(Clone)]
pub struct LoadError {
    problems: Vec<Problem>,
    /// Never changed, so a panic cannot leave it broken.
    cause: Option<Arc<AssertUnwindSafe<io::Error>>>,
}

impl LoadError {
    pub(crate) fn new(problems: Vec<Problem>) -> Self {
        Self { problems, cause: None }
    }

    pub(crate) fn of_format(file: &str, message: impl Into<String>) -> Self {
        Self::new(vec![Problem::of_file(ProblemKind::Format, file, message.into())])
    }

    pub(crate) fn of_io(file: &str, cause: io::Error) -> Self {
        let message = format!("cannot read this file: {cause}");
        Self {
            problems: vec![Problem::of_file(ProblemKind::Io, file, message)],
            cause: Some(Arc::new(AssertUnwindSafe(cause))),
        }
    }

    /// One error with the faults of both.
    pub(crate) fn and(mut self, later: Self) -> Self {
        self.problems.extend(later.problems);
        Self { cause: self.cause.or(later.cause), ..self }
    }

    /// The kind of its first fault.
    pub fn kind(&self) -> ProblemKind {
        self.problems.first().map_or(ProblemKind::Invalid, Problem::kind)
    }

    /// The faults, in the order of the files.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

/// The error for a file that is not read at all.
pub fn refusal(file: &str, message: &str) -> LoadError {
    LoadError::of_format(file, message)
}

/// Marks `error` as one from opening the patch `name`.
pub fn in_patch(error: LoadError, name: &str) -> LoadError {
    let problems = error.problems.into_iter().map(|problem| problem.of_patch(Some(name)));
    LoadError { problems: problems.collect(), ..error }
}

/// Errors are equal if their faults are.
impl PartialEq for LoadError {
    fn eq(&self, other: &Self) -> bool {
        self.problems == other.problems
    }
}

impl Eq for LoadError {}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The same as `Display`, since `unwrap` and a `main` that fails print this.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.cause.as_ref()?.0)
    }
}
