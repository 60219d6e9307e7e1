//! Odds that would take too long to work out.

use loot_table::loot_table;

seq_macro::seq!(N in 1..200 {
    loot_table! {
        struct Shelf { Stock[12 unique] => table!<Relic: 1, #(I~N: N/100000,)*> }
        assert chance(Shelf, Relic) > 0%;
    }
});

loot_table! {
    #[pity(by = 90)] A: 1%, #[pity(by = 80)] B: 2%, #[pity(by = 70)] C: 3%, D: rest,
    assert chance(Loot, D) > 0%;
}

loot_table! {
    pity Luck;
    struct Boss {
        #[pity(steady)] A: 1/100000, #[pity(steady)] B: 1/99999, #[pity(steady)] C: 1/99998,
        #[pity(steady)] D: 1/99997, #[pity(steady)] E: 1/99996, #[pity(steady)] F: 1/99995,
        #[pity(steady)] G: 1/99994, #[pity(steady)] H: 1/99993, #[pity(steady)] I: 1/99992,
        #[pity(steady)] J: 1/99991, #[pity(steady)] K: 1/99990, #[pity(steady)] L: 1/99989,
    }
}

fn main() {}
