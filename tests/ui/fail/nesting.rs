//! Tables that roll other tables wrongly.

use loot_table::loot_table;

mod gems {
    loot_table::loot_table! { pub enum Gem { Ruby: 1 } pub enum Lucky(luck: i32) { Ruby: 1 } }
}

const _: () = { loot_table! { enum Chest { Jewel: 0 => Gme, Coin: 1 } enum Gem { Ruby: 1 } } };
const _: () = { loot_table! { Jewel: 1 => Elsewhere } };
const _: () = { loot_table! { enum Chest { Bag: 1 => Bag } enum Bag { Box: 1 => Chest, Coin: 1 } } };
const _: () = { loot_table! { Nothing: 1 => table!<Ruby: 1> } };
const _: () = { loot_table! { Gems(3): 1 => table!<Ruby: 1>, Gems: 2 => table!<Opal: 1> } };
const _: () = { loot_table! { Gold[3]: 1 } };
const _: () = { loot_table! { Nothing(2): 1 } };
const _: () = { loot_table! { Gold(5..=3): 1 } };
const _: () = { loot_table! { Gold(1..5): 1 } };
const _: () = { loot_table! { Gold(1..): 1 } };
const _: () = { loot_table! { Gold(1-3): 1 } };
const _: () = { loot_table! { Gold(1.5): 1 } };
const _: () = { loot_table! { Gold(4294967296): 1 } };
const _: () = { loot_table! { Gems[3unique]: 1 => table!<Ruby: 1> } };
const _: () = { loot_table! { Gems[unique 3]: 1 => table!<Ruby: 1> } };
const _: () = { loot_table! { Gems[5 unique]: 1 => table!<Ruby: 1, Opal: 1, Jade: 1> } };
const _: () = { loot_table! { Gems[1 unique]: 1 => all!<Ruby> } };
const _: () = { loot_table! { Gems[1 unique]: 1 => table!<#[pity(by = 2)] Ruby: 1, Opal: 1> } };
const _: () = { loot_table! { Gems[1 unique]: 1 => gems::Gem } };
const _: () = { loot_table! { enum Mine(luck: i32) { Gems[luck]: 1 => gems::Gem } } };
const _: () = { loot_table! { Gems: 1 => gems::Lucky(Deep) } };

fn main() {}
