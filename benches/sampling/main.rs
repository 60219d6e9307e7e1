//! Rolls beside their peers. `cargo bench -p loot-benches --bench sampling -- WORD` runs the races whose title has that word.

mod flat;
mod many;
mod nested;
mod peers;
mod play;
#[path = "../race/mod.rs"]
mod race;

use loot_table::LootRng;
use rand_xoshiro::Xoshiro256PlusPlus;

fn main() {
    flat::races::<Xoshiro256PlusPlus>("Xoshiro256++");
    nested::races::<Xoshiro256PlusPlus>("Xoshiro256++");
    flat::races::<LootRng>("ChaCha8");
    nested::races::<LootRng>("ChaCha8");
    flat::calling_loops();
    flat::hard_cases();
    many::race();
    play::races();
}
