//! Mangled input gives an error or working tables, and never a panic or a hang.

use loot_compiler::rust::Invocation;
use loot_table::{LootRng, PityMap, Tables};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::reference::generate::games;

const PIECES: [&str; 36] = [
    ",",
    ":",
    ";",
    "<",
    ">",
    "=>",
    "%",
    "/",
    "-",
    "..=",
    "..",
    "\"",
    "#",
    "!",
    "()",
    "[]",
    "{}",
    "\n",
    "0",
    "1e999999999",
    "18446744073709551615",
    "4096",
    "0.000000000000000000000000000001",
    "rest",
    "unique",
    "if",
    "table!<",
    "Nothing",
    "T0",
    "luck",
    "é",
    "\u{202e}",
    "null",
    "assert chance(T0, A)",
    "const",
    "pity",
];

fn mangle(text: &str, rng: &mut LootRng) -> String {
    let mut parts: Vec<_> = text.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
    for _ in 0..rng.random_range(1..4) {
        let (at, other) = (rng.random_range(0..parts.len()), rng.random_range(0..parts.len()));
        match rng.random_range(0..5) {
            0 => parts[at] = "",
            1 => parts.swap(at, other),
            2 => parts[at] = parts[other],
            _ => parts.insert(at, PIECES.choose(rng).unwrap()),
        }
    }
    parts.concat()
}

/// `read` tells whether the text was accepted, unless it never got as far as the product.
fn read_mangled(texts: impl Iterator<Item = String>, read: impl Fn(&str) -> Option<bool>) {
    let (mut rng, mut counts) = (LootRng::new(1), [0; 2]);
    for text in texts.take(crate::support::scaled(50)) {
        for _ in 0..40 {
            let mangled = mangle(&text, &mut rng);
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&mangled)));
            if let Some(accepted) = outcome.unwrap_or_else(|_| panic!("{mangled}")) {
                counts[usize::from(accepted)] += 1;
            }
        }
    }
    assert!(counts[0] > 1_000 && counts[1] > 20, "refused and accepted: {counts:?}");
}

fn exercise(loaded: Result<Tables, loot_table::LoadError>) -> Option<bool> {
    for table in loaded.iter().flat_map(Tables::iter) {
        let mut pity = PityMap::new();
        let mut roll = table.arg("luck", 2).arg("deep", true).arg("biome", "Swamp").pity(&mut pity);
        _ = roll.roll(&mut LootRng::new(0), |_, quantity| assert_ne!(quantity, 0));
    }
    Some(loaded.inspect_err(|error| assert!(!error.problems().is_empty())).is_ok())
}

#[test]
fn the_grammar() {
    read_mangled(games(1, true).map(|game| game.inline()), |text| {
        let compiled = Invocation::compile(text.parse().ok()?, "".as_ref());
        assert!(compiled.emitted.is_some() || !compiled.diagnostics.is_empty());
        Some(compiled.diagnostics.is_empty())
    });
}

#[test]
fn the_json_reader() {
    read_mangled(games(2, true).map(|game| game.json()), |text| exercise(Tables::from_json(text)));
}

#[test]
fn the_loot_reader() {
    read_mangled(games(4, true).map(|game| game.loot()), |text| {
        exercise(Tables::builder().text("a.loot", text).build())
    });
}

#[test]
fn the_sheet_reader() {
    read_mangled(games(3, true).filter_map(|game| game.sheet()), |text| {
        exercise(Tables::from_csv(text))
    });
}
