//! Odds that do not add up.

use loot_table::loot_table;

const _: () = { loot_table! { Common: 60%, Rare: 45% } };
const _: () = { loot_table! { Common: 100/128, Rare: 27/128 } };
const _: () = { loot_table! { Common: 33.33%, Rare: 33.33%, Epic: 33.33% } };
const _: () = { loot_table! { Common: 0, Rare: 0 } };
const _: () = { loot_table! { enum Empty {} } };
const _: () = { loot_table! { Rare: 1 => table!<> } };
const _: () = { loot_table! { Common: 1, Rare: 1, Common: 1 } };
const _: () = { loot_table! { Common: 32, Nothing: rest } };
const _: () = { loot_table! { Common: rest, Nothing: rest } };
const _: () = { loot_table! { Common: 100%, Rare: 1 } };
const _: () = { loot_table! { enum Mine(deep: bool) { Ore: 1 if deep } } };

fn main() {}
