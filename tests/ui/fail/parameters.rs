//! Parameters and expressions.

use loot_table::loot_table;

enum Biome { Jungle }

const _: () = { loot_table! { enum Mine(luck: f32, depth: u64, name: String) { Ore: 1 } } };
const _: () = { loot_table! { enum Mine(luck) { Ore: 1 } } };
const _: () = { loot_table! { enum Mine(luck: i32, luck: i32, rest: i32) { Ore: 1 } } };
const _: () = { loot_table! { const luck = 1; enum Mine(luck: i32) { Ore: 1 } } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: (lcuk), Gem: (depth), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(rate: i32) { Ore: (rate / 100), Gem: (rate % 2), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: div(10, 1.5), Gem: (abs(luck)), Coal: (min(luck)), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: 1 if luck, Gem: 1 if (0 < luck < 5), Coal: 1 if (luck is Jungle), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(biome: Biome) { Ore: 1 if (biome == Jungle), Gem: 1 if (biome is Biome::Jungle), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(biome: Biome) { Ore: 1 if biome, Gem: (biome), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(luck: i32) { Ore: (9223372036854775807 * 2), Gem: (luck + 9223372036854775808), Stone: 1 } } };
const _: () = { loot_table! { enum Mine(luck: u8) { Ore: 1 } enum Cave { Deep: 1 => Mine, Wide: 1 => Mine(300), Far: 1 => Pit(1) } enum Pit { Mud: 1 } } };
const _: () = { loot_table! { enum Mine(biome: Biome) { Ore: 1 } enum Cave(luck: i32) { Deep: 1 => Mine(luck) } } };
const _: () = { loot_table! { enum Mine(luck: &i32) { Ore: 1 } } };

fn main() {}
