//! Weights and chances that are wrong by themselves.

use loot_table::loot_table;

const _: () = { loot_table! { Common: 60, Rare: -3 } };
const _: () = { loot_table! { Rare: -0.5 } };
const _: () = { loot_table! { Rare: -2%, Nothing: rest } };
const _: () = { loot_table! { Common: 60, Rare } };
const _: () = { loot_table! { Common: 60, Rare: } };
const _: () = { loot_table! { Rare: "often" } };
const _: () = { loot_table! { Rare: true } };
const _: () = { loot_table! { Rare: 18446744073709551616 } };
const _: () = { loot_table! { Rare: 1e999999999 } };
const _: () = { loot_table! { Rare: 1e-31 } };
const _: () = { loot_table! { Rare: 60u32 } };
const _: () = { loot_table! { Rare: 0x10 } };
const _: () = { loot_table! { Rare: 150%, Nothing: rest } };
const _: () = { loot_table! { Rare: 1/0, Nothing: rest } };
const _: () = { loot_table! { Rare: 0.000000000000000000000000000001/18446744073709551615, Nothing: rest } };
const _: () = { loot_table! { Common: 18446744073709551615, Rare: 1e-25 } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: (luck), Gem: 0.000000000000001 } } };
const _: () = { loot_table! { struct Dragon { Pet: 5 } } };
const _: () = { loot_table! { struct Dragon(luck: i32) { Pet: (luck), Egg: rest } } };

fn main() {}
