//! The limits on exact arithmetic. `docs/limits.md` lists them for users.

/// Bits in the common denominator of one pick. The runtime's limit leaves room for the columns.
pub const DENOMINATOR_BITS: u64 = 8_000;
/// The work for one question at run time, which may be about every item of a table.
pub const QUERY_STEPS: u64 = 2_000_000_000;
/// The values handled in working out one amount. One with long odds counts as several.
pub(crate) const AMOUNT_VALUES: u64 = 2_000_000;
/// The combinations of pity counters in one chain.
pub(crate) const PITY_STATES: usize = 250_000;
/// The ways to hold part of a collection, times the combinations of its pity counters.
#[cfg(feature = "questions")]
pub(crate) const HOLDINGS: usize = 4_000_000;
/// The rolls in a total. Rounding grows with them, and past this it could reach 1e-9.
#[cfg(feature = "questions")]
pub(crate) const TOTAL_ROLLS: u64 = 10_000_000;
/// The chains of pity that one question holds on to. Past it they are solved again when needed.
pub(crate) const CHAIN_BYTES: usize = 128 << 20;
/// What is remembered from one question to the next, unless a single question needs over half.
pub(crate) const KEPT_BYTES: usize = 32 << 20;
