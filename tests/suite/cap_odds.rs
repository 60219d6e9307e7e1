//! Odds under caps, and of conditions on properties.

use loot_table::odds::{Odds, OddsErrorKind, Rate};
use loot_table::{LootRng, Tables};

fn load(tables: &str) -> Tables {
    Tables::from_json(format!(r#"{{ "tables": {{ {tables} }} }}"#)).unwrap()
}

fn fractions(rate: Rate) -> [String; 3] {
    [rate.chance, rate.mean_quantity, rate.mean_stacks].map(|figure| figure.fraction().unwrap())
}

fn chance(odds: &mut Odds<'_>, target: &str) -> String {
    odds.rate(target).unwrap().chance.fraction().unwrap()
}

const GEAR: &str = r#"
    "Gear": { "one_of": [
        { "name": "Long Sword", "weight": 1, "with": [
            { "name": "Damage", "quantity": "2d4" },
            { "name": "Affixes", "rolls": "0..=2 unique", "table": "Affix" },
            { "name": "Gem", "chance": "50%", "with": [{ "name": "Flawless", "chance": "1/5" }] }] },
        { "name": "Junk", "weight": 1, "one_of": [{ "name": "Stick", "weight": 1 }] }] },
    "Affix": { "one_of": [{ "name": "Flaming", "weight": 1 }, { "name": "Keen", "weight": 3 }] }"#;

#[test]
fn seven_picks_that_stop_at_six_drops() {
    let tables = load(
        r#""Boss": { "cap": 6, "all_of": [{ "name": "Picks", "rolls": 7, "one_of": [
            { "name": "Gold", "weight": 11 }, { "name": "Other", "weight": 37 },
            { "name": "Nothing", "weight": 19 }] }] }"#,
    );
    let mut odds = Odds::of(tables.get("Boss").unwrap());
    let [chance, mean, _] = fractions(odds.rate("Gold").unwrap());
    assert_eq!(chance, "4305393765288/6060711605323");
    assert_eq!(mean, "6830758931909/6060711605323");
}

#[test]
fn a_cap_can_fall_after_any_of_three_unique_picks() {
    let tables = load(
        r#""Boss": { "cap": 3, "all_of": [
            { "name": "Horn", "chance": "50%" }, { "name": "Hide", "chance": "50%" },
            { "name": "Gems", "rolls": "3 unique", "one_of": [{ "name": "Ruby", "weight": 1 },
                { "name": "Opal", "weight": 1 }, { "name": "Jade", "weight": 2 }] }] }"#,
    );
    // Three, two or one of the picks count, and hold the ruby with a chance of 1, 7/12 or 1/4.
    let mut odds = Odds::of(tables.get("Boss").unwrap());
    assert_eq!(fractions(odds.rate("Ruby").unwrap()), ["29/48"; 3]);
    assert_eq!(fractions(odds.rate("_").unwrap()), ["1/1", "3/1", "3/1"]);
}

#[test]
fn each_stack_has_its_own_properties() {
    let tables = load(
        r#""Pile": { "all_of": [{ "name": "Rags", "rolls": "1..=4", "all_of": [
            { "name": "Rag", "with": [{ "name": "Damage", "quantity": "1..=4" }] }] }] }"#,
    );
    let rate = Odds::of(tables.get("Pile").unwrap()).rate("Rag { Damage == 4 }").unwrap();
    assert_eq!(rate.name, "Rag");
    assert_eq!(fractions(rate), ["499/1024", "5/8", "5/8"]);
}

#[test]
fn conditions_hold_on_one_stack() {
    let tables = load(GEAR);
    let mut odds = Odds::of(tables.get("Gear").unwrap());
    for (target, expected) in [
        ("Long Sword { Flaming }", "5/24"),
        ("\"Long Sword\" { Flaming, Damage >= 8 }", "5/384"),
        ("Long Sword { Flaming, Keen }", "1/6"),
        ("Long Sword { Gem { Flawless } }", "1/20"),
        ("Long Sword { Gem, Gem { Flawless } == 0 }", "1/5"),
        ("_ { Flaming == 0 }", "19/24"),
        ("Junk.Stick", "1/2"),
    ] {
        assert_eq!(chance(&mut odds, target), expected, "{target}");
    }
    assert_eq!(odds.wait("Long Sword { Flaming, Keen }").unwrap().rolls_for(0.5), Some(4));
    let names: Vec<_> = odds.items().unwrap().iter().map(|rate| rate.name).collect();
    assert_eq!(names, ["Long Sword", "Stick"]);
}

