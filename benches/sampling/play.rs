//! Whole drops, and tables that respond to play, beside what a game would write by hand.

use std::hint::black_box;

use loot_table::{Weighted, loot_table};
use rand::RngExt;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand_distr::weighted::{WeightedAliasIndex, WeightedTreeIndex};
use rand_xoshiro::Xoshiro256PlusPlus as Xoshiro;
use seq_macro::seq;

use crate::flat::{Skewed16, Skewed16Entry, skewed};
use crate::peers::{LinearWalk, Peer, flat_peer};
use crate::race::Race;

// The weights and quantities of Minecraft's dungeon chest.
loot_table! {
    struct Dungeon {
        Treasure[1..=3] => table!<A: 20, B: 15, C: 2, D: 2, E: 15, F: 15, G: 20, H: 10, I: 15, J: 5, K: 10>,
        Supplies[1..=4] => table!<
            L(1..=4): 10, M(1..=4): 5, N: 20, O(1..=4): 20, P: 10, Q(1..=4): 15, R(1..=4): 15,
            S(2..=4): 10, T(2..=4): 10, U(2..=4): 10,
        >,
        Scraps[3] => table!<V(1..=8): 10, W(1..=8): 10, X(1..=8): 10, Y(1..=8): 10>,
    }
}

struct Pool {
    rolls: (u32, u32),
    table: WeightedIndex<u32>,
    entries: Vec<(&'static str, (u32, u32))>,
}

fn pools() -> [Pool; 3] {
    let pool = |rolls, weights: &[u32], quantities: &[(u32, u32)]| Pool {
        rolls,
        table: WeightedIndex::new(weights).unwrap(),
        entries: quantities.iter().map(|&quantity| ("item", quantity)).collect(),
    };
    let supplies = [(1, 4), (1, 4), (1, 1), (1, 4), (1, 1), (1, 4), (1, 4), (2, 4), (2, 4), (2, 4)];
    black_box([
        pool((1, 3), &[20, 15, 2, 2, 15, 15, 20, 10, 15, 5, 10], &[(1, 1); 11]),
        pool((1, 4), &[10, 5, 20, 20, 10, 15, 15, 10, 10, 10], &supplies),
        pool((3, 3), &[10; 4], &[(1, 8); 4]),
    ])
}

fn open(pools: &[Pool; 3], rng: &mut Xoshiro, drops: &mut Vec<(&'static str, u32)>) {
    let between = |rng: &mut Xoshiro, (low, high)| {
        if low == high { low } else { rng.random_range(low..=high) }
    };
    drops.clear();
    for pool in pools {
        for _ in 0..between(rng, pool.rolls) {
            let (item, quantity) = pool.entries[pool.table.sample(rng)];
            drops.push((item, between(rng, quantity)));
        }
    }
}

fn chest() {
    let worth = |(item, quantity): (&str, u32)| item.len() + quantity as usize;
    let (pools, mut drops) = (pools(), Vec::new());
    Race::new("three-pool chest, Xoshiro256++")
        .summed("loot_table!", |rng: &mut Xoshiro| black_box(&Dungeon::roll(rng)).scraps.len())
        .summed("WeightedIndex, reused Vec", |rng| {
            open(&pools, rng, &mut drops);
            black_box(&drops).len()
        })
        .run();
    Race::new("three-pool chest and a pass over its items, Xoshiro256++")
        .summed("loot_table!", |rng: &mut Xoshiro| Dungeon::roll(rng).items().map(worth).sum())
        .summed("WeightedIndex, reused Vec", |rng| {
            open(&pools, rng, &mut drops);
            drops.iter().copied().map(worth).sum()
        })
        .run();
}

seq!(N in 0..16 {
    loot_table! {
        enum Lucky(luck: i32) { #(E~N: (div(1000, N + 1) + (N - 4) * luck),)* Never: rest }
    }
    fn lucky_weights(luck: i32) -> [u32; 16] {
        let weight = |n: i32| (1000 / (n + 1) + (n - 4) * luck).max(0) as u32;
        [#(weight(N),)*]
    }
});

// As in Minecraft's fishing, luck moves three weights.
seq!(N in 3..16 {
    loot_table! {
        enum Angling(luck: i32) {
            Junk: (1000 - 20 * luck), Treasure: (50 + 20 * luck), Fish: (850 - luck), #(E~N: (div(1000, N)),)*
        }
    }

    fn angling_weights(luck: i32) -> [u32; 16] {
        [1000 - 20 * luck, 50 + 20 * luck, 850 - luck, #(1000 / N,)*].map(|weight| weight.max(0) as u32)
    }
});

seq!(N in 1..16 {
    loot_table! {
        pity Luck;
        enum Pitied { #(E~N: (div(100_000, N)),)* #[pity(from = 74, step = 6%, by = 90)] Rarest: 0.6% }
    }
});

fn changing<const N: usize>(
    title: &str,
    ours: impl Fn(&mut Xoshiro, i32) -> usize,
    weights: impl Fn(i32) -> [u32; N],
) {
    let lucks = || {
        let mut luck = 0;
        move || {
            luck = (luck + 7) % 32;
            black_box(luck)
        }
    };
    let (mut our_luck, mut their_luck) = (lucks(), lucks());
    Race::new(format!("{title} with a parameter on every roll, Xoshiro256++"))
        .summed("loot_table!", |rng: &mut Xoshiro| ours(rng, our_luck()))
        .summed("new WeightedIndex", |rng: &mut Xoshiro| {
            WeightedIndex::new(weights(their_luck())).unwrap().sample(rng)
        })
        .run();
}

/// The job that `WeightedTreeIndex` is made for.
fn one_weight_is_set() {
    let (mut ours, mut peer) = (Skewed16::weights(), WeightedTreeIndex::new(skewed(16)).unwrap());
    let change = |rng: &mut Xoshiro| (rng.random_range(0..16), rng.random_range(1..100_000u32));
    Race::new("one of 16 weights is set before every roll, Xoshiro256++")
        .summed("loot-table Weights", |rng: &mut Xoshiro| {
            let (entry, weight) = change(rng);
            ours.set(Skewed16Entry::ALL[entry], weight).unwrap();
            ours.roll(rng).unwrap() as usize
        })
        .summed("WeightedTreeIndex", |rng: &mut Xoshiro| {
            let (entry, weight) = change(rng);
            peer.update(entry, weight).unwrap();
            peer.sample(rng)
        })
        .run();
}

pub fn races() {
    chest();
    one_weight_is_set();
    changing("all 16 weights change", |rng, luck| Lucky::roll(rng, luck) as usize, lucky_weights);
    changing(
        "3 of 16 weights change",
        |rng, luck| Angling::roll(rng, luck) as usize,
        angling_weights,
    );

    let (mut luck, mut misses, walk) =
        (Luck::default(), 0u32, LinearWalk::build(black_box(&skewed(15))));
    Race::new("16 entries with pity, Xoshiro256++")
        .summed("loot_table!", |rng: &mut Xoshiro| Pitied::roll(rng, &mut luck) as usize)
        .summed("counter and linear walk", |rng: &mut Xoshiro| {
            misses += 1;
            if misses >= 90 || rng.random_range(0..1000) < 6 + 60 * misses.saturating_sub(73) {
                misses = 0;
                return 15;
            }
            walk.pick(rng)
        })
        .run();

    let race = flat_peer::<Weighted<u32>, Xoshiro>(
        Race::new("a run-time list of 16, Xoshiro256++"),
        &skewed(16),
    );
    flat_peer::<WeightedAliasIndex<u32>, Xoshiro>(race, &skewed(16)).run();

    let table = black_box(Skewed16::table());
    let (peer, names) = (WeightedIndex::build(black_box(&skewed(16))), black_box(vec!["item"; 16]));
    Race::new("a handle to 16 entries, Xoshiro256++")
        .summed("loot-table handle", |rng: &mut Xoshiro| {
            let mut length = 0;
            table.roll(rng, |item, _| length = item.len()).unwrap();
            length
        })
        .summed("WeightedIndex", |rng: &mut Xoshiro| names[peer.pick(rng)].len())
        .run();
}
