//! One pick from one table.

use std::hint::black_box;

use loot_table::loot_table;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Xoshiro;
use seq_macro::seq;

use crate::peers::{Peer, flat_peer, with_peers};
use crate::race::{BATCH, Generator, Race};

loot_table! {
    pub enum Four { Common: 60, Uncommon: 28, Rare: 10, Legendary: 2 }
    pub enum Lopsided { Common: 9_900, Uncommon: 70, Rare: 25, Legendary: 5 }
}
const FOUR: [u32; 4] = [60, 28, 10, 2];
const LOPSIDED: [u32; 4] = [9_900, 70, 25, 5];

#[inline(always)]
fn match_four(rng: &mut impl Rng) -> Four {
    match rng.random_range(0..100u32) {
        0..60 => Four::Common,
        60..88 => Four::Uncommon,
        88..98 => Four::Rare,
        _ => Four::Legendary,
    }
}

#[inline(always)]
fn match_lopsided(rng: &mut impl Rng) -> Lopsided {
    match rng.random_range(0..10_000u32) {
        0..9_900 => Lopsided::Common,
        9_900..9_970 => Lopsided::Uncommon,
        9_970..9_995 => Lopsided::Rare,
        _ => Lopsided::Legendary,
    }
}

/// Entry `n`, from 0, weighs `100_000 / (n + 1)`.
pub fn skewed(entries: u32) -> Vec<u32> {
    (1..=entries).map(|rank| 100_000 / rank).collect()
}

const fn skewed_total(entries: u32) -> u32 {
    let (mut total, mut rank) = (0, 1);
    while rank <= entries {
        total += 100_000 / rank;
        rank += 1;
    }
    total
}

macro_rules! skewed_table {
    ($table:ident, $by_match:ident, $entries:literal) => {
        seq!(N in 0..$entries {
            loot_table! { pub enum $table { #(E~N: (div(100_000, N + 1)),)* } }

            #[inline(always)]
            fn $by_match(rng: &mut impl Rng) -> usize {
                #(const FROM~N: u32 = skewed_total(N); const TO~N: u32 = skewed_total(N + 1) - 1;)*
                match rng.random_range(0..const { skewed_total($entries) }) {
                    #(FROM~N..=TO~N => N,)*
                    _ => 0,
                }
            }
        });
    };
}
skewed_table!(Skewed16, match_16, 16);
skewed_table!(Skewed128, match_128, 128);
skewed_table!(Skewed1024, match_1024, 1024);

fn race<G: Generator>(
    title: String,
    weights: &[u32],
    ours: impl FnMut(&mut G) -> usize,
    by_match: impl FnMut(&mut G) -> usize,
) {
    with_peers!(Race::new(title).summed("loot_table!", ours), flat_peer::<_, G>(weights))
        .summed("hand-written match", by_match)
        .summed("bare next_u32", |rng: &mut G| rng.next_u32() as usize)
        .run();
}

pub fn races<G: Generator>(generator: &str) {
    let title = |entries: &str| format!("{entries} entries, {generator}");
    race::<G>(title("4"), &FOUR, |rng| Four::roll(rng) as usize, |rng| match_four(rng) as usize);
    race::<G>(title("16"), &skewed(16), |rng| Skewed16::roll(rng) as usize, |rng| match_16(rng));
    race::<G>(
        title("128"),
        &skewed(128),
        |rng| Skewed128::roll(rng) as usize,
        |rng| match_128(rng),
    );
    race::<G>(
        title("1,024"),
        &skewed(1024),
        |rng| Skewed1024::roll(rng) as usize,
        |rng| match_1024(rng),
    );
}

/// A layout that is fast in one loop can compile to a branch in another.
pub fn calling_loops() {
    fn stored<T: Copy>(blank: T, mut fill: impl FnMut(&mut Xoshiro, &mut [T])) -> impl FnMut(u64) {
        let mut slots = vec![blank; BATCH];
        move |seed| fill(&mut Xoshiro::seed_from_u64(seed), black_box(&mut slots))
    }
    Race::new("16 entries stored in a slice, Xoshiro256++")
        .batch(
            "loop of rolls",
            stored(Skewed16::E0, |rng, slots| slots.fill_with(|| Skewed16::roll(rng))),
        )
        .batch("fill", stored(Skewed16::E0, Skewed16::fill))
        .batch("bare next_u32", stored(0, |rng, slots| slots.fill_with(|| rng.next_u32() as u8)))
        .run();

    fn tallied(mut roll: impl FnMut(&mut Xoshiro) -> usize) -> impl FnMut(u64) {
        move |seed| {
            let (mut rng, mut tally) = (Xoshiro::seed_from_u64(seed), [0u32; 16]);
            (0..BATCH).for_each(|_| tally[roll(&mut rng)] += 1);
            black_box(tally);
        }
    }
    let peer = rand::distr::weighted::WeightedIndex::<u32>::build(&skewed(16));
    Race::new("16 entries tallied, Xoshiro256++")
        .batch("loot_table!", tallied(|rng| Skewed16::roll(rng) as usize))
        .batch("WeightedIndex", tallied(|rng| peer.pick(rng)))
        .batch("bare next_u32", tallied(|rng| (rng.next_u32() >> 28) as usize))
        .run();

    let ours = black_box::<fn(&mut Xoshiro) -> usize>(|rng| Skewed16::roll(rng) as usize);
    let by_peer = |rng: &mut Xoshiro| peer.pick(rng);
    let bare = black_box::<fn(&mut Xoshiro) -> usize>(|rng| rng.next_u32() as usize);
    Race::new("16 entries behind a call, Xoshiro256++")
        .summed("loot_table!", ours)
        .summed("WeightedIndex", black_box::<&dyn Fn(&mut Xoshiro) -> usize>(&by_peer))
        .summed("bare next_u32", bare)
        .run();
}

/// Four different calls, which the optimiser cannot merge into a lookup.
#[inline(always)]
fn branch_on(index: usize) -> usize {
    #[inline(never)]
    fn react<const TIER: usize>() -> usize {
        black_box(TIER)
    }
    match index {
        0 => react::<0>(),
        1 => react::<1>(),
        2 => react::<2>(),
        _ => react::<3>(),
    }
}

/// Where a branch is cheap or is paid for anyway.
pub fn hard_cases() {
    race::<Xoshiro>(
        "99% on one entry, Xoshiro256++".into(),
        &LOPSIDED,
        |rng| Lopsided::roll(rng) as usize,
        |rng| match_lopsided(rng) as usize,
    );

    fn branching<'a, P: Peer + 'a>(race: Race<'a>) -> Race<'a> {
        let table = P::build(black_box(&FOUR));
        race.summed(P::NAME, move |rng: &mut Xoshiro| branch_on(table.pick(rng)))
    }
    let ours = Race::new("4 entries and a caller that branches at once, Xoshiro256++")
        .summed("loot_table!", |rng: &mut Xoshiro| branch_on(Four::roll(rng) as usize));
    with_peers!(ours, branching::<_>())
        .summed("hand-written match", |rng: &mut Xoshiro| branch_on(match_four(rng) as usize))
        .run();
}
