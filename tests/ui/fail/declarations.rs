//! Slips outside a table.

use loot_table::loot_table;

const OUTSIDE: u32 = 60;
enum Item { Sword }

const _: () = { loot_table! { table Chest { Common: 1 } } };
const _: () = { loot_table! { strcut Dragon { Bones } } };
const _: () = { loot_table! { enum Chest; } };
const _: () = { loot_table! { fn chest() {} enum Chest { Common: 1 } } };
const _: () = { loot_table! { enum Chest { Common: 1 } enum Chest { Rare: 1 } } };
const _: () = { loot_table! { const BASE: u32 = 60; Common: BASE } };
const _: () = { loot_table! { const BASE = 60 enum Chest { Common: BASE } } };
const _: () = { loot_table! { const A = 1; const A = 2; Common: A } };
const _: () = { loot_table! { const A = B; const B = A; Common: A } };
const _: () = { loot_table! { const rest = 1; Common: 1 } };
const _: () = { loot_table! { const PET = 1%; Common: (PET + 1) } };
const _: () = { loot_table! { Common: OUTSIDE } };
const _: () = { loot_table! { Common: crate::OUTSIDE } };
const _: () = { loot_table! { const BASE = 60; Common: BAES } };
const _: () = { loot_table! { type Loot = u8; enum Chest { Common: 1 } } };
const _: () = { loot_table! { type Item = Item; type Item = Item; Sword: 1 } };
const _: () = { loot_table! { pity Luck; pity Fate; Common: 1 } };
const _: () = { loot_table! { include assets; Common: 1 } };
const _: () = { loot_table! { #![allow(unused)] Common: 1 } };
const _: () = { loot_table! { #[pity(by = 2)] enum Chest { Common: 1 } } };
const _: () = { loot_table! { #[cfg(feature = "gems")] Gem: 1, Coin: 1 } };

fn main() {}
