//! Edits to formulas, choices, first match, caps, properties and `or_better`.

use serde_json::{Value, json};

use super::{edits_of, review, versions};
use crate::Folder;

const GAME: &str = "pity Luck;
    enum Affix(level: u8) { Keen: 3, Flaming(1..=6): 1 if (level in 30..=60) }
    enum Gear(level: u8) {
        Sword { Damage(2d4 + level), Affixes => Affix(level), Socket { Ruby: 25% } }: (0.5 * level + 1),
        Flask: 1,
    }
    struct Boss(depth: u8) cap 3 { Gold(3d6 * 10), Loot[1d4] => Gear(2 * depth) }
    first enum Gravel(fortune: u8) { Flint: 1/([10, 7, 7, 7, 7, 4][fortune]), Clay: 50%, Gravel }
    #[allow(loot::pity_takes_from_rarer)]
    enum Banner { Five: 1%, #[pity(by = 10, or_better = [Five])] Four: 5%, Three: rest }";

#[test]
fn every_part_is_an_edit_with_an_effect() {
    for (from, to, expected) in [
        ("3d6", "3d8", "Boss/Gold: quantity 3d6 * 10 -> 3d8 * 10"),
        ("[1d4]", "[binomial(4, 1/2)]", "Boss/Loot: rolls 1d4 -> binomial(4, 50%)"),
        ("cap 3", "cap 2", "Boss/-: cap 3 -> 2"),
        ("cap 3", "", "Boss/-: cap 3 -> -"),
        ("..=60", "..=59", "Affix/Flaming: guard level in 30..=60 -> level in 30..=59"),
        ("2d4", "3d4", "Gear/Damage: quantity 2d4 + level -> 3d4 + level"),
        ("Ruby: 25%", "Ruby: 50%", "Gear/Ruby: odds 25% -> 50%"),
        ("Affix(level),", "Affix(level + 1),", "Gear/Affixes: arguments level -> level + 1"),
        ("Flask:", "Flask { Water }:", "Gear/Flask: properties - -> all_of with 1 row (Water)"),
        (" { Ruby: 25% }", "", "Gear/Socket: properties all_of with 1 row (Ruby) -> -"),
        ("0.5 * level + 1", "5 * level + 10", "Gear/Sword: odds 0.5 * level + 1 -> 5 * level + 10"),
        (
            "7, 4]",
            "7, 3]",
            "Gravel/Flint: odds 1/[10, 7, 7, 7, 7, 4][fortune] -> 1/[10, 7, 7, 7, 7, 3][fortune]",
        ),
        ("first enum", "struct", "Gravel/-: kind first_of -> all_of"),
        (", or_better = [Five]", "", "Banner/Four: pity or_better Five -> -"),
    ] {
        let review = review(GAME, from, to);
        assert_eq!(edits_of(&review), [expected]);
        assert_eq!(review["edits"][0]["effect_found"], true, "{to}");
    }
}

#[test]
fn odds_read_as_they_were_written() {
    for odds in [
        "(2.5 + n)%",
        "(0.5 * n)%",
        "(n * 0.1)%",
        "(5 * n)/1000",
        "(25 + n * 10)/1000",
        "n/2.5",
        "0.5/(n + 1)",
        "(0.25 + 0.5 * n)%",
        "(2 * (0.5 + n))%",
        "((n + 0.5) * (n + 0.25))%",
        "(10 + n * -0.5)%",
        "min(n, 1.5)%",
        "[0.5, 1, 2.25][n]%",
        "(if !b { 0.5 } else { n })%",
        "0.5 * n",
        "n * 100 * 0.5",
        "div(n, 10) + 0.5",
    ] {
        let game = "enum T(n: u8, b: bool) { A: 7, B: 1 }";
        let spelt = if odds.contains(['%', '/']) { odds.into() } else { format!("({odds})") };
        assert_eq!(review(game, "7", &spelt)["edits"][0]["new"], odds);
    }
    let tries = "binomial(3, (2.5 + n)%)";
    let review = review("struct T(n: u8) { X(7) }", "7", tries);
    assert_eq!(review["edits"][0]["new"], tries);
}

#[test]
fn random_terms_are_never_merged_or_reordered() {
    let edits =
        |from: &str, to| edits_of(&review(&format!("struct T(n: u8) {{ X({from}) }}"), from, to));
    assert_eq!(edits("1d6 + 1d6", "2 * 1d6").len(), 1);
    assert_eq!(edits("1d4 + 1d6", "1d6 + 1d4").len(), 1);
    assert_eq!(edits("1d6 - 1d6 + 9", "1d4 - 1d4 + 9").len(), 1);
    assert_eq!(edits("if n > 3 { 1 } else { 2 }", "if n > 3 { 2 } else { 1 }").len(), 1);
    assert_eq!(edits("3d6 * 10", "10 * dice(3, 6)").len(), 0);
    assert_eq!(edits("if n > 3 { 1d4 } else { 2 }", "if 4 <= n { 1d4 } else { 2 }").len(), 0);
}

#[test]
fn arguments_come_from_the_constants_of_choices() {
    for (row, from, to, args) in [
        ("X(if n > 57 { 1d6 } else { 1 })", "1d6", "1d8", 58),
        ("X: 50% if (n in 33..=35)", "50%", "25%", 33),
        ("X([1, 1, 1, 1, 1, 1, 1, 5, 1][n])", "5", "6", 7),
        ("X([1, 5, 1][div(n, 40)])", "5", "6", 40),
        ("X(min(1d2 + n, 200))", "200", "210", 199),
    ] {
        let review = review(&format!("struct T(n: u8) {{ {row} }}"), from, to);
        assert_eq!(review["changes"][0]["args"], json!({ "n": args }), "{row}");
    }
    let late = "first enum T(n: u8) { A if (n < 150), X: 50%, B }";
    assert_eq!(review(late, "50%", "25%")["changes"][0]["args"], json!({ "n": 150 }));
}

fn properties(review: &Value, table: &str, item: &str) -> Value {
    let all = review["properties"].as_array().unwrap().iter();
    let own = all.filter(|change| change["table"] == table && change["item"] == item);
    own.map(|own| json!([own["path"], own["args"], own["old_mean"], own["new_mean"]])).collect()
}

#[test]
fn properties_move_for_each_stack_in_every_table_above() {
    let found = review(GAME, "2d4", "3d4");
    assert_eq!(found["changes"], json!([]));
    assert_eq!(
        properties(&found, "Gear", "Damage"),
        json!([[["Sword"], { "level": 0 }, 5.0, 7.5]])
    );
    assert_eq!(
        properties(&found, "Boss", "Damage"),
        json!([[["Loot", "Sword"], { "depth": 0 }, 5.0, 7.5]])
    );
    assert_eq!(
        properties(&review(GAME, "30..", "40.."), "Boss", "Flaming"),
        json!([[["Loot", "Sword"], { "depth": 15 }, 0.875, 0.0]])
    );
    let printed = versions(GAME, &GAME.replace("25%", "50%")).out("diff old.rs new.rs --markdown");
    let row = "| Sword.Socket { Ruby } | 25% | 50% | +100% |";
    assert!(printed.replace('\\', "").contains(row), "{printed}");
}

#[test]
fn arguments_pass_through_links() {
    let game = |bonus: u8| {
        format!(
            "mod gear {{ loot_table! {{ pub struct Gear(level: u8) {{ Axe if (level >= 40) }} }} }}
             loot_table! {{ struct Camp(depth: u8) {{ Loot => gear::Gear(depth + {bonus}) }} }}"
        )
    };
    let folder = Folder::with(&[("old.rs", &game(1)), ("new.rs", &game(2))]);
    let review: Value = folder.out("diff old.rs new.rs --json").parse().unwrap();
    assert_eq!(edits_of(&review), ["Camp/Loot: arguments depth + 1 -> depth + 2"]);
    assert_eq!(review["changes"][0]["args"], json!({ "depth": 38 }));
}
