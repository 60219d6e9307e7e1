//! The limits that keep builds and loads quick. `docs/limits.md` lists them for users.

pub(crate) use loot_odds::limits::DENOMINATOR_BITS;
pub(crate) use loot_runtime::plan::{MAX_COUNTER_NAME as COUNTER_NAME, MAX_PARAMS as PARAMS};

/// Tables on one path of nesting, the outermost included.
pub const DEPTH: usize = loot_runtime::plan::MAX_DEPTH;
/// Stacks from one roll.
pub const STACKS: u32 = 4_096;
/// Properties on one stack, nested ones included.
pub const PROPERTIES: u32 = 64;
/// Dice and tries in one roll.
pub const DICE: u32 = 100_000;
/// Bytes in a generated result.
pub const RESULT_BYTES: usize = 16 * 1024;

/// Stacks and properties that one roll draws for. Only `Nothing` and caps in braces can pass it.
pub(crate) const WORK: u32 = STACKS * (1 + PROPERTIES);
pub(crate) const TABLE_ENTRIES: usize = 16_384;
/// Entries in all the tables that are compiled together.
pub const ALL_ENTRIES: usize = 250_000;
/// Entries in one invocation, since each becomes a variant or a field.
#[cfg(feature = "rust")]
pub(crate) const TYPED_ENTRIES: usize = 30_000;

/// Operands in one expression, which bounds every recursion over it.
pub const OPERANDS: usize = 128;
/// Elements in a list, which is one for each value of a `u8`.
pub(crate) const LIST: usize = 256;
/// The entries beneath `unique items`, where one counts once for each way to reach it.
pub(crate) const UNIQUE_PATHS: usize = 65_536;
/// Tokens in a Rust type, apart from the words and colons of its outer paths. syn recurses for
/// each level of a type, with large frames.
pub(crate) const TYPE_TOKENS: usize = 32;
pub(crate) const DECIMAL_PLACES: u32 = 30;
/// Decimal places of a weight beside one that depends on parameters, so that their sum fits.
pub(crate) const VARYING_PLACES: u32 = 14;
/// The sum, over all tables, of the pity counters that each reaches.
pub(crate) const REACHED_COUNTERS: usize = 10_000_000;
/// Expressions and rows that one search among arguments may look at, and that a series of them may.
pub(crate) const SEARCH_STEPS: u64 = 2_000_000;
pub(crate) const ALL_SEARCH_STEPS: u64 = 10 * SEARCH_STEPS;
pub(crate) const PLAN_BYTES: usize = 128 << 20;
/// `steady` is solved in about `40 / chance` steps for each of some 40 trial constants.
pub(crate) const STEADY_ONE_IN: u128 = 100_000;
pub(crate) const STEADY_STEPS: u64 = 200_000_000;

/// The work for one assertion, which may run unoptimised in a procedural macro.
pub(crate) const ASSERTION_STEPS: u64 = 200_000_000;

/// The message for a table past [`DEPTH`].
pub fn too_deep() -> String {
    format!("tables nest past the limit of {DEPTH} levels here: flatten some")
}
