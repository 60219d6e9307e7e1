//! The limit on the width of one amount.

use crate::budget::Budget;
use crate::error::{OddsError, OddsErrorKind, OddsResult};
use crate::limits;
use crate::text::grouped;
use crate::text::quoted;

/// A value counts once more for every this many bits of its weight, so the limit bounds memory.
const BITS_PER_VALUE: u64 = 1_024;

/// Counts the values that one amount takes to work out. Each step is paid for before it is
/// taken, so a refusal is quick.
pub(super) struct Work<'a> {
    entry: &'a str,
    handled: u128,
    pub(super) budget: &'a mut Budget,
}

impl<'a> Work<'a> {
    pub(super) fn new(entry: &'a str, budget: &'a mut Budget) -> Self {
        Self { entry, handled: 0, budget }
    }

    /// What this many values count for, with weights of about this many bits.
    pub(super) fn counted(values: u128, bits: u64) -> u128 {
        values.saturating_mul((bits / BITS_PER_VALUE + 1).into())
    }

    /// Pays for such values.
    pub(super) fn handle(&mut self, values: u128, bits: u64) -> OddsResult<()> {
        let counted = Self::counted(values, bits);
        self.foresee(counted)?;
        self.handled += counted;
        self.budget.products(2 * values as usize, bits, 0)
    }

    /// Refuses at once if this many more values would pass the limit.
    pub(super) fn foresee(&self, values: u128) -> OddsResult<()> {
        if self.handled.saturating_add(values) <= limits::AMOUNT_VALUES.into() {
            return Ok(());
        }
        Err(too_wide(self.entry))
    }
}

pub(super) fn too_wide(entry: &str) -> OddsError {
    let message = format!(
        "the amount of {} is too wide for exact odds, past the work limit of {} values: use \
         fewer dice or narrower ranges, or ask about a table without it",
        quoted(entry),
        grouped(limits::AMOUNT_VALUES)
    );
    OddsError::new(OddsErrorKind::WorkLimit, message)
}
