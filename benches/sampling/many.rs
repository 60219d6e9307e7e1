//! 1,000 different tables of 16 entries, rolled in turn, so that none is in the nearest cache.

use std::hint::black_box;

use loot_table::{Table, Weighted, loot_table};
use rand_xoshiro::Xoshiro256PlusPlus as Xoshiro;
use seq_macro::seq;

use crate::peers::{Peer, with_peers};
use crate::race::Race;

seq!(N in 0..1000 {
    loot_table! {#(
        enum T~N {
            A: (6000 + N), B: 3000, C: 2000, D: (1500 + N), E: 1200, F: 1000, G: 850, H: 750,
            I: 650, J: 600, K: 550, L: 500, M: 450, O: 420, P: 400, Q: (1 + N),
        }
    )*}

    static ROLLS: [fn(&mut Xoshiro) -> usize; 1000] = [#(|rng| T~N::roll(rng) as usize,)*];
    static HANDLES: [Table<'static>; 1000] = [#(T~N::table(),)*];
});

fn in_turn<T>(tables: &[T]) -> impl FnMut() -> usize + use<T> {
    let (mut next, count) = (0, tables.len());
    move || {
        next = if next + 1 == count { 0 } else { next + 1 };
        next
    }
}

fn peer<'a, P: Peer + 'a>(race: Race<'a>) -> Race<'a> {
    let weights = |n: u32| {
        [
            6000 + n,
            3000,
            2000,
            1500 + n,
            1200,
            1000,
            850,
            750,
            650,
            600,
            550,
            500,
            450,
            420,
            400,
            1 + n,
        ]
    };
    let tables: Vec<_> = (0..1000).map(|n| P::build(black_box(&weights(n)))).collect();
    let mut next = in_turn(&tables);
    race.summed(P::NAME, move |rng: &mut Xoshiro| tables[next()].pick(rng))
}

pub fn race() {
    let (mut next_roll, mut next_handle) = (in_turn(&ROLLS), in_turn(&HANDLES));
    let race = Race::new("1,000 tables in turn, Xoshiro256++")
        .summed("loot_table!, by fn pointer", move |rng| black_box(&ROLLS)[next_roll()](rng))
        .summed("loot-table handle", move |rng: &mut Xoshiro| {
            let mut length = 0;
            black_box(&HANDLES)[next_handle()].roll(rng, |item, _| length = item.len()).unwrap();
            length
        });
    with_peers!(peer::<Weighted<u32>>(race), peer::<_>()).run();
}
