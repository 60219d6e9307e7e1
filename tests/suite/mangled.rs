//! Mangled input gives an error or working tables, and never a panic or a hang.

use std::cell::Cell;

use loot_compiler::rust::Invocation;
use loot_table::{LoadError, LootRng, PityMap, RollErrorKind, Table, Tables};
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

/// Whether the table rolled. It may refuse only if the mangling renamed or changed a parameter.
fn rolls(table: Table) -> bool {
    let (mut pity, mut stacks) = (PityMap::new(), Vec::new());
    let mut roll = table.arg("luck", 2).arg("deep", true).arg("biome", "Swamp").pity(&mut pity);
    let Err(error) = roll.roll_into(&mut LootRng::new(0), &mut stacks) else {
        assert!(stacks.iter().all(|&(_, quantity)| quantity > 0), "{stacks:?}");
        return true;
    };
    let is_given = matches!(error.name(), Some("luck" | "deep" | "biome"));
    let expected =
        if is_given { RollErrorKind::UnfitArgument } else { RollErrorKind::MissingArgument };
    assert_eq!((error.kind(), stacks), (expected, Vec::new()), "{error}");
    false
}

fn load_and_roll(
    texts: impl Iterator<Item = String>,
    load: impl Fn(&str) -> Result<Tables, LoadError>,
) {
    let (rolled, refused) = (Cell::new(0), Cell::new(0));
    read_mangled(texts, |text| {
        let loaded = load(text).inspect_err(|error| assert!(!error.problems().is_empty()));
        for table in loaded.iter().flat_map(Tables::iter) {
            let count = if rolls(table) { &rolled } else { &refused };
            count.set(count.get() + 1);
        }
        Some(loaded.is_ok())
    });
    let (rolled, refused) = (rolled.get(), refused.get());
    assert!(rolled > 20 && refused * 10 < rolled, "{rolled} rolled and {refused} refused");
}

#[test]
fn the_grammar() {
    read_mangled(games(1, true).map(|game| game.inline()), |text| {
        let compiled = Invocation::compile(text.parse().ok()?);
        assert!(compiled.emitted.is_some() || !compiled.diagnostics.is_empty());
        Some(compiled.diagnostics.is_empty())
    });
}

#[test]
fn the_json_reader() {
    load_and_roll(games(2, true).map(|game| game.json()), |text| Tables::from_json(text));
}

#[test]
fn the_loot_reader() {
    load_and_roll(games(4, true).map(|game| game.loot()), |text| {
        Tables::builder().text("a.loot", text).build()
    });
}

#[test]
fn the_sheet_reader() {
    load_and_roll(games(3, true).filter_map(|game| game.sheet()), |text| Tables::from_csv(text));
}
