//! The limits on data files. `docs/limits.md` lists them for users.

pub(crate) use loot_compiler::limits::{ALL_ENTRIES, DEPTH, OPERANDS, too_deep};

/// Bytes in a data file.
pub const FILE_BYTES: usize = 32 << 20;
/// Operands, arguments and settings in one file, which bounds the memory that reading it takes.
pub(crate) const FILE_VALUES: usize = 1_000_000;
/// Open lists and objects: two for each table, and room for the file's own and for an entry's pity.
pub(crate) const JSON_LEVELS: usize = 2 * DEPTH + 8;
/// Words and signs in a `.loot` file, which are all held at once.
pub(crate) const FILE_TOKENS: usize = 4_000_000;
pub(crate) const NAME_BYTES: usize = 1_024;
/// Tabs in a workbook.
#[cfg(feature = "workbooks")]
pub(crate) const TABS: usize = 2_000;
/// Filled or merged cells in the tabs of a workbook that are read.
#[cfg(feature = "workbooks")]
pub(crate) const CELLS: usize = 1_000_000;
/// The sum, over those tabs, of the last filled row times the last filled column.
#[cfg(feature = "workbooks")]
pub(crate) const GRID_AREA: usize = 20_000_000;
