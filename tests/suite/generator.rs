//! `LootRng` against rand_chacha, an independent ChaCha8.

use loot_runtime::save::checksum;
use loot_table::LootRng;
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

fn seeds() -> impl Iterator<Item = [u8; 32]> {
    let mut source = ChaCha8Rng::seed_from_u64(1);
    [[0; 32], [255; 32]].into_iter().chain((0..6).map(move |_| source.random()))
}

/// The save of a generator that is where `reference` is.
fn save_of(reference: &ChaCha8Rng) -> Value {
    let (seed, position) = (reference.get_seed(), reference.get_word_pos() as u64);
    let check = checksum(seed.into_iter().chain(position.to_le_bytes()));
    json!({ "version": 1, "seed": seed, "position": position, "check": check })
}

/// Makes the same random mix of draws from both, and compares their saves after each.
#[track_caller]
fn assert_same(ours: &mut LootRng, reference: &mut ChaCha8Rng, draws: usize) {
    let mut choices = fastrand::Rng::with_seed(reference.clone().next_u64());
    for _ in 0..draws {
        match choices.u8(..8) {
            0..3 => assert_eq!(ours.next_u32(), reference.next_u32()),
            3..6 => assert_eq!(ours.next_u64(), reference.next_u64()),
            kind => {
                let length = choices.usize(..if kind == 6 { 10 } else { 600 });
                let (mut found, mut expected) = (vec![0; length], vec![0; length]);
                ours.fill_bytes(&mut found);
                reference.fill_bytes(&mut expected);
                assert_eq!(found, expected);
            }
        }
        assert_eq!(serde_json::to_value(&*ours).unwrap(), save_of(reference));
    }
}

#[test]
fn any_mix_of_draws_gives_the_same_words() {
    for seed in seeds() {
        assert_same(&mut LootRng::from_seed(seed), &mut ChaCha8Rng::from_seed(seed), 200);
    }
}

#[test]
fn a_save_resumes_on_either_side_of_every_border() {
    // A block has 16 words, four blocks are made at once, and their counter has two 32-bit halves.
    let borders: [u64; 7] = [16, 64, 128, 1 << 32, (1 << 36) - 32, 1 << 36, 1 << 63];
    let positions = borders.into_iter().flat_map(|border| border - 3..border + 3);
    for (position, seed) in positions.chain([0, 1]).zip(Vec::from_iter(seeds()).iter().cycle()) {
        let mut reference = ChaCha8Rng::from_seed(*seed);
        reference.set_word_pos(position.into());
        let mut ours = serde_json::from_value(save_of(&reference)).unwrap();
        assert_same(&mut ours, &mut reference, 20);
    }
}

#[test]
fn a_clone_is_equal_and_goes_on_alone() {
    let (mut ours, mut reference) = (LootRng::from_seed([7; 32]), ChaCha8Rng::from_seed([7; 32]));
    for _ in 0..130 {
        let mut clone = ours.clone();
        assert_eq!(clone, ours);
        assert_same(&mut clone, &mut reference.clone(), 3);
        assert_eq!(ours.next_u32(), reference.next_u32());
    }
    assert_ne!(ours, LootRng::from_seed([7; 32]));
}

/// By the recipe in docs/determinism.md.
fn substream(mut key: [u8; 32], label: &str, id: u64) -> ChaCha8Rng {
    let mut padded = label.as_bytes().to_vec();
    padded.resize(label.len().next_multiple_of(8), 0);
    let words = padded.chunks(8).map(|bytes| u64::from_le_bytes(bytes.try_into().unwrap()));
    for stream in [label.len() as u64].into_iter().chain(words).chain([id]) {
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_stream(stream);
        source.set_word_pos(1 << 67);
        source.fill_bytes(&mut key);
    }
    ChaCha8Rng::from_seed(key)
}

#[test]
fn substreams_come_from_the_same_streams() {
    for seed in seeds() {
        let mut parent = LootRng::from_seed(seed);
        for label in ["", "urn", "8 bytes!", "a chest in the crypt, déjà vu"] {
            for id in [0, 1, u32::MAX.into(), 1 << 32, u64::MAX] {
                assert_same(&mut parent.substream(label, id), &mut substream(seed, label, id), 3);
                parent.next_u32();
            }
        }
    }
}
