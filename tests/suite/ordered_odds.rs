//! The odds of rows that are served in order: first match, and `or_better`.

use std::sync::LazyLock;

use loot_table::odds::Odds;
use loot_table::{LootRng, Tables};

use crate::support::is_plausible;

const GAME: &str = r#"{"allow": ["cut_chance", "pity_takes_from_rarer"], "tables": {
  "Gravel": {"params": ["fortune: u8", "silk: bool"], "first_of": [
    {"name": "Gravel", "if": "silk"},
    {"name": "Flint", "chance": "1/([10, 7, 4, 1][fortune])"},
    {"name": "Gravel"}]},
  "Vein": {"first_of": [
    {"name": "Gem", "chance": "1/2"},
    {"name": "Gold", "chance": "1/3", "pity": {"by": 2}},
    {"name": "Iron", "chance": "1/4"},
    {"name": "Stone"}]},
  "Seam": {"first_of": [
    {"name": "Gem", "chance": "1/2"},
    {"name": "Gold", "chance": "1/3", "pity": {"by": 2, "or_better": ["Gem"]}},
    {"name": "Stone"}]},
  "Lode": {"first_of": [
    {"name": "Gold", "chance": "1/3", "pity": {"by": 2, "reset_by": ["Iron"]}},
    {"name": "Iron", "chance": "1/2"},
    {"name": "Stone"}]},
  "Pouch": {"one_of": [
    {"name": "Pearl", "weight": 1, "pity": {"by": 3}}, {"name": "Sand", "weight": 5}]},
  "Reef": {"params": ["deep: bool"], "first_of": [
    {"name": "Kelp", "chance": "1/5"},
    {"name": "Shark", "chance": "1/10", "if": "deep", "pity": {"by": 4}},
    {"name": "Sand", "chance": "1/6"},
    {"name": "Clam", "chance": "1/3", "rolls": "1d2", "table": "Pouch"},
    {"name": "Coral", "chance": "1/4", "pity": {"steady": true}},
    {"name": "Pearl", "chance": "1/8"},
    {"name": "Kelp"}]},
  "Shore": {"first_of": [
    {"name": "Crab", "chance": "1/4"},
    {"name": "Pearl", "chance": "1/5"},
    {"name": "Clam", "chance": "1/2", "table": "Pouch"},
    {"name": "Nothing"}]},
  "Dive": {"all_of": [
    {"name": "Veins", "rolls": "1..=2", "table": "Vein"},
    {"name": "Shore", "chance": "1/2", "table": "Shore"}]},
  "Banner": {"one_of": [
    {"name": "Five", "chance": "10%"},
    {"name": "Four", "chance": "20%", "pity": {"by": 2, "or_better": ["Five"]}},
    {"name": "Three", "weight": "rest"}]},
  "Common": {"one_of": [
    {"name": "Five", "chance": "30%"},
    {"name": "Four", "chance": "20%", "pity": {"by": 2, "or_better": ["Five"]}},
    {"name": "Three", "weight": "rest"}]},
  "Tiers": {"params": ["luck: u8"], "one_of": [
    {"name": "Six", "weight": 1, "pity": {"by": 5}},
    {"name": "Five", "weight": 5},
    {"name": "Four", "weight": 2, "pity": {"by": 3, "or_better": ["Five", "Six"]}},
    {"name": "Three", "weight": "6 + luck"},
    {"name": "Two", "weight": 6}]},
  "Leftover": {"params": ["luck: u8"], "one_of": [
    {"name": "Five", "chance": "25%"},
    {"name": "Four", "chance": "20%", "pity": {"by": 3, "or_better": ["Five"]}},
    {"name": "Three", "chance": "(30 + luck)%"},
    {"name": "Two", "weight": "rest"}]}
}}"#;

static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::from_json(GAME).unwrap());

fn odds(table: &str) -> Odds<'static> {
    Odds::of(TABLES.get(table).unwrap())
}

fn chances<const N: usize>(mut odds: Odds<'_>, names: [&str; N]) -> [String; N] {
    names.map(|name| odds.rate(name).unwrap().chance.fraction().unwrap())
}

#[test]
fn a_row_needs_every_earlier_one_to_miss() {
    for (fortune, silk, expected) in
        [(1, false, ["1/7", "6/7"]), (9, false, ["1/1", "0/1"]), (9, true, ["0/1", "1/1"])]
    {
        let odds = odds("Gravel").arg("fortune", fortune).arg("silk", silk);
        assert_eq!(chances(odds, ["Flint", "Gravel"]), expected);
    }
    let written = chances(odds("Vein").without_pity(), ["Gem", "Gold", "Iron", "Stone"]);
    assert_eq!(written, ["1/2", "1/6", "1/12", "1/4"]);
}

#[test]
fn a_counter_moves_only_when_its_row_is_tried() {
    // Gold takes 5/3 tries on average, so it wins 3/5 of the half of the rolls that try it.
    let long_run = chances(odds("Vein"), ["Gem", "Gold", "Iron", "Stone"]);
    assert_eq!(long_run, ["1/2", "3/10", "1/20", "3/20"]);
    let wait = odds("Vein").wait("Gold").unwrap();
    // Two rolls try it once with a chance of 1/2, and twice with 1/4.
    assert!((wait.chance_within(2) - 5.0 / 12.0).abs() < 1e-12);
    assert_eq!(wait.worst_case(), None);
}

#[test]
fn a_listed_row_resets_a_counter_from_before_or_after_it() {
    // Only Stone leads to a guarantee, 1/3 of the time, so a quarter of the rolls have one.
    assert_eq!(chances(odds("Seam"), ["Gem", "Gold", "Stone"]), ["1/2", "1/4", "1/4"]);
    assert_eq!(chances(odds("Lode"), ["Gold", "Iron", "Stone"]), ["1/2", "1/4", "1/4"]);
}

#[test]
fn or_better_takes_only_from_the_other_rows() {
    let names = ["Five", "Four", "Three"];
    // Each Three is followed by a guarantee, so its chance p is 7/10 of 1 - p.
    assert_eq!(chances(odds("Banner"), names), ["1/10", "83/170", "7/17"]);
    // A listed row is served first even where it is the commoner.
    assert_eq!(chances(odds("Common"), names), ["3/10", "11/30", "1/3"]);
    assert_eq!(odds("Banner").wait("Four").unwrap().worst_case(), None);
}

#[test]
fn rolls_agree_with_the_long_run() {
    let tables = TABLES.iter().map(|table| (table, true));
    for (table, deep) in tables.chain([(TABLES.get("Reef").unwrap(), false)]) {
        let mut odds = Odds::of(table).arg("deep", deep).arg("luck", 3);
        odds = odds.arg("fortune", 1).arg("silk", false);
        let mut simulation = odds.simulation().unwrap();
        simulation.run(&mut LootRng::new(12), 20_000);
        for tally in simulation.tallies() {
            let (expected, hits) = (&tally.expected, tally.hits as usize);
            let chance = expected.chance.to_f64();
            assert!(is_plausible(hits, 20_000, chance), "{} gave {tally:?}", table.name());
            let alone = odds.rate(expected.name).unwrap().chance.to_f64();
            assert!((alone - chance).abs() < 1e-12, "{} in {}", expected.name, table.name());
        }
    }
}
