//! Slips of punctuation.

use loot_table::loot_table;

const _: () = { loot_table! { Common 60, Rare: 10 } };
const _: () = { loot_table! { Common: 60 Rare: 10 } };
const _: () = { loot_table! { Common = 60 } };
const _: () = { loot_table! { Common => 60 } };
const _: () = { loot_table! { Rune sword: 3 } };
const _: () = { loot_table! { enum Chest { Common: 60; Rare: 10 } } };
const _: () = { loot_table! { Rare: 10 => table!<Sword: 3, Shield: 1, Nothing: 5 } };
const _: () = { loot_table! { Rare: 10 => table!<Sword: 3>>, Nothing: 5 } };
const _: () = { loot_table! { Rare: 10 => table!{ Sword: 3 } } };
const _: () = { loot_table! { Rare: 10 => table<Sword: 3> } };
const _: () = { loot_table! { Rare: 10 table!<Sword: 3> } };
const _: () = { loot_table! { Rare: 10 => vec![1] } };
const _: () = { loot_table! { Rare: 10 @ } };
const _: () = { loot_table! { 60: Common } };
const _: () = { loot_table! { "": 1 } };
const _: () = { loot_table! { Rare: 5 + 5 } };
const _: () = { loot_table! { enum Mine(deep: bool) { Ore: 1, Gem: 1 => table!<Ruby: 1> if deep } } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: 1, Gem: 1 if luck > 2 } } };
const _: () = { loot_table! { enum Mine(deep: bool) { Ore: 1, Gem: 5if deep } } };
const _: () = { loot_table! { Gems: 1 => table!<Ruby: 1>[3] } };

fn main() {}
