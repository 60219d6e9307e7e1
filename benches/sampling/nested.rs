//! Three levels with 40 leaves: 4 tiers of 2 kinds of 5 items.

use std::hint::black_box;

use loot_table::loot_table;

use crate::peers::{Peer, with_peers};
use crate::race::{Generator, Race};

macro_rules! three_levels {
    ($($tier:ident: $weight:literal),*) => {
        loot_table! {
            pub enum Nested {$(
                $tier: $weight => table!<
                    Weapon: 3 => table!<A: 40, B: 25, C: 20, D: 10, E: 5>,
                    Armour: 2 => table!<A: 40, B: 25, C: 20, D: 10, E: 5>,
                >,
            )*}
        }
    };
}
three_levels!(Common: 60, Uncommon: 28, Rare: 10, Legendary: 2);

fn level_by_level<'a, P: Peer + 'a, G: Generator>(race: Race<'a>) -> Race<'a> {
    let tables = |count, weights: &[u32]| {
        (0..count).map(|_| P::build(black_box(weights))).collect::<Vec<_>>()
    };
    let (tiers, kinds, items) = (
        P::build(black_box(&[60, 28, 10, 2])),
        tables(4, &[3, 2]),
        tables(8, &[40, 25, 20, 10, 5]),
    );
    race.summed(P::NAME, move |rng: &mut G| {
        let tier = tiers.pick(rng);
        let kind = 2 * tier + kinds[tier].pick(rng);
        black_box((5 * kind + items[kind].pick(rng)) as u8);
        0
    })
}

pub fn races<G: Generator>(generator: &str) {
    let ours = Race::new(format!("three nested levels, {generator}")).summed(
        "loot_table!",
        |rng: &mut G| {
            black_box(Nested::roll(rng));
            0
        },
    );
    with_peers!(ours, level_by_level::<_, G>())
        .summed("bare next_u32", |rng: &mut G| black_box(rng.next_u32()) as usize)
        .run();
}
