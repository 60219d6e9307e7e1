//! Assertions that fail, or cannot be judged.

use loot_table::loot_table;

mod gems {
    loot_table::loot_table! { pub enum Gem { Ruby: 1 } }
}

const _: () = { loot_table! { Common: 60, Rare: 10 => table!<Sword: 3, Shield: 1>, assert chance(Loot, Sword) in 7%..=8%; } };
const _: () = { loot_table! { Gold(10..=50): 1, Nothing: 2, assert mean(Loot, Gold) == 30; } };
const _: () = { loot_table! { #[pity(by = 31)] Relic: 2, Coin: 98, assert chance(Loot, Relic) == 2%; } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot, Swrod) > 0%; } };
const _: () = { loot_table! { Sword: 1, assert chance(Lot, Sword) > 0%; } };
const _: () = { loot_table! { Sword: 1, assert odds(Loot, Sword) > 0%; } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot) > 0%; } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot, Sword); } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot, Sword) == 1; } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot, Sword) in 9%..=8%; } };
const _: () = { loot_table! { Sword: 1, assert chance(Loot, Sword) in 8%..9%; } };
const _: () = { loot_table! { Sword: 1, assert mean(Loot, Sword) == 5%; } };
const _: () = { loot_table! { Sword: 1, assert mean(Loot, Sword) == 1/0; } };
const _: () = { loot_table! { Sword: 1, assert mean(Loot, Sword) > -1; } };
const _: () = { loot_table! { Sword: 1, assert chance(gems::Gem, Ruby) > 0%; } };
const _: () = { loot_table! { Jewel: 1 => gems::Gem, assert chance(Loot, Ruby) > 0%; } };

fn main() {}
