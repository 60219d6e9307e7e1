use std::fmt;

use loot_runtime::handle::RollError;

use crate::numbers::text::grouped;

/// Why odds could not be given: an unfit argument, an unknown target, or the work limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OddsError(pub(super) String);

impl fmt::Display for OddsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for OddsError {}

impl From<RollError> for OddsError {
    fn from(error: RollError) -> Self {
        Self(error.to_string())
    }
}

pub(super) type OddsResult<T> = Result<T, OddsError>;

/// Counts work in steps, about one product of two 64-bit words each, rather than in time, so
/// that a table passes or fails alike on every machine.
#[derive(Debug)]
pub(super) struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    /// What any operation on big numbers, or on a map, costs besides its arithmetic.
    pub(super) const OVERHEAD: u64 = 40;

    pub(super) fn new(limit: u64) -> Self {
        Self { limit, spent: 0 }
    }

    pub(super) fn spend(&mut self, steps: u64) -> OddsResult<()> {
        self.spent = self.spent.saturating_add(steps);
        if self.spent <= self.limit {
            return Ok(());
        }
        Err(OddsError(format!(
            "these odds pass the work limit of {} steps: ask about a smaller sub-table, or use \
             fewer `unique` picks or fewer pity counters that depend on each other",
            grouped(self.limit)
        )))
    }

    /// Pays for `count` products of numbers with these many bits.
    pub(super) fn products(
        &mut self,
        count: usize,
        left_bits: u64,
        right_bits: u64,
    ) -> OddsResult<()> {
        let each = Self::OVERHEAD + (left_bits / 64 + 1) * (right_bits / 64 + 1);
        self.spend(each.saturating_mul(count as u64))
    }
}
