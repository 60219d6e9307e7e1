//! The frozen sequence and file formats. `tests/travel/run` checks the same drops on wasm32.

#[path = "../travel/src/golden.rs"]
#[allow(clippy::module_inception)]
mod golden;
#[path = "../travel/src/rolled.rs"]
mod rolled;

use loot_table::{Tables, Weighted, include_tables};

use crate::support::rolls;

#[test]
fn fixed_seeds_give_the_golden_drops() {
    let load =
        |name| Tables::load(format!("{}/travel/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    for file in [include_tables!("travel/golden.json"), &load("golden.json"), &load("golden.csv")] {
        let mut transcript = String::new();
        golden::transcript(file, &mut transcript).unwrap();
        for (ours, golden) in transcript.lines().zip(include_str!("../travel/golden.txt").lines()) {
            assert_eq!(ours, golden);
        }
        assert_eq!(
            transcript.lines().count(),
            include_str!("../travel/golden.txt").lines().count()
        );
    }
}

#[test]
fn amounts_first_match_caps_and_properties_give_the_golden_drops() {
    let mut transcript = String::new();
    rolled::transcript(&mut transcript).unwrap();
    assert!(transcript.lines().eq(include_str!("../travel/rolled.txt").lines()), "\n{transcript}");
}

#[test]
fn a_run_time_list_gives_the_golden_drops() {
    let list = Weighted::new("abcde".chars().zip([0.1, 0.0, 2.0, 1.5, 1.0])).unwrap();
    assert_eq!(
        String::from_iter(rolls(40, |rng| list.roll(rng).unwrap())),
        "ceedcaccececdcdccddeeddddcdcdecddcdceccd"
    );
}
