//! Loading a whole game's tables at run time, beside merely parsing the same JSON.

mod games;

use std::hint::black_box;

use games::{Game, medians};
use loot_table::Tables;

fn main() {
    for (tables, entries) in [(1_500, 22_000), (15_000, 220_000)] {
        let json = Game::usual(tables, entries).json(&[]);
        let [load, parse] = medians(
            9,
            [&mut || _ = black_box(Tables::from_json(&json).unwrap()), &mut || {
                _ = black_box(serde_json::from_str::<serde_json::Value>(&json).unwrap());
            }],
        );
        println!(
            "{tables} tables, {entries} entries: loaded in {:.1} ms, {:.1}x a serde_json::Value",
            load * 1e3,
            load / parse
        );
    }
}
