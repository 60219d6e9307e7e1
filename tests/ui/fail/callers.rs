//! Mistakes that only rustc can see.

use loot_table::{LootRng, loot_table};

enum Item { Sword }
enum Biome { Jungle }

mod other {
    loot_table::loot_table! { pub enum Named { Ruby: 1 } pub enum Lucky(luck: i32) { Ruby: 1 } }
}

const _: () = { loot_table! { type Item = Item; Sword: 3, Sheild: 1 } };
const _: () = { loot_table! { type Item = Item; Gem: 1 => other::Named } };
const _: () = { loot_table! { Gem: 1 => other::Lucky } };
const _: () = { loot_table! { Gem: 1 => other::Missing } };
const _: () = { loot_table! { enum Mine(biome: Biome) { Vine: 1 if (biome is Jungel), Ore: 1 } } };

loot_table! { #[pity(by = 9)] Relic: 1, Coin: 9 }

fn main() {
    Loot::roll(&mut LootRng::new(1));
}