#[test]
fn a_bad_target_says_what_to_write() {
    let tables = load(GEAR);
    let mut odds = Odds::of(tables.get("Gear").unwrap());
    for (target, expected) in [
        ("Long Sword { Flamin }", "`Long Sword` has no property `Flamin`: did you mean `Flaming`?"),
        ("Long Sword { Flawless }", "so write `Gem { Flawless }` inside the braces"),
        ("Long Sword { Affixes }", "that entry is no property itself"),
        ("Stick { Flaming }", "`Stick` has no properties"),
        ("Junk { Flaming }", "`Junk` is not an item"),
        ("Stik { Flaming }", "did you mean `Stick`?"),
        ("Flaming", "it is a property, so ask for `\"Long Sword\" { Flaming }`"),
        ("Long Sword { Damage >= }", "cannot read the target"),
        ("Long Sword { Damage", "cannot read the target"),
        ("Short Sword", "there is no entry `Short Sword`"),
    ] {
        let error = odds.rate(target).unwrap_err();
        assert_eq!(error.kind(), OddsErrorKind::UnknownTarget);
        assert!(error.to_string().contains(expected), "{target}: {error}");
    }
}

#[test]
fn assertions_take_conditions() {
    let with = |assertion: &str| {
        Tables::from_json(format!(r#"{{ "tables": {{ {GEAR} }}, "assert": ["{assertion}"] }}"#))
    };
    with("chance(Gear, _ { Flaming, Keen }) == 1/6").unwrap();
    let error = with("chance(Gear, _ { Flaming, Keen }) == 1/2").unwrap_err().to_string();
    assert!(error.contains("is 1/6"), "{error}");
    let error = with("chance(Gear, _ { Kean }) == 1/2").unwrap_err().to_string();
    assert!(error.contains("did you mean `Keen`?"), "{error}");
}

#[test]
fn pity_above_a_cap() {
    let tables = load(
        r#""Pair": { "cap": 1, "all_of": [{ "name": "Left", "chance": "1/4" }, { "name": "Right" }] },
        "Chest": { "one_of": [{ "name": "Lucky", "weight": 1, "pity": { "by": 2 }, "table": "Pair" },
            { "name": "Coin", "weight": 1 }] }"#,
    );
    assert_eq!(chance(&mut Odds::of(tables.get("Chest").unwrap()), "Right"), "1/2");
}

#[test]
fn a_simulation_stops_at_caps_and_counts_no_property() {
    let tables = load(
        r#""Boss": { "cap": 2, "all_of": [{ "name": "Bag", "chance": "50%", "with": [{ "name": "Coin" }] },
            { "name": "Bone" }, { "name": "Coin" }] }"#,
    );
    let simulation = Odds::of(tables.get("Boss").unwrap()).simulate(&mut LootRng::new(1)).unwrap();
    assert!(simulation.tallies().iter().all(|tally| !tally.surprising));
    assert_eq!(simulation.tallies().iter().map(|tally| tally.quantity).sum::<u64>(), 20_000);
}

#[test]
fn long_denominators_are_rounded() {
    let tables = load(
        r#""Boss": { "cap": 1, "all_of": [{ "name": "Tries", "rolls": 1500, "one_of": [
            { "name": "Pet", "weight": 1000 }, { "name": "Egg", "weight": 3000 },
            { "name": "Nothing", "weight": 9996001 }] }] }"#,
    );
    let chance = Odds::of(tables.get("Boss").unwrap()).rate("Pet").unwrap().chance;
    let expected = (1.0 - (9_996_001.0f64 / 10_000_001.0).powi(1500)) / 4.0;
    assert!(!chance.is_exact() && (chance.to_f64() - expected).abs() < 1e-12);
}

#[test]
fn wide_totals_are_listed_only_where_they_add_up() {
    let tables = load(
        r#""Chest": { "all_of": [{ "name": "Purse", "with": [
            { "name": "Gold", "quantity": "1..=1000000000" },
            { "name": "Pockets", "rolls": 2, "all_of": [{ "name": "Lint", "quantity": "1..=1000000000" }] }] }] }"#,
    );
    let mut odds = Odds::of(tables.get("Chest").unwrap());
    assert_eq!(chance(&mut odds, "Purse { Gold > 750000000 }"), "1/4");
    let error = odds.rate("Purse { Lint > 750000000 }").unwrap_err();
    assert_eq!(error.kind(), OddsErrorKind::WorkLimit);
    assert!(error.to_string().contains("lower bounds"), "{error}");
}

#[test]
fn unique_affixes_of_few_weights_are_cheap() {
    let affixes: Vec<_> =
        (0..300).map(|at| format!(r#"{{ "name": "Affix{at}", "weight": 1 }}"#)).collect();
    let tables = load(&format!(
        r#""Gear": {{ "all_of": [{{ "name": "Ring", "with": [
            {{ "name": "Affixes", "rolls": "6 unique", "one_of": [{}] }}] }}] }}"#,
        affixes.join(",")
    ));
    // 6/300 * 5/299
    let mut odds = Odds::of(tables.get("Gear").unwrap());
    assert_eq!(chance(&mut odds, "Ring { Affix1, Affix2 }"), "1/2990");
}
