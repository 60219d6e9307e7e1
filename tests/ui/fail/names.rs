//! Names that clash, or make no identifier.

use loot_table::loot_table;

const _: () = { loot_table! { "Rune sword": 1, RuneSword: 1 } };
const _: () = { loot_table! { struct Dragon { "Red gem": 5%, RedGem: 5% } } };
const _: () = { loot_table! { enum Chest { Rare: 1 => table!<Sword: 1> } enum ChestRare { Bow: 1 } } };
const _: () = { loot_table! { enum Chest { Entry: 1 => table!<Sword: 1> } } };
const _: () = { loot_table! { "???": 1 } };
const _: () = { loot_table! { ALL: 1 } };
const _: () = { loot_table! { Gold: 1, Gold(5): 1 } };
const _: () = { loot_table! { Gem: 1 => table!<Ruby: 1>, Gem: 2 => table!<Opal: 1> } };
const _: () = { loot_table! { enum Chest { Gem: 1 => Gem, Gem[2]: 2 => Gem } enum Gem { Ruby: 1 } } };
const _: () = { loot_table! { #[ident(A)] Gold(1): 1, #[ident(B)] Gold(2): 1 } };
const _: () = { loot_table! { #[ident] Gold: 1 } };
const _: () = { loot_table! { #[ident(A)] #[ident(B)] Gold: 1 } };
const _: () = { loot_table! { #[item(1)] Gold: 1 } };
const _: () = { loot_table! { type Item = u8; #[item(1)] Nothing: 1 } };
const _: () = { loot_table! { struct Dragon { #[allow(unused)] Bones } } };

fn main() {}
