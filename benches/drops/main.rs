//! Whole drops, with every item consumed, beside the tree of `WeightedIndex`es that a game would
//! write by hand.
//!
//! `cargo bench -p loot-benches --bench drops -- WORDS` runs the races whose title has all the words. The word
//! `quick` takes fewer rounds. Paths of JSON files race the tables in those files instead.

mod cards;
mod contest;
mod files;
mod gear;
mod peer;
#[path = "../race/mod.rs"]
#[expect(dead_code, reason = "this benchmark sums and prints in its own way")]
mod race;
mod shapes;

use loot_table::LootRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use contest::{Options, Series};

fn main() {
    let options = Options::from_command_line();
    if options.files.is_empty() {
        shapes::races(Series::<Xoshiro256PlusPlus>::new("Xoshiro256++", &options));
        gear::races(Series::<Xoshiro256PlusPlus>::new("Xoshiro256++", &options));
        cards::races(Series::<Xoshiro256PlusPlus>::new("Xoshiro256++", &options));
        shapes::races(Series::<LootRng>::new("ChaCha8", &options));
    } else {
        files::races(Series::<Xoshiro256PlusPlus>::new("Xoshiro256++", &options), &options.files);
    }
}
