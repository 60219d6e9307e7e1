//! The work limit.

use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::text::grouped;

#[cfg(feature = "questions")]
thread_local! {
    static STEPS_TAKEN: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// All the steps that this thread has taken. A caller that asks many questions can bound them by
/// this, and so stop at the same one on every machine.
#[cfg(feature = "questions")]
pub fn steps_taken() -> u64 {
    STEPS_TAKEN.get()
}

/// Counts work in steps, about one product of two 64-bit words each, rather than in time, so
/// that a table passes or fails alike on every machine.
#[derive(Debug, Default)]
pub(crate) struct Budget {
    limit: u64,
    spent: u64,
    task: Task,
    spent_on: [u64; Task::ALL.len()],
    /// About how many bytes the work has left in the analysis, over all questions.
    kept: usize,
}

/// What steps are spent on. The error names the task that took the most.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Task {
    #[default]
    Tables,
    Amounts,
    Unique,
    Cap,
    Properties,
    OrderedUnique,
    Pity,
    Wait,
    Collection,
    Total,
}

impl Task {
    const ALL: [Self; 10] = [
        Self::Tables,
        Self::Amounts,
        Self::Unique,
        Self::Cap,
        Self::Properties,
        Self::OrderedUnique,
        Self::Pity,
        Self::Wait,
        Self::Collection,
        Self::Total,
    ];

    fn blame(self) -> &'static str {
        match self {
            Self::Tables => {
                "the number of entries, rolls and sets of arguments: ask about a smaller sub-table"
            }
            Self::Amounts => {
                "wide amounts: use fewer dice or narrower ranges, or ask about a sub-table"
            }
            Self::Unique => {
                "`unique` picks: use fewer picks, or pick among fewer distinct weights, chances and \
                 sub-tables"
            }
            Self::Cap => {
                "a `cap` over many rolls: use fewer rolls or a lower cap, or ask about a table beneath it"
            }
            Self::Properties => {
                "the totals that the target's conditions tell apart: use fewer conditions or lower bounds"
            }
            Self::OrderedUnique => {
                "`unique` picks under a cap or in braces: use fewer picks, pick among fewer distinct \
                 weights and chances, or ask about the table that makes the picks"
            }
            Self::Pity => "pity: ask about a sub-table, or an entry that depends on fewer counters",
            Self::Wait => "a long wait under pity: ask for its rate alone, or about a sub-table",
            Self::Total => {
                "the totals that these rolls can give: ask about fewer rolls, narrower quantities, \
                 or an item that depends on fewer pity counters"
            }
            Self::Collection => {
                "the ways to hold part of the collection: ask for fewer items or fewer copies"
            }
        }
    }
}

impl Budget {
    /// What any operation on big numbers, or on a map, costs besides its arithmetic.
    pub(crate) const OVERHEAD: u64 = 40;

    pub(crate) fn new(limit: u64) -> Self {
        Self { limit, ..Self::default() }
    }

    /// Starts on a question.
    pub(crate) fn renew(&mut self, limit: u64) {
        *self = Self { kept: self.kept, ..Self::new(limit) };
    }

    /// Puts further steps down to `task`, and gives the task to turn back to.
    pub(crate) fn turn_to(&mut self, task: Task) -> Task {
        std::mem::replace(&mut self.task, task)
    }

    /// Puts the steps of some work down to `task`.
    pub(crate) fn on<T>(&mut self, task: Task, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.turn_to(task);
        let result = work(self);
        self.turn_to(outer);
        result
    }

    pub(crate) fn keep(&mut self, bytes: usize) {
        self.kept += bytes;
    }

    pub(crate) fn kept(&self) -> usize {
        self.kept
    }

    pub(crate) fn spend(&mut self, steps: u64) -> OddsResult<()> {
        #[cfg(feature = "questions")]
        STEPS_TAKEN.set(steps_taken().saturating_add(steps.min(self.limit)));
        for spent in [&mut self.spent, &mut self.spent_on[self.task as usize]] {
            *spent = spent.saturating_add(steps);
        }
        if self.spent <= self.limit {
            return Ok(());
        }
        let costliest = Task::ALL.into_iter().max_by_key(|&task| self.spent_on[task as usize]);
        let message = format!(
            "these odds pass the work limit of {} steps because of {}",
            grouped(self.limit),
            costliest.unwrap_or(self.task).blame()
        );
        Err(OddsError::new(OddsErrorKind::WorkLimit, message))
    }

    /// Pays for `count` products of numbers with these many bits.
    pub(crate) fn products(
        &mut self,
        count: usize,
        left_bits: u64,
        right_bits: u64,
    ) -> OddsResult<()> {
        let each = Self::OVERHEAD + (left_bits / 64 + 1) * (right_bits / 64 + 1);
        self.spend(each.saturating_mul(count as u64))
    }
}
