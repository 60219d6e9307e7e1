//! Pity that cannot work.

use loot_table::loot_table;

const _: () = { loot_table! { enum Banner { #[pity(by = 90)] Five: 1%, Three: rest } } };
const _: () = { loot_table! { #[pity] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(form = 74)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(from = 74)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(from = 74, step = 6)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 0)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9, by = 10)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9)] #[pity(by = 10)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9, from = 20, step = 1%)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(from = 9, step = 1%)] #[pity(from = 5, step = 2%)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(steady, by = 9)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(steady)] Five: 1/200000, Three: rest } };
const _: () = { loot_table! { #[pity(steady)] Five: 1, #[pity(steady)] Four: 1 } };
const _: () = { loot_table! { #[pity(reset_by = [Three])] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9, reset_by = Three)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9, reset_by = [Tree])] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(by = 9, counter = C)] Five: 1%, #[pity(by = 3, counter = C)] Four: 5%, Three: rest } };
const _: () = { loot_table! { Five: 1%, #[pity(by = 9)] Three: rest } };
const _: () = { loot_table! { pity Luck; enum Banner(luck: i32) { #[pity(steady)] Five: 1, Three: (luck) } } };
const _: () = { loot_table! { #[pity(from = 2, step = rest)] Five: 1%, Three: rest } };
const _: () = { loot_table! { #[pity(steady)] Six: 1/300000, #[pity(steady)] Five: 1/200000, Three: rest } };

fn main() {}
