//! The arguments that are found, and how effects are shown.

use serde_json::{Value, json};

use super::{edits_of, review, versions};

/// The arguments, old chance and new chance of each change to an item of a table.
fn changes(review: &Value, table: &str, item: &str) -> Value {
    let all = review["changes"].as_array().unwrap().iter();
    let own = all.filter(|change| change["table"] == table && change["item"] == item);
    own.map(|change| json!([change["args"], change["old"], change["new"]])).collect()
}

#[test]
fn arguments_are_combined() {
    let mob = "struct Mob(looting: u8, player: bool) { Skull: (25 + 10 * looting)/1000 if player }";
    assert_eq!(
        changes(&review(mob, "10 * looting", "200 * looting"), "Mob", "Skull"),
        json!([[{ "looting": 1, "player": true }, 0.035, 0.225]])
    );
}

#[test]
fn arguments_come_from_the_constants_in_guards() {
    for (guard, args) in [
        ("a == 6", json!({ "a": 6, "b": 0, "biome": "(any other)" })),
        ("a == -777 && biome is Bog", json!({ "a": -777, "b": 0, "biome": "Bog" })),
        ("div(a, 7) == 300 && b > 40", json!({ "a": 2100, "b": 41, "biome": "(any other)" })),
        ("a == 20 && a + b == 57", json!({ "a": 20, "b": 37, "biome": "(any other)" })),
    ] {
        let table = format!("struct T(a: i32, b: u8, biome: Biome) {{ X: 50% if ({guard}) }}");
        assert_eq!(changes(&review(&table, "50%", "25%"), "T", "X"), json!([[args, 0.5, 0.25]]));
    }
}

#[test]
fn arguments_are_carried_up_through_what_parents_pass() {
    let game = "struct Gear(level: u8) { Axe if (level >= 20) }
        struct Camp(depth: u8, night: bool) { Gear if night => Gear(3 * depth - 10) }
        struct Tutorial { Gear => Gear(1) }";
    let found = review(game, ">= 20", ">= 60");
    assert_eq!(changes(&found, "Gear", "Axe"), json!([[{ "level": 20 }, 1.0, 0.0]]));
    assert_eq!(changes(&found, "Camp", "Axe"), json!([[{ "depth": 10, "night": true }, 1.0, 0.0]]));
    assert_eq!(found["tables_changed"], 2);
}

#[test]
fn each_edit_gets_arguments_of_its_own() {
    let table =
        "enum T(players: u8) { X: 1, Nothing: 1 if (players == 2), Nothing: 1 if (players == 6) }";
    assert_eq!(
        changes(&review(table, "Nothing: 1", "Nothing: 3"), "T", "X"),
        json!([[{ "players": 2 }, 0.5, 0.25], [{ "players": 6 }, 0.5, 0.25]])
    );
}

#[test]
fn the_worst_case_of_pity_is_shown_where_it_moves() {
    let worst = |found: Value| {
        json!([found["pity"][0]["old_worst_case"], found["pity"][0]["new_worst_case"]])
    };
    let hard = "pity Luck; enum T(on: bool) { Bag: 1 if on => table!<#[pity(by = 80)] Egg: 1, Coin: 99>, Nothing: rest }";
    assert_eq!(worst(review(hard, "80", "90")), json!([80, 90]));
    let steady = review("#[pity(steady)] Egg: 25%, Coin: rest", "#[pity(steady)]", "");
    assert_eq!(edits_of(&steady), ["Loot/Egg: pity steady true -> -"]);
    assert_eq!(worst(steady), json!([12, null]));
}

#[test]
fn an_edit_with_no_effect_says_so() {
    let printed = versions("Gold(10..=50): 1", "Gold(30): 1").out("diff old.rs new.rs");
    assert!(printed.contains("quantity 10..=50 -> 30\n    no effect found"), "{printed}");
    assert!(printed.ends_with("1 of 1 table changed\n"));

    let table = "struct T(n: u8) { X: 50% if (n == 6) }";
    let printed = versions(table, &table.replace("50", "60")).out("diff old.rs new.rs --arg n=5");
    assert!(printed.contains("at the arguments tried"), "{printed}");
}

#[test]
fn a_new_order_moves_chances_that_are_cut() {
    let old =
        "#[allow(loot::cut_chance)] enum T(a: bool) { Event: 90% if a, Rare: 50%, Nothing: rest }";
    let found = review(old, "Event: 90% if a, Rare: 50%", "Rare: 50%, Event: 90% if a");
    assert_eq!(changes(&found, "T", "Rare"), json!([[{ "a": true }, 0.1, 0.5]]));
}

#[test]
fn a_wide_ripple_is_summed_up_after_its_cause() {
    let mobs: String =
        (1..=100).map(|n| format!("struct Mob{n} {{ Drop: {n}% => Gem }}")).collect();
    let game = mobs + "enum Gem { Ruby: 1, Opal: 3 }";
    let folder = versions(&game, &game.replace("Ruby: 1", "Ruby: 2"));
    let printed = folder.out("diff old.rs new.rs");
    assert!(printed.starts_with("1 edit\n\nGem\n  Ruby: odds 1 -> 2\n"), "{printed}");
    assert!(printed.lines().count() < 40 && printed.contains("In 97 more tables"), "{printed}");
    assert_eq!(folder.out("diff old.rs new.rs --full").matches("+60%\n").count(), 101);

    let json: Value = folder.out("diff old.rs new.rs --json").parse().unwrap();
    assert_eq!(json["changes"].as_array().unwrap().len(), 202);
    let one = folder.out("diff old.rs new.rs --table Mob7");
    assert!(one.contains("Ruby: odds") && one.ends_with("1 of 1 table changed\n"), "{one}");
}

#[test]
fn a_work_limit_hides_neither_the_edits_nor_other_tables() {
    let game = "pity Luck; enum Hard { #[pity(by = 4_000_000_000)] Egg: 1, Gold: 500 }
        struct Above { H => Hard } enum Easy { Gold: 500, Tin: 500 }";
    let found = review(game, "Gold: 500", "Gold: 1500");
    assert_eq!(edits_of(&found), ["Hard/Gold: odds 500 -> 1500", "Easy/Gold: odds 500 -> 1500"]);
    assert_eq!(found["edits"][0]["effect_found"], Value::Null);
    assert_eq!(found["unknown"][1], json!({ "table": "Above", "reason": "it rolls `Hard`" }));
    assert_eq!(changes(&found, "Easy", "Gold"), json!([[{}, 0.5, 0.75]]));
}

#[test]
fn prices_tell_how_the_worth_of_each_table_moved() {
    let game =
        "struct Boss { Purse[2] => Bag, Skull } struct Bag { Gold(10) } struct Rat { Gold(1..=3) }";
    let folder = super::versions(game, &game.replace("(10)", "(15)").replace("1..=3", "2"));
    std::fs::write(folder.0.path().join("prices.csv"), "name,value\nGold,2").unwrap();
    let words = "diff old.rs new.rs --values prices.csv";
    let printed = folder.lines(words).join("\n");
    let rows = "Boss 40 60 +50% 0 0\nBag 20 30 +50% 0 0\nRat 4 4 same 1.633 0\n";
    assert!(printed.contains(rows) && printed.contains("(1 item): Skull"), "{printed}");
    assert!(!printed.contains("no effect found"), "{printed}");
    let review = folder.json(words);
    let [table, old, new] = ["table", "old", "new"].map(|key| &review["values"][0][key]);
    assert!(table == "Boss" && old == 40.0 && new == 60.0 && review["unpriced"][0] == "Skull");
}
